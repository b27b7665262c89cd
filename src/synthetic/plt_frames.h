/* Unwind records in .eh_frame for the PLT, on targets that can describe it. */
#pragma once

#include "synthetic/slots.h"

enum {
    PLT_PART_COUNT = 2 /* .plt and .plt.sec */
};

struct plt_record {
    enum synthetic_section code;
    uint32_t offset; /* Where its FDE starts in SYNTHETIC_PLT_FRAMES. */
};

struct plt_unwind {
    const struct layout *layout;
    byte_vector bytes;
    struct plt_record records[PLT_PART_COUNT];
    uint32_t count;
};

void size_plt_frames(struct plt_unwind *frames, const struct slots *slots, struct program *program);
