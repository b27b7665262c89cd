/* Which links can be updated at all. These functions return what stands in the way, or NULL. */
#pragma once

#include "link.h"

const char *obstacle_in_options(const struct options *options);

/* Once sections are loaded. The first includes the second, and the options. */
const char *obstacle_in_program(const struct program *program);
const char *obstacle_in_object(const struct program *program, const struct linked_object *object);

/* What shows only once the linker's own sections have their sizes. */
const char *obstacle_in_link(const struct link *link);

/* Of this linker and of all that the command says about the output. Zero if the linker cannot be identified.
 */
uint64_t digest_of_command(const struct options *options);
