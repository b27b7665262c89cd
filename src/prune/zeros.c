#include "prune/zeros.h"

#include "base/scheduler.h"
#include "sections/known_sections.h"

/* A list such as .ctors may end in a section of zeros, and TLS data has rules of its own. */
static bool is_plain_data(const struct linked_object *object, const struct input_section *section)
{
    return section->kind == SECTION_PLAIN && section->contents && section->relocation_count == 0
           && (section->flags & (SHF_ALLOC | SHF_WRITE | SHF_EXECINSTR | SHF_TLS)) == (SHF_ALLOC | SHF_WRITE)
           && section_header(object, section)->type == SHT_PROGBITS
           && !family_has(section->family, NAME_ALWAYS_KEPT);
}

static bool holds_only_zeros(const struct input_section *section)
{
    return section->size && section->contents[0] == 0
           && memcmp(section->contents, section->contents + 1, section->size - 1) == 0;
}

static void drop_in_object(void *context, size_t rank)
{
    struct program *program = context;
    const struct linked_object *object = &program->objects.items[rank];
    for (uint32_t id = object->first_section; rank != INTERNAL_OBJECT && id < object->end_section; id++) {
        if (is_plain_data(object, &program->sections[id]) && holds_only_zeros(&program->sections[id]))
            WRITABLE_AT(program->sections, id).contents = NULL;
    }
}

void drop_stored_zeros(struct program *program)
{
    if (program->options->zeros_to_bss)
        parallel_for(program->objects.count, drop_in_object, program);
}
