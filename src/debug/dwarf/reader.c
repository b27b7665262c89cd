#include "debug/dwarf/reader.h"

#include "base/substitutes.h"
#include "debug/dwarf/package.h"
#include "debug/dwarf/values.h"

#include <unistd.h>

void start_reading(struct dwarf_reader *reader, const struct program *program,
                   const struct linked_object *object, enum dwarf_view view)
{
    open_dwarf(&reader->file, program, object, view);
    start_units(&reader->unit, &reader->file);
}

bool next_live_unit(struct unit *unit, const struct liveness *liveness)
{
    while (next_unit(unit)) {
        if (is_live(liveness, unit->section->id))
            return true;
    }
    return false;
}

static bool input_exists(const char *path)
{
    const char *file = file_for_input(path);
    return file && access(file, F_OK) == 0;
}

const char *find_split_file(const struct unit *skeleton, const char *holder)
{
    const char *name = string_value(skeleton, &skeleton->root, AT_DWO_NAME);
    const char *directory = string_value(skeleton, &skeleton->root, AT_COMP_DIR);
    const char *recorded = join_paths(directory ? directory : "", name);
    if (input_exists(recorded))
        return recorded;
    const char *beside = join_paths(directory_of(holder), file_name_of(name));
    return input_exists(beside) ? beside : recorded;
}

/* Visits the skeleton's own unit and all type units. Returns whether the former was there. */
static bool visit_split_file(struct dwarf_reader *reader, const char *path, unit_visitor *visit,
                             void *context)
{
    struct unit *unit = &reader->split_unit;
    bool is_found = false;
    start_units(unit, &reader->split_file);
    unit->skeleton = &reader->unit;
    while (next_unit(unit)) {
        bool is_own = !is_type_unit(unit) && unit->signature == reader->unit.signature;
        is_found |= is_own;
        if (is_own || is_type_unit(unit))
            visit(context, unit);
    }
    if (reader->split_file.damage)
        note_damage(&reader->file, "%s: %s", path, reader->split_file.damage);
    return is_found;
}

static struct package *package_at(struct dwarf_reader *reader, const char *path)
{
    void **slot = string_map_slot(&reader->packages, path, strlen(path));
    if (!*slot) {
        struct package *package = *slot = NEW(struct package);
        if (input_exists(path)) {
            open_split_dwarf(&package->file, &reader->file, path);
            read_package(package);
        }
    }
    return *slot;
}

/* Returns false if the file has no package, or the package does not have the unit. */
static bool visit_package_of(struct dwarf_reader *reader, const char *owner, unit_visitor *visit,
                             void *context)
{
    const char *path = join_texts(owner, ".dwp");
    struct package *package = package_at(reader, path);
    if (package->file.damage) {
        note_damage(&reader->file, "%s: %s", path, package->file.damage);
        return true;
    }
    uint32_t row = find_index_row(&package->units, reader->unit.signature);
    if (!row)
        return false;
    open_packaged_unit(&reader->split_file, &reader->file, package, &package->units, row);
    if (!visit_split_file(reader, path, visit, context))
        note_damage(&reader->file, "%s: its index leads to the wrong unit", path);
    struct row_range types = types_packed_with(package, row);
    for (const struct keyed *type = types.first; type != types.end && !reader->file.damage; type++) {
        open_packaged_unit(&reader->split_file, &reader->file, package, &package->types, type->value);
        visit_split_file(reader, path, visit, context);
    }
    return true;
}

void visit_full_units(struct dwarf_reader *reader, unit_visitor *visit, void *context)
{
    const struct unit *skeleton = &reader->unit;
    if (!string_value(skeleton, &skeleton->root, AT_DWO_NAME)) {
        visit(context, skeleton);
        return;
    }
    const char *holder = reader->file.object->source->path;
    const char *path = find_split_file(skeleton, holder);
    if (!input_exists(path)
        && (visit_package_of(reader, output_path(reader->file.program->inputs), visit, context)
            || visit_package_of(reader, holder, visit, context)))
        return;
    open_split_dwarf(&reader->split_file, &reader->file, path);
    if (!visit_split_file(reader, path, visit, context))
        note_damage(&reader->file, "%s: it comes from another compilation", path);
}

void visit_all_units(struct dwarf_reader *reader, const struct program *program,
                     const struct linked_object *object, unit_visitor *visit, void *context)
{
    start_reading(reader, program, object, AS_COMPILED);
    while (next_unit(&reader->unit))
        visit_full_units(reader, visit, context);
}
