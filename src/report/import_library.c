#include "report/import_library.h"

#include "symbols/describe.h"
#include "synthetic/secure_gateways.h"
#include "synthetic/symbol_records.h"

enum import_section {
    SYMBOLS = 1,
    NAMES, /* Of the symbols and of the sections. */
    IMPORT_SECTION_COUNT,
};

/* With --cmse-implib, the other program is not trusted, and learns only of the entry functions. */
static id_vector list_imports(const struct layout *layout)
{
    const struct program *program = layout->program;
    if (program->options->processor.imports_only_gateways)
        return list_secure_entries(program);
    id_vector ids = { 0 };
    FOR_EACH(object, &program->objects) {
        FOR_EACH(index, &object->owned_globals) {
            uint32_t id = object->source->symbol_ids[*index];
            const struct symbol *symbol = &program->symbols[id];
            if (object->rank != INTERNAL_OBJECT && object_owns(symbol, object->rank, *index)
                && is_defined_here(symbol) && symbol_survives(layout, symbol) && !is_hidden(symbol)
                && !(symbol->flags & (SYMBOL_LOCALIZED | SYMBOL_TLS)))
                PUSH(&ids, id);
        }
    }
    return ids;
}

static struct elf_header describe_file(const struct program *program)
{
    const struct elf_format *format = program->target->format;
    struct elf_header header = elf_header_for(format, ET_REL, program->processor->machine);
    header.flags = program->processor->flags;
    header.sections_offset = format->header.size;
    header.section_count = IMPORT_SECTION_COUNT;
    header.names_section = NAMES;
    return header;
}

void print_import_library(struct printer *printer, const struct slots *slots)
{
    const struct program *program = slots->layout->program;
    const struct elf_format *format = program->target->format;
    id_vector ids = list_imports(slots->layout);
    char_vector names = { 0 };
    append_string(&names, "");
    struct elf_section sections[IMPORT_SECTION_COUNT] = {
        [SYMBOLS] = { .name = append_string(&names, ".symtab"),
                      .type = SHT_SYMTAB,
                      .offset = format->header.size + (uint64_t)IMPORT_SECTION_COUNT * format->section.size,
                      .size = (1 + ids.count) * format->symbol.size,
                      .link = NAMES,
                      .info = 1,
                      .alignment = format->word_size,
                      .entry_size = format->symbol.size },
        [NAMES] = { .type = SHT_STRTAB, .alignment = 1 },
    };
    sections[NAMES].name = append_string(&names, ".strtab");
    sections[NAMES].offset = sections[SYMBOLS].offset + sections[SYMBOLS].size;
    uint8_t *bytes = allocate(sections[NAMES].offset);
    uint8_t *next = bytes + sections[SYMBOLS].offset + format->symbol.size;
    FOR_EACH(id, &ids) {
        struct elf_symbol record = describe_symbol(slots, *id, true).record;
        record.name = append_string(&names, symbol_name(program, *id));
        record.section = SHN_ABS;
        next = write_record(&format->symbol, next, &record);
    }
    sections[NAMES].size = names.count;
    struct elf_header header = describe_file(program);
    format->section.write(write_record(&format->header, bytes, &header), sections, IMPORT_SECTION_COUNT);
    print_bytes(&printer->text, (const char *)bytes, sections[NAMES].offset);
    print_bytes(&printer->text, names.items, names.count);
}
