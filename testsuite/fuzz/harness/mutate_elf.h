#pragma once

#include <stddef.h>
#include <stdint.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

/* Changes one part of an ELF file, and keeps the rest in order. If there is a `pattern`, the part is a
 * section whose name matches it. Returns the new size, or 0 if the file has no such part. */
size_t mutate_elf(uint8_t *bytes, size_t size, size_t capacity, const char *pattern);
