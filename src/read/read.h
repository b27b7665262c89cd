#pragma once

#include "read/inputs.h"

/* Reads the symbols of the libraries that have been added since, from place `first` in their list. */
void read_late_libraries(struct inputs *inputs, size_t first);

/* For a member that turns out to be needed. Call it from outside any task. */
struct object *read_member(struct inputs *inputs, struct member *member);

/* For an object that is about to be linked: a plugin may claim it, and then its symbols are the plugin's. */
void consult_plugins(struct inputs *inputs, struct object *object);

/* Reads the symbols of objects and libraries, archives' indexes, and the members likely to be linked. */
void read_inputs(struct inputs *inputs);
