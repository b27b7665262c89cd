#include "debug/index/lending.h"

#include "base/string_map.h"

static uint64_t key_of(uint32_t section, uint32_t die)
{
    return (uint64_t)section << 32 | die;
}

static void list_lendable(struct string_map *lendable, const struct object_index *object)
{
    for (size_t i = 0; i < object->name_count; i++) {
        struct indexed_name *name = &object->names[i];
        uint64_t key = key_of(object->units.items[name->unit].section, name->die);
        if (name->die)
            *string_map_slot(lendable, copy_of(&key, sizeof key), sizeof key) = name;
    }
}

static void add_borrowed(struct object_index *object, const struct string_map *lendable)
{
    struct indexed_name *names = NEW_ARRAY(struct indexed_name, object->name_count + object->borrowed.count);
    object->names = memcpy(names, object->names, object->name_count * sizeof *names);
    FOR_EACH(borrowed, &object->borrowed) {
        uint64_t key = key_of(borrowed->section, borrowed->die);
        const struct indexed_name *lent = string_map_find(lendable, &key, sizeof key);
        if (lent)
            names[object->name_count++] =
                (struct indexed_name){ .text = lent->text, .unit = borrowed->unit, .flags = lent->flags };
    }
}

void lend_names(struct index_contents *contents, size_t object_count)
{
    bool any_borrows = false;
    for (size_t rank = 0; rank < object_count; rank++)
        any_borrows |= contents->objects[rank].borrowed.count != 0;
    if (!any_borrows)
        return;
    struct string_map lendable = { 0 };
    for (size_t rank = 0; rank < object_count; rank++)
        list_lendable(&lendable, &contents->objects[rank]);
    for (size_t rank = 0; rank < object_count; rank++) {
        if (contents->objects[rank].borrowed.count)
            add_borrowed(&contents->objects[rank], &lendable);
    }
}
