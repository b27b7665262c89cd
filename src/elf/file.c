#include "elf/file.h"

#include "base/text.h"

#include <inttypes.h>

const char *elf_read_header(struct elf_file *file, const uint8_t *bytes, size_t size)
{
    *file = (struct elf_file){ .bytes = bytes, .size = size, .format = elf_format_of(bytes, size) };
    if (!file->format)
        return size < sizeof(Elf64_Ehdr) ? "the ELF header is truncated" : "unknown ELF class or byte order";
    file->header = read_records(&file->format->header, bytes, 1);
    return NULL;
}

const char *elf_read_sections(struct elf_file *file)
{
    const struct elf_header *header = file->header;
    const struct record_form *form = &file->format->section;
    if (header->sections_offset == 0)
        return "the file has no section headers";
    if (header->section_size != form->size)
        return format_text("section headers have size %u instead of %zu", header->section_size, form->size);
    const char *truncated = "the file is truncated: its section headers lie past its end";
    if (!range_fits(header->sections_offset, form->size, file->size))
        return truncated;

    /* Counts that overflow the ELF header are kept in section header 0. */
    const uint8_t *start = file->bytes + header->sections_offset;
    const struct elf_section *first = read_records(form, start, 1);
    uint64_t count = header->section_count ? header->section_count : first->size;
    if (count > INT32_MAX || !range_fits(header->sections_offset, count * form->size, file->size))
        return truncated;
    file->sections = read_records(form, start, count);
    file->section_count = count;
    uint32_t names = header->names_section == SHN_XINDEX ? first->link : header->names_section;
    const char *problem = elf_read_strings(file, names, &file->section_names);
    return problem ? problem : first->name ? "section header 0 is not empty" : NULL;
}

const char *elf_describe_bad_section(const struct elf_file *file, uint32_t index)
{
    if (file->sections[index].name >= file->section_names.size)
        return format_text("the name of section %u lies outside the string table", index);
    return format_text("the file is truncated or damaged: section %u (%s) lies past its end", index,
                       elf_section_name(file, index));
}

const char *elf_read_strings(const struct elf_file *file, uint32_t index, struct string_table *table)
{
    if (index >= file->section_count || file->sections[index].type != SHT_STRTAB)
        return format_text("section %u is not a string table", index);
    const struct elf_section *section = &file->sections[index];
    if (!range_fits(section->offset, section->size, file->size) || section->size > UINT32_MAX)
        return format_text("the file is truncated or damaged: string table %u lies past its end", index);
    *table = (struct string_table){ (const char *)elf_section_contents(file, index), section->size };
    if (table->size == 0)
        *table = (struct string_table){ "", 1 };
    return table->text[table->size - 1] ? format_text("string table %u is not terminated", index) : NULL;
}

const char *elf_read_symbols(const struct elf_file *file, uint32_t index, struct symbol_table *table)
{
    const struct elf_section *section = &file->sections[index];
    const struct record_form *form = &file->format->symbol;
    uint64_t count = section->size / form->size;
    if (section->size % form->size || count > INT32_MAX)
        return format_text("the symbol table has an impossible size, %" PRIu64, section->size);
    if (section->info > count)
        return format_text("the symbol table claims %u locals among %" PRIu64 " symbols", section->info,
                           count);
    if (count == 0)
        return NULL;
    table->symbols = read_records(form, elf_section_contents(file, index), count);
    table->count = count;
    table->first_global = MAX(section->info, 1);
    return elf_read_strings(file, section->link, &table->names);
}
