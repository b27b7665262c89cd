#include "relink/concurrent/head_start.h"

#include "base/arena.h"
#include "read/archive.h"
#include "read/library.h"
#include "read/search.h"

static void work_on_object(const struct head_start *head_start, struct object_source source,
                           const struct target *target)
{
    const struct object *object = read_object_early(head_start->inputs, source, target);
    if (object && head_start->strings)
        cut_strings_early(head_start->strings, object);
}

/* We cannot know yet which members will be linked, so we read them all. The link is only waiting anyway. */
static void work_on_archive(const struct head_start *head_start, const struct mapped_file *file,
                            const struct target *target)
{
    struct archive archive = { 0 };
    if (open_archive(&archive, file) || archive.thin || list_all_members(&archive))
        return;
    FOR_EACH(member, &archive.members) {
        struct member_contents contents;
        if (!find_member_contents(&archive, (*member)->offset, &contents))
            work_on_object(head_start, contents.source, target);
    }
}

void work_ahead_on(struct head_start *head_start, const struct options *options, const char *path)
{
    if (!head_start->inputs) {
        head_start->inputs = early_inputs_create(options);
        if (options->strip == STRIP_NOTHING && options->kind != OUTPUT_RELOCATABLE)
            head_start->strings = early_strings_create();
    }
    const struct mapped_file *file = map_file_ahead(path);
    if (!file || is_shared_library(file))
        return;
    /* We go by this file's own target, because the link's may depend on a file that is still to come. */
    bool is_elf;
    const struct target *target = guess_target(file, &is_elf);
    if (!target)
        return;
    if (head_start->strings)
        load_pages(file, file->bytes, file->size);
    if (is_archive(file))
        work_on_archive(head_start, file, target);
    else
        work_on_object(head_start, whole_file(file), target);
}
