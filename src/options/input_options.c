#include "options/input_options.h"

#include "base/substitutes.h"
#include "base/text.h"
#include "base/text_file.h"
#include "options/parse.h"
#include "options/table.h"

static bool has_inputs(const struct options *options)
{
    FOR_EACH(argument, &options->arguments) {
        if (argument->kind == ARGUMENT_FILE || argument->kind == ARGUMENT_LIBRARY)
            return true;
    }
    return false;
}

static void make_static(struct input_state *state)
{
    state->static_only = state->refuses_libraries = true;
}

static const char *refuse_libraries(struct options *options, const char *unused)
{
    (void)unused;
    make_static(&options->input_state);
    options->starts_static |= !has_inputs(options);
    return NULL;
}

void keep_program_static(struct options *options)
{
    bool wants_no_loader =
        options->no_dynamic_linker || (options->kind == OUTPUT_EXECUTABLE && !options->dynamic_linker);
    if (!options->starts_static || !is_executable(options) || !wants_no_loader)
        return;
    FOR_EACH(argument, &options->arguments)
        make_static(&argument->state);
    make_static(&options->input_state);
}

static const char *allow_libraries(struct options *options, const char *unused)
{
    (void)unused;
    options->input_state.static_only = options->input_state.refuses_libraries = false;
    return NULL;
}

static const char *push_state(struct options *options, const char *unused)
{
    (void)unused;
    PUSH(&options->saved_states, options->input_state);
    return NULL;
}

static const char *pop_state(struct options *options, const char *unused)
{
    (void)unused;
    if (options->saved_states.count == 0)
        return "there is no --push-state before it";
    options->input_state = options->saved_states.items[--options->saved_states.count];
    return NULL;
}

static const char *start_pending(struct options *options, const char *unused)
{
    (void)unused;
    bool is_nested = options->inputs_are_pending;
    options->inputs_are_pending = true;
    return is_nested ? "it cannot be nested" : NULL;
}

static const char *end_pending(struct options *options, const char *unused)
{
    (void)unused;
    bool has_start = options->inputs_are_pending;
    options->inputs_are_pending = false;
    return has_start ? NULL : "there is no --start-pending before it";
}

static const char *set_input_format(struct options *options, const char *format)
{
    options->input_state.binary = text_equals(format, "binary");
    if (options->input_state.binary || starts_with(format, "elf") || text_equals(format, "default"))
        return NULL;
    return format_text("'%s' is neither binary nor an ELF format", format);
}

static const char *add_default_path(struct options *options, const char *path)
{
    path += starts_with(path, "P,") ? 2 : 0; /* Solaris's spelling, which gcc passes on SPARC. */
    char *rest = copy_text(path, strlen(path));
    for (const char *directory; (directory = strsep(&rest, ":"));)
        PUSH(&options->default_directories, directory);
    return NULL;
}

static const char *be_verbose(struct options *options, const char *unused)
{
    (void)unused;
    options->trace_search = options->prints_script = true;
    return NULL;
}

static const char *set_debugging(struct options *options, const char *topics)
{
    options->trace_search |= strstr(topics, "files") || strstr(topics, "all");
    return NULL;
}

static const char *add_plugin(struct options *options, const char *path)
{
    PUSH(&options->plugins, (struct plugin_option){ .path = path });
    return NULL;
}

static const char *add_plugin_argument(struct options *options, const char *argument)
{
    if (options->plugins.count == 0)
        return "there is no --plugin before it";
    PUSH(&options->plugins.items[options->plugins.count - 1].arguments, argument);
    return NULL;
}

static const char *add_substitute(struct options *options, const char *argument)
{
    (void)options;
    const char *equals = strchr(argument, '=');
    if (!equals)
        return "it needs COPY=PATH";
    substitute_input(equals + 1, copy_text(argument, equals - argument));
    return NULL;
}

static const char *add_remapping(struct options *options, const char *rule)
{
    const char *equals = strchr(rule, '=');
    if (!equals || equals == rule || !equals[1])
        return format_text("'%s' is not of the form GLOB=FILE", rule);
    PUSH(&options->remappings, (struct remapping){ copy_text(rule, equals - rule), equals + 1 });
    return NULL;
}

static const char *read_remappings(struct options *options, const char *path)
{
    const char *text = read_text_file(path, "file of remappings");
    string_vector rules = text ? list_lines(text) : (string_vector){ 0 };
    const char *problem = NULL;
    for (size_t i = 0; i < rules.count && !problem; i++)
        problem = add_remapping(options, rules.items[i]);
    return problem;
}

void add_default_script(struct options *options)
{
    if (!options->default_script)
        return;
    FOR_EACH(argument, &options->arguments) {
        if (argument->kind == ARGUMENT_SCRIPT)
            return;
    }
    add_input_argument(options, ARGUMENT_SCRIPT, options->default_script);
}

static const struct option_row rows[] = {
    INPUT("l library", "NAME", ARGUMENT_LIBRARY,
          "Link libNAME.so or libNAME.a; -l:FILE searches for exactly FILE", SELECTS_INPUTS),
    LIST("L library-path", "DIR", library_directories, "Search DIR for libraries", SELECTS_INPUTS),
    HANDLER("Y", "PATH", add_default_path,
            "Search the directories of PATH, separated by colons, for libraries", UPDATABLE),
    MODE("EB", big_endian, CHOICE_YES, "Require a big-endian target", UPDATABLE),
    MODE("EL", big_endian, CHOICE_NO, "Require a little-endian target", UPDATABLE),
    FLAG("nostdlib", only_given_directories, true, "Search only the directories given by -L", UPDATABLE),
    TEXT("sysroot", "DIR", sysroot, "Look for system directories, and paths that start with =, under DIR",
         UPDATABLE),
    TEXT("m", "EMULATION", emulation, "Link for this target (default: that of the first input)", UPDATABLE),
    INPUT("T script", "FILE", ARGUMENT_SCRIPT, "Read a linker script", UPDATABLE),
    TEXT("dT default-script", "FILE", default_script,
         "Read a linker script after all other options, unless -T is given", UPDATABLE),
    HANDLER("static", NULL, refuse_libraries,
            "Link no later shared library; before a program's first input, this overrides -Bdynamic",
            UPDATABLE),
    FLAG("Bstatic dn non_shared", input_state.static_only, true, "Make later -l options find archives only",
         SELECTS_INPUTS),
    HANDLER("Bdynamic dy call_shared", NULL, allow_libraries, "Let later -l options find shared libraries",
            SELECTS_INPUTS),
    HANDLER("b format", "FORMAT", set_input_format,
            "Read later inputs as binary (raw data) or as elf (default)", UPDATABLE),
    INPUT("just-symbols", "FILE", ARGUMENT_JUST_SYMBOLS,
          "Define FILE's symbols at their absolute addresses, without linking its contents", UPDATABLE),
    SWITCH("as-needed", input_state.as_needed, "Depend on later shared libraries only if they are used",
           SELECTS_INPUTS),
    SWITCH("whole-archive", input_state.whole_archive, "Link every member of later archives", SELECTS_INPUTS),
    HANDLER("push-state", NULL, push_state, "Save the options that apply to later inputs", SELECTS_INPUTS),
    HANDLER("pop-state", NULL, pop_state, "Restore the options that --push-state saved", SELECTS_INPUTS),
    INPUT("( start-group", NULL, ARGUMENT_GROUP_START, "Search the archives up to --end-group repeatedly",
          SELECTS_INPUTS),
    INPUT(") end-group", NULL, ARGUMENT_GROUP_END, "End a group", SELECTS_INPUTS),
    INPUT("start-lib", NULL, ARGUMENT_LIB_START, "Treat the objects up to --end-lib as members of an archive",
          SELECTS_INPUTS),
    INPUT("end-lib", NULL, ARGUMENT_LIB_END, "End the objects of --start-lib", SELECTS_INPUTS),
    HANDLER("start-pending", NULL, start_pending,
            "Open the inputs up to --end-pending only once --ready-list names them", NOT_IN_OUTPUT),
    HANDLER("end-pending", NULL, end_pending, "End the inputs of --start-pending", NOT_IN_OUTPUT),
    TEXT("ready-list", "PATH", ready_list,
         "Read the names of finished inputs, one per line, from this FIFO; - is standard input",
         NOT_IN_OUTPUT),
    SWITCH("warn-search-mismatch", warn_search_mismatch,
           "Warn when the search skips a library for another target (default)", UPDATABLE),
    FLAG("t trace", trace_files, true, "Print the name of each file that is linked", FULL_LINK),
    HANDLER("verbose", NULL, be_verbose, "Print the default layout as a script, and each path that is tried",
            FULL_LINK),
    HANDLER("debug", "TOPIC", set_debugging,
            "The topics files and all print each path that is tried; gold's other topics print nothing",
            FULL_LINK_IF(trace_search)),
    SWITCH("copy-dt-needed-entries add-needed", input_state.follows_dependencies,
           "Also resolve symbols from the dependencies of later shared libraries", UPDATABLE),
    FLAG("dependent-libraries", ignores_dependent_libraries, false,
         "Search the libraries that objects name in .deplibs, after all other inputs (default)", UPDATABLE),
    FLAG("no-dependent-libraries", ignores_dependent_libraries, true, "Ignore .deplibs", UPDATABLE),
    HANDLER("remap-inputs", "GLOB=FILE", add_remapping,
            "Link FILE in place of each input whose path matches; /dev/null drops the input", FULL_LINK),
    HANDLER("remap-inputs-file", "FILE", read_remappings,
            "Read one --remap-inputs rule from each line of FILE", FULL_LINK),
    HANDLER("substitute-input", "COPY=PATH", add_substitute,
            "Read COPY for PATH, and take every path without a copy as absent; --reproduce writes these",
            FULL_LINK),
    FLAG("fat-lto-objects", ignores_fat_bitcode, false,
         "Offer the plugin the bitcode in clang's fat objects (default)", UPDATABLE),
    FLAG("no-fat-lto-objects", ignores_fat_bitcode, true, "Link their machine code instead", UPDATABLE),
    TEXT("replay-plugins", "FILE", plugin_record,
         "Do what FILE says that the plugins did, without running them; --reproduce writes this", FULL_LINK),
    LIST("rpath-link", "DIR", dependency_directories,
         "Search DIR first for the libraries that shared libraries need", SELECTS_INPUTS),
    HANDLER("plugin", "FILE", add_plugin,
            "Load a plugin; GCC's and LLVM's are loaded only if an input holds IR", UPDATABLE),
    /* Compilers name a new temporary file here each time, so a change must not force a full link. That is
     * safe, because no incremental state is kept if the plugin takes part. */
    HANDLER("plugin-opt", "OPTION", add_plugin_argument, "Pass OPTION to the preceding --plugin",
            NOT_IN_OUTPUT),
    END_OF_ROWS,
};

const struct option_topic input_options = { "Inputs", rows, NULL };
