/* Compresses a debug section with zstd, on all threads. */
#pragma once

#include "output/blocks.h"
#include "output/shards.h"

struct zstd_compressor;

/* A level of zero stands for the default. */
struct zstd_compressor *create_zstd_compressor(const struct relocator *relocator, int level);

/* Renders the blocks of one section, which has `size` bytes, and appends them as a zstd frame. False if
 * libzstd could not get its memory or threads. */
bool append_zstd_frame(shard_vector *shards, struct zstd_compressor *compressor,
                       const struct block_plan *plan, uint64_t size);

/* Ends libzstd's threads. */
void close_zstd_compressor(struct zstd_compressor *compressor);
