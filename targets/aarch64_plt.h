/* The PLT of the System V ABI for AArch64, with its forms for BTI and for pointer authentication. */
#pragma once

#include "targets/target.h"

/* Among a PLT's features, but never in a note: the loader signs the addresses in .got.plt. The PAC property
 * does not say so, for it is only about return addresses. */
#define AARCH64_SIGNED_SLOTS (1U << 31)

enum {
    AARCH64_RESERVED_GOT_SLOTS = 3
};

struct plt_sizes aarch64_plt_sizes(const struct plt *plt);
struct plt_entry aarch64_plt_entry(const struct plt *plt, uint32_t index);
bool aarch64_write_plt(const struct plt *plt, uint8_t *code);
id_vector aarch64_plt_tags(const struct plt *plt);
