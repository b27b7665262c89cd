/* The names that .symver gives, such as f@OLD and f@@NEW.
 *
 * How they resolve depends on one another and on the plain name f, in ways that mentions do not show. So all
 * three are table symbols, which every round resolves anew, and the stand-in spells them as their objects do.
 * That lets an update move or edit such a definition. update/versions.h says how a name is added or removed.
 */
#pragma once

#include "symbols/program.h"

/* Of the versioned names that the object has. It is zero if there are none. */
uint64_t digest_of_versioned_names(const struct object *object);

/* Of the references f@VERSION that mean the same as the plain f. Their users are recorded as users of f. */
uint64_t digest_of_merged_references(const struct program *program);

/* Whether the object defines some f@@NEW, and a definition of another spelling has taken its place. */
bool has_displaced_version(const struct program *program, const struct object *object);

/* Sets the entries, by id, of the object's versioned names and of their plain names. */
void mark_versioned_names(const struct program *program, const struct object *object, bool *marks);

/* Appends the names f@@NEW that the object defines, each with its terminator. */
void append_default_versions(char_vector *names, const struct object *object);
