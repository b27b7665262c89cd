/* Source-level spellings of symbols. A short name can stand for gigabytes of nested templates, so a spelling
 * is cut after 1 MiB, and then ends in "...". */
#pragma once

#include <stdbool.h>

/* libiberty's parsers take stack in proportion to a name's length, and only some of them check it. Ask this
 * before calling one directly. */
bool is_short_enough_to_demangle(const char *name);

/* Of a C++, Rust or D symbol; NULL for any other name. The result lives in the arena. */
const char *demangle(const char *name);

/* With libiberty's DMGL_ options; without a style, for C++ and Rust. The caller may change the result, which
 * lasts until the thread next demangles. */
char *demangle_briefly(const char *name, int options);
