/* Reads the dynamic symbols, versions and DT_NEEDED entries of a shared library (DSO). */
#include "read/library.h"

#include "base/arena.h"
#include "read/object.h"

/* Version records have the same layout in 32-bit and 64-bit ELF. */
#define VERSION_FIELD(format, record, type, field) \
    read_number(format, (record) + offsetof(type, field), sizeof((type *)NULL)->field)

static const char *read_dynamic_section(struct library *library, uint32_t index)
{
    const struct elf_file *file = &library->file;
    struct string_table strings;
    const char *problem = elf_read_strings(file, file->sections[index].link, &strings);
    size_t word = file->format->word_size;
    for (size_t offset = 0; !problem && range_fits(offset, 2 * word, file->sections[index].size);
         offset += 2 * word) {
        uint64_t tag = read_number(file->format, elf_section_contents(file, index) + offset, word);
        uint64_t value = read_number(file->format, elf_section_contents(file, index) + offset + word, word);
        if (tag == DT_NULL)
            break;
        bool is_run_path = tag == DT_RUNPATH || tag == DT_RPATH;
        if ((tag == DT_SONAME || tag == DT_NEEDED || is_run_path) && value >= strings.size)
            return "a name in .dynamic lies outside the string table";
        if (tag == DT_SONAME && strings.text[value])
            library->soname = strings.text + value;
        else if (tag == DT_RUNPATH || (is_run_path && !library->run_path))
            library->run_path = strings.text + value;
        else if (tag == DT_NEEDED)
            PUSH(&library->dependencies, strings.text + value);
    }
    return problem;
}

static void name_version(string_vector *names, uint32_t number, const char *name)
{
    while (names->count <= number)
        PUSH(names, NULL);
    names->items[number] = name;
}

static const char *read_version_definitions(struct library *library, uint32_t index)
{
    const struct elf_file *file = &library->file;
    const struct elf_section *header = &file->sections[index];
    const uint8_t *contents = elf_section_contents(file, index);
    const char *damaged = "the version definitions are damaged";
    struct string_table strings;
    const char *problem = elf_read_strings(file, header->link, &strings);
    if (problem || header->size == 0)
        return problem;
    for (uint64_t offset = 0, step = 1; step; offset += step) {
        if (!range_fits(offset, sizeof(Elf64_Verdef), header->size))
            return damaged;
        uint32_t number =
            VERSION_FIELD(file->format, contents + offset, Elf64_Verdef, vd_ndx) & ~VERSION_HIDDEN;
        uint64_t first_name = offset + VERSION_FIELD(file->format, contents + offset, Elf64_Verdef, vd_aux);
        if (!range_fits(first_name, sizeof(Elf64_Verdaux), header->size))
            return damaged;
        uint64_t name = VERSION_FIELD(file->format, contents + first_name, Elf64_Verdaux, vda_name);
        if (name >= strings.size)
            return damaged;
        name_version(&library->version_names, number, strings.text + name);
        step = VERSION_FIELD(file->format, contents + offset, Elf64_Verdef, vd_next);
    }
    return NULL;
}

/* The section is a list of files, each with a list of versions. */
static const char *read_version_needs(struct library *library, uint32_t index)
{
    const struct elf_file *file = &library->file;
    const struct elf_section *header = &file->sections[index];
    const uint8_t *contents = elf_section_contents(file, index);
    const char *damaged = "the version needs are damaged";
    struct string_table strings;
    const char *problem = elf_read_strings(file, header->link, &strings);
    if (problem || header->size == 0)
        return problem;
    /* This bounds the work, as lists in a damaged file may overlap. */
    uint64_t room = header->size / sizeof(Elf64_Vernaux);
    for (uint64_t offset = 0, step = 1; step; offset += step) {
        if (!range_fits(offset, sizeof(Elf64_Verneed), header->size))
            return damaged;
        uint64_t place = offset + VERSION_FIELD(file->format, contents + offset, Elf64_Verneed, vn_aux);
        for (uint32_t left = VERSION_FIELD(file->format, contents + offset, Elf64_Verneed, vn_cnt); left;
             left--) {
            if (room-- == 0 || !range_fits(place, sizeof(Elf64_Vernaux), header->size))
                return damaged;
            uint32_t number = VERSION_FIELD(file->format, contents + place, Elf64_Vernaux, vna_other);
            uint64_t name = VERSION_FIELD(file->format, contents + place, Elf64_Vernaux, vna_name);
            if (name >= strings.size)
                return damaged;
            name_version(&library->needed_versions, number & ~VERSION_HIDDEN, strings.text + name);
            place += VERSION_FIELD(file->format, contents + place, Elf64_Vernaux, vna_next);
        }
        step = VERSION_FIELD(file->format, contents + offset, Elf64_Verneed, vn_next);
    }
    return NULL;
}

const char *read_library_headers(struct library *library, const uint8_t *bytes, size_t size,
                                 const struct target *target)
{
    struct elf_file *file = &library->file;
    const char *problem = elf_read_header(file, bytes, size);
    if (problem || (problem = check_target(file, target)) || (problem = elf_read_sections(file)))
        return problem;
    uint64_t version_count = 0;
    for (uint32_t i = 1; i < file->section_count; i++) {
        if ((problem = elf_check_section(file, i)))
            return problem;
        uint32_t type = file->sections[i].type;
        if (type == SHT_DYNSYM) {
            problem = elf_read_symbols(file, i, &library->table);
        } else if (type == SHT_DYNAMIC) {
            problem = read_dynamic_section(library, i);
        } else if (type == SHT_GNU_verdef) {
            problem = read_version_definitions(library, i);
        } else if (type == SHT_GNU_verneed) {
            problem = read_version_needs(library, i);
        } else if (type == SHT_GNU_versym) {
            library->version_indexes = elf_section_contents(file, i);
            version_count = file->sections[i].size / 2;
        }
        if (problem)
            return problem;
    }
    return library->version_indexes && version_count < library->table.count ? "the version table is too short"
                                                                            : NULL;
}

uint32_t raw_version_of(const struct library *library, uint32_t index)
{
    if (!library->version_indexes)
        return VER_NDX_GLOBAL;
    return read_number(library->file.format, library->version_indexes + 2 * (size_t)index, 2);
}

uint32_t library_version_of(const struct library *library, uint32_t index)
{
    uint32_t version = raw_version_of(library, index) & ~VERSION_HIDDEN;
    return version > VER_NDX_GLOBAL ? version : 0;
}

const char *needed_version_of(const struct library *library, uint32_t index)
{
    uint32_t version = library_version_of(library, index);
    return version && version < library->needed_versions.count ? library->needed_versions.items[version]
                                                               : NULL;
}

static enum library_role role_of(const struct library *library, uint32_t index)
{
    const struct elf_symbol *symbol = &library->table.symbols[index];
    unsigned type = symbol_type(symbol);
    unsigned visibility = ELF64_ST_VISIBILITY(symbol->other);
    bool weak = symbol_binding(symbol) == STB_WEAK;
    if (symbol_binding(symbol) == STB_LOCAL || type >= STT_LOPROC)
        return ROLE_NONE;
    if (symbol->section == SHN_UNDEF)
        return weak || library_version_of(library, index) ? ROLE_LOOSE_REFERENCE : ROLE_REFERENCE;
    uint32_t version = raw_version_of(library, index);
    if (version == VER_NDX_LOCAL || visibility == STV_HIDDEN || visibility == STV_INTERNAL)
        return ROLE_NONE;
    if (version & VERSION_HIDDEN)
        return ROLE_OLD_VERSION;
    bool has_contents = symbol->section < library->file.section_count
                        && library->file.sections[symbol->section].type != SHT_NOBITS;
    return type == STT_OBJECT && !weak && has_contents ? ROLE_INITIALIZED_DATA : ROLE_DEFINITION;
}

const char *read_library_symbols(struct library *library, const struct names *names)
{
    const struct symbol_table *table = &library->table;
    library->symbol_ids = NEW_ARRAY(uint32_t, table->count);
    library->roles = NEW_ARRAY(uint8_t, table->count);
    struct name_batch batch = { .table = names->table };
    for (uint32_t i = table->first_global; i < table->count; i++) {
        if (table->symbols[i].name >= table->names.size)
            return format_text("the name of symbol %u lies outside the string table", i);
        const char *name = table->names.text + table->symbols[i].name;
        library->roles[i] = role_of(library, i);
        uint32_t version = role_defines_any_version(library->roles[i]) ? library_version_of(library, i) : 0;
        if (version && (version >= library->version_names.count || !library->version_names.items[version]))
            return format_text("symbol %s has version %u, which is not defined", name, version);
        if (library->roles[i] != ROLE_NONE)
            name_batch_add(&batch, (struct intern_key){ name, strlen(name) }, &library->symbol_ids[i]);
    }
    name_batch_flush(&batch);
    return NULL;
}

bool library_symbol_is_read_only(const struct library *library, uint32_t index)
{
    const struct elf_file *file = &library->file;
    const struct record_form *form = &file->format->segment;
    uint32_t count = file->header->segment_count;
    if (!range_fits(file->header->segments_offset, count * form->size, file->size))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        struct elf_segment segment;
        form->read(&segment, file->bytes + file->header->segments_offset + i * form->size, 1);
        bool read_only = segment.type == PT_GNU_RELRO || (segment.type == PT_LOAD && !(segment.flags & PF_W));
        if (read_only && library->table.symbols[index].value - segment.address < segment.memory_size)
            return true;
    }
    return false;
}

bool library_symbol_is_code(const struct library *library, uint32_t index)
{
    uint32_t section = library->table.symbols[index].section;
    return section < library->file.section_count && (library->file.sections[section].flags & SHF_EXECINSTR);
}

bool library_is_from_gold_or_gild(const struct library *library)
{
    const struct elf_file *file = &library->file;
    for (uint32_t i = 1; i < file->section_count; i++) {
        if (file->sections[i].type == SHT_NOBITS || elf_check_section(file, i))
            continue;
        const char *name = elf_section_name(file, i);
        if (text_equals(name, ".note.gnu.gold-version"))
            return true;
        if (text_equals(name, ".comment")
            && memmem(elf_section_contents(file, i), file->sections[i].size, "gild ", strlen("gild ")))
            return true;
    }
    return false;
}
