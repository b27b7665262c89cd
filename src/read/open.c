/* Turns the command line into a sequence of opened inputs. Files are mapped in parallel; scripts, which
 * name further files, are then expanded in order. */
#include "read/open.h"

#include "base/arena.h"
#include "base/jobserver.h"
#include "base/processors.h"
#include "base/scheduler.h"
#include "read/destinations.h"
#include "read/sequence.h"
#include "script/parse_assignment.h"
#include "script/parse_commands.h"

enum {
    MANY_ARGUMENTS = 32,
};

struct opener {
    struct sequencer sequencer;
    const struct mapped_file **files; /* By argument. */
    size_t *script_input_ends;        /* By argument: how many files the -T scripts have named so far. */
};

void start_threads(const struct options *options, bool worthwhile)
{
    if (!options->threads || scheduler_thread_count() > 1)
        return;
    if (options->thread_count)
        scheduler_start(MIN(options->thread_count, MAX_THREADS));
    else if (worthwhile)
        scheduler_start(take_job_tokens(available_processors()));
}

static void place_search_directories(struct script *script, const struct input_argument *argument)
{
    while (script->search_directory_places.count < script->search_directories.count)
        PUSH(&script->search_directory_places, argument->directories_before);
}

/* Reads the -T scripts and --defsym. They come first because scripts may set the target and add to the search
 * path. */
static void read_explicit_scripts(struct opener *opener)
{
    const struct options *options = opener->sequencer.path.options;
    for (size_t i = 0; i < options->arguments.count; i++) {
        const struct input_argument *argument = &options->arguments.items[i];
        if (argument->kind == ARGUMENT_DEFSYM)
            parse_defsym(&opener->sequencer.inputs->script, argument->text);
        if (argument->kind == ARGUMENT_SCRIPT
            && (opener->files[i] = find_script(&opener->sequencer.path, argument->text, "script")))
            read_script(&opener->sequencer, opener->files[i]);
        place_search_directories(&opener->sequencer.inputs->script, argument);
        opener->script_input_ends[i] = opener->sequencer.inputs->script.inputs.count;
    }
    end_explicit_scripts(&opener->sequencer.inputs->script);
}

static void open_argument(void *context, size_t index)
{
    struct opener *opener = context;
    const struct input_argument *argument = &opener->sequencer.path.options->arguments.items[index];
    if (opener->files[index])
        return;
    if (argument->kind == ARGUMENT_FILE || argument->kind == ARGUMENT_JUST_SYMBOLS)
        opener->files[index] = open_named_file(&opener->sequencer.path, argument->text);
    else if (argument->kind == ARGUMENT_LIBRARY)
        opener->files[index] =
            try_library(&opener->sequencer.path, argument->text, argument->state.static_only);
    /* Fault in the first page now, in parallel. A single thread will next look at the start of every file. */
    if (opener->files[index] && opener->files[index]->size)
        (void)*(const volatile uint8_t *)opener->files[index]->bytes;
}

static const struct target *target_of_first(struct opener *opener, enum argument_kind kind)
{
    const struct options *options = opener->sequencer.path.options;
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

/* Emulations for Linux and for bare metal link the same files. Compilers give -m only for the first. */
static const struct target *choose_emulation(const struct options *options, const struct target *target)
{
    const struct target *named = options->emulation ? find_target(options->emulation) : default_target();
    if (links_with(named, target))
        return named;
    bool has_loader = options->kind == OUTPUT_SHARED || options->dynamic_linker;
    for (const struct target *const *other = all_targets; has_loader && *other; other++) {
        if (links_with(*other, target) && (*other)->library_directories[0])
            return *other;
    }
    return target;
}

static const struct target *choose_target(struct opener *opener)
{
    const char *emulation = opener->sequencer.path.options->emulation;
    const char *format = opener->sequencer.inputs->script.format.name;
    const struct target *target = emulation ? find_target(emulation) : NULL;
    if (emulation && !target)
        fatal("unknown emulation: %s\n  hint: -V lists the supported ones", emulation);
    /* A build passes one -m to all its links, so a script's OUTPUT_FORMAT knows better, and --oformat best.
     */
    const char *given_format = opener->sequencer.path.options->placement.format;
    if (format && find_target(format))
        target = find_target(format);
    if (given_format && find_target(given_format))
        target = find_target(given_format);
    if (!target && !(target = target_of_first(opener, ARGUMENT_FILE)))
        target = target_of_first(opener, ARGUMENT_LIBRARY);
    return target ? choose_emulation(opener->sequencer.path.options, target) : default_target();
}

static void add_lib_mark(struct opener *opener, const struct input_argument *argument)
{
    bool start = argument->kind == ARGUMENT_LIB_START;
    if (start == (opener->sequencer.loose_objects != NULL))
        report_error(start ? "--start-lib cannot be nested" : "--end-lib without --start-lib");
    opener->sequencer.loose_objects = NULL;
    if (start)
        start_loose_objects(&opener->sequencer, argument->state);
}

static void add_argument(struct opener *opener, size_t index)
{
    const struct input_argument *argument = &opener->sequencer.path.options->arguments.items[index];
    const struct mapped_file *file = opener->files[index];
    /* A script among the inputs may have added to the path since the first search. */
    if (argument->kind == ARGUMENT_LIBRARY && !file)
        file = find_library(&opener->sequencer.path, argument->text, argument->state.static_only);
    switch (argument->kind) {
    case ARGUMENT_FILE:
    case ARGUMENT_LIBRARY:
        add_file(&opener->sequencer, file, argument->state,
                 argument->kind == ARGUMENT_LIBRARY ? argument->text : NULL);
        break;
    case ARGUMENT_JUST_SYMBOLS:
        add_object(&opener->sequencer, file->path, whole_file(file))->only_symbols = true;
        break;
    case ARGUMENT_SCRIPT:
        add_script_inputs(&opener->sequencer, index ? opener->script_input_ends[index - 1] : 0,
                          opener->script_input_ends[index], argument->state);
        break;
    case ARGUMENT_GROUP_START:
    case ARGUMENT_GROUP_END:
        add_group_mark(&opener->sequencer, argument->kind == ARGUMENT_GROUP_START);
        break;
    case ARGUMENT_LIB_START:
    case ARGUMENT_LIB_END:
        add_lib_mark(opener, argument);
        break;
    case ARGUMENT_DEFSYM:
        break;
    }
}

/* A file that SECTIONS names without a wildcard is linked even if nothing else asks for it. */
static void add_files_named_in_sections(struct sequencer *sequencer)
{
    const struct inputs *inputs = sequencer->inputs;
    struct string_map given = { 0 };
    for (size_t i = 0; inputs->script.named_files.count && i < inputs->objects.count; i++) {
        const struct object *object = inputs->objects.items[i];
        *string_map_slot(&given, object->path, strlen(object->path)) = &given;
        if (object->script_name)
            *string_map_slot(&given, object->script_name, strlen(object->script_name)) = &given;
    }
    for (size_t i = 0; i < inputs->script.named_files.count; i++) {
        struct script_name named = inputs->script.named_files.items[i];
        void **known = string_map_slot(&given, named.name, strlen(named.name));
        if (!*known) {
            *known = &given;
            add_file_for_script(sequencer, named, (struct input_state){ 0 });
        }
    }
}

void open_inputs(struct inputs *inputs, const struct options *options, const struct file_claimer *claimer)
{
    size_t count = options->arguments.count;
    inputs->options = options;
    inputs->claimer = claimer;
    struct opener opener = {
        .sequencer = { .inputs = inputs, .path = { options, &inputs->script, NULL } },
        .files = NEW_ARRAY(const struct mapped_file *, count),
        .script_input_ends = NEW_ARRAY(size_t, count),
    };
    inputs->script.sysroot = sysroot_of(&opener.sequencer.path);
    inputs->script.wants_big_endian = options->big_endian == CHOICE_YES;
    inputs->script.wants_little_endian = options->big_endian == CHOICE_NO;
    read_explicit_scripts(&opener);
    index_long_search_path(&opener.sequencer.path);
    inputs->target = opener.sequencer.path.target = choose_target(&opener);
    if (options->big_endian != CHOICE_DEFAULT
        && inputs->target->format->big_endian != (options->big_endian == CHOICE_YES))
        report_error("%s does not suit the target, %s", options->big_endian == CHOICE_YES ? "-EB" : "-EL",
                     inputs->target->format_name);
    start_threads(options, count >= MANY_ARGUMENTS);
    parallel_for(count, open_argument, &opener);
    if (errors_reported())
        return;

    if (inputs->script.startup.name)
        add_file_for_script(&opener.sequencer, inputs->script.startup, (struct input_state){ 0 });
    for (size_t i = 0; i < count; i++)
        add_argument(&opener, i);
    const struct archive *unclosed = opener.sequencer.loose_objects;
    if (unclosed && (unclosed->members.count == 0 || follows_gold(options, GOLD_NEEDS_EXACT_OPTIONS)))
        report_error("missing lib end: --start-lib without --end-lib");
    opener.sequencer.loose_objects = NULL;
    if (opener.sequencer.group_depth)
        report_warning("missing group end: the group goes on to the end of the command line");
    while (opener.sequencer.group_depth)
        add_group_mark(&opener.sequencer, false);
    add_files_named_in_sections(&opener.sequencer);
    if (inputs->objects.count + inputs->archives.count + inputs->libraries.count == 0 && !errors_reported())
        report_error("no input files");
    check_destinations(inputs);
}
