#pragma once

/* How firmly a file lays claim to a name. The strongest claim wins, and the first among equals. */
enum strength {
    STRENGTH_UNDEFINED,
    STRENGTH_SHARED,
    STRENGTH_WEAK,
    STRENGTH_COMMON,
    STRENGTH_STRONG,
    STRENGTH_LINKER, /* A script's assignment, or a name that the linker provides. */
};
