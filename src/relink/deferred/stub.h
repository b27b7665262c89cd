/* What the stub and gild agree on. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

/* gild finds this in the stub by its mark, and fills it in. */
struct linker_location {
    char mark[24];
    char path[PATH_MAX];
    char library_path[PATH_MAX]; /* gild's LD_LIBRARY_PATH, */
    bool has_library_path;       /* unless it was too long. */
};

#define LOCATION_MARK "<where gild is>"

/* stub.c, compiled and linked for the machine that gild runs on. */
extern const unsigned char stub_image[];
extern const size_t stub_image_size;
