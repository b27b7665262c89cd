/* How --print-size and --size-map count. */
#pragma once

#include "layout/layout.h"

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

/* Padding, a script's data, or a table without members. They count as the linker's. */
uint64_t bytes_outside_members(const struct layout *layout, const struct output_section *output);

/* The heading under which an object is counted: its archive, "<objects>" or "<linker>". */
const char *library_name_of(const struct linked_object *object);
