/* Adds files to the sequence of inputs, and expands the scripts among them. */
#include "read/sequence.h"

#include "base/arena.h"
#include "base/text_file.h"
#include "read/binary.h"
#include "script/parse_commands.h"

#include <stdio.h>

enum {
    MAX_SCRIPT_DEPTH = 64,
    MAX_SCRIPTS_READ = 100000,
};

bool read_script(struct sequencer *sequencer, const struct mapped_file *file)
{
    const char *text = text_of_file(file);
    return text
           && parse_script(&sequencer->inputs->script, file->path, text,
                           &sequencer->path.options->library_directories);
}

/* A group within a group adds nothing, as the outer one searches its archives again anyway. */
void add_group_mark(struct sequencer *sequencer, bool start)
{
    if (!start && sequencer->group_depth == 0) {
        report_error("--end-group without --start-group");
        return;
    }
    if (start ? sequencer->group_depth++ == 0 : --sequencer->group_depth == 0)
        PUSH(&sequencer->inputs->sequence,
             (struct input){ .kind = start ? INPUT_GROUP_START : INPUT_GROUP_END });
}

static void place_object(struct sequencer *sequencer, struct object *object)
{
    sequencer->inputs->total_size += object->source.size;
    PUSH(&sequencer->inputs->objects, object);
    PUSH(&sequencer->inputs->sequence, (struct input){ .kind = INPUT_OBJECT, .object = object });
}

struct object *add_object(struct sequencer *sequencer, const char *path, struct object_source source)
{
    struct object *object = NEW(struct object);
    object->path = path;
    object->source = source;
    place_object(sequencer, object);
    return object;
}

static void add_plain_object(struct sequencer *sequencer, const struct mapped_file *file)
{
    const struct inputs *inputs = sequencer->inputs;
    struct object *object = take_or_create_object(inputs->early, whole_file(file), inputs->target);
    object->path = file->path;
    place_object(sequencer, object);
}

static void add_loose_object(struct sequencer *sequencer, const struct mapped_file *file)
{
    struct member *member = NEW(struct member);
    member->archive = sequencer->loose_objects;
    member->loose = file;
    PUSH(&sequencer->loose_objects->members, member);
    sequencer->inputs->total_size += file->size;
}

static void place_archive(struct sequencer *sequencer, struct archive *archive, struct input_state state)
{
    if (!archive->linked_whole && !archive->searched)
        PUSH(&sequencer->inputs->archives, archive);
    archive->linked_whole |= state.whole_archive;
    archive->searched |= !state.whole_archive;
    PUSH(&sequencer->inputs->sequence,
         (struct input){ .kind = INPUT_ARCHIVE, .state = state, .archive = archive });
}

void start_loose_objects(struct sequencer *sequencer, struct input_state state)
{
    sequencer->loose_objects = NEW(struct archive);
    place_archive(sequencer, sequencer->loose_objects, state);
}

static void add_archive(struct sequencer *sequencer, const struct mapped_file *file, struct input_state state)
{
    void **known = string_map_slot(&sequencer->archives, &file->identity.key, sizeof file->identity.key);
    if (!*known) {
        *known = NEW(struct archive);
        sequencer->inputs->total_size += file->size;
        const char *problem = open_archive(*known, file);
        if (problem)
            report_error("%s: %s", file->path, problem);
    }
    place_archive(sequencer, *known, state);
}

/* For --copy-dt-needed-entries: adds the libraries that this one needs as inputs too. */
static void add_dependencies(struct sequencer *sequencer, const struct library *library,
                             struct input_state state)
{
    state.as_needed = true;
    FOR_EACH(name, &library->dependencies) {
        if (string_map_find(&sequencer->libraries, *name, strlen(*name))
            || string_map_find(&sequencer->dependencies, *name, strlen(*name)))
            continue;
        sequencer->dependency_search.path = &sequencer->path;
        struct library *found = find_dependency(&sequencer->dependency_search, library, *name);
        if (!found) {
            /* For a program, the warning comes later, with those about other indirect libraries. */
            if (!is_executable(sequencer->path.options)
                || follows_gold(sequencer->path.options, GOLD_TRUSTS_LIBRARIES))
                warn_of_missing_dependency(library, *name);
            continue;
        }
        *string_map_slot(&sequencer->dependencies, *name, strlen(*name)) = found;
        add_library(sequencer, found->source, state, *name);
    }
}

void add_library(struct sequencer *sequencer, const struct mapped_file *file, struct input_state state,
                 const char *fallback_soname)
{
    struct library *library = NEW(struct library);
    *library = (struct library){ .path = file->path, .source = file, .soname = fallback_soname };
    const char *problem =
        state.refuses_libraries || sequencer->path.options->kind == OUTPUT_RELOCATABLE
            ? "a shared library cannot be linked under -static or -r"
            : read_library_headers(library, file->bytes, file->size, sequencer->inputs->target);
    if (problem) {
        report_error("%s: %s", file->path, problem);
        return;
    }
    void **known = string_map_slot(&sequencer->libraries, library->soname, strlen(library->soname));
    if (!*known) {
        *known = library;
        PUSH(&sequencer->inputs->libraries, library);
    }
    PUSH(&sequencer->inputs->sequence,
         (struct input){ .kind = INPUT_LIBRARY, .state = state, .library = *known });
    if (state.follows_dependencies)
        add_dependencies(sequencer, library, state);
}

void add_file_for_script(struct sequencer *sequencer, struct script_name named, struct input_state state)
{
    const struct inputs *inputs = sequencer->inputs;
    size_t index = inputs->objects.count;
    add_file(sequencer, find_file_for_script(&sequencer->path, named.name, named.location.source->path),
             state, NULL);
    /* If the file was itself a script, the object already has the name that that script gave it. */
    if (index < inputs->objects.count && !inputs->objects.items[index]->script_name)
        inputs->objects.items[index]->script_name = named.name;
}

void add_script_inputs(struct sequencer *sequencer, size_t begin, size_t end, struct input_state outer_state)
{
    for (size_t i = begin; i < end && !errors_reported(); i++) {
        struct script_input input = sequencer->inputs->script.inputs.items[i];
        struct input_state state = outer_state;
        state.as_needed |= input.as_needed;
        state.binary = input.format && text_equals(input.format, "binary");
        if (input.kind == SCRIPT_INPUT_FILE)
            add_file_for_script(sequencer, (struct script_name){ input.name, input.location }, state);
        else if (input.kind == SCRIPT_INPUT_LIBRARY)
            add_file(sequencer, find_library(&sequencer->path, input.name, state.static_only), state,
                     input.name);
        else
            add_group_mark(sequencer, input.kind == SCRIPT_INPUT_GROUP_START);
    }
}

static void add_implicit_script(struct sequencer *sequencer, const struct mapped_file *file,
                                struct input_state state)
{
    size_t begin = sequencer->inputs->script.inputs.count;
    if (sequencer->path.options->trace_files)
        puts(file->path);
    if (file->size == 0 && ends_with(file->path, ".o"))
        report_error("%s: the file is empty", file->path);
    else if (!is_text(file) && !is_utf16(file))
        report_error("%s: unknown file format: not an ELF file, an archive or a linker script", file->path);
    else if (++sequencer->script_depth > MAX_SCRIPT_DEPTH || ++sequencer->scripts_read > MAX_SCRIPTS_READ)
        report_error("%s: scripts name themselves as inputs, nest over %d deep or number over %d", file->path,
                     MAX_SCRIPT_DEPTH, MAX_SCRIPTS_READ);
    else if (read_script(sequencer, file))
        add_script_inputs(sequencer, begin, sequencer->inputs->script.inputs.count, state);
    sequencer->script_depth--;
}

/* A plugin may know a format of its own, even one that looks like text. */
static bool add_if_claimed(struct sequencer *sequencer, const struct mapped_file *file)
{
    const struct file_claimer *claimer = sequencer->inputs->claimer;
    if (!claimer || !claimer->wants_every_file)
        return false;
    struct object *object = NEW(struct object);
    *object = (struct object){ .path = file->path, .source = whole_file(file), .damage = not_an_elf_object };
    if (!offer_to_plugins(claimer, object))
        return false;
    if (sequencer->loose_objects) {
        add_loose_object(sequencer, file);
        sequencer->loose_objects->members.items[sequencer->loose_objects->members.count - 1]->object = object;
    } else {
        place_object(sequencer, object);
    }
    return true;
}

/* The DT_NEEDED name for a library that has no soname. */
static const char *name_for_loader(const struct mapped_file *file, const char *library_name)
{
    if (!library_name || library_name[0] == '/')
        return file->path;
    return library_name[0] == ':' ? library_name + 1 : file_name_of(file->path);
}

void add_file(struct sequencer *sequencer, const struct mapped_file *file, struct input_state state,
              const char *library_name)
{
    if (!file)
        return;
    bool is_object = (file->size >= SELFMAG && memcmp(file->bytes, ELFMAG, SELFMAG) == 0)
                     || is_llvm_bitcode(file->bytes, file->size);
    if (state.binary) {
        add_object(sequencer, file->path, whole_file(wrap_in_object(file, sequencer->inputs->target)))
            ->only_data = true;
    } else if (is_shared_library(file)) {
        if (!add_if_claimed(sequencer, file))
            add_library(sequencer, file, state, name_for_loader(file, library_name));
    } else if (is_object && sequencer->loose_objects) {
        add_loose_object(sequencer, file);
    } else if (is_object) {
        add_plain_object(sequencer, file);
    } else if (is_archive(file)) {
        add_archive(sequencer, file, state);
    } else if (!add_if_claimed(sequencer, file)) {
        add_implicit_script(sequencer, file, state);
    }
}
