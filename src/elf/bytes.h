/* Loads and stores integers of 1, 2, 4 or 8 bytes, in either byte order, at any alignment. */
#pragma once

#include "base/numbers.h"

#include <endian.h>
#include <string.h>

SPECIALIZED uint64_t load_fixed(const void *from, unsigned size, bool big_endian)
{
    uint64_t raw = 0;
    memcpy(&raw, from, size);
    return big_endian ? be64toh(raw) >> (64 - 8 * size) : le64toh(raw);
}

SPECIALIZED void store_fixed(void *to, unsigned size, bool big_endian, uint64_t value)
{
    uint64_t raw = big_endian ? htobe64(value << (64 - 8 * size)) : htole64(value);
    memcpy(to, &raw, size);
}

SPECIALIZED uint64_t load(const void *from, unsigned size, bool big_endian)
{
    if (size == 4)
        return load_fixed(from, 4, big_endian);
    if (size == 8)
        return load_fixed(from, 8, big_endian);
    return size == 2 ? load_fixed(from, 2, big_endian) : load_fixed(from, 1, big_endian);
}

SPECIALIZED void store(void *to, unsigned size, bool big_endian, uint64_t value)
{
    if (size == 4)
        store_fixed(to, 4, big_endian, value);
    else if (size == 8)
        store_fixed(to, 8, big_endian, value);
    else if (size == 2)
        store_fixed(to, 2, big_endian, value);
    else
        store_fixed(to, 1, big_endian, value);
}
