/* What a path stands for, when a file is to be written there. */
#pragma once

#include <stdbool.h>

/* Where the symbolic links at the end of the path lead; that file need not exist. A descriptor's name, such
 * as /dev/stdout, is not followed further. */
const char *follow_links(const char *path);

/* /dev/stdout and its kin stand for an open file, even when that is a regular one. */
bool names_descriptor(const char *path);

/* Standard output or error, if the path stands for one of them; else -1. */
int standard_stream_at(const char *path);

/* Whether a file for this path goes into what is there, such as a pipe, instead of taking its place. */
bool names_stream(const char *path);

/* Whether two paths, which need not exist, are one entry of one directory. */
bool is_same_place(const char *left, const char *right);
