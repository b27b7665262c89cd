#include "options/table.h"

static const struct option_row rows[] = {
    SWITCH("gdb-index", debug.gdb_index, "Add .gdb_index, which makes gdb start faster", UPDATABLE),
    SWITCH("debug-names", debug.name_index,
           "Add one .debug_names for the program, which makes lldb start faster",
           FULL_LINK_IF(debug.name_index)),
    SWITCH("compact-debug-info", debug.compacts,
           "Drop the debug information of dead code, and keep one copy of each type",
           FULL_LINK_IF(debug.compacts)),
    FLAG("strip-debug-non-line", debug.only_lines, true,
         "Keep only the debug information that maps addresses to lines", FULL_LINK),
    FLAG("strip-debug-gdb", debug.only_for_gdb, true, "Omit the debug sections that gdb does not need",
         FULL_LINK),
    SWITCH("detect-odr-violations", debug.detect_odr_violations,
           "Warn of C++ functions, variables and classes that objects define differently",
           FULL_LINK_IF(debug.detect_odr_violations)),
    LIST("known-odr-violation", "PATTERN", debug.known_violations, "Do not warn of names that match PATTERN",
         UPDATABLE),
    LIST("known-odr-violations", "FILE", debug.known_violation_lists,
         "Do not warn of names that match a line of FILE", UPDATABLE),
    END_OF_ROWS,
};

const struct option_topic debug_options = { "Debug information", rows, NULL };
