/* Rebuilds the sequence of inputs, with the objects that LTO compiled in place of the IR. */
#include "read/reopen.h"

#include "base/arena.h"
#include "read/sequence.h"

static void add_again(struct sequencer *sequencer, const struct object *old)
{
    struct object *object = add_object(sequencer, old->path, old->source);
    object->member_name = old->member_name;
    object->script_name = old->script_name;
    object->only_symbols = old->only_symbols;
    object->only_data = old->only_data;
    object->plugin_placements = old->plugin_placements;
}

static void add_new_files(struct sequencer *sequencer, const struct reopening *reopening)
{
    struct inputs *inputs = sequencer->inputs;
    size_t first = inputs->objects.count;
    for (size_t i = 0; i < reopening->added_count; i++) {
        const struct added_input *added = &reopening->added[i];
        if (!added->is_library && !ends_with(added->name, ".a"))
            add_file(sequencer, added->file ? added->file : open_named_file(&sequencer->path, added->name),
                     (struct input_state){ 0 }, NULL);
    }
    for (size_t i = first; i < inputs->objects.count; i++) {
        read_object_headers(inputs->objects.items[i], inputs->target);
        reopening->announce(inputs->objects.items[i]);
    }
}

/* The plugin adds libraries, such as libgcc, for calls that the compiler has only now introduced. */
static void add_new_libraries(struct sequencer *sequencer, const struct reopening *reopening)
{
    struct input_state state = { .as_needed = true,
                                 .static_only = sequencer->inputs->options->input_state.static_only };
    FOR_EACH(directory, reopening->extra_directories)
        PUSH(&sequencer->inputs->script.search_directories, *directory);
    for (size_t i = 0; i < reopening->added_count; i++) {
        const struct added_input *added = &reopening->added[i];
        if (added->is_library)
            add_file(sequencer, find_library(&sequencer->path, added->name, state.static_only), state,
                     added->name);
        else if (ends_with(added->name, ".a"))
            add_file(sequencer, open_named_file(&sequencer->path, added->name), state, NULL);
    }
}

static void add_loose_objects_again(struct sequencer *sequencer, const struct input *old)
{
    start_loose_objects(sequencer, old->state);
    FOR_EACH(member, &old->archive->members) {
        if (!(*member)->linked && !(*member)->object->claimed)
            add_file(sequencer, (*member)->loose, old->state, NULL);
    }
    sequencer->loose_objects = NULL;
}

/* An --as-needed library that the first link needed stays, even if the compiler has dropped the calls to it.
 * Weak references may have found it too, and it may have constructors. */
static void add_library_again(struct sequencer *sequencer, const struct input *old, size_t position)
{
    struct input_state state = old->state;
    if (old->library->linked && old->library->position == position)
        state.as_needed = false;
    add_library(sequencer, old->library->source, state, old->library->soname);
    struct library *library =
        string_map_find(&sequencer->libraries, old->library->soname, strlen(old->library->soname));
    if (library)
        library->was_left_out = !old->library->linked;
}

static void add_input_again(struct sequencer *sequencer, const struct input *old, size_t position)
{
    if (old->kind == INPUT_GROUP_START || old->kind == INPUT_GROUP_END)
        add_group_mark(sequencer, old->kind == INPUT_GROUP_START);
    else if (old->kind == INPUT_LIBRARY)
        add_library_again(sequencer, old, position);
    else if (old->kind == INPUT_ARCHIVE && !old->state.whole_archive && old->archive->file)
        add_file(sequencer, old->archive->file, old->state, NULL);
    else if (old->kind == INPUT_ARCHIVE && !old->state.whole_archive)
        add_loose_objects_again(sequencer, old);
}

struct inputs *reopen_inputs(const struct reopening *reopening)
{
    const struct inputs *old = reopening->old;
    struct inputs *inputs = NEW(struct inputs);
    *inputs = (struct inputs){
        .options = old->options, .target = old->target, .script = old->script, .follows_plugins = true
    };
    struct sequencer sequencer = { .inputs = inputs, .path = { old->options, &inputs->script, old->target } };
    bool has_added = false;
    size_t next = 0;
    for (size_t position = 0; position <= old->sequence.count; position++) {
        for (; next < reopening->linked.count && reopening->linked.items[next].position == position; next++) {
            const struct object *object = reopening->linked.items[next].object;
            if (!object->claimed)
                add_again(&sequencer, object);
            else if (!has_added)
                add_new_files(&sequencer, reopening);
            has_added |= object->claimed;
        }
        if (position < old->sequence.count)
            add_input_again(&sequencer, &old->sequence.items[position], position);
    }
    if (!has_added)
        add_new_files(&sequencer, reopening);
    add_new_libraries(&sequencer, reopening);
    return inputs;
}
