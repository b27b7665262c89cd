/* Writes the line tables and the address ranges of units. */
#pragma once

#include "debug/compact/writer.h"

/* These two are for a compilation unit. */
void write_line_table(struct unit_writer *writer);
void write_address_ranges(struct unit_writer *writer);

/* The number that a file of another unit has in the shared unit that is being written. */
uint32_t shared_file_number(struct unit_writer *writer, const struct source_unit *from, uint32_t number);

/* Writes a line table that only lists the shared unit's files. */
void write_file_list(struct unit_writer *writer);
