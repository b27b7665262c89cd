/* A compressed section, as the pieces in which it was made. */
#pragma once

#include "base/arena.h"
#include "base/vector.h"

#include <stdint.h>

struct shard {
    const uint8_t *bytes;
    size_t size;
};

typedef VECTOR(struct shard) shard_vector;

static inline void add_shard(shard_vector *shards, const void *bytes, size_t size)
{
    PUSH(shards, (struct shard){ copy_of(bytes, size), size });
}
