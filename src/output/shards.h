/* A compressed section is kept as a list of shards, the pieces in which it was compressed. */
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
