/* The regions of a script's MEMORY command. */
#pragma once

#include "layout/layout.h"

void create_regions(struct layout *layout);

/* Finds a region by name or alias. Returns NULL if there is none, or if `name` is NULL. */
struct region *find_region(const struct layout *layout, const char *name);

/* Like find_region, but reports an unknown name. */
struct region *region_named(const struct layout *layout, const char *name, struct script_location use);

/* A section that gives neither a VMA nor an LMA inherits the LMA region (AT>) of the section before it. */
void pass_on_load_regions(struct layout *layout);

/* Returns the first region whose attributes match the section, or NULL. */
struct region *region_by_attributes(const struct layout *layout, const struct output_section *output);

/* Marks the region as used up to `end`. */
void fill_region(struct region *region, const struct output_section *output, uint64_t end);

/* Reports overflows, and prints the table for --print-memory-usage. */
void check_regions(const struct layout *layout);

/* Whether the section runs in the region, or is loaded there. Initialized data is often in two. */
bool occupies_region(const struct output_section *output, const struct region *region);
