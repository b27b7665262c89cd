/* Turns the command line into a sequence of opened inputs. Files are mapped in parallel; scripts, which
 * name further files, are then expanded in order. */
#include "base/arena.h"
#include "base/scheduler.h"
#include "read/binary.h"
#include "read/inputs.h"
#include "read/search.h"

enum {
    MAX_SCRIPT_DEPTH = 64,
    MAX_SCRIPTS_READ = 100000,
    MANY_ARGUMENTS = 64,
};

struct opener {
    struct inputs *inputs;
    struct search_path path;
    const struct mapped_file **files; /* By argument. */
    size_t *script_input_ends;        /* By argument: how many files the -T scripts have named so far. */
    struct string_map archives;       /* By file identity. */
    struct string_map libraries;      /* By soname. */
    struct archive *loose_objects;    /* While between --start-lib and --end-lib. */
    unsigned group_depth;
    unsigned script_depth;
    unsigned scripts_read;
};

void start_threads(const struct options *options, bool worthwhile)
{
    if (!options->threads || scheduler_thread_count() > 1)
        return;
    if (options->thread_count)
        scheduler_start(MIN(options->thread_count, MAX_THREADS));
    else if (worthwhile)
        scheduler_start(available_processors());
}

static void note_file(struct opener *opener, const struct mapped_file *file)
{
    opener->inputs->total_size += file->size;
}

static bool read_script(struct opener *opener, const struct mapped_file *file)
{
    const char *text = text_of_file(file);
    return text
           && parse_script(&opener->inputs->script, file->path, text,
                           &opener->path.options->library_directories);
}

/* These come first because they may set the target and add to the search path. */
static void read_explicit_scripts(struct opener *opener)
{
    const struct options *options = opener->path.options;
    for (size_t i = 0; i < options->arguments.count; i++) {
        const struct input_argument *argument = &options->arguments.items[i];
        if (argument->kind == ARGUMENT_DEFSYM)
            parse_defsym(&opener->inputs->script, argument->text);
        if (argument->kind == ARGUMENT_SCRIPT
            && (opener->files[i] = find_script(&opener->path, argument->text)))
            read_script(opener, opener->files[i]);
        opener->script_input_ends[i] = opener->inputs->script.inputs.count;
    }
}

static void open_argument(void *context, size_t index)
{
    struct opener *opener = context;
    const struct input_argument *argument = &opener->path.options->arguments.items[index];
    if (opener->files[index])
        return;
    if (argument->kind == ARGUMENT_FILE || argument->kind == ARGUMENT_JUST_SYMBOLS)
        opener->files[index] = open_named_file(&opener->path, argument->text);
    else if (argument->kind == ARGUMENT_LIBRARY)
        opener->files[index] = find_library(&opener->path, argument->text, argument->state.static_only);
}

static const struct target *target_of_first(struct opener *opener, enum argument_kind kind)
{
    const struct options *options = opener->path.options;
    const struct target *target = NULL;
    for (size_t i = 0; i < options->arguments.count && !target && !errors_reported(); i++) {
        if (options->arguments.items[i].kind != kind || options->arguments.items[i].state.binary)
            continue;
        open_argument(opener, i);
        bool is_elf;
        target = opener->files[i] ? guess_target(opener->files[i], &is_elf) : NULL;
    }
    return target;
}

static const struct target *choose_target(struct opener *opener)
{
    const char *emulation = opener->path.options->emulation;
    const char *format = opener->inputs->script.format.name;
    const struct target *target = emulation ? find_target(emulation) : format ? find_target(format) : NULL;
    if (emulation && !target)
        fatal("unknown emulation: %s\n  hint: -V lists the supported ones", emulation);
    if (!target && !(target = target_of_first(opener, ARGUMENT_FILE)))
        target = target_of_first(opener, ARGUMENT_LIBRARY);
    return target ? target : all_targets[0];
}

/* A group within a group adds nothing, as the outer one searches its archives again anyway. */
static void add_group_mark(struct opener *opener, bool start)
{
    if (!start && opener->group_depth == 0) {
        report_error("--end-group without --start-group");
        return;
    }
    if (start ? opener->group_depth++ == 0 : --opener->group_depth == 0)
        PUSH(&opener->inputs->sequence,
             (struct input){ .kind = start ? INPUT_GROUP_START : INPUT_GROUP_END });
}

static void add_object(struct opener *opener, const struct mapped_file *file, bool only_symbols,
                       bool only_data)
{
    if (opener->loose_objects && !only_symbols && !only_data) {
        struct member *member = NEW(struct member);
        member->archive = opener->loose_objects;
        member->loose = file;
        PUSH(&opener->loose_objects->members, member);
        return;
    }
    struct object *object = NEW(struct object);
    object->path = file->path;
    object->file = (struct elf_file){ .bytes = file->bytes, .size = file->size };
    object->only_symbols = only_symbols;
    object->only_data = only_data;
    PUSH(&opener->inputs->objects, object);
    PUSH(&opener->inputs->sequence, (struct input){ .kind = INPUT_OBJECT, .object = object });
}

static void place_archive(struct opener *opener, struct archive *archive, struct input_state state)
{
    if (!archive->linked_whole && !archive->searched)
        PUSH(&opener->inputs->archives, archive);
    archive->linked_whole |= state.whole_archive;
    archive->searched |= !state.whole_archive;
    PUSH(&opener->inputs->sequence,
         (struct input){ .kind = INPUT_ARCHIVE, .state = state, .archive = archive });
}

static const char *add_archive(struct opener *opener, const struct mapped_file *file,
                               struct input_state state)
{
    void **known = string_map_slot(&opener->archives, &file->identity, sizeof file->identity);
    if (!*known) {
        *known = NEW(struct archive);
        const char *problem = open_archive(*known, file);
        if (problem)
            return problem;
    }
    place_archive(opener, *known, state);
    return NULL;
}

static const char *add_library(struct opener *opener, const struct mapped_file *file,
                               struct input_state state, const char *fallback_soname)
{
    if (state.static_only || opener->path.options->kind == OUTPUT_RELOCATABLE)
        return "a shared library cannot be linked under -static or -r";
    struct library *library = NEW(struct library);
    *library = (struct library){ .path = file->path, .soname = fallback_soname };
    const char *problem = read_library_headers(library, file->bytes, file->size, opener->inputs->target);
    if (problem)
        return problem;
    void **known = string_map_slot(&opener->libraries, library->soname, strlen(library->soname));
    if (!*known) {
        *known = library;
        PUSH(&opener->inputs->libraries, library);
    }
    PUSH(&opener->inputs->sequence,
         (struct input){ .kind = INPUT_LIBRARY, .state = state, .library = *known });
    return NULL;
}

static void add_file(struct opener *opener, const struct mapped_file *file, struct input_state state,
                     const char *library_name);

static void add_script_inputs(struct opener *opener, size_t begin, size_t end, struct input_state outer_state)
{
    for (size_t i = begin; i < end && !errors_reported(); i++) {
        struct script_input input = opener->inputs->script.inputs.items[i];
        struct input_state state = outer_state;
        state.as_needed |= input.as_needed;
        state.binary = input.format && text_equals(input.format, "binary");
        if (input.kind == SCRIPT_INPUT_FILE)
            add_file(opener, find_file_for_script(&opener->path, input.name, input.location.source->path),
                     state, NULL);
        else if (input.kind == SCRIPT_INPUT_LIBRARY)
            add_file(opener, find_library(&opener->path, input.name, state.static_only), state, input.name);
        else
            add_group_mark(opener, input.kind == SCRIPT_INPUT_GROUP_START);
    }
}

static const char *add_implicit_script(struct opener *opener, const struct mapped_file *file,
                                       struct input_state state)
{
    bool is_utf16 = file->size >= 2 && file->bytes[0] >= 0xfe && file->bytes[1] >= 0xfe;
    if (!is_utf16 && memchr(file->bytes, 0, file->size))
        return "unknown file format: not an ELF file, an archive or a linker script";
    if (opener->script_depth == MAX_SCRIPT_DEPTH || opener->scripts_read++ == MAX_SCRIPTS_READ)
        return format_text("scripts name themselves as inputs, nest over %d deep or number over %d",
                           MAX_SCRIPT_DEPTH, MAX_SCRIPTS_READ);
    size_t begin = opener->inputs->script.inputs.count;
    opener->script_depth++;
    if (read_script(opener, file))
        add_script_inputs(opener, begin, opener->inputs->script.inputs.count, state);
    opener->script_depth--;
    return NULL;
}

/* `library_name` is the argument of the -l that found the file, if any. */
static void add_file(struct opener *opener, const struct mapped_file *file, struct input_state state,
                     const char *library_name)
{
    if (!file)
        return;
    note_file(opener, file);
    const char *problem = NULL;
    const struct elf_format *format = elf_format_of(file->bytes, file->size);
    bool is_elf = file->size >= SELFMAG && memcmp(file->bytes, ELFMAG, SELFMAG) == 0;
    if (state.binary) {
        add_object(opener, wrap_in_object(file, opener->inputs->target), false, true);
    } else if (format && read_number(format, file->bytes + offsetof(Elf64_Ehdr, e_type), 2) == ET_DYN) {
        const char *as_asked =
            library_name && library_name[0] == ':' ? library_name + 1 : file_name_of(file->path);
        problem = add_library(opener, file, state, library_name ? as_asked : file->path);
    } else if (is_elf || is_llvm_bitcode(file->bytes, file->size)) {
        add_object(opener, file, false, false);
    } else if (is_archive(file)) {
        problem = add_archive(opener, file, state);
    } else {
        problem = add_implicit_script(opener, file, state);
    }
    if (problem)
        report_error("%s: %s", file->path, problem);
}

static void add_lib_mark(struct opener *opener, const struct input_argument *argument)
{
    bool start = argument->kind == ARGUMENT_LIB_START;
    if (start == (opener->loose_objects != NULL))
        report_error(start ? "--start-lib cannot be nested" : "--end-lib without --start-lib");
    opener->loose_objects = start ? NEW(struct archive) : NULL;
    if (start)
        place_archive(opener, opener->loose_objects, argument->state);
}

static void add_argument(struct opener *opener, size_t index)
{
    const struct input_argument *argument = &opener->path.options->arguments.items[index];
    const struct mapped_file *file = opener->files[index];
    switch (argument->kind) {
    case ARGUMENT_FILE:
    case ARGUMENT_LIBRARY:
        add_file(opener, file, argument->state, argument->kind == ARGUMENT_LIBRARY ? argument->text : NULL);
        break;
    case ARGUMENT_JUST_SYMBOLS:
        note_file(opener, file);
        add_object(opener, file, true, false);
        break;
    case ARGUMENT_SCRIPT:
        note_file(opener, file);
        add_script_inputs(opener, index ? opener->script_input_ends[index - 1] : 0,
                          opener->script_input_ends[index], argument->state);
        break;
    case ARGUMENT_GROUP_START:
    case ARGUMENT_GROUP_END:
        add_group_mark(opener, argument->kind == ARGUMENT_GROUP_START);
        break;
    case ARGUMENT_LIB_START:
    case ARGUMENT_LIB_END:
        add_lib_mark(opener, argument);
        break;
    case ARGUMENT_DEFSYM:
        break;
    }
}

void open_inputs(struct inputs *inputs, const struct options *options)
{
    size_t count = options->arguments.count;
    inputs->options = options;
    inputs->script.sysroot = options->sysroot;
    struct opener opener = {
        .inputs = inputs,
        .path = { options, &inputs->script, NULL },
        .files = NEW_ARRAY(const struct mapped_file *, count),
        .script_input_ends = NEW_ARRAY(size_t, count),
    };
    read_explicit_scripts(&opener);
    inputs->target = opener.path.target = choose_target(&opener);
    start_threads(options, count >= MANY_ARGUMENTS);
    parallel_for(count, open_argument, &opener);
    if (errors_reported())
        return;

    struct script_name startup = inputs->script.startup;
    if (startup.name)
        add_file(&opener, find_file_for_script(&opener.path, startup.name, startup.location.source->path),
                 (struct input_state){ 0 }, NULL);
    for (size_t i = 0; i < count; i++)
        add_argument(&opener, i);
    if (opener.loose_objects)
        report_error("--start-lib without --end-lib");
    if (opener.group_depth)
        report_warning("--start-group without --end-group; the group ends with the command line");
    while (opener.group_depth)
        add_group_mark(&opener, false);
    if (inputs->sequence.count == 0 && !errors_reported())
        report_error("no input files");
}
