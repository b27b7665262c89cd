/* Copies expressions, whose operands may refer to DIEs, and the lists of ranges and locations. */
#pragma once

#include "debug/compact/writer.h"

/* The copy has the same size, so its length and its branches stay right. */
void put_expression(struct unit_writer *writer, enum part part, const struct source_unit *from,
                    struct cursor expression);

/* addr2line gives up on a unit that refers to clang's range lists by their offsets. So those keep indexes. */
static inline bool is_indexed_list(const struct source_unit *unit, enum role role)
{
    return role == ROLE_RANGE_LIST && unit->range_lists_base && unit->format.version == 5;
}

/* Adds the value of DW_AT_rnglists_base to the current DIE. */
void put_range_lists_base(struct unit_writer *writer);

/* Copies the live entries of a list, and adds its offset or index to the current DIE. */
void put_list(struct unit_writer *writer, enum role role, uint32_t offset);

/* Call it after the unit's last DIE. */
void finish_lists(struct unit_writer *writer);
