/* Nothing reads the symbols between two objects that are linked in any case. So such objects only join a
 * backlog, and their mentions are applied on all threads once something does:
 *
 *     ld a.o b.o --whole-archive liba.a --no-whole-archive libb.a c.o d.o libc.so
 *
 * a.o, b.o and the members of liba.a are settled before libb.a is searched, and c.o and d.o before libc.so.
 */
#pragma once

#include "symbols/add_symbols.h"

/* The object must have the next rank, and no common or versioned symbols. */
void add_to_backlog(struct resolver *resolver, uint32_t rank);

/* Applies the backlog, on all threads. Call it before reading the symbols. */
void settle_backlog(struct resolver *resolver);
