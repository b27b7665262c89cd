#include "read/dependent_libraries.h"

#include "base/arena.h"
#include "read/destinations.h"
#include "read/read.h"

/* A library that is an input already must not become a second one. */
static void resume_sequence(struct sequencer *sequencer, struct inputs *inputs)
{
    *sequencer =
        (struct sequencer){ .inputs = inputs, .path = { inputs->options, &inputs->script, inputs->target } };
    FOR_EACH(archive, &inputs->archives) {
        const struct mapped_file *file = (*archive)->file;
        if (file)
            *string_map_slot(&sequencer->archives, &file->identity.key, sizeof file->identity.key) = *archive;
    }
    FOR_EACH(library, &inputs->libraries)
        *string_map_slot(&sequencer->libraries, (*library)->soname, strlen((*library)->soname)) = *library;
}

static const char *add_offers(struct inputs *inputs, struct archive *archive)
{
    if (!uses_index(archive))
        return archive->first_member < archive->file->size ? "it has no index\n  hint: run ranlib on it"
                                                           : NULL;
    uint64_t count = (uint64_t)inputs->offer_count + archive->index_count;
    if (count >= NAME_IS_PROVIDED_FOR)
        return format_text("the archives list more than %d symbols", NAME_IS_PROVIDED_FOR);
    struct offer *offers = NEW_ARRAY(struct offer, count);
    memcpy(offers, inputs->offers, inputs->offer_count * sizeof *offers);
    intern_table_reserve(inputs->names.table, intern_id_limit(inputs->names.table) + archive->index_count);
    const char *problem = read_index(archive, offers + inputs->offer_count, &inputs->names);
    if (problem)
        return problem;
    archive->first_offer = inputs->offer_count;
    archive->offer_count = archive->index_count;
    inputs->offers = offers;
    inputs->offer_count = count;
    for (uint32_t i = archive->first_offer; i < count; i++) {
        offers[i].next = first_offer_of(inputs, offers[i].name);
        interned_at(inputs->names.table, offers[i].name)->note = i;
    }
    return NULL;
}

/* As in lld, the name is a file on the library path, or else an argument for -l, or else a path. */
static void add_by_name(struct sequencer *sequencer, const char *name, const struct object *user)
{
    const struct input_state *last = &sequencer->inputs->options->input_state;
    struct input_state state = { .as_needed = last->as_needed,
                                 .static_only = last->static_only,
                                 .refuses_libraries = last->refuses_libraries };
    const char *argument = join_texts(":", name);
    const struct mapped_file *file = try_library(&sequencer->path, argument, state.static_only);
    if (!file)
        file = try_library(&sequencer->path, argument = name, state.static_only);
    if (!file && (file = attempt_to_open(&sequencer->path, name)))
        argument = NULL;
    /* Other inputs may well define all that the object needs, and GNU ld and gold then accept the link. */
    if (!file)
        report(SEVERITY_NOTE, "%s: cannot find the library '%s', which it names in .deplibs",
               object_name(user), name);
    add_file(sequencer, file, state, argument);
}

static void add_new_library(struct sequencer *sequencer, const char *name, const struct object *user)
{
    struct inputs *inputs = sequencer->inputs;
    size_t object_count = inputs->objects.count;
    size_t first_archive = inputs->archives.count;
    size_t first_library = inputs->libraries.count;
    add_by_name(sequencer, name, user);
    if (inputs->objects.count > object_count)
        report_error("%s: '%s' in .deplibs is an object, not a library", object_name(user), name);
    for (size_t i = first_archive; i < inputs->archives.count && !errors_reported(); i++) {
        const char *problem = add_offers(inputs, inputs->archives.items[i]);
        if (problem)
            report_error("%s: %s", inputs->archives.items[i]->file->path, problem);
    }
    if (!errors_reported() && check_destinations(inputs))
        read_late_libraries(inputs, first_library);
}

static void add_section(struct dependent_libraries *libraries, const struct object *object, uint32_t index)
{
    const char *name = (const char *)elf_section_contents(&object->file, index);
    const char *end = name + object->file.sections[index].size;
    if (name < end && end[-1])
        report_error("%s: the last name in .deplibs has no terminator", object_name(object));
    for (; name < end && !errors_reported(); name += strlen(name) + 1) {
        void **seen = string_map_slot(&libraries->names_seen, name, strlen(name));
        if (*name && !*seen) {
            *seen = libraries;
            add_new_library(&libraries->sequencer, name, object);
        }
    }
}

void add_dependent_libraries(struct dependent_libraries *libraries, struct inputs *inputs,
                             const struct object *object)
{
    if (!libraries->sequencer.inputs)
        resume_sequence(&libraries->sequencer, inputs);
    for (uint32_t i = object->dependent_libraries; i < object->file.section_count; i++) {
        if (object->file.sections[i].type == object->file.sections[object->dependent_libraries].type)
            add_section(libraries, object, i);
    }
}
