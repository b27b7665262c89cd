/* What the state keeps of the command. It has three parts, because an update can follow a change in the last:
 *
 *  - the options, apart from those that select inputs;
 *  - the frame: the archives, libraries and groups, in order;
 *  - the plain objects, which the command or a script names outright, and which lie in the gaps of the frame.
 */
#pragma once

#include "read/inputs.h"

/* It also covers this build of the linker, and is zero if that cannot be identified. */
uint64_t digest_of_options(const struct options *options);

/* Of the words that select inputs. If it is unchanged, an update need not search for the inputs again. */
uint64_t digest_of_arguments(const struct options *options);

/* Of the frame, as the search has found it. */
uint64_t digest_of_frame(const struct inputs *inputs);

static inline bool is_plain_object(const struct input *input)
{
    return input->kind == INPUT_OBJECT && !input->object->only_symbols && !input->object->only_data;
}

/* The position of each input of the sequence, and of its end. The parts of the frame get the odd numbers and
 * the gaps the even ones, so no position changes when a plain object comes or goes:
 *
 *     a.o  b.o  libx.a  c.o  liby.so
 *     0    0    1       2    3         */
const uint32_t *list_positions(const struct inputs *inputs);
