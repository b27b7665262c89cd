/* Which symbols go into .symtab. */
#include "synthetic/symbol_listing.h"

#include "base/text_file.h"
#include "sections/relocations.h"
#include "symbols/describe.h"
#include "symbols/shares.h"
#include "synthetic/symbol_records.h"

/* One thread's buffers. A run grows here, and is copied out once its size is known. */
struct workspace {
    struct symbol_run locals;
    struct symbol_run globals;
    struct scratch relocations;
    char separation[CACHE_LINE];
};

struct lister {
    struct symbol_table_plan *plan;
    const struct layout *layout;
    const struct program *program;
    /* By symbol id: whether a kept relocation or a group names it. NULL unless relocations are kept. */
    atomic_bool *referenced;
    struct workspace *workspaces;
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
        const struct elf_relocation *relocations = relocations_of(
            section, lister->program->target, &lister->workspaces[thread_number()].relocations);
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
    /* The final link needs these to tell where errata may be patched. */
    if (options->kind == OUTPUT_RELOCATABLE && program->target->mapping_symbol_prefix
        && is_mapping_name(name))
        return true;
    if (options->discard == DISCARD_LOCALS || options->strip == STRIP_ALL)
        return false;
    if (symbol->type == STT_FILE)
        return options->strip == STRIP_NOTHING;
    /* Assemblers keep their temporary labels only where the linker needs them: for merging, and throughout
     * code that may shrink. */
    bool is_merged = options->leaves_sections_unmerged ? program->sections[symbol->section].flags & SHF_MERGE
                                                       : symbol->flags & SYMBOL_MERGED;
    bool drops_label =
        options->discard == DISCARD_LABELS
        || (options->discard == DISCARD_MERGED_LABELS && (is_merged || program->shrunk_sections));
    return name[0] && !(drops_label && is_temporary_label(program->target, name));
}

/* A symbol in an omitted section would have to name a neighbouring section, whose bounds it may lie
 * outside. */
static bool is_in_omitted_section(const struct layout *layout, const struct symbol *symbol)
{
    const struct output_section *output = output_of_symbol(layout, symbol);
    return output && !has_header(output);
}

static void list_locals(const struct lister *lister, struct symbol_share share, struct workspace *runs)
{
    const struct object *source = share.object->source;
    prefetch_range(&source->table.symbols[share.first_local],
                   (share.end_of_locals - share.first_local) * sizeof(struct elf_symbol));
    for (uint32_t i = MAX(share.first_local, 1); i < share.end_of_locals && !source->only_symbols; i++) {
        uint32_t id = source->symbol_ids[i];
        const struct symbol *symbol = &lister->program->symbols[id];
        if (symbol->type == STT_SECTION)
            continue;
        const char *name = object_symbol_name(source, i);
        bool wanted = is_referenced(lister, id)
                      || (options_keep_local(lister->program, symbol, name)
                          && !is_in_omitted_section(lister->layout, symbol));
        if (wanted
            && (symbol_survives(lister->layout, symbol)
                || (is_referenced(lister, id) && is_in_group_section(source, i))))
            add_to_run(lister, &runs->locals, id, name, strlen(name));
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

static void list_globals(const struct lister *lister, struct symbol_share share, struct workspace *runs)
{
    const struct program *program = lister->program;
    const struct linked_object *object = share.object;
    FOR_EACH(index, &share.globals) {
        uint32_t id = object->source->symbol_ids[*index];
        const struct symbol *symbol = &program->symbols[id];
        if (!object_owns(symbol, object->rank, *index) || !keeps_global(lister, id))
            continue;
        const char *name = spelled_name(program, id);
        size_t length = object->source->has_versions ? strlen(name) : global_name(program, id)->length;
        add_to_run(lister, symbol->flags & SYMBOL_LOCALIZED ? &runs->locals : &runs->globals, id, name,
                   length);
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

static struct symbol_run take_run(struct symbol_run *grown)
{
    struct symbol_run run = { .names_size = grown->names_size };
    size_t count = run.symbols.count = run.symbols.capacity = grown->symbols.count;
    run.symbols.items = count ? copy_of(grown->symbols.items, count * sizeof *run.symbols.items) : NULL;
    grown->symbols.count = grown->names_size = 0;
    return run;
}

static void list_runs(void *context, size_t number)
{
    const struct lister *lister = context;
    const struct program *program = lister->program;
    struct workspace *runs = &lister->workspaces[thread_number()];
    if (number < share_count(program)) {
        list_locals(lister, symbol_share(program, number), runs);
        list_globals(lister, symbol_share(program, number), runs);
    } else {
        list_imports(lister, number - share_count(program), &runs->globals);
    }
    lister->plan->runs[number] = take_run(&runs->locals);
    lister->plan->runs[lister->plan->runs_per_side + number] = take_run(&runs->globals);
}

void list_symbols(struct symbol_table_plan *plan)
{
    const struct program *program = plan->slots->layout->program;
    struct lister lister = { .plan = plan, .layout = plan->slots->layout, .program = program };
    lister.workspaces = NEW_ARRAY(struct workspace, scheduler_thread_count());
    if (program->options->retained_symbols) {
        const char *text = read_text_file(program->options->retained_symbols, "symbol list");
        plan->retained = NEW(struct symbol_list);
        parse_symbol_lines(plan->retained, text ? text : "");
    }
    if (keeps_relocations(program->options)) {
        lister.referenced = NEW_ARRAY(atomic_bool, program->symbol_count);
        parallel_for(program->objects.count, note_references, &lister);
    }
    plan->runs = NEW_ARRAY(struct symbol_run, 2 * plan->runs_per_side);
    parallel_for(plan->runs_per_side, list_runs, &lister);
}
