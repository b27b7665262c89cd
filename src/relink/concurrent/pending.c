#include "relink/concurrent/pending.h"

#include "base/arena.h"
#include "base/diagnostics.h"
#include "relink/concurrent/ready_list.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    MOST_STRANGERS_MENTIONED = 10
};

struct awaited {
    const struct input_argument *argument;
    struct awaited *same_name; /* The next argument with the same name, which arrives with this one. */
    bool has_arrived;
};

struct waiter {
    struct ready_list list;
    const char *directory; /* The current directory, with a slash at the end. */
    /* The current directory as $PWD spells it, perhaps through symbolic links. */
    const char *shell_directory;
    VECTOR(struct awaited *) awaited;
    struct string_map by_path;
    struct string_map by_library; /* The NAME of each -lNAME. */
    size_t missing_count;
    size_t stranger_count;
    string_vector ready_files; /* In the order in which they are to be worked on. */
};

static struct head_start head_start;

/* Normalizes a path, so that "a.o", "./a.o" and "/here//a.o" are equal. The file need not exist yet, so
 * symbolic links are not followed. */
static const char *plain_path(const struct waiter *waiter, const char *path)
{
    if (starts_with(path, waiter->shell_directory))
        path += strlen(waiter->shell_directory) + strspn(path + strlen(waiter->shell_directory), "/");
    char *rest = format_text("%s/%s", path[0] == '/' ? "" : waiter->directory, path);
    char *plain = allocate(strlen(rest) + 2);
    char *end = plain;
    for (const char *step; (step = strsep(&rest, "/"));) {
        if (*step && !text_equals(step, "."))
            end = stpcpy(stpcpy(end, "/"), step);
    }
    return plain;
}

static void await(struct waiter *waiter, const struct input_argument *argument)
{
    bool is_library = argument->kind == ARGUMENT_LIBRARY;
    const char *name = is_library ? argument->text : plain_path(waiter, argument->text);
    void **slot = string_map_slot(is_library ? &waiter->by_library : &waiter->by_path, name, strlen(name));
    struct awaited *awaited = NEW(struct awaited);
    *awaited = (struct awaited){ .argument = argument, .same_name = *slot };
    *slot = awaited;
    PUSH(&waiter->awaited, awaited);
    waiter->missing_count++;
}

static void note_ready(struct waiter *waiter, const struct input_argument *argument)
{
    if (argument->kind == ARGUMENT_FILE && !argument->state.binary)
        PUSH(&waiter->ready_files, argument->text);
}

static bool mark_arrived(struct waiter *waiter, const struct string_map *map, const char *name)
{
    struct awaited *first = string_map_find(map, name, strlen(name));
    for (struct awaited *awaited = first; awaited && !awaited->has_arrived; awaited = awaited->same_name) {
        awaited->has_arrived = true;
        waiter->missing_count--;
        note_ready(waiter, awaited->argument);
    }
    return first != NULL;
}

/* The NAME of libNAME.a or libNAME.so, or NULL. */
static const char *library_stem(const char *file)
{
    const char *suffix = strrchr(file, '.');
    bool is_library =
        starts_with(file, "lib") && suffix && (text_equals(suffix, ".a") || text_equals(suffix, ".so"));
    return is_library ? copy_text(file + strlen("lib"), suffix - file - strlen("lib")) : NULL;
}

static void take_name(struct waiter *waiter, const char *name)
{
    const char *file = file_name_of(name);
    const char *stem = starts_with(name, "-l") ? name + strlen("-l") : library_stem(file);
    bool is_known = mark_arrived(waiter, &waiter->by_path, plain_path(waiter, name));
    is_known |= mark_arrived(waiter, &waiter->by_library, join_texts(":", file));
    is_known |= stem && mark_arrived(waiter, &waiter->by_library, stem);
    if (is_known || waiter->stranger_count++ >= MOST_STRANGERS_MENTIONED)
        return;
    /* Print this at once: if the name is a misspelling of a pending one, the link may wait for ever. */
    report(SEVERITY_NOTE, "%s names '%s', which is not a pending input", waiter->list.description, name);
    diagnostics_flush();
}

static void report_missing(const struct waiter *waiter)
{
    size_t reported = 0;
    FOR_EACH(awaited, &waiter->awaited) {
        const struct input_argument *argument = (*awaited)->argument;
        if ((*awaited)->has_arrived)
            continue;
        bool is_first = reported++ == 0;
        report_error("%s%s: still pending when %s ended%s", argument->kind == ARGUMENT_LIBRARY ? "-l" : "",
                     argument->text, waiter->list.description,
                     is_first ? "\n  note: the list ends as soon as no writer has it open" : "");
    }
}

/* Waits for the inputs, and works ahead meanwhile. It uses one thread and no jobserver token, since the
 * compilers need the processors more. Reading the list has priority, because once all inputs are there the
 * ordinary phases are quicker. */
static void receive_all(struct waiter *waiter, const struct options *options)
{
    string_vector names = { 0 };
    size_t files_done = 0;
    while (waiter->missing_count && !waiter->list.has_ended) {
        /* An incremental update reads only what has changed, so it would use none of that work. */
        bool has_work = files_done < waiter->ready_files.count && options->incremental.mode != INCREMENTAL_ON;
        names.count = 0;
        if (!read_ready_list(&waiter->list, !has_work, &names))
            work_ahead_on(&head_start, options, waiter->ready_files.items[files_done++]);
        for (size_t i = 0; i < names.count && waiter->missing_count; i++)
            take_name(waiter, names.items[i]);
    }
}

static const char *take_directory(char *allocated)
{
    const char *directory = join_texts(allocated ? allocated : "", "/");
    free(allocated);
    return directory;
}

bool wait_for_pending_inputs(const struct options *options)
{
    if (!options->ready_list)
        return true;
    struct waiter waiter = { .directory = take_directory(getcwd(NULL, 0)),
                             .shell_directory = take_directory(get_current_dir_name()) };
    if (!open_ready_list(&waiter.list, options->ready_list))
        return false;
    FOR_EACH(argument, &options->arguments) {
        if (argument->is_pending)
            await(&waiter, argument);
        else
            note_ready(&waiter, argument);
    }
    receive_all(&waiter, options);
    if (!confirm_files_mapped_ahead())
        head_start = (struct head_start){ 0 };
    if (!errors_reported())
        report_missing(&waiter);
    return !errors_reported();
}

struct head_start take_head_start(void)
{
    struct head_start taken = head_start;
    head_start = (struct head_start){ 0 };
    return taken;
}
