#include "debug/dwarf/file.h"

#include "base/diagnostics.h"
#include "base/mapped_file.h"
#include "base/search.h"
#include "debug/dwarf/differences.h"
#include "sections/compressed.h"
#include "sections/relocations.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>

enum {
    RELOCATIONS_PER_STEP = 64
};

static const char *const kind_names[DWARF_KIND_COUNT] = {
    [DWARF_INFO] = "info",
    [DWARF_TYPES] = "types",
    [DWARF_ABBREV] = "abbrev",
    [DWARF_STR] = "str",
    [DWARF_STR_OFFSETS] = "str_offsets",
    [DWARF_LINE] = "line",
    [DWARF_LINE_STR] = "line_str",
    [DWARF_ADDR] = "addr",
    [DWARF_RANGES] = "ranges",
    [DWARF_RNGLISTS] = "rnglists",
    [DWARF_LOC] = "loc",
    [DWARF_LOCLISTS] = "loclists",
    [DWARF_MACRO] = "macro",
    [DWARF_MACINFO] = "macinfo",
    [DWARF_CU_INDEX] = "cu_index",
    [DWARF_TU_INDEX] = "tu_index",
    [DWARF_GNU_PUBNAMES] = "gnu_pubnames",
    [DWARF_GNU_PUBTYPES] = "gnu_pubtypes",
    [DWARF_ARANGES] = "aranges",
};

bool note_damage(struct dwarf_file *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!file->damage)
        file->damage = format_text_from_list(format, arguments);
    va_end(arguments);
    return false;
}

bool warn_of_damage(const struct dwarf_file *file, const char *consequence)
{
    if (file->damage)
        report_warning("%s: cannot read its debug information: %s; %s", object_name(file->object->source),
                       file->damage, consequence);
    return file->damage;
}

/* What follows the kind in a section's name. */
static const char *suffix_of(enum dwarf_kind kind, bool is_split)
{
    return is_split && kind != DWARF_CU_INDEX && kind != DWARF_TU_INDEX ? ".dwo" : "";
}

const char *dwarf_section_name(enum dwarf_kind kind, bool is_split)
{
    return format_text(".debug_%s%s", kind_names[kind], suffix_of(kind, is_split));
}

/* Returns DWARF_KIND_COUNT for a section that the linker does not read. */
static enum dwarf_kind kind_of(const char *name, bool is_split)
{
    if (!starts_with(name, ".debug_") && !starts_with(name, ".zdebug_"))
        return DWARF_KIND_COUNT;
    name = strchr(name, '_') + 1;
    enum dwarf_kind kind = 0;
    while (kind < DWARF_KIND_COUNT
           && !(starts_with(name, kind_names[kind])
                && text_equals(name + strlen(kind_names[kind]), suffix_of(kind, is_split))))
        kind++;
    return kind;
}

struct dwarf_section *section_with_index(const struct dwarf_file *file, uint32_t index)
{
    size_t place = FIRST_NOT_BEFORE(i, 0, file->sections.count, file->sections.items[i].index < index);
    bool is_found = place < file->sections.count && file->sections.items[place].index == index;
    return is_found ? &file->sections.items[place] : NULL;
}

static void start_file(struct dwarf_file *file, const struct program *program,
                       const struct linked_object *object, bool is_split)
{
    file->program = program;
    file->object = object;
    file->elf = object ? &object->source->file : NULL;
    file->big_endian = program && program->target->format->big_endian;
    file->is_split = is_split;
    file->damage = NULL;
    file->cut_strings = NULL;
    file->type_names = NULL;
    file->sections.count = 0;
    memset(file->first, 0, sizeof file->first);
}

static void add_section(struct dwarf_file *file, uint32_t index, uint32_t id)
{
    const struct elf_section *header = &file->elf->sections[index];
    if ((header->flags & SHF_ALLOC) || header->type != SHT_PROGBITS)
        return;
    enum dwarf_kind kind = kind_of(elf_section_name(file->elf, index), file->is_split);
    if (kind != DWARF_KIND_COUNT)
        PUSH(&file->sections, (struct dwarf_section){ .kind = kind, .index = index, .id = id });
}

static void note_first_sections(struct dwarf_file *file)
{
    for (size_t i = file->sections.count; i-- > 0;)
        file->first[file->sections.items[i].kind] = &file->sections.items[i];
}

static bool holds_cut_strings(const struct input_section *section)
{
    return section->kind == SECTION_MERGED && section->merged->pieces && (section->flags & SHF_STRINGS)
           && section->merged->entry_size == 1;
}

static void add_linked_sections(struct dwarf_file *file)
{
    for (uint32_t id = file->object->first_section; id < file->object->end_section; id++) {
        const struct input_section *section = &file->program->sections[id];
        if (!is_allocated(section) && section->kind != SECTION_UNUSED && section->index)
            add_section(file, section->index, id);
        if (section->family == FAMILY_DEBUG_STR && holds_cut_strings(section))
            file->cut_strings = section;
    }
}

static void add_compiled_sections(struct dwarf_file *file)
{
    for (uint32_t i = 1; i < file->elf->section_count; i++)
        add_section(file, i, 0);
    if (!file->sections.count || file->elf->header->type != ET_REL)
        return;
    for (uint32_t i = 1; i < file->elf->section_count; i++) {
        const struct elf_section *header = &file->elf->sections[i];
        if (!holds_relocations(header))
            continue;
        struct dwarf_section *section = section_with_index(file, header->info);
        if (section)
            section->relocation_index = i;
    }
}

void open_dwarf(struct dwarf_file *file, const struct program *program, const struct linked_object *object,
                enum dwarf_view view)
{
    start_file(file, program, object, false);
    if (!is_compiled_object(object))
        return;
    if (view == AS_LINKED)
        add_linked_sections(file);
    else
        add_compiled_sections(file);
    note_first_sections(file);
}

static const char *read_whole_file(struct elf_file *elf, const char *path)
{
    /* The name comes from an input, and reading a pipe or a device might never end. */
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return "not a regular file";
    const struct mapped_file *mapped = map_file(path);
    if (!mapped)
        return strerror(errno);
    const char *problem = elf_read_header(elf, mapped->bytes, mapped->size);
    if (!problem)
        problem = elf_read_sections(elf);
    for (uint32_t i = 1; i < elf->section_count && !problem; i++)
        problem = elf_check_section(elf, i);
    return problem;
}

void open_dwarf_path(struct dwarf_file *file, const char *path, bool is_split)
{
    start_file(file, NULL, NULL, is_split);
    struct elf_file *elf = NEW(struct elf_file);
    file->elf = elf;
    const char *problem = read_whole_file(elf, path);
    if (problem) {
        note_damage(file, "%s", problem);
        return;
    }
    file->big_endian = elf->format->big_endian;
    for (uint32_t i = 1; i < elf->section_count; i++)
        add_section(file, i, 0);
    note_first_sections(file);
}

void open_split_dwarf(struct dwarf_file *file, const struct dwarf_file *skeleton, const char *path)
{
    open_dwarf_path(file, path, true);
    file->program = skeleton->program;
    file->object = skeleton->object;
    if (!file->damage && file->elf->format != skeleton->elf->format)
        note_damage(file, "it is for another target");
}

void open_dwarf_in_memory(struct dwarf_file *file, const struct program *program,
                          const struct linked_object *object, const struct dwarf_section *sections,
                          size_t count)
{
    start_file(file, program, object, false);
    memcpy(EXTEND(&file->sections, count), sections, count * sizeof *sections);
    note_first_sections(file);
}

void open_dwarf_parts(struct dwarf_file *file, const struct dwarf_file *skeleton,
                      const struct dwarf_section *parts, size_t count)
{
    open_dwarf_in_memory(file, skeleton->program, skeleton->object, parts, count);
    file->is_split = true;
}

static struct input_section read_unlinked(struct dwarf_file *file, const struct dwarf_section *section)
{
    const struct elf_section *header = &file->elf->sections[section->index];
    const char *name = elf_section_name(file->elf, section->index);
    struct input_section input = { .contents = elf_section_contents(file->elf, section->index),
                                   .size = header->size };
    uint64_t alignment = 1;
    const char *problem = NULL;
    if ((header->flags & SHF_COMPRESSED) || starts_with(name, ".zdebug"))
        problem =
            decompress_section(&input, file->elf->format, !(header->flags & SHF_COMPRESSED), &alignment);
    if (!problem && section->relocation_index)
        problem = attach_relocations(&input, file->elf, section->relocation_index, file->program->target);
    if (!problem)
        return input;
    note_damage(file, "%s: %s", name, problem);
    return (struct input_section){ 0 };
}

void load_dwarf_section(struct dwarf_file *file, struct dwarf_section *section)
{
    if (section->is_loaded)
        return;
    struct input_section input =
        section->id ? file->program->sections[section->id] : read_unlinked(file, section);
    struct scratch own = { 0 };
    struct scratch *scratch = section == file->first[section->kind] ? &file->decoded[section->kind] : &own;
    section->is_loaded = true;
    section->bytes = input.contents ? input.contents : (const uint8_t *)"";
    section->size = input.kind == SECTION_MERGED ? input.merged->input_size : input.size;
    section->relocation_count = input.relocation_count;
    if (input.relocation_count)
        section->relocations = relocations_of(&input, file->program->target, scratch);
    if (input.relocation_count && file->program->target->shrinking)
        resolve_differences(file, section, scratch);
}

struct dwarf_section *find_pointed_section(struct dwarf_file *file, enum dwarf_kind kind, uint32_t index)
{
    static struct dwarf_section absent = { .is_loaded = true, .bytes = (const uint8_t *)"" };
    struct dwarf_section *section = index ? section_with_index(file, index) : file->first[kind];
    if (!section || section->kind != kind) {
        note_damage(file, "an offset that should lead into .debug_%s does not", kind_names[kind]);
        return &absent;
    }
    load_dwarf_section(file, section);
    return section;
}

static void list_more_relocations(struct dwarf_section *section)
{
    const struct elf_relocation *relocations = section->relocations;
    const uint64_t last_block = section->size / RELOCATION_BLOCK_SIZE + 1;
    uint32_t *by_block = section->by_block;
    uint32_t end = MIN(section->listed_count + RELOCATIONS_PER_STEP, section->relocation_count);
    for (uint32_t i = section->listed_count; i < end; i++) {
        __builtin_prefetch((const char *)&relocations[i] + 4 * LOOK_AHEAD);
        by_block[MIN(relocations[i].offset / RELOCATION_BLOCK_SIZE, last_block)] = i;
    }
    section->listed_count = end;
    section->listed_end = end < section->relocation_count ? relocations[end].offset : section->size;
}

static void sort_if_needed(const struct dwarf_file *file, struct dwarf_section *section)
{
    if (section->is_sorted)
        return;
    struct input_section sorted = { .relocations = section->relocations,
                                    .relocation_count = section->relocation_count };
    sort_relocations(&sorted, file->program->target);
    if (sorted.relocations != section->relocations)
        section->listed_end = section->listed_count = 0;
    section->relocations = sorted.relocations;
    section->is_sorted = true;
}

const struct elf_relocation *find_relocation(struct dwarf_file *file, struct dwarf_section *section,
                                             uint64_t offset)
{
    if (!section->by_block) {
        struct scratch own = { 0 };
        struct scratch *scratch =
            section == file->first[section->kind] ? &file->by_block[section->kind] : &own;
        section->by_block =
            scratch_reserve(scratch, (section->size / RELOCATION_BLOCK_SIZE + 2) * sizeof(uint32_t));
    }
    while (section->listed_end <= offset)
        list_more_relocations(section);
    const struct elf_relocation *found = look_up_relocation(section, offset);
    if (found)
        return found;
    sort_if_needed(file, section);
    const struct elf_relocation *relocations = section->relocations;
    size_t place = FIRST_NOT_BEFORE(i, 0, section->relocation_count, relocations[i].offset < offset);
    return place < section->relocation_count && relocations[place].offset == offset ? &relocations[place]
                                                                                    : NULL;
}

struct cursor take_table(struct cursor *cursor, uint8_t *offset_size)
{
    uint64_t length = cursor_number(cursor, 4);
    *offset_size = length == UINT32_MAX ? 8 : 4;
    if (length == UINT32_MAX)
        length = cursor_number(cursor, 8);
    return cursor->overrun ? *cursor : cursor_take(cursor, length);
}

const char *note_bad_string(struct dwarf_file *file, enum dwarf_kind kind, uint64_t offset)
{
    note_damage(file, "there is no whole string at .debug_%s+0x%" PRIx64, kind_names[kind], offset);
    return NULL;
}
