#include "dwp/skeletons.h"

#include "base/diagnostics.h"
#include "debug/dwarf/reader.h"

void read_skeletons(struct skeleton_list *list, const char *path)
{
    struct dwarf_file file = { 0 };
    struct unit unit = { 0 };
    struct string_map listed = { 0 };
    open_dwarf_path(&file, path, false);
    if (!file.damage && file.elf->header->type == ET_REL)
        note_damage(&file, "-e needs a program or a shared library, and this is an object");
    list->holder = path;
    list->elf = file.elf;
    for (start_units(&unit, &file); next_unit(&unit);) {
        if (!string_value(&unit, &unit.root, AT_DWO_NAME))
            continue;
        struct skeleton skeleton = { unit.signature, find_split_file(&unit, path) };
        PUSH(&list->units, skeleton);
        void **is_listed = string_map_slot(&listed, skeleton.path, strlen(skeleton.path));
        if (!*is_listed)
            PUSH(&list->paths, skeleton.path);
        *is_listed = list;
    }
    if (file.damage)
        report_error("%s: %s", path, file.damage);
    else if (!list->units.count)
        report_warning(
            "%s refers to no .dwo files\n  hint: compile with -g -gsplit-dwarf, and do not strip it", path);
}

void check_skeletons(const struct skeleton_list *list, const struct packing *packing)
{
    FOR_EACH(skeleton, &list->units) {
        if (!find_chosen_unit(&packing->compile_units, skeleton->id))
            report_error("%s: it comes from another compilation than the one in %s\n  hint: link %s again",
                         skeleton->path, list->holder, list->holder);
    }
}
