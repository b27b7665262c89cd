/* Symbol versions that objects spell in their names: "name@VERSION" and, for the default, "name@@VERSION". */
#pragma once

#include "symbols/add_symbols.h"

/* Finds definitions for references to name@VERSION, which is a name of its own until then. */
void resolve_versioned_references(struct resolver *resolver);

/* Before that: whether name@VERSION is required, and none of the files linked so far can supply it. */
bool version_is_lacking(const struct program *program, uint32_t id);

/* Before that too: a script will define the symbol under this name, which may end in @@VERSION. */
void announce_default_version(struct program *program, uint32_t id, const char *name);

/* After it: the version that a plain definition has taken over from name@@VERSION, or NULL. */
const char *inherited_version(const struct program *program, uint32_t id);

/* Lists the output's versions, and gives versioned definitions theirs. */
void assign_versions(struct program *program);
