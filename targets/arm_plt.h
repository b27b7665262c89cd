#pragma once

#include "targets/target.h"

enum {
    ARM_RESERVED_GOT_SLOTS = 3,
    /* Thumb code may jump to this far before an ARM entry. */
    ARM_PLT_PREFIX_SIZE = 4,
};

struct plt_sizes arm_plt_sizes(const struct plt *plt);
struct plt_entry arm_plt_entry(const struct plt *plt, uint32_t index);
bool arm_write_plt(const struct plt *plt, uint8_t *code);
mapping_vector arm_plt_mapping_symbols(const struct plt *plt);
