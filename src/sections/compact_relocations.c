/* CREL stores each field as the difference from the relocation before, and only if it changes. The low bits
 * of an entry's first byte say which fields follow, and its other bits start the difference of the offset. */
#include "sections/compact_relocations.h"

enum {
    SYMBOL_CHANGES = 1,
    TYPE_CHANGES = 2,
    ADDEND_CHANGES = 4,
    OFFSET_GOES_ON = 0x80,
};

struct entry {
    uint64_t offset;
    uint32_t symbol;
    uint32_t type;
    uint64_t addend;
};

SPECIALIZED void read_next_entry(struct cursor *cursor, bool has_addends, struct entry *entry)
{
    unsigned flag_bits = has_addends ? 3 : 2;
    unsigned first = cursor_number(cursor, 1);
    entry->offset += (first & ~OFFSET_GOES_ON) >> flag_bits;
    if (first & OFFSET_GOES_ON)
        entry->offset += cursor_unsigned(cursor) << (7 - flag_bits);
    if (first & SYMBOL_CHANGES)
        entry->symbol += (uint32_t)cursor_signed(cursor);
    if (first & TYPE_CHANGES)
        entry->type += (uint32_t)cursor_signed(cursor);
    if (has_addends && (first & ADDEND_CHANGES))
        entry->addend += cursor_signed(cursor);
}

bool open_compact_relocations(struct compact_relocations *list, struct cursor section)
{
    uint64_t header = cursor_unsigned(&section);
    uint64_t count = header >> 3;
    if (count > cursor_remaining(&section) || count > UINT32_MAX)
        return false;
    *list = (struct compact_relocations){
        .entries = section, .count = count, .offset_shift = header & 3, .has_addends = header & 4
    };
    struct entry entry = { 0 };
    for (size_t i = 0; i < count; i++)
        read_next_entry(&section, header & 4, &entry);
    return !section.overrun;
}

void decode_compact_relocations(const struct compact_relocations *list, const struct elf_format *format,
                                size_t first, size_t count, struct elf_relocation *decoded)
{
    struct compact_relocations rest = *list;
    const uint64_t mask = address_mask(format);
    const unsigned word_bits = 8 * format->word_size;
    struct entry entry = { 0 };
    for (size_t i = 0; i < first + count; i++) {
        read_next_entry(&rest.entries, rest.has_addends, &entry);
        if (i >= first)
            decoded[i - first] =
                (struct elf_relocation){ .offset = (entry.offset << rest.offset_shift) & mask,
                                         .info = ELF64_R_INFO(entry.symbol, entry.type),
                                         .addend = sign_extend(entry.addend, word_bits) };
    }
}
