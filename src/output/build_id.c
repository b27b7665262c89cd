#include "output/build_id.h"

#include "elf/bytes.h"
#include "output/wide_hash.h"

#include <nettle/md5.h>
#include <nettle/nettle-meta.h>
#include <nettle/sha1.h>

static void digest_securely(enum build_id_style style, const void *bytes, size_t size, uint8_t *digest)
{
    const struct nettle_hash *hash = style == BUILD_ID_MD5 ? &nettle_md5 : &nettle_sha1;
    union {
        struct md5_ctx md5;
        struct sha1_ctx sha1;
    } state;
    hash->init(&state);
    hash->update(&state, size, bytes);
    hash->digest(&state, hash->digest_size, digest);
}

void digest_block(enum build_id_style style, uint64_t file_offset, const uint8_t *bytes, size_t size,
                  struct block_digest *digest)
{
    store(digest->file_offset, sizeof digest->file_offset, false, file_offset);
    if (style == BUILD_ID_FAST)
        XXH128_canonicalFromHash((XXH128_canonical_t *)digest->bytes, hash_quickly(bytes, size));
    else
        digest_securely(style, bytes, size, digest->bytes);
}

void combine_digests(enum build_id_style style, const struct block_digest *digests, size_t count, uint8_t *id)
{
    digest_securely(style, digests, count * sizeof *digests, id);
}
