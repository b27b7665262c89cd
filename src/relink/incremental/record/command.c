#include "relink/incremental/record/command.h"

#include "base/arena.h"
#include "base/hash.h"
#include "base/text.h"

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
    PUSH(&words, options->starts_static); /* It depends on where the first input stands. */
    /* The environment has a say in these. */
    FOR_EACH(path, &options->run_paths)
        append_string(&words, *path);
    append_string(&words, format_text("%d %s", options->tolerates_like_gold,
                                      options->loader_library_path ? options->loader_library_path : ""));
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
    return hash_bytes(words.items, words.count);
}

static void append_paths(char_vector *words, const struct input *input)
{
    if (input->kind == INPUT_OBJECT) {
        PUSH(words, input->object->only_symbols);
        append_string(words, input->object->path);
    } else if (input->kind == INPUT_LIBRARY) {
        append_string(words, input->library->path);
        append_string(words, input->library->soname);
    } else if (input->kind == INPUT_ARCHIVE && input->archive->file) {
        append_string(words, input->archive->file->path);
    } else if (input->kind == INPUT_ARCHIVE) {
        FOR_EACH(member, &input->archive->members)
            append_string(words, (*member)->loose->path);
    }
}

uint64_t digest_of_frame(const struct inputs *inputs)
{
    char_vector words = { 0 };
    append_string(&words, inputs->target->emulation);
    FOR_EACH(input, &inputs->sequence) {
        if (is_plain_object(input))
            continue;
        PUSH(&words, input->kind);
        memcpy(EXTEND(&words, sizeof input->state), &input->state, sizeof input->state);
        append_paths(&words, input);
    }
    return hash_bytes(words.items, words.count);
}

const uint32_t *list_positions(const struct inputs *inputs)
{
    uint32_t *positions = NEW_ARRAY(uint32_t, inputs->sequence.count + 1);
    uint32_t gap = 0;
    for (size_t i = 0; i < inputs->sequence.count; i++) {
        bool is_plain = is_plain_object(&inputs->sequence.items[i]);
        positions[i] = is_plain ? gap : gap + 1;
        gap += is_plain ? 0 : 2;
    }
    positions[inputs->sequence.count] = gap;
    return positions;
}
