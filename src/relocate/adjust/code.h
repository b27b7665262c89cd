/* Goes through the output's code on all threads. What a task finds goes into its own list, so that the lists
 * together are in order of section id, whatever the timing. */
#pragma once

#include "base/scheduler.h"
#include "layout/layout.h"

enum {
    CODE_SECTIONS_PER_TASK = 512
};

static inline size_t code_task_count(const struct layout *layout)
{
    return divide_rounding_up(layout->program->section_count, CODE_SECTIONS_PER_TASK);
}

/* `function` gets ranges of section ids, from which it picks with is_placed_code. */
#define parallel_for_code(layout, function, context) \
    parallel_for_ranges((layout)->program->section_count, CODE_SECTIONS_PER_TASK, function, context)

static inline bool is_placed_code(const struct layout *layout, uint32_t id)
{
    const struct input_section *section = &layout->program->sections[id];
    if (!is_code_with_contents(section) || section->object == INTERNAL_OBJECT
        || !is_live(layout->liveness, id))
        return false;
    const struct output_section *output = output_of(layout, id);
    return output && !output->omitted && output->type != SHT_NOBITS;
}
