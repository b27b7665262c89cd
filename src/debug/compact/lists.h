/* Walks the entries of a range list or a location list, of DWARF 4 or 5. */
#pragma once

#include "debug/compact/fields.h"

struct list_walk {
    const struct source_unit *unit;
    enum dwarf_kind kind;
    struct cursor cursor; /* It is marked as overrun if the list is malformed. */
    enum fate base_fate;

    /* The current entry. */
    struct cursor bounds; /* All that comes before the length of its expression. */
    bool has_expression;
    struct cursor expression;
    bool sets_base;
    enum fate fate;
};

static inline enum dwarf_kind list_kind(const struct source_unit *unit, enum role role)
{
    if (unit->format.version == 5)
        return role == ROLE_RANGE_LIST ? DWARF_RNGLISTS : DWARF_LOCLISTS;
    return role == ROLE_RANGE_LIST ? DWARF_RANGES : DWARF_LOC;
}

/* `role` is ROLE_RANGE_LIST or ROLE_LOCATION_LIST. */
struct list_walk start_list(const struct source_unit *unit, enum role role, uint64_t offset);

/* Returns false at the end. `bounds` then holds the entry that ends the list. */
bool next_list_entry(struct list_walk *walk);
