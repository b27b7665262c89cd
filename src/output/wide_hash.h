/* XXH3-128 compiled for AVX2, which doubles its speed. The value is the same. */
#pragma once

#include "base/hash.h"

#include <stdbool.h>

/* Call this only if has_wide_vectors is true. */
XXH128_hash_t hash_with_wide_vectors(const void *bytes, size_t size);

static inline bool has_wide_vectors(void)
{
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

static inline XXH128_hash_t hash_quickly(const void *bytes, size_t size)
{
    return has_wide_vectors() ? hash_with_wide_vectors(bytes, size) : XXH3_128bits(bytes, size);
}
