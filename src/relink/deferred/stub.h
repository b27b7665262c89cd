/* What the stub and gild agree on. */
#pragma once

#include <stddef.h>

/* The stub has room for gild's path, which holds this text until gild fills it in. */
#define LINKER_PATH_MARK "<the path of gild>"

enum {
    LINKER_PATH_SIZE = 4096
};

/* stub.c, compiled and linked for the machine that gild runs on. */
extern const unsigned char stub_image[];
extern const size_t stub_image_size;
