/* Compressed input sections. */
#pragma once

#include "sections/section.h"

/* Replaces the section's contents, its size and `*alignment` with those of the uncompressed data. `old_form`
 * is true for a .zdebug section. Returns an error message, or NULL. */
const char *decompress_section(struct input_section *section, const struct elf_format *format, bool old_form,
                               uint64_t *alignment);
