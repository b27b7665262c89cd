#include "relink/incremental/eligibility.h"

#include "base/hash.h"
#include "relink/incremental/own_tables.h"
#include "symbols/exports.h"

#include <ctype.h>

static bool rules_out_updates(const struct options *options, const struct update_rule *rule)
{
    if (rule->support == UPDATE_SUPPORTED || rule->support == UPDATE_UNAFFECTED)
        return false;
    const char *condition = (const char *)options + rule->condition;
    for (size_t i = 0; i < rule->condition_size; i++) {
        if (condition[i])
            return true;
    }
    return rule->condition_size == 0;
}

static const char *spelling_of(const struct given_option *given)
{
    size_t length = strcspn(given->names, " ");
    bool has_one_dash = length == 1 || isupper((unsigned char)given->names[0]);
    return join_texts(given->is_keyword ? "-z " : has_one_dash ? "-" : "--", copy_text(given->names, length));
}

const char *obstacle_in_options(const struct options *options)
{
    FOR_EACH(given, &options->given) {
        if (rules_out_updates(options, given->update))
            return format_text("updates do not support %s", spelling_of(given));
    }
    return NULL;
}

/* An update reads the version scripts that options name, but no other script. */
static bool script_defines_versions(const struct inputs *inputs)
{
    struct inputs without_scripts = { .options = inputs->options };
    read_export_rules(&without_scripts);
    const struct version_script *versions = &without_scripts.script.versions;
    return versions->nodes.count != inputs->script.versions.nodes.count
           || versions->rules.count != inputs->script.versions.rules.count;
}

static bool script_does_more_than_name_files(const struct inputs *inputs)
{
    const struct script *script = &inputs->script;
    return script->statements.count || script->regions.count || script->has_sections || script->has_segments
           || script->undefined_symbols.count || script->cross_reference_rules.count || script->entry.name
           || script->output.name || script->map_file.name || script->inhibit_common_allocation
           || script_defines_versions(inputs);
}

static bool spells_versions(const struct object *object)
{
    for (uint32_t i = object->table.first_global; object->has_versions && i < object->table.count; i++) {
        if (strchr(object_symbol_name(object, i), '@'))
            return true;
    }
    return false;
}

/* Such a unit points at tables of the object that it came from, though others rely on it. */
static bool shares_units(const struct program *program, const struct linked_object *object)
{
    for (uint32_t id = object->first_section; object->has_debug_information && id < object->end_section;
         id++) {
        const struct input_section *section = &program->sections[id];
        if ((section->flags & (SHF_GROUP | SHF_ALLOC)) == SHF_GROUP
            && (section->family == FAMILY_DEBUG_INFO
                || text_equals(section_name(object, section), ".debug_types")))
            return true;
    }
    return false;
}

/* An update could move such a function without a look at this object. */
static bool unwinds_for_others(const struct program *program, const struct linked_object *object)
{
    FOR_EACH(id, &object->frame_sections) {
        if (program->sections[*id].frames->has_foreign_records)
            return true;
    }
    return false;
}

const char *obstacle_in_object(const struct program *program, const struct linked_object *object)
{
    const char *what = spells_versions(object->source)       ? "symbol versions"
                       : object->splits_stack                ? "split stacks"
                       : object->sframe                      ? "SFrame tables"
                       : shares_units(program, object)       ? "DWARF type units"
                       : unwinds_for_others(program, object) ? "unwind records for another object's code"
                                                             : NULL;
    return what ? format_text("%s has %s", object_name(object->source), what) : NULL;
}

static const char *obstacle_in_sections(const struct layout *layout)
{
    const struct program *program = layout->program;
    if (layout->outputs.count >= SHN_LORESERVE / 2)
        return "there are too many output sections";
    bool *is_table = NEW_ARRAY(bool, layout->outputs.count);
    for (enum own_section which = 0; which < OWN_SECTION_COUNT; which++)
        is_table[output_of(layout, own_id(which))->number] |= treatment_of(which) == OWN_IS_REMADE;
    for (uint32_t id = program->objects.items[INTERNAL_OBJECT].end_section; id < program->section_count;
         id++) {
        if (is_live(layout->liveness, id) && program->sections[id].size
            && is_table[output_of(layout, id)->number])
            return format_text("%s adds to %s",
                               object_name(object_of(program, &program->sections[id])->source),
                               output_of(layout, id)->name);
    }
    return NULL;
}

const char *obstacle_in_program(const struct program *program)
{
    const struct inputs *inputs = program->inputs;
    const char *obstacle = obstacle_in_options(program->options);
    if (obstacle)
        return obstacle;
    if (inputs->follows_plugins || (inputs->claimer && inputs->claimer->wants_every_file))
        return "a plugin takes part";
    if (program->has_late_members)
        return "an archive serves an object that follows it";
    if (script_does_more_than_name_files(inputs))
        return "a script or --defsym does more than name files";
    if (program->objects.items[INTERNAL_OBJECT].end_section > own_id(OWN_SECTION_COUNT))
        return "missing functions are trapped";
    FOR_EACH(object, &program->objects) {
        if (object->rank != INTERNAL_OBJECT && (obstacle = obstacle_in_object(program, object)))
            return obstacle;
    }
    return NULL;
}

/* An update keeps what has become garbage, and such a program would find it among the live entries. */
static bool enumerates_collectable_sections(const struct program *program)
{
    if (!program->options->gc_sections || !program->options->start_stop_gc)
        return false;
    FOR_EACH(anchor, &program->anchors) {
        if (anchor->enclosed.count)
            return true;
    }
    return false;
}

const char *obstacle_in_link(const struct link *link)
{
    if (enumerates_collectable_sections(&link->program))
        return "-z start-stop-gc decides what lies between __start_ and __stop_ symbols";
    if (link->layout.raw_image)
        return "the output is not ELF";
    return link->scanner.rules.data_is_far ? "the program is too large" : obstacle_in_sections(&link->layout);
}

uint64_t digest_of_command(const struct options *options)
{
    struct file_identity linker;
    if (!identify_file("/proc/self/exe", &linker))
        return 0;
    char_vector words = { 0 };
    memcpy(EXTEND(&words, sizeof linker), &linker, sizeof linker);
    FOR_EACH(given, &options->given) {
        if (given->update->support == UPDATE_UNAFFECTED)
            continue;
        append_string(&words,
                      format_text("%zu %d %s%s%s", given->place, given->is_negated, given->names,
                                  given->argument ? "=" : "", given->argument ? given->argument : ""));
    }
    /* The environment has a say in these. */
    FOR_EACH(path, &options->run_paths)
        append_string(&words, *path);
    append_string(&words, format_text("%d %s", options->tolerates_like_gold,
                                      options->loader_library_path ? options->loader_library_path : ""));
    if (options->reports.dependency_file && options->output)
        append_string(&words, options->output);
    FOR_EACH(argument, &options->arguments)
        append_string(&words, argument->text ? argument->text : "");
    return hash_bytes(words.items, words.count) | 1;
}
