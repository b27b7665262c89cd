/* An ELF file in memory, with its section headers checked. */
#pragma once

#include "elf/format.h"

struct string_table {
    const char *text; /* Its last byte is zero, so any offset below `size` gives a whole string. */
    size_t size;
};

struct symbol_table {
    const struct elf_symbol *symbols;
    uint32_t count;
    uint32_t first_global;
    struct string_table names;
    const uint8_t *large_section_indexes; /* SHT_SYMTAB_SHNDX, in the file's byte order. */
    size_t large_section_index_count;
};

struct elf_file {
    const uint8_t *bytes;
    size_t size;
    const struct elf_format *format;
    const struct elf_header *header;
    const struct elf_section *sections;
    uint32_t section_count;
    struct string_table section_names;
};

/* The functions below that read or check something return a message if it is damaged, and otherwise NULL. */

const char *elf_read_header(struct elf_file *file, const uint8_t *bytes, size_t size);

/* Finds the section headers and their names. The caller must still pass each to elf_check_section. */
const char *elf_read_sections(struct elf_file *file);

const char *elf_describe_bad_section(const struct elf_file *file, uint32_t index) COLD;

/* Checks that the section's name and contents lie within the file. */
static inline const char *elf_check_section(const struct elf_file *file, uint32_t index)
{
    const struct elf_section *section = &file->sections[index];
    bool fits = range_fits(section->offset, section->size, file->size) || section->type == SHT_NOBITS;
    return LIKELY(fits && section->name < file->section_names.size) ? NULL
                                                                    : elf_describe_bad_section(file, index);
}

const char *elf_read_strings(const struct elf_file *file, uint32_t index, struct string_table *table);
const char *elf_read_symbols(const struct elf_file *file, uint32_t index, struct symbol_table *table);

static inline const char *elf_section_name(const struct elf_file *file, uint32_t index)
{
    return file->section_names.text + file->sections[index].name;
}

static inline const uint8_t *elf_section_contents(const struct elf_file *file, uint32_t index)
{
    return file->bytes + file->sections[index].offset;
}

/* The index of the section that holds the symbol; 0 if it is undefined, absolute or common. */
static inline uint32_t elf_symbol_section(const struct elf_file *file, const struct symbol_table *table,
                                          uint32_t index)
{
    uint32_t section = table->symbols[index].section;
    if (LIKELY(section < SHN_LORESERVE))
        return section;
    if (section == SHN_XINDEX && index < table->large_section_index_count)
        return read_number(file->format, table->large_section_indexes + 4 * (size_t)index, 4);
    return 0;
}
