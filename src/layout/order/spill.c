#include "layout/order/spill.h"

#include "layout/assign/match.h"
#include "layout/outputs.h"
#include "layout/place/place.h"

/* The rule of the next pattern that matches the section in a later output section, or NO_RULE. Merged strings
 * and unwind records have already been shared out within their output section, so they stay. */
static uint32_t next_rule(const struct layout *layout, uint32_t id)
{
    const struct input_section *section = &layout->program->sections[id];
    if (section->kind != SECTION_PLAIN || section->object == INTERNAL_OBJECT)
        return NO_RULE;
    struct object_matcher matcher = matcher_for_object(layout->matcher, object_of(layout->program, section));
    for (const struct selector *selector = NULL; (selector = next_selector(&matcher, section, selector));) {
        if (selector->output && selector->output->number > output_of(layout, id)->number)
            return selector->rule;
    }
    return NO_RULE;
}

static uint64_t room_in(const struct region *region, uint64_t start)
{
    if (!region)
        return UINT64_MAX;
    uint64_t used = start - region->origin;
    return used < region->length ? region->length - used : 0;
}

/* A small section may still fit after a large one has gone. */
static bool spill_from(struct layout *layout, const struct output_section *output)
{
    uint64_t room = room_in(output->region, output->address);
    if (output->type != SHT_NOBITS)
        room = MIN(room, room_in(output->load_region, output->load_address));
    if (output->size <= room)
        return false;
    bool has_spilled = false;
    uint64_t end = 0; /* Of the members that stay, as an offset. */
    for (uint32_t i = 0; i < output->member_count; i++) {
        uint32_t id = output->members[i];
        const struct input_section *section = &layout->program->sections[id];
        /* Once a member has gone, the others close up. The next trial corrects for a script's own padding. */
        uint64_t alignment = output->forced_alignment ? output->forced_alignment : section_alignment(section);
        uint64_t address =
            has_spilled ? align_up(output->address + end, alignment) : layout->section_addresses[id];
        uint64_t start = address - output->address;
        uint32_t rule = start + section->size > room ? next_rule(layout, id) : NO_RULE;
        if (rule == NO_RULE) {
            end = start + section->size;
        } else {
            WRITABLE_AT(layout->section_rules, id) = rule;
            has_spilled = true;
        }
    }
    return has_spilled;
}

bool spill_sections(struct layout *layout, struct program *program)
{
    place_sections(layout, program);
    for (size_t i = 0; i < layout->outputs.count && !errors_reported(); i++) {
        if (takes_memory(layout->outputs.items[i]) && spill_from(layout, layout->outputs.items[i]))
            return true;
    }
    return false;
}
