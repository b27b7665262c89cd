/* Finds by its shape a table that a program builds in plain .data, .rodata or .bss, whatever its markers are
 * called:
 *
 *     head.o   struct test head = ...;            a marker: all that its object has in that section
 *     a.o      struct test a[] = { ..., ... };    entries, each as large as a marker
 *     tail.o   struct test tail = ...;            another marker of the same size
 *
 * Two variables often look like that by chance. So one of them must also have an object to itself, or some
 * object must use both. Such a table may have no gaps, and may not be out of order. */
#pragma once

#include "relink/incremental/store/state.h"

/* Once the state describes the new output. Gives up if a table is not as a full link would lay it out. */
void check_marked_tables(struct state *state);
