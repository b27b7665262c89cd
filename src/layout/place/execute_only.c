#include "layout/place/execute_only.h"

#include "layout/outputs.h"
#include "sections/load.h"

static bool all_members_have(const struct layout *layout, const struct output_section *output, uint64_t flag)
{
    return flag && output->member_count && !(summarize_members(layout, output).absent_flags & flag);
}

static void report_unmarked_code(const struct layout *layout, const struct output_section *output)
{
    const struct program *program = layout->program;
    bool is_required = program->options->placement.pure_code_report == FEATURES_REQUIRED;
    for (uint32_t i = 0; i < output->member_count; i++) {
        const struct input_section *section = &program->sections[output->members[i]];
        if (section->object != INTERNAL_OBJECT && section->size
            && !(section->flags & program->target->pure_code_flag))
            report(is_required ? SEVERITY_ERROR : SEVERITY_WARNING, "%s: is not marked as execute-only",
                   describe_section(object_of(program, section), section));
    }
}

void set_pure_code_apart(struct layout *layout)
{
    static const struct unique_segment own_segment = { .name = "execute-only" };
    const struct placement_options *options = &layout->program->options->placement;
    uint32_t flag = layout->program->target->pure_code_flag;
    if (!options->protects_pure_code && !options->pure_code_report)
        return;
    if (!flag) {
        report_error("--xosegment and -z execute-only-report do not apply to %s",
                     layout->program->target->format_name);
        return;
    }
    FOR_EACH(output, &layout->outputs) {
        if (!((*output)->flags & SHF_EXECINSTR) || (*output)->omitted)
            continue;
        if (options->pure_code_report)
            report_unmarked_code(layout, *output);
        if (options->protects_pure_code && all_members_have(layout, *output, flag))
            writable_output(layout, *output)->unique_segment = &own_segment;
    }
}

/* Describes something in the segment that lacks the flag, or returns NULL. */
static const char *find_content_without(const struct layout *layout, const struct segment *segment,
                                        uint64_t flag)
{
    FOR_EACH(output, &segment->sections) {
        if (!all_members_have(layout, *output, flag) || ((*output)->flags & SHF_WRITE))
            return format_text("data in %s", (*output)->name);
    }
    return segment->holds_program_headers ? "the program headers" : NULL;
}

void make_code_unreadable(struct layout *layout)
{
    const struct placement_options *options = &layout->program->options->placement;
    if (!options->execute_only && !options->protects_pure_code)
        return;
    uint64_t flag = options->execute_only ? SHF_EXECINSTR : layout->program->target->pure_code_flag;
    FOR_EACH_WRITABLE(segment, &layout->segments) {
        if (segment->header.type != PT_LOAD || !(segment->header.flags & PF_X))
            continue;
        const char *obstacle = find_content_without(layout, segment, flag);
        if (!obstacle)
            segment->header.flags &= ~PF_R;
        else if (options->execute_only)
            report_error("--execute-only: code shares a segment with %s, which must stay readable", obstacle);
    }
}
