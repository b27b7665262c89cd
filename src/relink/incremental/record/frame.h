/* The frame of a command is what its arguments say once the objects and the -L directories are taken out.
 * Many builds change only those, and an update can then keep the archives and libraries that it knows:
 *
 *     -L/tmp/1 a.1.o b.1.o libx.a -ly c.o         the frame is:  OBJECTS libx.a -ly OBJECTS
 *     -L/tmp/2 a.2.o b.2.o d.2.o libx.a -ly c.o   */
#pragma once

#include "relink/incremental/store/state.h"

struct frame {
    uint64_t digest;
    string_vector objects; /* The arguments that look like objects. */
    id_vector run_lengths; /* How many of those each OBJECTS stands for. */
};

struct frame find_frame(const struct options *options);

/* Once the inputs are open. The stored digest is zero if the arguments were not what they looked like. */
void record_frame(struct state *state, const struct inputs *inputs);

void record_library_directories(struct state *state, const struct options *options);
