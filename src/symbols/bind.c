/* Ties each symbol to its section. One task for each file loads its sections and completes the symbols that
 * it owns. */
#include "symbols/bind.h"

#include "base/scheduler.h"
#include "sections/load.h"
#include "symbols/checks.h"
#include "symbols/exports.h"
#include "symbols/internal.h"
#include "symbols/namesakes.h"
#include "symbols/partial_ir.h"
#include "symbols/provided.h"
#include "symbols/script_symbols.h"
#include "symbols/shares.h"
#include "symbols/versions.h"

enum {
    PREFETCH_DISTANCE = 16
};

struct binder {
    struct program *program;
    struct load_settings settings;
    uint32_t *first_locals; /* By object rank: the id of its first local symbol. */
};

struct object_binder {
    struct program *program;
    const struct linked_object *object;
    uint32_t first_local;
};

static unsigned flags_of_section(const struct program *program, uint32_t id)
{
    const struct input_section *section = &program->sections[id];
    return (section->kind == SECTION_MERGED ? SYMBOL_MERGED : 0) | (section->flags & SHF_TLS ? SYMBOL_TLS : 0)
           | (section->kind == SECTION_FRAMES ? SYMBOL_IN_FRAMES : 0)
           | (section->flags & program->target->large_section_flag ? SYMBOL_FAR : 0)
           | (is_allocated(section) ? 0 : SYMBOL_ABSOLUTE);
}

static unsigned flags_of_definition(const struct program *program, const struct linked_object *object,
                                    uint32_t section_index)
{
    if (section_index == 0 || object->source->only_symbols)
        return SYMBOL_ABSOLUTE;
    uint32_t id = object->section_ids[section_index];
    return id ? flags_of_section(program, id) : SYMBOL_DISCARDED;
}

static void bind_locals(void *context, size_t begin, size_t end)
{
    const struct object_binder *binder = context;
    const struct linked_object *object = binder->object;
    const struct object *source = object->source;
    for (uint32_t i = begin; i < end; i++) {
        const struct elf_symbol *record = &source->table.symbols[i];
        __builtin_prefetch((const char *)record + LOOK_AHEAD);
        uint32_t section_index = elf_symbol_section(&source->file, &source->table, i);
        if (UNLIKELY(section_index >= source->file.section_count || record->name >= source->table.names.size
                     || symbol_binding(record) != STB_LOCAL)) {
            report_error("%s: local symbol %u is damaged: its name, section or binding is impossible",
                         object_name(source), i);
            return;
        }
        source->symbol_ids[i] = binder->first_local + i;
        WRITABLE_AT(binder->program->symbols, binder->first_local + i) = (struct symbol){
            .file = object->rank,
            .index = i,
            .section = object->section_ids[section_index],
            .flags = flags_of_definition(binder->program, object, section_index)
                     | (symbol_type(record) == STT_GNU_IFUNC ? SYMBOL_IFUNC : 0),
            .strength = STRENGTH_STRONG,
            .type = symbol_type(record),
        };
    }
}

static void bind_common(const struct binder *binder, struct linked_object *object, uint32_t id)
{
    struct program *program = binder->program;
    struct symbol *symbol = &WRITABLE(program->symbols)[id];
    symbol->type = symbol_type(symbol_record(program, symbol)) == STT_TLS ? STT_TLS : STT_OBJECT;
    if (!allocates_commons(program))
        return;
    struct elf_symbol merged = merged_common(program, id);
    symbol->section = add_common_section(&binder->settings, object, &merged);
    symbol->flags |= flags_of_section(program, symbol->section);
}

static void bind_global(struct program *program, const struct linked_object *object, uint32_t index)
{
    const struct object *source = object->source;
    const struct elf_symbol *record = &source->table.symbols[index];
    uint32_t id = source->symbol_ids[index];
    struct symbol *symbol = &WRITABLE(program->symbols)[id];
    if (symbol->strength == STRENGTH_UNDEFINED) {
        symbol->type = symbol_type(record);
        if (record->section != SHN_UNDEF)
            symbol->flags |= SYMBOL_DISCARDED; /* The kept copy of its COMDAT group does not define it. */
    } else if (symbol->strength != STRENGTH_COMMON) {
        uint32_t section_index = elf_symbol_section(&source->file, &source->table, index);
        symbol->type = symbol_type(record);
        symbol->section = object->section_ids[section_index];
        symbol->flags |= flags_of_definition(program, object, section_index);
    }
    decide_exposure(program, id);
}

static void bind_globals(void *context, size_t begin, size_t end)
{
    const struct object_binder *binder = context;
    for (size_t i = begin; i < end; i++)
        bind_global(binder->program, binder->object, binder->object->owned_globals.items[i]);
}

/* Tests only `file` and `index`, which no task changes. The owner's task may be writing the other fields. */
static bool seems_owned(const struct symbol *symbol, uint32_t rank, uint32_t index)
{
    return symbol->file == rank && symbol->index == index;
}

/* Also gives common symbols their sections, because this loop meets them in a fixed order. */
static void list_owned_globals(const struct binder *binder, struct linked_object *object)
{
    const struct symbol *symbols = binder->program->symbols;
    const struct object *source = object->source;
    RESERVE(&object->owned_globals, global_count(source));
    for (uint32_t i = source->table.first_global; i < source->table.count; i++) {
        if (i + PREFETCH_DISTANCE < source->table.count)
            __builtin_prefetch(&symbols[source->symbol_ids[i + PREFETCH_DISTANCE]]);
        const struct symbol *symbol = &symbols[source->symbol_ids[i]];
        if (!seems_owned(symbol, object->rank, i) || symbol->strength == STRENGTH_SHARED)
            continue;
        __builtin_prefetch(&source->table.symbols[i]);
        PUSH(&object->owned_globals, i);
        if (UNLIKELY(symbol->strength == STRENGTH_COMMON))
            bind_common(binder, object, source->symbol_ids[i]);
    }
}

static void bind_object(void *context, size_t rank)
{
    const struct binder *binder = context;
    struct linked_object *object = &WRITABLE(binder->program->objects.items)[rank];
    struct object_binder own = { binder->program, object, binder->first_locals[rank] };
    load_sections(&binder->settings, object);
    parallel_for_ranges(object->source->table.first_global, SYMBOLS_PER_SHARE, bind_locals, &own);
    list_owned_globals(binder, object);
    parallel_for_ranges(object->owned_globals.count, SYMBOLS_PER_SHARE, bind_globals, &own);
}

static void bind_library(void *context, size_t rank)
{
    struct program *program = context;
    const struct library *library = program->libraries.items[rank];
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        struct symbol *symbol = &WRITABLE(program->symbols)[library->symbol_ids[i]];
        if (!seems_owned(symbol, rank, i) || symbol->strength != STRENGTH_SHARED)
            continue;
        unsigned type = symbol_type(&library->table.symbols[i]);
        symbol->type = type == STT_GNU_IFUNC ? STT_FUNC : type;
        symbol->flags |= type == STT_TLS ? SYMBOL_TLS : 0;
        symbol->flags |= library->table.symbols[i].section == SHN_ABS ? SYMBOL_ABSOLUTE : 0;
        decide_exposure(program, library->symbol_ids[i]);
    }
}

static void number_sections_and_locals(struct binder *binder)
{
    struct program *program = binder->program;
    uint64_t next_section = 1;
    uint32_t next_local = program->global_count;
    binder->first_locals = NEW_ARRAY(uint32_t, program->objects.count);
    FOR_EACH_WRITABLE(object, &program->objects) {
        object->first_section = next_section;
        next_section += object->source->content_count + object->source->common_count;
        binder->first_locals[object->rank] = next_local;
        next_local += object->source->table.first_global;
        object->first_share = share_count(program);
        for (size_t shared = 0; shared < object->source->table.count; shared += SYMBOLS_PER_SHARE)
            PUSH(&program->share_owners, object->rank);
        object->end_share = share_count(program);
    }
    if (next_section > UINT32_MAX)
        fatal("the inputs have more than %u sections", UINT32_MAX);
    program->section_count = next_section;
    program->sections = NEW_ARRAY(struct input_section, next_section);
    if (program->target->shrinking && program->options->kind != OUTPUT_RELOCATABLE)
        program->shrunk_sections = NEW_ARRAY(const struct shrunk_section *, next_section);
}

void bind_symbols(struct program *program)
{
    struct binder binder = { .program = program };
    number_sections_and_locals(&binder);
    binder.settings = (struct load_settings){ program->options, program->target, WRITABLE(program->sections),
                                              must_drop_ir(program) };
    program->symbol_versions = NEW_ARRAY(uint16_t, program->global_count);
    parallel_for(program->objects.count, bind_object, &binder);
    parallel_for(program->libraries.count, bind_library, program);
    if (errors_reported())
        return;
    define_script_symbols(program);
    if (program->options->kind != OUTPUT_RELOCATABLE)
        provide_standard_symbols(program);
    keep_namesakes_private(program);
    assign_versions(program);
    check_symbols(program);
}
