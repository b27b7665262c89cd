/* The data that gild and the stub share. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

/* gild finds this struct in the stub by its mark, and fills it in. */
struct linker_location {
    char mark[24];
    char path[PATH_MAX];
    char library_path[PATH_MAX]; /* The LD_LIBRARY_PATH that gild ran with. */
    bool has_library_path;       /* False if that was too long to store. */
};

#define LOCATION_MARK "<where gild is>"

/* stub.c, compiled and linked for the machine that gild runs on. */
extern const unsigned char stub_image[];
extern const size_t stub_image_size;
