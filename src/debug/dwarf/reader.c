#include "debug/dwarf/reader.h"

#include "base/substitutes.h"
#include "debug/dwarf/values.h"

#include <unistd.h>

void start_reading(struct dwarf_reader *reader, const struct program *program,
                   const struct linked_object *object, enum dwarf_view view)
{
    open_dwarf(&reader->file, program, object, view);
    start_units(&reader->unit, &reader->file);
}

static bool input_exists(const char *path)
{
    const char *file = file_for_input(path);
    return file && access(file, F_OK) == 0;
}

/* Looks for the .dwo file where the compiler put it, and then beside the object in case the build has
 * moved. */
static const char *find_split_file(const struct unit *skeleton, const char *name)
{
    const char *directory = string_value(skeleton, &skeleton->root, AT_COMP_DIR);
    const char *recorded = join_paths(directory ? directory : "", name);
    if (input_exists(recorded))
        return recorded;
    const char *beside = join_paths(directory_of(skeleton->file->object->source->path), file_name_of(name));
    return input_exists(beside) ? beside : recorded;
}

void visit_full_units(struct dwarf_reader *reader, unit_visitor *visit, void *context)
{
    struct unit *skeleton = &reader->unit;
    const char *name = string_value(skeleton, &skeleton->root, AT_DWO_NAME);
    if (!name) {
        visit(context, skeleton);
        return;
    }
    const char *path = find_split_file(skeleton, name);
    struct unit *unit = &reader->split_unit;
    open_split_dwarf(&reader->split_file, &reader->file, path);
    start_units(unit, &reader->split_file);
    unit->skeleton = skeleton;
    while (next_unit(unit)) {
        if (is_type_unit(unit) || unit->signature == skeleton->signature)
            visit(context, unit);
        else
            note_damage(unit->file, "it comes from another compilation");
    }
    if (reader->split_file.damage)
        note_damage(&reader->file, "%s: %s", path, reader->split_file.damage);
}

void visit_all_units(struct dwarf_reader *reader, const struct program *program,
                     const struct linked_object *object, unit_visitor *visit, void *context)
{
    start_reading(reader, program, object, AS_COMPILED);
    while (next_unit(&reader->unit))
        visit_full_units(reader, visit, context);
}
