/* Says which DIEs are nodes, and what keeps each kind of node in the output or in its unit. */
#pragma once

#include "debug/compact/facts.h"

/* `around` is the innermost node, and `is_child` says that the DIE is a child of that node's first DIE. */
bool starts_node(unsigned tag, const struct facts *facts, const struct node *around, bool is_child);

/* Sets the node's kind, flags and shape. */
void classify_node(struct node *node, const struct source_unit *unit, unsigned tag, const struct facts *facts,
                   const struct node *around);
