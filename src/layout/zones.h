/* The parts of the default layout, in order, and the sections that belong to each. */
#pragma once

#include "layout/layout.h"

enum zone {
    ZONE_INTERPRETER,
    ZONE_NOTES,
    ZONE_LOADER_TABLES,
    ZONE_CODE,
    ZONE_READ_ONLY,
    ZONE_TLS_DATA,
    ZONE_TLS_ZEROS,
    ZONE_RELRO,
    ZONE_DATA,
    ZONE_ZEROS,
    /* Last, so that they do not push the rest out of reach of 32-bit offsets. */
    ZONE_LARGE_ZEROS,
    ZONE_LARGE_READ_ONLY,
    ZONE_LARGE_DATA,
    ZONE_APART, /* Orphans whose address an option gives. Nothing follows them there. */
    ZONE_UNALLOCATED,
    ZONE_COUNT,
};

enum zone zone_of(const struct program *program, const struct output_section *output);

/* ZONE_COUNT if no zone lists the name. */
enum zone zone_by_name(const char *name);

/* -1 if the zone does not list the name. "*" stands for all others. */
int position_in_zone(enum zone zone, const char *name);
