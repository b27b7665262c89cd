/* The archive has a copy of each file that the link read, and response.txt, which holds the command.
 *
 * Paths reach the output, in DT_NEEDED and in the symbols of -b binary, and scripts match them. So the
 * command keeps every path as it was, and says with --substitute-input where the copy is. Only the files that
 * the link writes are renamed or left out, so that a replay writes nothing outside its own directory. */
#include "report/reproducer.h"

#include "base/arena.h"
#include "plugin/record.h"
#include "read/destinations.h"
#include "report/printer.h"
#include "report/tar.h"

#include <ctype.h>

enum {
    LONGEST_NAME = 40 /* Two such names and a number fit into a tar header. */
};

static const char *portable_name(const char *path)
{
    const char *name = file_name_of(path);
    char *portable = copy_text(name, MIN(strlen(name), LONGEST_NAME));
    for (char *next = portable; *next; next++) {
        if (!isalnum((unsigned char)*next) && (next == portable || !strchr("+-.", *next)))
            *next = '_';
    }
    return portable;
}

static const char *folder_for(const char *archive)
{
    const char *name = portable_name(archive);
    return ends_with(name, ".tar") ? copy_text(name, strlen(name) - strlen(".tar")) : join_texts(name, ".d");
}

static void print_word(text_buffer *text, const char *word)
{
    for (const char *next = word; *next; next++) {
        if (isspace((unsigned char)*next) || strchr("\\'\"", *next))
            print_text(text, "\\");
        print_bytes(text, next, 1);
    }
    print_text(text, *word ? "\n" : "''\n");
}

static void print_option(text_buffer *text, const char *name, const char *argument)
{
    bool is_letter = !name[1];
    if (argument && !is_letter) {
        print_word(text, format_text("--%s=%s", name, argument));
        return;
    }
    print_word(text, join_texts(is_letter ? "-" : "--", name));
    if (argument)
        print_word(text, argument);
}

static bool is_left_out(const struct given_option *given, const char *name)
{
    static const char *const prefixes[] = {
        "Map",
        "dependency-file",
        "why-extract",
        "size-map",
        "print-symbol-counts",
        "print-archive-stats",
        "print-symbol-order",
        "print-gc-sections",
        "repro",
        "substitute-input",
        "plugin",
        "replay-plugins",
        "incremental",
        "deferred",
    };
    for (size_t i = 0; i < ARRAY_LENGTH(prefixes); i++) {
        if (starts_with(name, prefixes[i]))
            return true;
    }
    /* A keyword is covered by the -z that brought it. */
    return given->is_keyword || given->update->support == UPDATE_UNAFFECTED;
}

static void print_given_option(text_buffer *text, const struct options *options,
                               const struct given_option *given)
{
    const char *space = strrchr(given->names, ' ');
    const char *name = space ? space + 1 : given->names;
    const char *argument = given->argument;
    if (is_left_out(given, name))
        return;
    /* The meaning of -R depends on what is at its path. */
    if (text_equals(name, "R")) {
        bool is_input = given->place < options->arguments.count
                        && options->arguments.items[given->place].text == argument;
        name = is_input ? "just-symbols" : "rpath";
    }
    if (text_equals(name, "separate-debug-file") && argument)
        argument = file_name_of(argument);
    print_option(text, given->is_negated ? join_texts("no-", name) : name, argument);
}

static void print_command(text_buffer *text, const struct options *options)
{
    size_t next = 0;
    bool options_have_ended = false;
    for (size_t place = 0; place <= options->arguments.count; place++) {
        for (; next < options->given.count && options->given.items[next].place == place; next++)
            print_given_option(text, options, &options->given.items[next]);
        if (place == options->arguments.count || options->arguments.items[place].kind != ARGUMENT_FILE)
            continue;
        const char *path = options->arguments.items[place].text;
        if (path[0] == '-' && path[1] && !options_have_ended) {
            print_word(text, "--");
            options_have_ended = true;
        }
        print_word(text, path);
    }
}

static bool names_run_path(const struct options *options, const char *path)
{
    FOR_EACH(given, &options->given) {
        if (given->argument == path)
            return true;
    }
    return false;
}

/* What the linker's name and the environment have added to the command. */
static void print_surroundings(text_buffer *text, const struct options *options)
{
    if (options->gold_rules == all_gold_rules())
        print_option(text, "gold-rules", NULL);
    if (options->loader_library_path)
        print_option(text, "rpath-link", options->loader_library_path);
    if (options->run_paths.count == 1 && !names_run_path(options, options->run_paths.items[0]))
        print_option(text, "rpath", options->run_paths.items[0]);
}

struct stored_file {
    const struct mapped_file *file;
    const char *copy;
};

static bool has_same_bytes(const struct mapped_file *left, const struct mapped_file *right)
{
    return left->size == right->size
           && (left->size == 0 || memcmp(left->bytes, right->bytes, left->size) == 0);
}

/* A file that was read under two names is stored once, so that the replay sees one file too. The inode does
 * not suffice to tell, as a plugin's temporary files may have had the same one in turn. */
static void store_inputs(struct tar_writer *tar, const char *folder, text_buffer *response)
{
    struct string_map by_inode = { 0 };
    file_vector files = files_read();
    FOR_EACH(place, &files) {
        const struct mapped_file *file = *place;
        void **slot = string_map_slot(&by_inode, &file->identity.key, sizeof file->identity.key);
        struct stored_file *stored = *slot;
        if (!stored || !has_same_bytes(stored->file, file)) {
            *slot = stored = NEW(struct stored_file);
            *stored = (struct stored_file){ file, format_text("inputs/%td-%s", place - files.items,
                                                              portable_name(file->path)) };
            add_to_tar(tar, format_text("%s/%s", folder, stored->copy), file->bytes, file->size);
        }
        print_option(response, "substitute-input", format_text("%s=%s", stored->copy, file->path));
    }
}

static void store_plugin_record(struct tar_writer *tar, const char *folder, text_buffer *response)
{
    const char *name = "inputs/plugin-record";
    char_vector record = record_plugins();
    if (record.count == 0)
        return;
    add_to_tar(tar, format_text("%s/%s", folder, name), record.items, record.count);
    print_option(response, "substitute-input", format_text("%s=%s", name, name));
    print_option(response, "replay-plugins", name);
}

void write_reproducer(const struct inputs *inputs)
{
    const char *path = reproducer_path(inputs);
    if (!path || !check_destinations(inputs))
        return;
    const char *folder = folder_for(path);
    struct tar_writer tar = { .file = report_file_create(path) };
    text_buffer response = { 0 };
    store_inputs(&tar, folder, &response);
    store_plugin_record(&tar, folder, &response);
    print_option(&response, "output", file_name_of(output_path(inputs)));
    print_surroundings(&response, inputs->options);
    print_command(&response, inputs->options);
    add_to_tar(&tar, format_text("%s/response.txt", folder), response.items, response.count);
    finish_tar(&tar);
}
