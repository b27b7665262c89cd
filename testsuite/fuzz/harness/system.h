#pragma once

#include <stddef.h>

/* From here on, the kernel refuses this process any change to a file outside `folder`. */
void confine_to(const char *folder);

/* Runs the linker's main(), with `contents` as the file named "input". Returns the exit status. */
int run_confined(int argument_count, char **arguments, const void *contents, size_t size);
