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

mention_vector list_mentions(const struct object *object)
{
    mention_vector mentions = { 0 };
    RESERVE(&mentions, global_count(object) + object->groups.count);
    for (uint32_t i = 0; i < global_count(object); i++) {
        struct mention mention = object->mentions[i];
        bool has_lost = mention.group && object->groups.items[mention.group - 1].discarded;
        uint8_t flags = (mention.weak ? MENTION_IS_WEAK : 0) | (mention.group ? MENTION_IN_GROUP : 0)
                        | (has_lost ? MENTION_IN_LOST_GROUP : 0);
        uint32_t id = object->symbol_ids[object->table.first_global + i];
        if (mention.group && object->groups.items[mention.group - 1].signature == id)
            flags |= MENTION_NAMES_ITS_GROUP;
        if (!mention.ignored)
            PUSH(&mentions,
                 (struct listed_mention){ id, i, { flags, mention.strength, mention.visibility } });
    }
    FOR_EACH(group, &object->groups) {
        if (group->signature && has_one_owner(object, group))
            PUSH(&mentions, (struct listed_mention){ group->signature, NONE, { .flags = MENTION_OF_GROUP } });
    }
    return mentions;
}
