/* --separate-debug-file: one layout becomes two files. The debug file has every section header, but
 * contents only for notes, symbols and debug information; the program has all the rest. */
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

/* Once the debug file is written: puts its checksum into the program. */
void link_to_debug_file(const struct split_output *split, const struct output_file *program,
                        const struct output_file *debug);
