/* Computes the build id as a digest of the blocks' digests, so that each block can be hashed while it is in
 * the cache. */
#pragma once

#include "options/options.h"

struct block_digest {
    uint8_t file_offset[8];
    uint8_t bytes[20];
};

static inline bool build_id_is_digest(enum build_id_style style)
{
    return style == BUILD_ID_FAST || style == BUILD_ID_MD5 || style == BUILD_ID_SHA1;
}

void digest_block(enum build_id_style style, uint64_t file_offset, const uint8_t *bytes, size_t size,
                  struct block_digest *digest);

/* `id` has room for 20 bytes. */
void combine_digests(enum build_id_style style, const struct block_digest *digests, size_t count,
                     uint8_t *id);
