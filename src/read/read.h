/* The read phase. */
#pragma once

#include "read/inputs.h"

/* Reads the symbols of libraries that were added after the read phase, from index `first` in
 * `inputs->libraries`. */
void read_late_libraries(struct inputs *inputs, size_t first);

/* Returns the member's object, reading it now if it was not read ahead. Call it from outside any task. */
struct object *read_member(struct inputs *inputs, struct member *member);

/* Offers an object that is about to be linked to the plugins. If one claims it, its symbols are replaced by
 * the plugin's. */
void consult_plugins(struct inputs *inputs, struct object *object);

/* Reads the symbols of objects and libraries, archives' indexes, and the members likely to be linked. */
void read_inputs(struct inputs *inputs);
