/* Builds an ELF object in memory around a raw input file. */
#include "read/binary.h"

#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/text.h"

#include <ctype.h>

enum {
    DATA_SECTION = 1,
    SYMBOL_SECTION,
    NAME_SECTION,
    SECTION_COUNT,
    SYMBOL_COUNT = 4,
};

static uint32_t add_symbol_name(char_vector *names, const char *path, const char *suffix)
{
    char *name = format_text("_binary_%s_%s", path, suffix);
    for (char *letter = name; *letter; letter++)
        *letter = isalnum((unsigned char)*letter) ? *letter : '_';
    return append_string(names, name);
}

const struct mapped_file *wrap_in_object(const struct mapped_file *file, const struct target *target)
{
    const struct elf_format *format = target->format;
    const uint8_t global = ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE);
    char_vector names = { 0 };
    append_string(&names, "");
    uint32_t data_name = append_string(&names, ".data");
    uint32_t start_name = add_symbol_name(&names, file->path, "start");
    uint32_t end_name = add_symbol_name(&names, file->path, "end");
    uint32_t size_name = add_symbol_name(&names, file->path, "size");
    const struct elf_symbol symbols[SYMBOL_COUNT] = {
        { 0 },
        { .name = start_name, .info = global, .section = DATA_SECTION },
        { .name = end_name, .info = global, .section = DATA_SECTION, .value = file->size },
        { .name = size_name, .info = global, .section = SHN_ABS, .value = file->size },
    };

    uint64_t symbols_offset = format->header.size + SECTION_COUNT * format->section.size;
    uint64_t names_offset = symbols_offset + SYMBOL_COUNT * format->symbol.size;
    uint64_t data_offset = names_offset + names.count;
    const struct elf_section sections[SECTION_COUNT] = {
        [DATA_SECTION] = { .name = data_name,
                           .type = SHT_PROGBITS,
                           .flags = SHF_ALLOC | SHF_WRITE,
                           .offset = data_offset,
                           .size = file->size },
        [SYMBOL_SECTION] = { .type = SHT_SYMTAB,
                             .offset = symbols_offset,
                             .size = names_offset - symbols_offset,
                             .link = NAME_SECTION,
                             .info = 1 },
        [NAME_SECTION] = { .type = SHT_STRTAB, .offset = names_offset, .size = names.count },
    };
    struct elf_header header = elf_header_for(format, ET_REL, target->machine);
    header.sections_offset = format->header.size;
    header.section_count = SECTION_COUNT;
    header.names_section = NAME_SECTION;

    if (file->size > address_mask(format) - data_offset)
        fatal("%s: the file is too large for a 32-bit output", file->path);
    uint8_t *bytes = allocate(data_offset + file->size);
    format->section.write(write_record(&format->header, bytes, &header), sections, SECTION_COUNT);
    format->symbol.write(bytes + symbols_offset, symbols, SYMBOL_COUNT);
    memcpy(bytes + names_offset, names.items, names.count);
    memcpy(bytes + data_offset, file->bytes, file->size);
    struct mapped_file *wrapped = copy_of(file, sizeof *file);
    wrapped->bytes = bytes;
    wrapped->size = data_offset + file->size;
    return wrapped;
}
