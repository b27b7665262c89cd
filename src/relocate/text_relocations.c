#include "relocate/text_relocations.h"

#include "base/scheduler.h"
#include "layout/outputs.h"
#include "sections/load.h"

/* By output number. The linker's own sections do not count, as they may yet turn out empty. */
static const bool *find_writable_outputs(const struct layout *layout)
{
    const struct program *program = layout->program;
    bool *is_writable = NEW_ARRAY(bool, layout->outputs.count);
    for (uint32_t id = 1; id < program->section_count; id++) {
        const struct input_section *section = &program->sections[id];
        if (!(section->flags & SHF_WRITE) || section->object == INTERNAL_OBJECT
            || !is_live(layout->liveness, id))
            continue;
        const struct output_section *output = output_of(layout, id);
        if (output && !description_of(output)->read_only)
            is_writable[output->number] = true;
    }
    return is_writable;
}

static void report_text_relocation(const struct program *program, const struct text_relocation *relocation)
{
    const struct input_section *section = &program->sections[relocation->reference.section];
    bool warns_by_default =
        program->target->warns_of_text_relocations && !follows_gold(program->options, GOLD_OMITS_WARNINGS);
    if (!program->options->allow_text_relocations)
        complain(program, relocation->reference, relocation->howto,
                 "would make the loader write to a read-only section\n  hint: recompile with -fPIC, or link "
                 "with -z notext");
    else if (is_reported(program->options->warn_text_relocations, warns_by_default))
        report_warning("%s: the loader will have to write to this read-only section (DT_TEXTREL)",
                       describe_section(object_of(program, section), section));
}

bool check_text_relocations(const struct layout *layout, const text_relocation_vector *lists)
{
    const bool *is_writable = NULL;
    bool found = false;
    for (unsigned thread = 0; thread < scheduler_thread_count(); thread++) {
        FOR_EACH(relocation, &lists[thread]) {
            is_writable = is_writable ? is_writable : find_writable_outputs(layout);
            if (is_writable[output_of(layout, relocation->reference.section)->number])
                continue;
            report_text_relocation(layout->program, relocation);
            found = true;
        }
    }
    return found;
}
