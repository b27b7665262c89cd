/* The state of a thread that writes units, and the ways in which it refers to a DIE. */
#pragma once

#include "base/string_map.h"
#include "debug/compact/fields.h"

#define SHARED_UNIT_NAME "<shared>"

/* A reference to a DIE that has not been written yet. */
struct open_reference {
    struct fragment *fragment;
    uint32_t position;
    uint8_t size;
    bool is_leb128;
    const uint32_t *target; /* Where its offset will be. */
};

struct abbreviation_slot {
    uint64_t hash;
    uint32_t start; /* Where its description lies in the table. */
    uint32_t size;
    uint32_t code; /* Zero if the slot is free. */
};

/* A source file that the shared unit's DIEs name. */
struct shared_file {
    const struct source_unit *unit;
    uint32_t number; /* In that unit. */
};

/* Where the copy of a DIE is to be found. */
struct entry_copy {
    const struct written_unit *unit;
    const uint32_t *offset; /* In that unit. It is zero until the DIE has been written. */
    struct node *node;      /* The owner, if the copy is a shared one in another unit; otherwise NULL. */
    uint32_t ordinal;
};

struct planned_field {
    uint16_t name;
    uint16_t form; /* In the copy. */
    uint8_t role;
    uint32_t size; /* In the plain DIE. */
    struct field_value value;
    struct entry_copy copy; /* For a reference. */
};

struct unit_writer {
    const struct compaction *compaction;
    bool big_endian;
    const struct source_unit *unit; /* The one that is being copied, or that the shared unit precedes. */
    struct written_unit *written;
    bool is_shared;
    struct fragment parts[PART_COUNT];             /* They are copied to `written` when they are complete. */
    VECTOR(struct open_reference) open_references; /* They are closed at the end of the object. */

    /* The current DIE. */
    const uint8_t *entry_start;
    unsigned tag;
    struct planned_field plan[MAX_ATTRIBUTES + 1];
    const struct planned_field *plan_end;
    byte_vector description; /* The abbreviation that it needs. */

    struct abbreviation_slot *abbreviations;
    size_t abbreviation_capacity;
    uint32_t abbreviation_count;

    VECTOR(struct shared_file) files;
    struct string_map file_numbers; /* By the hash of the path. */
    id_vector indexed_lists;        /* Where each range list starts, counted from the end of the header. */
    struct keyed last_lists[2];     /* Of locations and of ranges: the plain offset, and that of the copy. */
    char separation[CACHE_LINE];
};

/* Finds the copy that a reference from the unit being written should lead to. `from` is the unit that the
 * referring DIE comes from, and `target` is an offset in the plain .debug_info. */
struct entry_copy find_copy(const struct unit_writer *writer, const struct source_unit *from,
                            uint32_t target);

/* Adds the copy's offset in .debug_info. */
void put_section_reference(struct unit_writer *writer, enum part part, struct entry_copy copy);

/* Adds its offset in the current unit, in `size` bytes. */
void put_unit_reference(struct unit_writer *writer, enum part part, struct entry_copy copy, unsigned size,
                        bool is_leb128);

void close_references(struct unit_writer *writer);

/* Returns the code of the abbreviation in `description`, and adds that to the unit's table if it is new. */
uint32_t abbreviation_code(struct unit_writer *writer);

void start_written_unit(struct unit_writer *writer, const struct source_unit *unit,
                        struct written_unit *written);

/* Adds the fragments to those of the unit's object. */
void finish_written_unit(struct unit_writer *writer);

static inline unsigned unit_header_size(unsigned version)
{
    return version == 5 ? 12 : 11;
}
