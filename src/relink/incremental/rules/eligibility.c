#include "relink/incremental/rules/eligibility.h"

#include "base/output_file.h"
#include "options/response_file.h"
#include "read/destinations.h"
#include "relink/incremental/rules/assignments.h"
#include "relink/incremental/rules/synthetic_sections.h"
#include "relink/incremental/rules/versioned_names.h"
#include "relink/watch.h"
#include "sections/load.h"
#include "symbols/indirect_libraries.h"

#include <ctype.h>
#include <unistd.h>

static bool rules_out_updates(const struct options *options, const struct update_rule *rule)
{
    if (rule->support != UPDATE_UNDECLARED && rule->support != UPDATE_UNSUPPORTED)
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

/* An update could move another object's function without ever reading the FDE that this object has for it. */
static bool unwinds_for_others(const struct program *program, const struct linked_object *object)
{
    FOR_EACH(id, &object->frame_sections) {
        if (program->sections[*id].frames->has_foreign_records)
            return true;
    }
    return false;
}

const char *obstacle_before_resolution(const struct options *options, const struct object *object)
{
    if (object->dependent_libraries && !options->ignores_dependent_libraries)
        return format_text("%s names libraries in .deplibs", object_name(object));
    return NULL;
}

const char *obstacle_in_object(const struct program *program, const struct linked_object *object)
{
    const char *obstacle = obstacle_before_resolution(program->options, object->source);
    if (obstacle)
        return obstacle;
    const char *what = has_displaced_version(program, object->source)
                           ? "a default version that another definition displaces"
                       : object->splits_stack                ? "split stacks"
                       : object->sframe                      ? "SFrame tables"
                       : unwinds_for_others(program, object) ? "unwind records for another object's code"
                                                             : NULL;
    return what ? format_text("%s has %s", object_name(object->source), what) : NULL;
}

/* By name, the synthetic sections that an update makes anew. Each must have an output section to itself. */
static struct string_map list_remade_tables(const struct program *program)
{
    struct string_map tables = { 0 };
    for (enum synthetic_section which = 0; which < SYNTHETIC_SECTION_COUNT; which++) {
        const struct input_section *section = &program->sections[synthetic_id(which)];
        const char *name = section_name(object_of(program, section), section);
        if (treatment_of(which) == SYNTHETIC_IS_REMADE)
            *string_map_slot(&tables, name, strlen(name)) = (void *)section;
    }
    return tables;
}

static const char *obstacle_in_synthetic_sections(const struct program *program)
{
    const struct linked_object *internal = &program->objects.items[INTERNAL_OBJECT];
    for (uint32_t id = synthetic_id(0); id < internal->end_section; id++) {
        if (id >= synthetic_id(SYNTHETIC_SECTION_COUNT)
            || treatment_of(id - synthetic_id(0)) == SYNTHETIC_IS_UNDECLARED)
            return format_text("updates do not support the synthetic section %s",
                               section_name(internal, &program->sections[id]));
    }
    return NULL;
}

/* A section of no family goes into an output section of its own name. */
static const char *obstacle_in_orphans(const struct program *program)
{
    /* A record has 16 bits for an output section, and one name can give several. */
    const size_t most_names = SHN_LORESERVE / 16;
    struct string_map tables = list_remade_tables(program);
    struct string_map names = { 0 };
    for (uint32_t id = program->objects.items[INTERNAL_OBJECT].end_section; id < program->section_count;
         id++) {
        const struct input_section *section = &program->sections[id];
        if (section->kind == SECTION_UNUSED || section->family != FAMILY_NONE || !section->size
            || section->is_exception_index)
            continue;
        const char *name = section_name(object_of(program, section), section);
        if (string_map_find(&tables, name, strlen(name)))
            return format_text("%s adds to %s", object_name(object_of(program, section)->source), name);
        *string_map_slot(&names, name, strlen(name)) = (void *)section;
    }
    return names.count > most_names ? "there are too many output sections" : NULL;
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

static const char *obstacle_in_features(const struct program *program)
{
    const struct inputs *inputs = program->inputs;
    if (!program->target->supports_updates)
        return format_text("updates do not support %s", program->target->emulation);
    if (inputs->follows_plugins || (inputs->claimer && inputs->claimer->wants_every_file))
        return "a plugin takes part";
    if (needed_library_count(program) != program->libraries.count)
        return "an indirect library serves a weak reference";
    if (program->has_late_members)
        return "an archive serves an object that follows it";
    if (inputs->script.does_more_than_name_files)
        return "a script does more than name files";
    if (!has_only_simple_assignments(&inputs->script))
        return "--defsym uses the location counter, a later assignment or the like";
    if (program->objects.items[INTERNAL_OBJECT].source->has_versions)
        return "--defsym replaces a definition that has a version";
    if (inputs->script.format.name && text_equals(inputs->script.format.name, "binary"))
        return "the output is not ELF";
    if (enumerates_collectable_sections(program))
        return "-z start-stop-gc decides what lies between __start_ and __stop_ symbols";
    return make_relocation_rules(program).data_is_far ? "the program is too large" : NULL;
}

static const char *obstacle_in_objects(const struct program *program)
{
    const char *obstacle = NULL;
    for (size_t rank = INTERNAL_OBJECT + 1; !obstacle && rank < program->objects.count; rank++)
        obstacle = obstacle_in_object(program, &program->objects.items[rank]);
    return obstacle;
}

bool is_response_file(const char *path)
{
    FOR_EACH(response_file, response_files_read()) {
        if (text_equals(path, *response_file))
            return true;
    }
    return false;
}

/* Whether something is at the path, such as a pipe or a symbolic link, that the state cannot describe. */
static bool is_irregular_file(const char *path)
{
    struct stat status;
    return text_equals(path, "-") || (lstat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

static const char *obstacle_in_files(const struct program *program)
{
    const struct options *options = program->options;
    const char *output = output_path(program->inputs);
    const char *unwatchable = find_unwatchable_input(is_response_file);
    if (!unwatchable && options->retained_symbols && names_stream(options->retained_symbols))
        unwatchable = options->retained_symbols; /* The link has yet to read it. */
    if (unwatchable)
        return format_text("%s is not a regular file", unwatchable);
    if (names_stream(output))
        return "the output is not a regular file";
    if (access(directory_of(output), W_OK) != 0)
        return "the output's directory is not writable";
    if (options->reports.dependency_file && is_irregular_file(options->reports.dependency_file))
        return "the dependency file is not a regular file";
    const char *map = options->reports.map_file ? map_path(program->inputs) : NULL;
    if (map && !text_equals(map, "-") && is_irregular_file(map))
        return "the map is not a regular file";
    struct file_identity linker;
    return identify_file("/proc/self/exe", &linker) ? NULL : "/proc is not mounted";
}

const char *obstacle_in_program(const struct program *program)
{
    static const char *(*const searches[])(const struct program *) = {
        obstacle_in_features, obstacle_in_synthetic_sections, obstacle_in_objects, obstacle_in_orphans,
        obstacle_in_files,
    };
    const char *obstacle = obstacle_in_options(program->options);
    for (size_t i = 0; !obstacle && i < ARRAY_LENGTH(searches); i++)
        obstacle = searches[i](program);
    return obstacle;
}
