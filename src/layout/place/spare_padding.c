#include "layout/place/spare_padding.h"

#include "base/scheduler.h"
#include "layout/outputs.h"
#include "sections/relocations.h"

struct padding_planner {
    const struct layout *layout;
    uint32_t *paddings;
    struct scratch *scratches; /* By thread. */
};

static bool may_shrink(const struct padding_planner *planner, const struct input_section *section)
{
    if (!(section->flags & SHF_EXECINSTR) || section->relocation_count == 0)
        return false;
    const struct target *target = planner->layout->program->target;
    const struct elf_relocation *relocations =
        relocations_of(section, target, &planner->scratches[thread_number()]);
    for (size_t i = 0; i < section->relocation_count; i++) {
        uint32_t type = ELF64_R_TYPE(relocations[i].info);
        if (type == target->shrinking->marker_type || type == target->shrinking->padding_type)
            return true;
    }
    return false;
}

static void plan_output(void *context, size_t index)
{
    const struct padding_planner *planner = context;
    const struct program *program = planner->layout->program;
    const struct output_section *output = planner->layout->outputs.items[index];
    uint64_t step = program->target->shrinking->instruction_alignment(program->processor->flags);
    bool may_move = false;
    for (uint32_t i = 0; i < output->member_count; i++) {
        const struct input_section *section = &program->sections[output->members[i]];
        uint64_t alignment = output->forced_alignment ? output->forced_alignment : section_alignment(section);
        if (may_move && alignment > step)
            planner->paddings[output->members[i]] = alignment - step;
        may_move = may_move || may_shrink(planner, section);
    }
}

void plan_spare_padding(struct layout *layout)
{
    if (!is_relocatable(layout) || !layout->program->target->shrinking)
        return;
    struct padding_planner planner = { layout, NEW_ARRAY(uint32_t, layout->program->section_count),
                                       NEW_ARRAY(struct scratch, scheduler_thread_count()) };
    parallel_for(layout->outputs.count, plan_output, &planner);
    layout->spare_paddings = planner.paddings;
}
