/* --print-size: where the output's bytes come from, and how many the link left out. --size-map counts in the
 * same way. */
#pragma once

#include "layout/layout.h"
#include "report/printer.h"

/* size_map.js has the same list. */
enum use {
    USE_CODE,
    USE_READ_ONLY,
    USE_DATA,
    USE_ZEROED,
    USE_NOT_LOADED,
    USE_COUNT,
};

enum use use_of_bytes(uint64_t flags, uint32_t type);

/* Counts padding, a script's data, and synthetic sections without members. They are put down to the
 * linker. */
uint64_t bytes_outside_members(const struct layout *layout, const struct output_section *output);

/* The heading under which an object is counted: its archive, "<objects>" or "<linker>". */
const char *library_name_of(const struct linked_object *object);

void print_sizes(struct printer *printer, const struct layout *layout);
