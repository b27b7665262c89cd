#include "debug/dwarf/signatures.h"

#include "debug/dwarf/values.h"

/* The link may have taken a type unit from another object instead, so we look at the object as compiled. */
static struct dwarf_file *with_all_units(struct dwarf_file *file)
{
    if (file->is_split || !file->object)
        return file;
    struct dwarf_file *compiled = NEW(struct dwarf_file);
    open_dwarf(compiled, file->program, file->object, AS_COMPILED);
    return compiled;
}

static struct string_map *list_type_names(struct dwarf_file *file)
{
    struct string_map *names = NEW(struct string_map);
    struct unit unit = { 0 };
    for (start_units(&unit, with_all_units(file)); next_unit(&unit);) {
        struct die type;
        if (!is_type_unit(&unit) || unit.type_offset >= (uint64_t)(unit.end - unit.start)
            || !read_die(&unit, unit.start + unit.type_offset, &type) || !has_attribute(&type, AT_NAME))
            continue;
        const uint64_t *key = copy_of(&unit.signature, sizeof unit.signature);
        *string_map_slot(names, key, sizeof *key) = (void *)string_value(&unit, &type, AT_NAME);
    }
    return names;
}

const char *name_behind_signature(const struct unit *unit, const struct die *stub)
{
    if (!unit->file->type_names)
        unit->file->type_names = list_type_names(unit->file);
    uint64_t signature = number_value(unit, stub, AT_SIGNATURE);
    return string_map_find(unit->file->type_names, &signature, sizeof signature);
}
