#include "relink/incremental/update/reports.h"

#include "options/response_file.h"
#include "relink/watch.h"
#include "report/dependencies.h"

/* Even an unchanged list is written, because Ninja deletes it each time that it has read it. */
void write_dependency_file(struct update *update)
{
    const char *list = update->options.reports.dependency_file;
    if (!list)
        return;
    string_vector paths = { 0 };
    FOR_EACH(file, &update->state.files) {
        if (!was_absent(&(struct watched_path){ .stamp = file->stamp }))
            PUSH(&paths, text_at(&update->state, file->path));
    }
    FOR_EACH(response_file, response_files_read())
        PUSH(&paths, *response_file);
    struct printer *printer = open_printer(list);
    print_make_rules(&printer->text, output_path(&(struct inputs){ .options = &update->options }), paths);
    close_printer(printer);
}
