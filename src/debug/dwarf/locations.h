/* Location expressions, and the lists that give one for each range of code. */
#pragma once

#include "debug/dwarf/unit.h"

enum {
    MAX_OPERATION_OPERANDS = 2
};

/* The forms in which the operation's operands are stored, with zeros for those that it lacks. NULL if the
 * operation is unknown. */
const uint8_t *operand_forms_of(uint8_t opcode);

/* Reads one operation of an expression and skips its operands. Returns its opcode. An unknown one overruns
 * the cursor, because its length is unknown too. */
unsigned skip_operation(struct cursor *expression, struct dwarf_format format);

/* Whether the DIE's location involves a fixed or thread-local address, anywhere in its life. */
bool is_located_by_address(const struct unit *unit, const struct die *die);
