/* Decides which sections an implicit script leaves to the default layout. */
#include "layout/assign/implicit_scripts.h"

#include "layout/order/zones.h"
#include "layout/outputs.h"
#include "sections/load.h"

struct implicit_scripts watch_implicit_scripts(const struct layout *layout, const struct matcher *matcher)
{
    return (struct implicit_scripts){ layout, matcher, NEW_ARRAY(atomic_uint, matcher->selectors.count) };
}

bool default_layout_takes(const struct layout *layout, const struct input_section *section)
{
    if (layout->follows_script)
        return false;
    if (section->object == INTERNAL_OBJECT || is_common_family(section->family))
        return true;
    const char *name = section_name(object_of(layout->program, section), section);
    /* With -r, ".text.name" does not go into ".text". */
    const struct known_section *row = gathering_row(layout->program->target, section->family, name);
    if (row)
        return !is_relocatable(layout) || text_equals(name, output_name_of(row));
    return is_debug_name(name) || (name[0] == '.' && usual_zone(shared_row_named(name)));
}

bool yields_to_default_layout(const struct implicit_scripts *scripts, const struct selector *selector,
                              const struct input_section *section)
{
    if (!selector->is_appended || !default_layout_takes(scripts->layout, section))
        return false;
    if (section->size && is_allocated(section) && section->object != INTERNAL_OBJECT) {
        atomic_uint *first = &scripts->first_yielded[selector - scripts->matcher->selectors.items];
        unsigned id = section - scripts->layout->program->sections;
        unsigned known = *first;
        while ((!known || id < known) && !atomic_compare_exchange_weak(first, &known, id))
            continue;
    }
    return true;
}

void report_yielded_sections(const struct implicit_scripts *scripts)
{
    const struct program *program = scripts->layout->program;
    const struct section_description *reported = NULL;
    for (size_t i = 0; i < scripts->matcher->selectors.count; i++) {
        const struct selector *selector = &scripts->matcher->selectors.items[i];
        if (!scripts->first_yielded[i] || selector->section == reported)
            continue;
        const struct input_section *section = &program->sections[scripts->first_yielded[i]];
        report_in_script(SEVERITY_WARNING, selector->statement->location,
                         "%s does not get %s, because the default layout has taken it\n"
                         "  hint: give the script with -T to replace that layout, or end it with INSERT",
                         selector->section->name, describe_section(object_of(program, section), section));
        reported = selector->section;
    }
}
