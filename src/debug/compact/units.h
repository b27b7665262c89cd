/* Reads what an object's units have apart from their DIEs: headers, abbreviations, line tables and address
 * ranges. */
#pragma once

#include "debug/compact/fields.h"

/* The state of one thread. It starts zeroed. */
struct unit_reader {
    struct dwarf_file file;
    struct unit unit;
    struct field_buffers buffers;
    VECTOR(struct digest) directory_digests;
    char separation[CACHE_LINE];
};

/* Fills in the object's `units`. Returns false if the object has to stay whole. */
bool read_units(struct compaction *compaction, size_t rank, struct unit_reader *reader);

/* For an object whose units have been read. */
enum detail find_detail(const struct source_object *object);

enum fate find_base_fate(const struct source_unit *unit);

/* For an object that has to stay whole: whether it has DIEs, and not just those of one assembler file. */
bool may_declare_types(const struct compaction *compaction, size_t rank);

/* Finds the line sequences and address ranges that stay. Call it once `is_cautious` is settled. Returns
 * false if a table is malformed. */
bool sift_address_tables(struct compaction *compaction, size_t rank);
