/* xxHash picks its instructions from the target options that are in force where it is included. */
#if defined(__x86_64__) && !defined(__clang__)
#pragma GCC target("avx2")
#endif

#include "output/wide_hash.h"

XXH128_hash_t hash_with_wide_vectors(const void *bytes, size_t size)
{
    return XXH3_128bits(bytes, size);
}
