/* Demangles symbol names. A short mangled name can stand for gigabytes of nested templates, so the result is
 * cut after 1 MiB, and then ends in "...". */
#pragma once

#include <stdbool.h>

/* libiberty's parsers use stack in proportion to a name's length, and only some of them check it. Call this
 * before calling one of them directly. */
bool is_short_enough_to_demangle(const char *name);

/* Demangles a C++, Rust or D name, and returns NULL for any other. The result lives in the arena. */
const char *demangle(const char *name);

/* `options` are libiberty's DMGL_ flags; unless they choose a style, Rust and C++ are tried. The caller may
 * change the result, which lasts until this thread next demangles. */
char *demangle_briefly(const char *name, int options);
