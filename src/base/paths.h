/* Finds out what an output path really names: a file, a symbolic link, a pipe or an open descriptor. */
#pragma once

#include <stdbool.h>

/* Where the symbolic links at the end of the path lead; that file need not exist. A descriptor's name, such
 * as /dev/stdout, is not followed further. */
const char *follow_links(const char *path);

/* Whether the path is one like /dev/stdout, which names an open file, even if that is a regular one. */
bool names_descriptor(const char *path);

/* Returns the descriptor of standard output or error if the path names one of them, and otherwise -1. */
int standard_stream_at(const char *path);

/* Whether output must be written into what is at the path, such as a pipe or device, and not replace it. */
bool names_stream(const char *path);

/* Whether two paths, which need not exist, are one entry of one directory. */
bool is_same_place(const char *left, const char *right);
