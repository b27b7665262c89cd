#include "report/input_tables.h"

#include "explain/definitions.h"
#include "explain/places.h"
#include "symbols/describe.h"

static void add_extractions(extraction_vector *list, const struct program *program)
{
    FOR_EACH(object, &program->objects) {
        if (object->pulled_for)
            PUSH(list, (struct extraction){ object_name(object->source), name_of_puller(program, object),
                                            readable_name(program, object->pulled_for) });
        else if (object->source->member_name && !program->before_plugins)
            PUSH(list, (struct extraction){ .member = object_name(object->source) });
    }
}

extraction_vector list_extractions(const struct program *program)
{
    extraction_vector list = { 0 };
    if (program->before_plugins)
        add_extractions(&list, program->before_plugins);
    add_extractions(&list, program);
    return list;
}

void print_extractions(struct printer *printer, const struct program *program)
{
    extraction_vector list = list_extractions(program);
    print_line(&printer->text, "reference\textracted\tsymbol");
    FOR_EACH(entry, &list) {
        if (entry->puller)
            print_format(&printer->text, "%s\t%s\t%s\n", entry->puller, entry->member, entry->symbol);
    }
}

static void print_object_counts(text_buffer *text, const struct program *program, const struct object *object)
{
    size_t defined = 0;
    size_t used = 0;
    for (uint32_t i = object->table.first_global; i < object->table.count; i++) {
        const struct symbol *symbol = &program->symbols[object->symbol_ids[i]];
        defined += object->table.symbols[i].section != SHN_UNDEF;
        used += is_defined_here(symbol) && program->objects.items[symbol->file].source == object
                && symbol->index == i;
    }
    print_format(text, "symbols %s %zu %zu\n", object_name(object), defined, used);
}

static void print_library_counts(text_buffer *text, const struct program *program, uint32_t rank)
{
    const struct library *library = program->libraries.items[rank];
    size_t defined = 0;
    size_t used = 0;
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        const struct symbol *symbol = &program->symbols[library->symbol_ids[i]];
        defined += role_defines_any_version(library->roles[i]);
        used += library_owns(symbol, rank, i) && (symbol->flags & SYMBOL_IN_OBJECT);
    }
    print_format(text, "symbols %s %zu %zu\n", library->path, defined, used);
}

static void print_archive_counts(text_buffer *text, const struct program *program,
                                 const struct archive *archive)
{
    size_t linked = 0;
    FOR_EACH(member, &archive->members)
        linked += (*member)->linked;
    print_format(text, "archive %s %zu %zu\n", archive->file->path, with_all_members(archive)->members.count,
                 linked);
    FOR_EACH(member, &archive->members) {
        if ((*member)->linked)
            print_object_counts(text, program, (*member)->object);
    }
}

void print_symbol_counts(struct printer *printer, const struct program *program)
{
    FOR_EACH(object, &program->objects) {
        if (object->rank != INTERNAL_OBJECT && !object->source->member_name)
            print_object_counts(&printer->text, program, object->source);
    }
    for (uint32_t rank = 0; rank < program->libraries.count; rank++)
        print_library_counts(&printer->text, program, rank);
    FOR_EACH(archive, &program->inputs->archives) {
        if ((*archive)->file)
            print_archive_counts(&printer->text, program, *archive);
    }
}

/* After LTO, the members that held IR are found only in the first link. */
static void count_linked_members(const struct string_map *counts, const struct program *program, bool only_ir)
{
    for (size_t rank = 0; program && rank < program->objects.count; rank++) {
        const struct object *object = program->objects.items[rank].source;
        size_t *count =
            object->member_name ? string_map_find(counts, object->path, strlen(object->path)) : NULL;
        if (count && (object->claimed || !only_ir))
            ++*count;
    }
}

/* An archive that is named twice has one line. */
void print_archive_statistics(struct printer *printer, const struct program *program)
{
    const struct inputs *inputs = (program->before_plugins ? program->before_plugins : program)->inputs;
    struct string_map linked = { 0 };
    FOR_EACH(archive, &inputs->archives) {
        const char *path = (*archive)->file ? (*archive)->file->path : NULL;
        if (path)
            *string_map_slot(&linked, path, strlen(path)) = NEW(size_t);
    }
    count_linked_members(&linked, program->before_plugins, true);
    count_linked_members(&linked, program, false);
    print_line(&printer->text, "members\textracted\tarchive");
    FOR_EACH(archive, &inputs->archives) {
        const char *path = (*archive)->file ? (*archive)->file->path : NULL;
        void **count = path ? string_map_slot(&linked, path, strlen(path)) : NULL;
        if (!count || !*count)
            continue;
        print_format(&printer->text, "%zu\t%zu\t%s\n", with_all_members(*archive)->members.count,
                     *(size_t *)*count, path);
        *count = NULL;
    }
}
