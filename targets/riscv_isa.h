/* RISC-V's names for instruction sets, such as "rv32i2p1_m2p0_zicsr2p0", and their union. */
#pragma once

#include "base/string_map.h"
#include "base/vector.h"

#include <stdbool.h>

struct riscv_extension {
    const char *name;
    const char *file; /* The first that uses it. */
    bool has_version;
    unsigned long major;
    unsigned long minor;
};

/* Starts zeroed. */
struct riscv_isa {
    VECTOR(struct riscv_extension *) extensions;
    struct string_map by_name;
};

/* Adds the extensions of one object, and keeps the newest version of each. Reports a malformed name, and
 * extensions that exclude each other. */
void riscv_merge_isa(struct riscv_isa *isa, const char *name, unsigned bits, const char *file);

/* The name of the union, in canonical order. NULL if nothing has been merged. */
const char *riscv_isa_name(struct riscv_isa *isa, unsigned bits);
