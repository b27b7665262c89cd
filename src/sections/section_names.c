#include "sections/section_names.h"

#include "base/diagnostics.h"
#include "sections/known_sections.h"

#include <inttypes.h>

const char *section_name(const struct linked_object *object, const struct input_section *section)
{
    if (is_common_family(section->family))
        return known_sections[section->family].name;
    const char *name = elf_section_name(&object->source->file, section->index);
    return starts_with(name, ".zdebug") ? format_text(".%s", name + 2) : name;
}

bool is_unloaded_payload(const struct linked_object *object, const struct input_section *section)
{
    return section->family == FAMILY_NONE && !(section->flags & (SHF_ALLOC | SHF_LINK_ORDER))
           && !is_debug_name(section_name(object, section));
}

const char *describe_section(const struct linked_object *object, const struct input_section *section)
{
    return format_text("%s:(%s)", object_name(object->source), section_name(object, section));
}

const char *describe_place(const struct linked_object *object, const struct input_section *section,
                           uint64_t offset)
{
    return format_text("%s:(%s+0x%" PRIx64 ")", object_name(object->source), section_name(object, section),
                       offset);
}

void report_bad_symbol_index(const struct linked_object *object, const struct input_section *section,
                             const struct elf_relocation *relocation)
{
    report_error("%s: a relocation refers to symbol %u, which does not exist",
                 describe_place(object, section, relocation->offset), relocation_symbol(relocation));
}
