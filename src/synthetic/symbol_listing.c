/* Which symbols go into .symtab. */
#include "sections/relocations.h"
#include "synthetic/symbol_records.h"
#include "synthetic/symbol_table.h"

struct lister {
    struct symbol_table_plan *plan;
    const struct layout *layout;
    const struct program *program;
    atomic_bool *referenced;   /* By id, where relocations are kept: those that they or groups name. */
    struct scratch *scratches; /* By thread. */
};

static void note_references(void *context, size_t rank)
{
    const struct lister *lister = context;
    const struct linked_object *object = &lister->program->objects.items[rank];
    const struct object *source = object->source;
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        const struct input_section *section = &lister->program->sections[id];
        if (!is_live(lister->layout->liveness, id))
            continue;
        const struct elf_relocation *relocations =
            relocations_of(section, lister->program->target, &lister->scratches[thread_number()]);
        for (size_t i = 0; i < section->relocation_count; i++) {
            if (relocation_symbol(&relocations[i]) < source->table.count)
                atomic_store_explicit(
                    &lister->referenced[source->symbol_ids[relocation_symbol(&relocations[i])]], true,
                    memory_order_relaxed);
        }
        uint32_t group = surviving_group(lister->program, section);
        uint32_t signature = group ? source->file.sections[source->groups.items[group - 1].section].info : 0;
        if (signature < source->table.count)
            atomic_store_explicit(&lister->referenced[source->symbol_ids[signature]], true,
                                  memory_order_relaxed);
    }
}

static bool is_referenced(const struct lister *lister, uint32_t id)
{
    return lister->referenced && atomic_load_explicit(&lister->referenced[id], memory_order_relaxed);
}

static void add_to_run(const struct lister *lister, struct symbol_run *run, uint32_t id, const char *name,
                       size_t length)
{
    const struct symbol *symbol = &lister->program->symbols[id];
    const struct symbol_list *retained = lister->plan->retained;
    if (UNLIKELY(retained) && is_defined_here(symbol) && !is_referenced(lister, id)
        && !symbol_list_contains(retained, name, length))
        return;
    PUSH(&run->symbols, (struct listed_symbol){ name, length, id });
    run->names_size += length + 1;
    if (UNLIKELY(is_gnu_extension(lister->program, symbol)) && !lister->plan->has_gnu_extensions)
        lister->plan->has_gnu_extensions = true;
}

static bool is_temporary_label(const struct target *target, const char *name)
{
    return name[0] == '.'
           && (name[1] == 'L'
               || (target->other_label_prefix && starts_with(name, target->other_label_prefix)));
}

static bool options_keep_local(const struct program *program, const struct symbol *symbol, const char *name)
{
    const struct options *options = program->options;
    if (options->discard == DISCARD_LOCALS || options->strip == STRIP_ALL)
        return false;
    if (symbol->type == STT_FILE)
        return options->strip == STRIP_NOTHING;
    /* Assemblers keep their temporary labels only where the linker needs them, for merging. */
    bool drops_label = options->discard == DISCARD_LABELS
                       || (options->discard == DISCARD_MERGED_LABELS && (symbol->flags & SYMBOL_MERGED));
    return name[0] && !(drops_label && is_temporary_label(program->target, name));
}

static void list_locals(const struct lister *lister, const struct linked_object *object)
{
    const struct object *source = object->source;
    prefetch_range(source->table.symbols, source->table.first_global * sizeof(struct elf_symbol));
    for (uint32_t i = 1; i < source->table.first_global && !source->only_symbols; i++) {
        uint32_t id = source->symbol_ids[i];
        const struct symbol *symbol = &lister->program->symbols[id];
        if (symbol->type == STT_SECTION)
            continue;
        const char *name = object_symbol_name(source, i);
        bool wanted = options_keep_local(lister->program, symbol, name) || is_referenced(lister, id);
        if (wanted
            && (symbol_survives(lister->layout, symbol)
                || (is_referenced(lister, id) && is_in_group_section(source, i))))
            add_to_run(lister, &lister->plan->runs[object->rank], id, name, strlen(name));
    }
}

static bool keeps_global(const struct lister *lister, uint32_t id)
{
    const struct symbol *symbol = &lister->program->symbols[id];
    if (is_defined_here(symbol))
        return symbol_survives(lister->layout, symbol);
    if (is_referenced(lister, id))
        return true;
    bool is_final = lister->program->options->kind != OUTPUT_RELOCATABLE;
    return !(symbol->flags & SYMBOL_DISCARDED) && is_imported(lister->plan->slots, id)
           && (!is_final || symbol->visibility == STV_DEFAULT);
}

static void list_globals(const struct lister *lister, const struct linked_object *object)
{
    const struct program *program = lister->program;
    struct symbol_run *locals = &lister->plan->runs[object->rank];
    struct symbol_run *globals = locals + lister->plan->file_count;
    RESERVE(&globals->symbols, object->owned_globals.count);
    FOR_EACH(index, &object->owned_globals) {
        uint32_t id = object->source->symbol_ids[*index];
        const struct symbol *symbol = &program->symbols[id];
        if (!object_owns(symbol, object->rank, *index) || !keeps_global(lister, id))
            continue;
        const char *name = spelled_name(program, id);
        size_t length = object->source->has_versions ? strlen(name) : global_name(program, id)->length;
        add_to_run(lister, symbol->flags & SYMBOL_LOCALIZED ? locals : globals, id, name, length);
    }
}

static void list_imports(const struct lister *lister, uint32_t rank, struct symbol_run *run)
{
    const struct library *library = lister->program->libraries.items[rank];
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        uint32_t id = library->symbol_ids[i];
        if (!library_owns(&lister->program->symbols[id], rank, i) || !keeps_global(lister, id))
            continue;
        const char *name = library->table.names.text + library->table.symbols[i].name;
        uint32_t version = library_version_of(library, i);
        if (version)
            name = format_text("%s@%s", name, library->version_names.items[version]);
        add_to_run(lister, run, id, name, strlen(name));
    }
}

static void list_file_symbols(void *context, size_t number)
{
    const struct lister *lister = context;
    const struct program *program = lister->program;
    if (number < program->objects.count) {
        list_locals(lister, &program->objects.items[number]);
        list_globals(lister, &program->objects.items[number]);
    } else {
        list_imports(lister, number - program->objects.count,
                     &lister->plan->runs[lister->plan->file_count + number]);
    }
}

void list_symbols(struct symbol_table_plan *plan)
{
    const struct program *program = plan->slots->layout->program;
    struct lister lister = { .plan = plan, .layout = plan->slots->layout, .program = program };
    if (program->options->retained_symbols) {
        const char *text = read_text_file(program->options->retained_symbols, "symbol list");
        plan->retained = NEW(struct symbol_list);
        parse_symbol_lines(plan->retained, text ? text : "");
    }
    if (keeps_relocations(program->options)) {
        lister.referenced = NEW_ARRAY(atomic_bool, program->symbol_count);
        lister.scratches = NEW_ARRAY(struct scratch, scheduler_thread_count());
        parallel_for(program->objects.count, note_references, &lister);
    }
    plan->runs = NEW_ARRAY(struct symbol_run, 2 * plan->file_count);
    parallel_for(plan->file_count, list_file_symbols, &lister);
}
