/* Compresses a debug section with zlib, on all threads. */
#pragma once

#include "output/blocks.h"
#include "output/shards.h"

struct zlib_compressor;

/* A level of zero stands for the default. */
struct zlib_compressor *create_zlib_compressor(const struct relocator *relocator, int level);

/* Renders the blocks of one section, and appends them as a zlib stream. False if memory ran out. */
bool append_zlib_stream(shard_vector *shards, struct zlib_compressor *compressor,
                        const struct block_plan *plan);
