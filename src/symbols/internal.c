/* Adds sections and symbols to the internal object. */
#include "symbols/internal.h"

#include "symbols/exports.h"

#include <ctype.h>

enum {
    MAX_INTERNAL_NAME_SIZE = 32
};

static uint32_t add_internal_symbol(struct program *program, uint32_t id, struct elf_symbol record,
                                    struct anchor anchor)
{
    PUSH(&program->internal_symbols, record);
    PUSH(&program->internal_ids, id);
    PUSH(&program->anchors, anchor);
    struct object *object = program->objects.items[INTERNAL_OBJECT].source;
    object->table.symbols = program->internal_symbols.items;
    object->symbol_ids = program->internal_ids.items;
    return object->table.count++;
}

void create_internal_object(struct program *program)
{
    struct object *object = NEW(struct object);
    object->path = "<linker>";
    object->content_count = MAX_INTERNAL_SECTIONS;
    object->table = (struct symbol_table){ .first_global = 1, .names = { "", 1 } };
    object->file = (struct elf_file){
        .format = program->target->format,
        .sections = NEW_ARRAY(struct elf_section, MAX_INTERNAL_SECTIONS + 1),
        .section_count = 1,
        .section_names = { allocate((size_t)(MAX_INTERNAL_SECTIONS + 1) * MAX_INTERNAL_NAME_SIZE), 1 },
    };
    PUSH(&program->objects, (struct linked_object){ .source = object, .rank = INTERNAL_OBJECT });
    add_internal_symbol(program, 0, (struct elf_symbol){ 0 }, (struct anchor){ 0 });
}

uint32_t refer_from_internal_object(struct program *program, uint32_t id)
{
    struct elf_symbol record = { .info = ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE) };
    return add_internal_symbol(program, id, record, (struct anchor){ 0 });
}

uint32_t refer_from_command_line(struct resolver *resolver, const char *name)
{
    struct program *program = resolver->program;
    uint32_t id = name_id(&program->inputs->names, name);
    reserve_symbols(resolver, 0);
    uint32_t index = refer_from_internal_object(program, id);
    if (!(program->symbols[id].flags & SYMBOL_IN_OBJECT))
        WRITABLE_AT(program->symbols, id).index = index;
    WRITABLE_AT(program->symbols, id).flags |= SYMBOL_IN_OBJECT;
    seek_symbol(resolver, id);
    return id;
}

static bool is_defined(const struct program *program, const char *name)
{
    const struct symbol *symbol = &program->symbols[find_symbol(program, name)];
    return is_defined_here(symbol) || (symbol->flags & SYMBOL_ASSIGNED);
}

const char *entry_name(const struct program *program)
{
    const char *name = program->options->entry ? program->options->entry : program->inputs->script.entry.name;
    if (name || !is_executable(program->options))
        return name;
    /* GNU ld takes _start from its default script. With another script it falls back on "start". */
    bool falls_back = replaces_default_layout(&program->inputs->script) && !is_defined(program, "_start")
                      && is_defined(program, "start");
    return falls_back ? "start" : "_start";
}

void seek_entry_symbol(struct resolver *resolver)
{
    const char *name = entry_name(resolver->program);
    if (!name || isdigit((unsigned char)name[0]))
        return;
    uint32_t id = name_id(&resolver->program->inputs->names, name);
    reserve_symbols(resolver, 0);
    seek_symbol(resolver, id);
}

uint32_t add_internal_section(struct program *program, struct section_shape shape)
{
    struct linked_object *object = &WRITABLE(program->objects.items)[INTERNAL_OBJECT];
    struct elf_file *file = &object->source->file;
    if (file->section_count > MAX_INTERNAL_SECTIONS || strlen(shape.name) >= MAX_INTERNAL_NAME_SIZE)
        fatal("no room for the synthetic section %s", shape.name);
    /* The casts are safe: the linker allocated these two tables, whereas those of a real object are mapped
     * read-only. */
    struct elf_section *header = (struct elf_section *)&file->sections[file->section_count];
    *header = (struct elf_section){ .name = file->section_names.size,
                                    .type = shape.type,
                                    .flags = shape.flags,
                                    .entry_size = shape.entry_size };
    memcpy((char *)file->section_names.text + header->name, shape.name, strlen(shape.name) + 1);
    file->section_names.size += strlen(shape.name) + 1;

    uint32_t id = object->end_section++;
    WRITABLE_AT(program->sections, id) = (struct input_section){
        .contents = shape.type == SHT_NOBITS ? NULL : (const uint8_t *)"",
        .object = INTERNAL_OBJECT,
        .index = file->section_count++,
        .flags = shape.flags,
        .kind = SECTION_PLAIN,
        .family = family_of(shape.name, shape.flags & SHF_ALLOC),
        .alignment_log2 = log2_ceiling(shape.alignment),
    };
    return id;
}

uint32_t define_linker_symbol(struct program *program, uint32_t id, struct linker_definition definition)
{
    struct symbol *symbol = &WRITABLE(program->symbols)[id];
    struct elf_symbol record = { .info = ELF64_ST_INFO(STB_GLOBAL, definition.type), .section = SHN_ABS };
    definition.anchor.overridden = *symbol;
    program->objects.items[INTERNAL_OBJECT].source->has_versions |= definition.anchor.versioned_name != NULL;
    *symbol = (struct symbol){
        .file = INTERNAL_OBJECT,
        .index = add_internal_symbol(program, id, record, definition.anchor),
        .section = definition.section,
        .flags = (symbol->flags & RESOLUTION_FLAGS) | SYMBOL_IN_OBJECT | definition.flags,
        .strength = STRENGTH_LINKER,
        .type = definition.type,
        .visibility = stricter_visibility(symbol->visibility, definition.visibility),
    };
    decide_exposure(program, id);
    PUSH(&WRITABLE(program->objects.items)[INTERNAL_OBJECT].owned_globals, symbol->index);
    return symbol->index;
}

void withdraw_linker_symbol(struct program *program, uint32_t id)
{
    struct symbol *symbol = &WRITABLE(program->symbols)[id];
    *symbol = program->anchors.items[symbol->index].overridden;
    if (!is_defined_here(symbol))
        WRITABLE_AT(program->symbol_versions, id) = 0;
}

uint32_t find_lacking_symbol(const struct program *program, const char *name)
{
    uint32_t id = find_symbol(program, name);
    const struct symbol *symbol = &program->symbols[id];
    if (!id || is_defined_here(symbol))
        return 0;
    return symbol->strength == STRENGTH_UNDEFINED || (symbol->flags & SYMBOL_IN_OBJECT) ? id : 0;
}

void set_internal_section_shape(struct program *program, uint32_t id, uint64_t alignment, uint64_t entry_size)
{
    struct input_section *section = &WRITABLE(program->sections)[id];
    section->alignment_log2 = log2_ceiling(alignment);
    ((struct elf_section *)section_header(object_of(program, section), section))->entry_size = entry_size;
}
