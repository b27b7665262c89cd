/* The DWARF sections of one object or .dwo file. Nothing is linked yet, so an address, or an offset into
 * another section, is known only through its relocation.
 *
 * No read goes outside its section. The first error is kept in `damage` and later reads yield nothing, so a
 * caller need check only once, at the end. Only one thread may use a file at a time. */
#pragma once

#include "base/hash.h"
#include "base/string_map.h"
#include "elf/cursor.h"
#include "sections/pieces.h"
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
    DWARF_LOC,
    DWARF_LOCLISTS,
    DWARF_MACRO,
    DWARF_MACINFO,
    DWARF_CU_INDEX,
    DWARF_TU_INDEX,
    DWARF_GNU_PUBNAMES,
    DWARF_GNU_PUBTYPES,
    DWARF_ARANGES,
    DWARF_KIND_COUNT,
};

enum {
    RELOCATION_BLOCK_SIZE = 16,
};

struct dwarf_section {
    enum dwarf_kind kind;
    uint32_t index;            /* Its section header's index. */
    uint32_t id;               /* Its input section's id, or zero if it is not linked. */
    uint32_t relocation_index; /* The index of its relocation section, or zero. */

    bool is_loaded; /* Whether the fields below are set, which happens at first use. */
    const uint8_t *bytes;
    uint64_t size;
    const struct elf_relocation *relocations;
    uint32_t relocation_count;
    /* The relocations are listed by block only as far as they are wanted, so that a reader who goes through
     * the section finds them in the cache. */
    uint32_t listed_count;
    uint64_t listed_end; /* The offset below which all are listed, if they are in order. */
    uint32_t *by_block;  /* The index of each block's last relocation. Anything, for a block without any. */
    bool is_sorted;      /* They are known to be in order. */
};

/* Starts zeroed. Opening another file in the same struct reuses its memory. */
struct dwarf_file {
    const struct program *program;
    const struct linked_object *object; /* For a .dwo file, the object that refers to it. */
    const struct elf_file *elf;
    bool big_endian;
    bool is_split;
    const char *damage;
    VECTOR(struct dwarf_section) sections;
    struct dwarf_section *first[DWARF_KIND_COUNT];
    struct scratch decoded[DWARF_KIND_COUNT];
    struct scratch by_block[DWARF_KIND_COUNT];
    const struct input_section *cut_strings; /* .debug_str, if it has been merged by now. */
    struct string_map *type_names;           /* By signature. NULL until it is needed. */
};

enum dwarf_view {
    AS_COMPILED, /* The sections as they are in the object, even if the link strips them. */
    AS_LINKED,   /* The sections that go to the output. */
};

/* A number that may be relocated. */
struct dwarf_pointer {
    uint64_t relocation_info; /* Zero if there is no relocation. */
    /* The index of the section it points into, or zero if that is not in this file. */
    uint32_t section;
    uint64_t offset; /* The offset in that section. Without a relocation, the number itself. */
};

void open_dwarf(struct dwarf_file *file, const struct program *program, const struct linked_object *object,
                enum dwarf_view view);

/* Opens the .dwo sections of `path`, for the object that `skeleton` has open. */
void open_split_dwarf(struct dwarf_file *file, const struct dwarf_file *skeleton, const char *path);

/* Opens a file that is no part of a link, and whose relocations, if any, are ignored. */
void open_dwarf_path(struct dwarf_file *file, const char *path, bool is_split);

/* Makes a file out of loaded sections that need no relocating. There must be at least one. */
void open_dwarf_in_memory(struct dwarf_file *file, const struct program *program,
                          const struct linked_object *object, const struct dwarf_section *sections,
                          size_t count);

/* Makes a .dwo file out of loaded sections, or parts of them. There must be at least one. */
void open_dwarf_parts(struct dwarf_file *file, const struct dwarf_file *skeleton,
                      const struct dwarf_section *parts, size_t count);

const char *dwarf_section_name(enum dwarf_kind kind, bool is_split);

/* Records the file's first error. Always returns false, so that the caller can return the result. */
bool note_damage(struct dwarf_file *file, const char *format, ...) PRINTF_LIKE(2) COLD;

/* If the file is damaged, warns "a.o: cannot read its debug information: WHY; CONSEQUENCE" and returns
 * true. */
bool warn_of_damage(const struct dwarf_file *file, const char *consequence);

/* Returns NULL if that is not a DWARF section. The result may not be loaded yet. */
struct dwarf_section *section_with_index(const struct dwarf_file *file, uint32_t index);
void load_dwarf_section(struct dwarf_file *file, struct dwarf_section *section);

/* Loads the section of this kind that a pointer leads into. If there is none, notes damage and returns an
 * empty one. */
struct dwarf_section *find_pointed_section(struct dwarf_file *file, enum dwarf_kind kind, uint32_t index);

static inline struct dwarf_section *pointed_section(struct dwarf_file *file, enum dwarf_kind kind,
                                                    struct dwarf_pointer pointer)
{
    struct dwarf_section *usual = file->first[kind];
    if (LIKELY(usual && usual->is_loaded && usual->index == pointer.section))
        return usual;
    return find_pointed_section(file, kind, pointer.section);
}

/* A cursor from `offset` to the section's end. It is marked as overrun if the offset is past the end. */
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

/* A quick search of the listed relocations, which may miss. The offset must be below `listed_end`. */
SPECIALIZED const struct elf_relocation *look_up_relocation(const struct dwarf_section *section,
                                                            uint64_t offset)
{
    const struct elf_relocation *relocations = section->relocations;
    uint32_t place = MIN(section->by_block[offset / RELOCATION_BLOCK_SIZE], section->listed_count - 1);
    /* One step back is usually enough, and this one takes no branch that could be mispredicted. */
    place -= (relocations[place].offset > offset) & (place > 0);
    for (unsigned steps = 0;
         UNLIKELY(place > 0 && relocations[place - 1].offset - offset < RELOCATION_BLOCK_SIZE); place--) {
        if (++steps > RELOCATION_BLOCK_SIZE)
            return NULL;
    }
    return relocations[place].offset == offset ? &relocations[place] : NULL;
}

/* Returns the relocation at that offset, or NULL. The section must have at least one relocation. */
const struct elf_relocation *find_relocation(struct dwarf_file *file, struct dwarf_section *section,
                                             uint64_t offset);

/* Reads `size` bytes, which lie within the section, and applies their relocation. */
SPECIALIZED struct dwarf_pointer pointer_at(struct dwarf_file *file, struct dwarf_section *section,
                                            const uint8_t *field, unsigned size)
{
    uint64_t offset = field - section->bytes;
    const struct elf_relocation *relocation =
        offset < section->listed_end ? look_up_relocation(section, offset) : NULL;
    if (!relocation && section->relocation_count)
        relocation = find_relocation(file, section, offset);
    if (relocation && relocation->info)
        return relocation_pointer(file, relocation);
    return (struct dwarf_pointer){ .offset = load(field, size, file->big_endian) };
}

/* The same, from a cursor within `section`. */
SPECIALIZED struct dwarf_pointer read_pointer(struct dwarf_file *file, struct dwarf_section *section,
                                              struct cursor *cursor, unsigned size)
{
    const uint8_t *field = cursor_skip(cursor, size);
    return cursor->overrun ? (struct dwarf_pointer){ 0 } : pointer_at(file, section, field, size);
}

static inline struct dwarf_pointer pointer_plus(struct dwarf_pointer pointer, uint64_t distance)
{
    pointer.offset += distance;
    return pointer;
}

/* Most DWARF tables start with their length, whose form also tells whether their offsets have 4 or 8 bytes.
 * Returns a cursor over the rest of the table, marked as overrun if that does not fit. */
struct cursor take_table(struct cursor *cursor, uint8_t *offset_size);

/* The id that string merging has given to a string of this file. Zero if that has not been done, or if this
 * is not a whole merged string. */
SPECIALIZED uint32_t merged_string_id(const struct dwarf_file *file, const char *string)
{
    const struct input_section *section = file->cut_strings;
    uintptr_t offset = section ? (uintptr_t)string - (uintptr_t)section->contents : 0;
    if (!section || offset >= section->merged->input_size)
        return 0;
    struct piece piece = piece_at(section->merged, offset);
    return piece.start == offset ? piece.string : 0;
}

/* These two take a string and its merged_string_id. The merged copy is likelier to be in memory. */
static inline const char *nearest_copy(const struct dwarf_file *file, const char *string, uint32_t id)
{
    return id ? pooled_at(file->cut_strings->merged->pieces->pool, id)->text : string;
}

/* One-to-one, and each bit of the result depends on all of the id's. */
static inline uint64_t spread_bits(uint32_t id)
{
    uint64_t product = id * 0x9fb21c651e98df25;
    return (product ^ product >> 32) * 0x9fb21c651e98df25;
}

/* Equal hashes mean equal strings, but equal strings are sure to have equal hashes only before merging. */
SPECIALIZED uint64_t hash_of_string(const char *string, uint32_t id)
{
    return id ? spread_bits(id) : hash_bytes(string, strlen(string));
}

/* Notes damage, and always returns NULL. */
const char *note_bad_string(struct dwarf_file *file, enum dwarf_kind kind, uint64_t offset) COLD;

/* Notes damage and returns NULL if there is no terminated string there. */
static inline const char *pointed_string(struct dwarf_file *file, enum dwarf_kind kind,
                                         struct dwarf_pointer pointer)
{
    const struct dwarf_section *section = pointed_section(file, kind, pointer);
    if (LIKELY(pointer.offset < section->size && section->bytes[section->size - 1] == 0))
        return (const char *)section->bytes + pointer.offset;
    return note_bad_string(file, kind, pointer.offset);
}
