#include "relink/incremental/record/command.h"

#include "base/arena.h"
#include "base/hash.h"
#include "base/resources.h"
#include "base/text.h"
#include "read/search.h"

static void append_option(char_vector *words, const struct given_option *given)
{
    append_string(words, format_text("%d %s%s%s", given->is_negated, given->names, given->argument ? "=" : "",
                                     given->argument ? given->argument : ""));
}

uint64_t digest_of_options(const struct options *options)
{
    struct file_identity linker;
    if (!identify_file("/proc/self/exe", &linker))
        return 0;
    char_vector words = { 0 };
    memcpy(EXTEND(&words, sizeof linker), &linker, sizeof linker);
    FOR_EACH(given, &options->given) {
        if (given->update->support != UPDATE_UNAFFECTED && given->update->support != UPDATE_SELECTS_INPUTS)
            append_option(&words, given);
    }
    PUSH(&words, options->starts_static);           /* It depends on where the first input stands. */
    PUSH(&words, options->input_state.static_only); /* It can make a static PIE. */
    /* The environment has a say in these. */
    append_string(&words, format_text("%u %s", options->gold_rules,
                                      options->loader_library_path ? options->loader_library_path : ""));
    append_string(&words, format_text("%o", current_umask())); /* A patched file keeps its permissions. */
    return hash_bytes(words.items, words.count) | 1;
}

uint64_t digest_of_arguments(const struct options *options)
{
    char_vector words = { 0 };
    FOR_EACH(given, &options->given) {
        if (given->update->support == UPDATE_UNAFFECTED)
            continue;
        memcpy(EXTEND(&words, sizeof given->place), &given->place, sizeof given->place);
        append_option(&words, given);
    }
    FOR_EACH(argument, &options->arguments)
        append_string(&words, argument->text ? argument->text : "");
    FOR_EACH(path, &options->run_paths) /* They may come from the environment. */
        append_string(&words, *path);
    return hash_bytes(words.items, words.count);
}

static void append_digest(char_vector *words, const struct mapped_file *file)
{
    uint64_t digest = file ? hash_bytes(file->bytes, file->size) : 0;
    memcpy(EXTEND(words, sizeof digest), &digest, sizeof digest);
}

uint64_t digest_of_symbol_lists(const struct inputs *inputs)
{
    const struct options *options = inputs->options;
    struct search_path path = { options, &inputs->script, inputs->target };
    const string_vector *searched[] = { &options->version_scripts, &options->dynamic_lists,
                                        &options->exported_pattern_lists };
    const string_vector *named[] = { &options->only_exported_lists, &options->unexported_lists };
    char_vector words = { 0 };
    for (size_t i = 0; i < ARRAY_LENGTH(searched); i++) {
        FOR_EACH(name, searched[i])
            append_digest(&words, find_script(&path, *name, "list of symbols"));
        append_digest(&words, NULL);
    }
    for (size_t i = 0; i < ARRAY_LENGTH(named); i++) {
        FOR_EACH(name, named[i])
            append_digest(&words, map_file(*name));
        append_digest(&words, NULL);
    }
    append_digest(&words, options->retained_symbols ? map_file(options->retained_symbols) : NULL);
    return hash_bytes(words.items, words.count);
}
