/* Orders sections so that a function follows the one that calls it most. */
#pragma once

#include "layout/order/call_graph.h"

/* Returns the sections that the calls mention, in their new order. */
id_vector order_by_calls(const struct program *program, call_vector calls);
