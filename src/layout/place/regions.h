/* MEMORY. */
#pragma once

#include "layout/layout.h"

void create_regions(struct layout *layout);

/* By name or alias; NULL if there is none, or no name. */
struct region *find_region(const struct layout *layout, const char *name);

/* The same, reporting a name that is unknown. */
struct region *region_named(const struct layout *layout, const char *name, struct script_location use);

/* A section that says nothing of its addresses is loaded in the same region as the one before it. */
void pass_on_load_regions(const struct layout *layout);

/* The first whose attributes suit the section, or NULL. */
struct region *region_by_attributes(const struct layout *layout, const struct output_section *output);

/* Takes the region's space up to `end`. */
void fill_region(struct region *region, const struct output_section *output, uint64_t end);

/* Reports overflows, and prints the table for --print-memory-usage. */
void check_regions(const struct layout *layout);
