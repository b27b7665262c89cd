/* The DWARF sections of one object or .dwo file. Nothing is linked yet, so an address or an offset into
 * another section is known only through its relocation.
 *
 * No read leaves its section. The first fault is kept in `damage`, and later reads yield nothing, so a
 * caller looks once, at the end. One thread uses a file at a time. */
#pragma once

#include "elf/cursor.h"
#include "symbols/program.h"

enum dwarf_kind {
    DWARF_INFO,
    DWARF_TYPES,
    DWARF_ABBREV,
    DWARF_STR,
    DWARF_STR_OFFSETS,
    DWARF_LINE,
    DWARF_LINE_STR,
    DWARF_ADDR,
    DWARF_RANGES,
    DWARF_RNGLISTS,
    DWARF_GNU_PUBNAMES,
    DWARF_GNU_PUBTYPES,
    DWARF_KIND_COUNT,
};

enum {
    /* So many are tried one by one before a search. */
    NEARBY_RELOCATIONS = 8
};

struct dwarf_section {
    enum dwarf_kind kind;
    uint32_t index;            /* Of its header. */
    uint32_t id;               /* Of its input section; zero if it is not linked. */
    uint32_t relocation_index; /* Of their header; zero for none. */

    bool is_loaded; /* The rest is filled in at first use. */
    bool is_sorted; /* The relocations are known to be in order. */
    const uint8_t *bytes;
    uint64_t size;
    const struct elf_relocation *relocations;
    uint32_t relocation_count;
    uint32_t last_relocation; /* The next one wanted is usually near. */
};

/* Starts zeroed. Opening another file in the same struct reuses its memory. */
struct dwarf_file {
    const struct program *program;
    const struct linked_object *object; /* For a .dwo file, the one that names it. */
    const struct elf_file *elf;
    bool big_endian;
    bool is_split;
    const char *damage;
    VECTOR(struct dwarf_section) sections;
    struct dwarf_section *first[DWARF_KIND_COUNT];
    struct scratch decoded[DWARF_KIND_COUNT];
    const struct input_section *cut_strings; /* .debug_str, if it has been merged by now. */
};

enum dwarf_view {
    AS_COMPILED, /* The object's own, whatever is stripped. */
    AS_LINKED,   /* What goes to the output. */
};

/* A number that may be relocated. */
struct dwarf_pointer {
    uint64_t relocation_info; /* Zero if there is no relocation. */
    uint32_t section;         /* The index of the one it points into; zero if that is not in this file. */
    uint64_t offset;          /* In that section; or the plain number. */
};

void open_dwarf(struct dwarf_file *file, const struct program *program, const struct linked_object *object,
                enum dwarf_view view);

/* Opens the .dwo sections of `path`, for the object that `skeleton` has open. */
void open_split_dwarf(struct dwarf_file *file, const struct dwarf_file *skeleton, const char *path);

/* Always false. */
bool note_damage(struct dwarf_file *file, const char *format, ...) PRINTF_LIKE(2) COLD;

/* "a.o: cannot read its debug information: WHY; CONSEQUENCE", if there is damage. Returns whether so. */
bool warn_of_damage(const struct dwarf_file *file, const char *consequence);

/* NULL if that header is not a DWARF section's. It may be still to load. */
struct dwarf_section *section_with_index(const struct dwarf_file *file, uint32_t index);
void load_dwarf_section(struct dwarf_file *file, struct dwarf_section *section);

/* The section of this kind that a pointer leads into; an empty one, and damage, if there is none. */
struct dwarf_section *find_pointed_section(struct dwarf_file *file, enum dwarf_kind kind, uint32_t index);

static inline struct dwarf_section *pointed_section(struct dwarf_file *file, enum dwarf_kind kind,
                                                    struct dwarf_pointer pointer)
{
    struct dwarf_section *usual = file->first[kind];
    if (LIKELY(usual && usual->is_loaded && usual->index == pointer.section))
        return usual;
    return find_pointed_section(file, kind, pointer.section);
}

/* From `offset` to the section's end. It starts out overrun if the offset is beyond that. */
static inline struct cursor section_cursor(const struct dwarf_file *file, const struct dwarf_section *section,
                                           uint64_t offset)
{
    struct cursor cursor = cursor_over(section->bytes, section->size, file->big_endian);
    cursor_skip(&cursor, offset);
    return cursor;
}

static inline struct dwarf_pointer relocation_pointer(struct dwarf_file *file,
                                                      const struct elf_relocation *relocation)
{
    const struct symbol_table *table = &file->object->source->table;
    uint32_t symbol = relocation_symbol(relocation);
    if (UNLIKELY(symbol >= table->count)) {
        note_damage(file, "a relocation refers to symbol %u, which does not exist", symbol);
        return (struct dwarf_pointer){ 0 };
    }
    uint32_t index = elf_symbol_section(file->elf, table, symbol);
    return (struct dwarf_pointer){ relocation->info, index < file->elf->section_count ? index : 0,
                                   table->symbols[symbol].value + relocation->addend };
}

/* NULL if there is none at that offset. The section has relocations. */
const struct elf_relocation *find_relocation(const struct dwarf_file *file, struct dwarf_section *section,
                                             uint64_t offset);

/* Reads `size` bytes from a cursor within `section`, and applies their relocation. */
SPECIALIZED struct dwarf_pointer read_pointer(struct dwarf_file *file, struct dwarf_section *section,
                                              struct cursor *cursor, unsigned size)
{
    uint64_t offset = cursor->next - section->bytes;
    struct dwarf_pointer plain = { .offset = cursor_number(cursor, size) };
    if (!section->relocation_count || cursor->overrun)
        return plain;
    uint32_t near = section->last_relocation;
    uint32_t limit = MIN(near + NEARBY_RELOCATIONS, section->relocation_count - 1);
    while (near < limit && section->relocations[near].offset < offset)
        near++;
    section->last_relocation = near;
    prefetch_range((const char *)&section->relocations[near] + 2 * LOOK_AHEAD, 2 * CACHE_LINE);
    const struct elf_relocation *relocation = &section->relocations[near];
    if (relocation->offset != offset)
        relocation = find_relocation(file, section, offset);
    return relocation && relocation->info ? relocation_pointer(file, relocation) : plain;
}

static inline struct dwarf_pointer pointer_plus(struct dwarf_pointer pointer, uint64_t distance)
{
    pointer.offset += distance;
    return pointer;
}

/* Most tables start with their length, whose form tells the size of their offsets: 4 or 8. Returns a
 * cursor over the rest of the table, overrun if that does not fit. */
struct cursor take_table(struct cursor *cursor, uint8_t *offset_size);

/* For a string of this file. Merging has made a copy that is likelier to be in the cache, and a number that
 * stands for it. Equal hashes mean equal strings; before merging, the reverse holds too. */
const char *nearest_copy(const struct dwarf_file *file, const char *string);
uint64_t hash_of_string(const struct dwarf_file *file, const char *string);

/* Always NULL. */
const char *note_bad_string(struct dwarf_file *file, enum dwarf_kind kind, uint64_t offset) COLD;

/* NULL, and damage, if there is no whole string there. */
static inline const char *pointed_string(struct dwarf_file *file, enum dwarf_kind kind,
                                         struct dwarf_pointer pointer)
{
    const struct dwarf_section *section = pointed_section(file, kind, pointer);
    if (LIKELY(pointer.offset < section->size && section->bytes[section->size - 1] == 0))
        return (const char *)section->bytes + pointer.offset;
    return note_bad_string(file, kind, pointer.offset);
}
