#include "relink/deferred/replay.h"

#include "base/diagnostics.h"
#include "base/output_file.h"
#include "base/string_map.h"
#include "base/text.h"
#include "options/added_options.h"
#include "options/parse.h"
#include "options/response_file.h"
#include "read/loader_tokens.h"
#include "relink/deferred/write_stub.h"

#include <stdlib.h>
#include <unistd.h>

/* If a saved file still exists, it only had a temporary's name, and is an input like any other. */
static bool has_survived(const char *path)
{
    struct stat status;
    if (names_descriptor(path))
        return false;
    if (lstat(path, &status) == 0)
        return S_ISREG(status.st_mode) && status.st_uid == geteuid();
    note_absent_path(path);
    return false;
}

/* An equal copy is left alone, so that an incremental link sees no change. */
static void restore_file(const char *path, const struct saved_file *saved)
{
    const struct mapped_file *old = map_unlisted_file(path);
    if (!old || old->size != saved->size || memcmp(old->bytes, saved->bytes, saved->size) != 0)
        write_whole_file(path, saved->bytes, saved->size);
}

/* Writes out the saved files that no longer exist. Returns a map from each argument that names one to an
 * argument that names its copy. */
static struct string_map restore_files(const struct link_record *record, const struct cache *cache)
{
    struct string_map copies = { 0 };
    FOR_EACH(file, &record->files) {
        if (has_survived(file->path))
            continue;
        char *copy = format_text("%s/saved-%td%s", cache->folder, file - record->files.items,
                                 ends_with(file->path, ".o") ? ".o" : "");
        restore_file(copy, file);
        const char *response_file = join_texts("@", file->path);
        *string_map_slot(&copies, file->path, strlen(file->path)) = copy;
        *string_map_slot(&copies, response_file, strlen(response_file)) = join_texts("@", copy);
    }
    return copies;
}

static void substitute(const string_vector *words, const struct string_map *copies)
{
    FOR_EACH(word, words) {
        const char *copy = string_map_find(copies, *word, strlen(*word));
        *word = copy ? copy : *word;
    }
}

/* gcc's LTO plugin writes this file. Its old name in the shared temporary folder is no longer reserved for
 * us. */
static void move_resolution_file(const string_vector *words, const struct cache *cache)
{
    const char *option = "-plugin-opt=-fresolution=";
    FOR_EACH(word, words) {
        if (starts_with(*word, option))
            *word = format_text("%s%s/resolution", option, cache->folder);
    }
}

static void restore_environment(const struct link_record *record)
{
    unsetenv("LD_RUN_PATH");          /* An older record may not mention it. */
    unsetenv(ADDED_OPTIONS_VARIABLE); /* What --run added is among the recorded arguments. */
    FOR_EACH(variable, &record->environment) {
        if (strchr(*variable, '='))
            putenv((char *)*variable);
        else
            unsetenv(*variable);
    }
}

static const char *expand_origin(const char *run_path, const char *origin)
{
    const char *expanded = replace_loader_token(run_path, "ORIGIN", origin);
    if (expanded != run_path && strchr(origin, ':'))
        fatal("$ORIGIN is %s, and a run path cannot contain ':'", origin);
    return expanded;
}

bool replay_record(struct options *options, const struct link_record *record, const struct cache *cache,
                   const char *stub)
{
    restore_environment(record);
    struct string_map copies = restore_files(record, cache);
    string_vector words = { 0 };
    PUSH(&words, "gild");
    PUSH(&words, "--unresolved-symbols=trap"); /* First, so that the user's choice overrides it. */
    substitute(&record->arguments, &copies);
    if (!expand_response_files_in(record->start_directory, &words, (int)record->arguments.count,
                                  (char **)record->arguments.items))
        return false;
    substitute(&words, &copies);
    move_resolution_file(&words, cache);
    PUSH(&words, "--no-deferred");
    PUSH(&words, "-o");
    PUSH(&words, cache->program);
    if (!parse_options(options, (int)words.count, (char **)words.items) || !check_deferrable(options))
        return false;
    /* The loader will soon report what the libraries lack, and the program's user has no use for warnings. */
    options->gold_rules |= GOLD_TRUSTS_LIBRARIES | GOLD_OMITS_WARNINGS;
    options->incremental.needs_same_inputs = true; /* The cache would not learn of other ones. */
    options->reports.dependency_file = NULL;       /* It was written with the stub. */
    if (!cache->is_beside_stub) {
        FOR_EACH(run_path, &options->run_paths)
            *run_path = expand_origin(*run_path, directory_of(stub));
    }
    return true;
}
