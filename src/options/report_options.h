/* The options that ask for reports on the link. All zeros are the defaults. */
#pragma once

#include "base/vector.h"

#include <stdbool.h>

/* The file "-" is standard output. */
struct report_options {
    const char *map_file;
    const char *dependency_file;
    const char *symbol_counts_file;
    const char *archive_counts_file;
    const char *symbol_order_file;
    const char *extractions_file;
    const char *size_map_file;
    const char *import_library;
    string_vector explained_symbols;
    bool cross_references;
    bool omits_discarded;
    bool output_format;
    bool sizes;
    bool startup;
};
