/* Symbol versions that objects spell in their names: "name@VERSION" and, for the default, "name@@VERSION". */
#pragma once

#include "symbols/add_symbols.h"

/* Finds definitions for the references to name@VERSION. Until this runs, name@VERSION is a symbol of its
 * own. */
void resolve_versioned_references(struct resolver *resolver);

/* Whether name@VERSION is required and no file linked so far supplies it. For use before
 * resolve_versioned_references. */
bool version_is_lacking(const struct program *program, uint32_t id);

/* Notes that a script will define the symbol under `name`, which may end in @@VERSION. For use before
 * resolve_versioned_references. */
void announce_default_version(struct program *program, uint32_t id, const char *name);

/* The version that a plain definition has taken over from name@@VERSION, or NULL. For use after
 * resolve_versioned_references. */
const char *inherited_version(const struct program *program, uint32_t id);

/* Lists the versions that the output defines, and gives each versioned definition its version index. */
void assign_versions(struct program *program);
