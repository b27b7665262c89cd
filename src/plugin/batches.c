/* Divides GCC's IR files into batches that are compiled separately. */
#include "plugin/batches.h"

#include "plugin/calls.h"
#include "plugin/plugins.h"
#include "plugin/symbols.h"
#include "symbols/describe.h"

#include <stdlib.h>

static bool is_gccs(const struct plugin_file *file)
{
    return file && is_gcc_plugin(file->claimer);
}

struct planner {
    const struct program *program;
    plugin_file_vector files; /* The linked files that GCC's plugin has claimed. */
    bool *is_tied;            /* By rank: whether the file has to stay in the main batch. */
    bool *is_wrapped;         /* By symbol id. */
};

static void tie_to_overriders(struct planner *planner, const struct plugin_file *file)
{
    for (uint32_t i = 0; i < file->symbols.count; i++) {
        const struct ld_plugin_symbol *own = &file->symbols.items[i];
        if (own->def != LDPK_WEAKDEF || (own->comdat_key && *own->comdat_key))
            continue;
        const struct symbol *symbol = &planner->program->symbols[file->object->symbol_ids[i + 1]];
        const struct plugin_file *winner = ir_definer_of(symbol);
        if (is_gccs(winner) && winner != file && !(symbol->flags & SYMBOL_ASSIGNED))
            planner->is_tied[file->linked->rank] = planner->is_tied[winner->linked->rank] = true;
    }
}

/* Whether --wrap or a script's assignment redirects a name that the file defines. For --wrap, only the
 * winning definition counts. For an assignment any definition of a function does; a variable needs no batch,
 * because GCC can be told that it is preempted. */
static bool defines_redirected_name(const struct planner *planner, const struct plugin_file *file)
{
    const struct object *object = file->object;
    for (uint32_t i = 1; i <= file->symbols.count; i++) {
        const struct symbol *symbol = &planner->program->symbols[object->symbol_ids[i]];
        const struct elf_symbol *record = &object->table.symbols[i];
        if (record->section == SHN_UNDEF)
            continue;
        if (symbol->flags & SYMBOL_ASSIGNED
                ? symbol_type(record) == STT_FUNC
                : planner->is_wrapped[object->symbol_ids[i]] && ir_definer_of(symbol) == file)
            return true;
    }
    return false;
}

/* Warns if a wrapped function shares a batch with a caller, which happens only if its file is tied to the
 * main batch. */
static void warn_of_bound_references(const struct planner *planner, const struct plugin_file *file)
{
    const struct program *program = planner->program;
    FOR_EACH(reference, &file->symbols) {
        uint32_t id = is_plugin_reference(reference) ? find_symbol(program, reference->name) : 0;
        const struct plugin_file *definer =
            planner->is_wrapped[id] ? ir_definer_of(&program->symbols[id]) : NULL;
        if (definer && is_compiled_together(definer, file))
            report_warning(
                "%s: --wrap can miss the uses of %s, as GCC must compile them with its definition\n"
                "  hint: compile %s with -fno-lto",
                object_name(file->object), readable_name(program, id), object_name(definer->object));
    }
}

plugin_file_vector plan_batches(const struct program *program)
{
    struct planner planner = { .program = program };
    plugin_file_vector apart = { 0 };
    FOR_EACH(object, &program->objects) {
        if (is_gccs(plugin_session.files_by_rank[object->rank]))
            PUSH(&planner.files, plugin_session.files_by_rank[object->rank]);
    }
    /* Under -r, GCC may keep the IR and compile nothing. */
    if (planner.files.count < 2 || program->options->kind == OUTPUT_RELOCATABLE)
        return apart;
    planner.is_tied = NEW_ARRAY(bool, program->objects.count);
    planner.is_wrapped = NEW_ARRAY(bool, program->global_count);
    FOR_EACH(name, &program->options->wrapped)
        planner.is_wrapped[find_symbol(program, *name)] = true;
    FOR_EACH(file, &planner.files)
        tie_to_overriders(&planner, *file);
    FOR_EACH(file, &planner.files) {
        bool is_last_in_main = apart.count + 1 == planner.files.count;
        if (!is_last_in_main && !planner.is_tied[(*file)->linked->rank]
            && defines_redirected_name(&planner, *file)) {
            PUSH(&apart, *file);
            (*file)->batch = apart.count;
        }
    }
    for (size_t i = 0; program->options->wrapped.count && i < planner.files.count; i++)
        warn_of_bound_references(&planner, planner.files.items[i]);
    return apart;
}

/* With several partitions, GCC makes static functions global, under names that two batches could both
 * choose. */
static void ask_for_one_partition(void)
{
    const char *options = getenv("COLLECT_GCC_OPTIONS");
    if (options && setenv("COLLECT_GCC_OPTIONS", join_texts(options, " '-flto-partition=one'"), 1) != 0)
        fatal("not enough memory for the compiler's options");
}

void restart_for_batch(struct plugin *plugin, struct plugin_file *const *files, size_t count, uint32_t batch)
{
    if (batch == MAIN_BATCH + 1)
        ask_for_one_partition();
    unload_plugin(plugin);
    load_plugin(plugin);
    for (size_t i = 0; i < count; i++) {
        if (files[i]->batch != batch || (files[i]->claimer && files[i]->claimer != plugin))
            continue;
        files[i]->symbols.count = 0;
        offer_to_plugin(plugin, files[i]);
    }
}
