/* Which definition of a name wins. */
#pragma once

#include <stdbool.h>

/* This is a ranking, from weakest to strongest; compare with is_stronger. The strongest definition wins, and
 * the first among equals. */
enum strength {
    STRENGTH_UNDEFINED,
    STRENGTH_SHARED,
    STRENGTH_WEAK,
    STRENGTH_COMMON,
    STRENGTH_STRONG,
    STRENGTH_LINKER, /* A script's assignment, or a name that the linker provides. */
};

static inline bool is_stronger(enum strength left, enum strength right)
{
    return left > right;
}
