#pragma once

#include "sections/section.h"

/* Replaces the section's contents and size, and `*alignment`, by those of the uncompressed data.
 * `old_form` is that of .zdebug sections. Returns what is wrong, or NULL. */
const char *decompress_section(struct input_section *section, const struct elf_format *format, bool old_form,
                               uint64_t *alignment);
