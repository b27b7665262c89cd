#include "debug/compact/copies.h"

#include "debug/compact/placement.h"
#include "debug/compact/strings.h"

bool is_compacted(const struct compaction *compaction, size_t rank)
{
    return compaction && compaction->objects[rank].is_compacted;
}

static struct unit_copy describe_unit(const struct source_unit *unit, const struct written_unit *written)
{
    uint32_t section = unit->object->info->id;
    const struct fragment *info = &written->parts[PART_INFO];
    return (struct unit_copy){ section, info->offset - unit->dwarf->layout->section_addresses[section],
                               info->bytes.count };
}

size_t find_unit_copies(const struct compaction *compaction, size_t rank, uint32_t offset,
                        struct unit_copy copies[MAX_UNIT_COPIES])
{
    const struct source_object *object = &compaction->objects[rank];
    const struct source_unit *unit = &object->units.items[FIRST_NOT_BEFORE(
        i, 0, object->units.count - 1, object->units.items[i].start < object->info->start + offset)];
    size_t count = 0;
    for (enum host host = 0; host <= HOST_COUNT; host++) {
        copies[count] = describe_unit(unit, host < HOST_COUNT ? &unit->hosts[host] : &unit->written);
        count += copies[count].size != 0;
    }
    return count;
}

bool is_entry_visible(const struct compaction *compaction, size_t rank, uint32_t offset)
{
    const struct source_object *object = &compaction->objects[rank];
    const struct node *node = node_around(object, object->info->start + offset);
    if (is_scope(node))
        return node->placement || (node->hosts & 1 << HOST_IMPORTED);
    return node->is_live && !(node->flags & NODE_HOLLOW);
}

static struct entry_place shared_place(const struct compaction *compaction, const struct node *node,
                                       uint32_t offset)
{
    if (!is_scope(node))
        node = outermost_owner(compaction, node);
    const struct source_unit *unit = compaction->units.items[node->unit];
    /* Of the two copies of a namespace, this is the one that is written last. */
    enum host host = node->hosts & 1 << HOST_HIDDEN ? HOST_HIDDEN : HOST_IMPORTED;
    return (struct entry_place){ describe_unit(unit, &unit->hosts[host]), offset };
}

size_t find_entry_copies(const struct compaction *compaction, size_t rank, uint32_t offset,
                         struct entry_place copies[MAX_COPIES])
{
    const struct source_object *object = &compaction->objects[rank];
    offset += object->info->start;
    const struct node *node = node_around(object, offset);
    const struct source_unit *unit = compaction->units.items[node->unit];
    uint32_t local = node->local_offset;
    uint32_t shared = node->shared_offset;
    if (node->offset != offset) {
        local = inner_entry_at(object, offset)->local_offset;
        shared = inner_entry_at(object, offset)->shared_offset;
    }
    size_t count = 0;
    if (local && node->placement == PLACED_WHOLE && !(node->flags & NODE_HOLLOW))
        copies[count++] = (struct entry_place){ describe_unit(unit, &unit->written), local };
    if (shared)
        copies[count++] = shared_place(compaction, node, shared);
    return count;
}

uint64_t compacted_string_offset(const struct compaction *compaction, uint64_t plain)
{
    return compaction ? kept_string_offset(compaction->strings, plain) : plain;
}
