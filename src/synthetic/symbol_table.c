#include "synthetic/symbol_table.h"

#include "synthetic/symbol_records.h"

static void add_to_run(struct symbol_table_plan *plan, struct symbol_run *run, uint32_t id, const char *name,
                       size_t length)
{
    const struct program *program = plan->slots->layout->program;
    PUSH(&run->symbols, (struct listed_symbol){ name, length, id });
    run->names_size += length + 1;
    if (UNLIKELY(is_gnu_extension(program, &program->symbols[id])) && !plan->has_gnu_extensions)
        plan->has_gnu_extensions = true;
}

static bool keeps_local(const struct layout *layout, const struct symbol *symbol, const char *name)
{
    enum discard_level discard = layout->program->options->discard;
    if (symbol->type == STT_SECTION || !symbol_survives(layout, symbol))
        return false;
    if (symbol->type == STT_FILE)
        return layout->program->options->strip == STRIP_NOTHING;
    /* Assemblers keep their temporary labels only where the linker needs them, for merging. */
    bool drops_label =
        discard == DISCARD_LABELS || (discard == DISCARD_MERGED_LABELS && (symbol->flags & SYMBOL_MERGED));
    return name[0] && !(drops_label && name[0] == '.' && name[1] == 'L');
}

static void list_locals(struct symbol_table_plan *plan, const struct linked_object *object)
{
    const struct layout *layout = plan->slots->layout;
    const struct object *source = object->source;
    struct symbol_run *run = &plan->runs[object->rank];
    if (layout->program->options->discard == DISCARD_LOCALS || source->only_symbols)
        return;
    for (uint32_t i = 1; i < source->table.first_global; i++) {
        const struct symbol *symbol = &layout->program->symbols[source->symbol_ids[i]];
        if (symbol->type == STT_SECTION)
            continue;
        const char *name = object_symbol_name(source, i);
        if (keeps_local(layout, symbol, name))
            add_to_run(plan, run, source->symbol_ids[i], name, strlen(name));
    }
}

static void list_globals(struct symbol_table_plan *plan, const struct linked_object *object)
{
    const struct layout *layout = plan->slots->layout;
    const struct program *program = layout->program;
    RESERVE(&plan->runs[plan->file_count + object->rank].symbols, object->owned_globals.count);
    FOR_EACH(index, &object->owned_globals) {
        uint32_t id = object->source->symbol_ids[*index];
        const struct symbol *symbol = &program->symbols[id];
        if (!object_owns(symbol, object->rank, *index) || !symbol_survives(layout, symbol))
            continue;
        if (!is_defined_here(symbol) && !(is_imported(plan->slots, id) && symbol->visibility == STV_DEFAULT))
            continue;
        const char *name = spelled_name(program, id);
        size_t length = object->source->has_versions ? strlen(name) : global_name(program, id)->length;
        add_to_run(plan,
                   &plan->runs[(symbol->flags & SYMBOL_LOCALIZED ? 0 : plan->file_count) + object->rank], id,
                   name, length);
    }
}

static void list_imports(struct symbol_table_plan *plan, uint32_t rank, struct symbol_run *run)
{
    const struct program *program = plan->slots->layout->program;
    const struct library *library = program->libraries.items[rank];
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        uint32_t id = library->symbol_ids[i];
        if (!library_owns(&program->symbols[id], rank, i) || !is_imported(plan->slots, id))
            continue;
        const char *name = library->table.names.text + library->table.symbols[i].name;
        uint32_t version = library_version_of(library, i);
        if (version)
            name = format_text("%s@%s", name, library->version_names.items[version]);
        add_to_run(plan, run, id, name, strlen(name));
    }
}

static void list_file(void *context, size_t number)
{
    struct symbol_table_plan *plan = context;
    const struct program *program = plan->slots->layout->program;
    if (number < program->objects.count) {
        list_locals(plan, &program->objects.items[number]);
        list_globals(plan, &program->objects.items[number]);
    } else {
        list_imports(plan, number - program->objects.count, &plan->runs[plan->file_count + number]);
    }
}

static size_t part_count_of(const struct symbol_table_plan *plan)
{
    return 2 * plan->file_count + 2;
}

/* NULL for the first and the last part. */
static const struct symbol_run *run_of_part(const struct symbol_table_plan *plan, size_t part)
{
    return part == 0 || part + 1 == part_count_of(plan) ? NULL : &plan->runs[part - 1];
}

static void write_records(const void *context, size_t part, uint8_t *to)
{
    const struct symbol_table_plan *plan = context;
    const struct record_form *form = &plan->slots->layout->program->target->format->symbol;
    const struct symbol_run *run = run_of_part(plan, part);
    uint32_t name_offset = plan->name_offsets[part];
    for (size_t i = 0; run && i < run->symbols.count; i++) {
        struct elf_symbol record = describe_symbol(plan->slots, run->symbols.items[i].id, false).record;
        record.name = name_offset;
        name_offset += run->symbols.items[i].length + 1;
        to = write_record(form, to, &record);
    }
    for (size_t i = 0; !run && part > 0 && i < plan->processor->symbols.count; i++) {
        struct processor_symbol symbol = plan->processor->symbols.items[i];
        symbol.record.name = *symbol.name ? name_offset : 0;
        name_offset += strlen(symbol.name) + 1;
        to = write_record(form, to, &symbol.record);
    }
}

static void write_names(const void *context, size_t part, uint8_t *to)
{
    const struct symbol_table_plan *plan = context;
    const struct symbol_run *run = run_of_part(plan, part);
    for (size_t i = 0; run && i < run->symbols.count; i++)
        to = (uint8_t *)mempcpy(to, run->symbols.items[i].name, run->symbols.items[i].length) + 1;
    for (size_t i = 0; !run && part > 0 && i < plan->processor->symbols.count; i++)
        to = (uint8_t *)stpcpy((char *)to, plan->processor->symbols.items[i].name) + 1;
}

static void write_large_indexes(const void *context, size_t part, uint8_t *to)
{
    const struct symbol_table_plan *plan = context;
    const struct symbol_run *run = run_of_part(plan, part);
    for (size_t i = 0; run && i < run->symbols.count; i++)
        to = write_number(plan->slots->layout->program->target->format, to, 4,
                          describe_symbol(plan->slots, run->symbols.items[i].id, false).section_index);
}

static void measure_parts(struct symbol_table_plan *plan, size_t record_size)
{
    size_t part_count = part_count_of(plan);
    plan->record_offsets = NEW_ARRAY(uint64_t, part_count + 1);
    plan->name_offsets = NEW_ARRAY(uint64_t, part_count + 1);
    for (size_t part = 0; part < part_count; part++) {
        const struct symbol_run *run = run_of_part(plan, part);
        uint64_t count = run ? run->symbols.count : part == 0 ? 1 : plan->processor->symbols.count;
        uint64_t names_size = run ? run->names_size : part == 0;
        for (size_t i = 0; !run && part > 0 && i < count; i++)
            names_size += strlen(plan->processor->symbols.items[i].name) + 1;
        plan->record_offsets[part + 1] = plan->record_offsets[part] + count * record_size;
        plan->name_offsets[part + 1] = plan->name_offsets[part] + names_size;
    }
    if (plan->name_offsets[part_count] > UINT32_MAX)
        fatal("the names of the symbols take more than 4 GiB\n  hint: link with -x or -s");
}

static void append_large_indexes(const struct symbol_table_plan *plan, struct layout *layout,
                                 const struct output_section *symbols)
{
    size_t part_count = part_count_of(plan);
    uint64_t *offsets = NEW_ARRAY(uint64_t, part_count + 1);
    for (size_t part = 0; part <= part_count; part++)
        offsets[part] = plan->record_offsets[part] / symbols->entry_size * 4;
    struct output_section *indexes = append_output(layout, ".symtab_shndx", SHT_SYMTAB_SHNDX, 4);
    indexes->entry_size = 4;
    indexes->link = symbols;
    indexes->generator = generate_parts(write_large_indexes, plan, part_count, offsets);
}

void plan_symbol_table(struct symbol_table_plan *plan, struct layout *layout, const struct slots *slots,
                       const struct processor_needs *processor)
{
    const struct program *program = layout->program;
    const struct elf_format *format = program->target->format;
    *plan = (struct symbol_table_plan){ .slots = slots,
                                        .processor = processor,
                                        .file_count = program->objects.count + program->libraries.count };
    if (program->options->strip == STRIP_ALL)
        return;
    plan->runs = NEW_ARRAY(struct symbol_run, 2 * plan->file_count);
    parallel_for(plan->file_count, list_file, plan);
    measure_parts(plan, format->symbol.size);

    bool has_large_indexes = layout->header_count >= SHN_LORESERVE;
    struct output_section *symbols = append_output(layout, ".symtab", SHT_SYMTAB, format->word_size);
    symbols->entry_size = format->symbol.size;
    symbols->info = plan->record_offsets[1 + plan->file_count] / format->symbol.size;
    symbols->generator = generate_parts(write_records, plan, part_count_of(plan), plan->record_offsets);
    if (has_large_indexes)
        append_large_indexes(plan, layout, symbols);
    struct output_section *names = append_output(layout, ".strtab", SHT_STRTAB, 1);
    names->generator = generate_parts(write_names, plan, part_count_of(plan), plan->name_offsets);
    symbols->link = names;
}
