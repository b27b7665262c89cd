/* Chooses the units of a package, and writes the indexes that list them. */
#pragma once

#include "dwp/inputs.h"

/* Keeps the first unit with each id. Repeats are usual for type units, and are reported for the others. */
void choose_units(struct packing *packing);

/* NULL if there is none. */
const struct packed_unit *find_chosen_unit(const struct unit_table *table, uint64_t id);

/* Returns the contents of an index, and their size. The units and inputs must have their places. */
const uint8_t *make_unit_index(const struct packing *packing, const struct unit_table *table,
                               const struct elf_format *format, size_t *size);
