#include "layout/place/padding.h"

#include "base/hash.h"
#include "layout/outputs.h"

enum {
    SECTIONS_PER_GAP = 16
};

/* Other sections may be tables, whose parts must stay adjacent. */
bool gets_random_padding(const struct layout *layout, const struct output_section *output)
{
    static const char *const names[] = { ".text",  ".rodata",  ".data",  ".data.rel.ro", ".bss",
                                         ".ltext", ".lrodata", ".ldata", ".lbss" };
    if (!layout->program->options->placement.padding_seed.given || is_relocatable(layout))
        return false;
    for (size_t i = 0; i < ARRAY_LENGTH(names); i++) {
        if (text_equals(output->name, names[i]))
            return true;
    }
    return starts_with(output->name, ".text.");
}

/* It looks only at the first few members, so that the time is bounded. */
static uint32_t first_with_bytes(const struct program *program, const struct output_section *output)
{
    for (uint32_t i = 0; i < MIN(output->member_count, SECTIONS_PER_GAP); i++) {
        const struct input_section *member = &program->sections[output->members[i]];
        if (member->object != INTERNAL_OBJECT && member->size)
            return output->members[i];
    }
    return 0;
}

/* The first member moves by up to a page, and some others by one step of their alignment. An empty one gets
 * no padding, as its output section may be left out. */
uint64_t random_padding(const struct layout *layout, const struct output_section *output, uint32_t section)
{
    const struct input_section *member = &layout->program->sections[section];
    uint64_t number = hash_number(section, layout->program->options->placement.padding_seed.value);
    if (member->object == INTERNAL_OBJECT || member->size == 0)
        return 0;
    if (section == first_with_bytes(layout->program, output))
        return number % layout->common_page_size;
    return number % SECTIONS_PER_GAP == 0 ? section_alignment(member) : 0;
}
