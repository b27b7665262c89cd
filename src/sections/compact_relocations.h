/* Reads compact relocations (CREL). */
#pragma once

#include "elf/cursor.h"
#include "elf/format.h"

struct compact_relocations {
    struct cursor entries;
    uint32_t count;
    uint8_t offset_shift; /* All offsets are multiples of two to this power. */
    bool has_addends;
};

/* False if the section is truncated. */
bool open_compact_relocations(struct compact_relocations *list, struct cursor section);

/* This has to go through the `first` entries that it skips. */
void decode_compact_relocations(const struct compact_relocations *list, const struct elf_format *format,
                                size_t first, size_t count, struct elf_relocation *decoded);
