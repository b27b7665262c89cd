/* The PLTs of 32-bit SPARC and of SPARC V9. */
#pragma once

#include "targets/target.h"

struct plt_sizes sparc32_plt_sizes(const struct plt *plt);
struct plt_entry sparc32_plt_entry(const struct plt *plt, uint32_t index);
bool sparc32_write_plt(const struct plt *plt, uint8_t *code);

struct plt_sizes sparc64_plt_sizes(const struct plt *plt);
struct plt_entry sparc64_plt_entry(const struct plt *plt, uint32_t index);
bool sparc64_write_plt(const struct plt *plt, uint8_t *code);

extern const struct known_section sparc_sections[];
