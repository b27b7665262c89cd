/* Glob patterns (fnmatch syntax, on bytes) and literal names, numbered from zero as they are added.
 * A lookup costs about the same whatever their number. One thread adds; afterwards any number may
 * look up. A zeroed set is empty. Patterns are not copied, and names need no terminator. */
#pragma once

#include "base/numbers.h"
#include "base/string_map.h"
#include "base/vector.h"

#define NO_PATTERN UINT32_MAX

/* Where, in a matching name, a glob's run of plain characters must be. */
enum pattern_anchor {
    ANCHOR_START,
    ANCHOR_END,
    ANCHOR_ANYWHERE,
    ANCHOR_COUNT,
};

struct pattern_set {
    string_vector patterns; /* By number. */
    struct string_map literals;
    struct pattern_trie *tries[ANCHOR_COUNT];
    id_vector unanchored; /* Globs without a plain character, such as "*". */
};

/* Both return the pattern's number. Adding a pattern again gives it another number. */
unsigned pattern_set_add(struct pattern_set *set, const char *glob);
unsigned pattern_set_add_literal(struct pattern_set *set, const char *name);

/* The lowest number, `lowest` or above, whose pattern matches; or NO_PATTERN. */
unsigned pattern_set_find_from(const struct pattern_set *set, const char *name, size_t length,
                               unsigned lowest);

static inline unsigned pattern_set_find(const struct pattern_set *set, const char *name, size_t length)
{
    return pattern_set_find_from(set, name, length, 0);
}

/* Sets `number` to that of each matching pattern, in rising order. */
#define FOR_EACH_MATCH(number, set, name, length) \
    for (unsigned number = pattern_set_find(set, name, length); number != NO_PATTERN; \
         number = pattern_set_find_from(set, name, length, number + 1))

/* Matches a single pattern, without a set. */
bool glob_matches(const char *glob, const char *name, size_t length);

/* The one name that a glob without wildcards matches, with its backslashes resolved; otherwise NULL. */
const char *literal_of_glob(const char *glob);
