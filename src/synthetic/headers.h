/* The ELF header, the program headers, the section headers and their names. */
#pragma once

#include "layout/layout.h"

struct headers {
    const struct layout *layout;
    const struct processor_needs *processor;
    atomic_bool has_gnu_extensions;
    const struct output_section **by_index;
    uint32_t *name_offsets; /* By header index: the offset of the name in .shstrtab. */
    const struct generator *section_table;
};

/* Appends .shstrtab, the last output section. */
void plan_headers(struct headers *headers, struct layout *layout, const struct processor_needs *processor,
                  bool has_gnu_extensions);

/* The ELF header and the program headers. */
const struct generator *start_of_file(const struct headers *headers);

/* Takes .shstrtab back, so that more sections can be appended before the headers are planned again. */
void remove_section_names(struct layout *layout);

/* Redoes the names and file offsets after layout, when compression has changed sections that are not
 * loaded. */
void replan_headers(struct headers *headers, struct layout *layout);
void pack_unloaded_sections(struct layout *layout);
