/* A program may build a table in plain .data or .rodata, between two variables of other objects:
 *
 *     first.o   struct test tests_begin = ...;
 *     a.o       struct test a = ...;
 *     last.o    struct test tests_end = ...;
 *
 * Nothing in ELF says that the order matters, but the names are a sign: two initialized variables of
 * different objects lie in one output section, and their names differ only as "begin" does from "end". */
#pragma once

#include "link.h"
#include "relink/incremental/store/state.h"

/* The ids of the object's sections that hold one of such a pair. An update passes its state, which knows the
 * variables of the unchanged objects. A full link passes NULL. */
id_vector find_paired_markers(const struct layout *layout, const struct linked_object *object,
                              struct state *state);
