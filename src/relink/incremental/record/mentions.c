#include "relink/incremental/record/mentions.h"

#include "relink/incremental/rules/growth.h"

static bool holds_units(const char *name)
{
    const char *plain_name = starts_with(name, ".zdebug") ? join_texts(".", name + strlen(".z")) : name;
    return starts_with(plain_name, ".debug") && gaps_are_units(growth_of(plain_name));
}

bool has_one_owner(const struct object *object, const struct group *group)
{
    const struct elf_file *file = &object->file;
    const struct elf_section *header = &file->sections[group->section];
    if (header->type != SHT_GROUP)
        return header->flags & SHF_ALLOC;
    for (uint64_t offset = 4; offset < header->size; offset += 4) {
        uint32_t member = read_number(file->format, elf_section_contents(file, group->section) + offset, 4);
        if ((file->sections[member].flags & SHF_ALLOC) || holds_units(elf_section_name(file, member)))
            return true;
    }
    return false;
}

void relist_mentions(mention_vector *mentions, const struct object *object)
{
    size_t group_count = object->groups.count;
    mentions->count = 0;
    RESERVE(mentions, global_count(object) + group_count);
    if (!mentions->items)
        return;
    /* Each group has a candidate at the end. It is struck out if one of the group's symbols stands for it. */
    struct listed_mention *groups = mentions->items + global_count(object);
    for (size_t i = 0; i < group_count; i++)
        groups[i] =
            (struct listed_mention){ object->groups.items[i].signature, NONE, { .flags = MENTION_OF_GROUP } };
    for (uint32_t i = 0; i < global_count(object); i++) {
        struct mention mention = object->mentions[i];
        if (mention.ignored)
            continue;
        uint32_t id = object->symbol_ids[object->table.first_global + i];
        uint8_t flags = mention.weak ? MENTION_IS_WEAK : 0;
        if (mention.group) {
            const struct group *group = &object->groups.items[mention.group - 1];
            flags |= MENTION_IN_GROUP | (group->discarded ? MENTION_IN_LOST_GROUP : 0);
            if (group->signature == id) {
                flags |= MENTION_NAMES_ITS_GROUP;
                groups[mention.group - 1].id = 0;
            }
        }
        mentions->items[mentions->count++] =
            (struct listed_mention){ id, i, { flags, mention.strength, mention.visibility } };
    }
    for (size_t i = 0; i < group_count; i++) {
        if (groups[i].id && has_one_owner(object, &object->groups.items[i]))
            mentions->items[mentions->count++] = groups[i];
    }
}

mention_vector list_mentions(const struct object *object)
{
    mention_vector mentions = { 0 };
    relist_mentions(&mentions, object);
    return mentions;
}
