#include "output/build_id.h"

#include "elf/bytes.h"
#include "output/wide_hash.h"

#include <string.h>

/* libiberty has these, but does not install their headers. They store the digest in whole words. */
void *md5_buffer(const char *bytes, size_t size, void *digest);
void *sha1_buffer(const char *bytes, size_t size, void *digest);

static void digest_securely(enum build_id_style style, const void *bytes, size_t size, uint8_t *digest)
{
    uint32_t words[5] = { 0 };
    (style == BUILD_ID_MD5 ? md5_buffer : sha1_buffer)(bytes, size, words);
    memcpy(digest, words, sizeof words);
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
