/* Keeps __start_NAME, __init_array_start and similar symbols honest when a script moves their sections. */
#include "layout/assign/boundaries.h"

#include "layout/outputs.h"
#include "sections/load.h"
#include "symbols/describe.h"
#include "symbols/internal.h"

static bool keeps_its_name(const struct layout *layout, const struct anchor *anchor)
{
    FOR_EACH(id, &anchor->enclosed) {
        const struct output_section *output = output_of(layout, *id);
        if (output && text_equals(output->name, anchor->section_name))
            return true;
    }
    return false;
}

void withdraw_false_boundaries(const struct layout *layout, struct program *program,
                               const struct string_map *described)
{
    for (size_t i = 0; i < program->anchors.count; i++) {
        const struct anchor *anchor = &program->anchors.items[i];
        if (anchor->enclosed.count && !keeps_its_name(layout, anchor)
            && !string_map_find(described, anchor->section_name, strlen(anchor->section_name)))
            withdraw_linker_symbol(program, program->internal_ids.items[i]);
    }
}

/* Returns the id of the first live section of the family that is not empty, or zero. */
static uint32_t first_of_family(const struct layout *layout, enum family family)
{
    for (uint32_t id = 1; id < layout->program->section_count; id++) {
        const struct input_section *section = &layout->program->sections[id];
        if (section->family == family && section->size && is_live(layout->liveness, id))
            return id;
    }
    return 0;
}

void check_array_boundaries(const struct layout *layout)
{
    const struct program *program = layout->program;
    for (size_t i = 0; layout->follows_script && i < program->anchors.count; i++) {
        const struct anchor *anchor = &program->anchors.items[i];
        if (anchor->kind != ANCHOR_SECTION_START || find_output(layout, anchor->section_name))
            continue;
        enum family family = family_of(anchor->section_name, true);
        uint32_t stray = family == FAMILY_NONE ? 0 : first_of_family(layout, family);
        /* It is only a warning if the bounds are referred to weakly, which is the only case that GNU ld
         * links. */
        bool is_required = program->symbols[program->internal_ids.items[i]].flags & SYMBOL_REQUIRED;
        if (stray)
            report(is_required ? SEVERITY_ERROR : SEVERITY_WARNING,
                   "%s is placed in %s, so %s does not point at it\n"
                   "  hint: define that symbol in the script, or add an output section %s",
                   describe_section(object_of(program, &program->sections[stray]), &program->sections[stray]),
                   output_of(layout, stray)->name, symbol_name(program, program->internal_ids.items[i]),
                   anchor->section_name);
    }
}

void retain_enclosed_sections(struct program *program)
{
    FOR_EACH(object, &program->objects) {
        FOR_EACH(id, &object->identifier_sections) {
            const char *name = section_name(object, &program->sections[*id]);
            if (find_symbol(program, join_texts("__start_", name))
                || find_symbol(program, join_texts("__stop_", name)))
                WRITABLE_AT(program->sections, *id).flags |= SHF_GNU_RETAIN;
        }
    }
}
