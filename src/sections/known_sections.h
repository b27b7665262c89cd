/* The one table of section names, and what each means to the phases of a link. */
#pragma once

#include "sections/family.h"
#include "targets/target.h"

#include <string.h>

enum {
    LONGER_THAN_KNOWN_NAMES = 32
};

/* The first rows are indexed by enum family. The row of FAMILY_NONE is empty. */
extern const struct known_section known_sections[];
extern const size_t known_section_count;

/* These search the rows that all targets share, and return the row of FAMILY_NONE if none fits. The first
 * needs the exact name, as for an output section. The second also accepts a name with a suffix. */
const struct known_section *shared_row_named(const char *name);
const struct known_section *shared_row_matching(const char *name);

/* Finds the row with exactly this name, trying the target's rows before the shared ones. */
const struct known_section *row_named(const struct target *target, const char *name);

/* NULL if none of the target's own rows matches. */
const struct known_section *target_row_matching(const struct target *target, const char *name);

#define FOR_EACH_TARGET_ROW(row, target) \
    for (const struct known_section *row = (target)->sections; row && row->name; row++)

/* NULL if the target has no exception index. */
static inline const struct known_section *exception_index_row(const struct target *target)
{
    FOR_EACH_TARGET_ROW(row, target) {
        if (row->type && row->type == target->exception_index_type)
            return row;
    }
    return NULL;
}

/* What an input section of no family means to the linker. */
enum input_role role_of_input(const char *name);

/* `length` is that of the name, and may be capped at LONGER_THAN_KNOWN_NAMES. */
static inline bool row_matches(const struct known_section *row, const char *name, size_t length)
{
    if (length < row->length || name[1] != row->name[1])
        return false;
    if (length > row->length && row->match != MATCH_PREFIX
        && (row->match == MATCH_EXACT || name[row->length] != '.'))
        return false;
    return memcmp(name, row->name, row->length) == 0;
}

static inline const char *output_name_of(const struct known_section *row)
{
    return row->output_name ? row->output_name : row->name;
}

/* The row under which the default layout gathers an input section, or NULL if it has none. */
static inline const struct known_section *gathering_row(const struct target *target, enum family family,
                                                        const char *name)
{
    return family != FAMILY_NONE ? &known_sections[family] : target_row_matching(target, name);
}

static inline bool family_has(enum family family, enum name_trait trait)
{
    return known_sections[family].traits & trait;
}
