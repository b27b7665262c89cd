/* --separate-debug-file splits one layout into two files. The debug file has every section header, but
 * contents only for notes, symbols and debug information. The program has all the rest. */
#pragma once

#include "base/output_file.h"
#include "synthetic/headers.h"

struct split_output {
    struct headers program;
    struct headers debug;
    const char *debug_path;
    const struct output_section *link; /* The program's .gnu_debuglink. */
};

void split_off_debug_file(struct split_output *split, const struct headers *whole);

/* Puts the debug file's checksum into the program's .gnu_debuglink. The debug file must be written first. */
void link_to_debug_file(const struct split_output *split, const struct output_file *program,
                        const struct output_file *debug);
