/* Reads objects while a concurrent link waits for its other inputs. */
#include "read/early_inputs.h"

#include "base/arena.h"
#include "read/object_symbols.h"

struct early_object {
    struct object object;
    const uint8_t *address;
    const struct target *target;
    atomic_bool taken;
};

struct early_inputs *early_inputs_create(const struct options *options)
{
    struct early_inputs *early = NEW(struct early_inputs);
    names_create(&early->names, options, 0);
    return early;
}

const struct object *read_object_early(struct early_inputs *early, struct object_source source,
                                       const struct target *target)
{
    struct early_object *entry = NEW(struct early_object);
    *entry = (struct early_object){ .object.source = source, .address = source.bytes, .target = target };
    struct object *object = &entry->object;
    read_object_headers(object, target);
    if (object->damage || object->holds_ir)
        return NULL;
    early->name_count += global_count(object);
    intern_table_reserve(early->names.table, early->name_count);
    read_object_symbols(object, &early->names, target, (struct indexed_names){ 0 });
    if (object->damage)
        return NULL;
    *string_map_slot(&early->objects_by_address, &entry->address, sizeof entry->address) = entry;
    return object;
}

struct object *take_or_create_object(const struct early_inputs *early, struct object_source source,
                                     const struct target *target)
{
    struct early_object *entry =
        early ? string_map_find(&early->objects_by_address, &source.bytes, sizeof source.bytes) : NULL;
    if (entry && entry->target == target && entry->object.source.size == source.size
        && !atomic_exchange(&entry->taken, true))
        return &entry->object;
    struct object *object = NEW(struct object);
    object->source = source;
    return object;
}
