#include "debug/dwarf/differences.h"

#include "targets/fields.h"

void resolve_differences(struct dwarf_file *file, struct dwarf_section *section, struct scratch *scratch)
{
    const struct target *target = file->program->target;
    struct field_writer writer = make_field_writer(target->format->word_size);
    struct elf_relocation *others = scratch_reserve(scratch, section->relocation_count * sizeof *others);
    uint32_t other_count = 0;
    uint8_t *bytes = NULL;
    for (uint32_t i = 0; i < section->relocation_count; i++) {
        const struct elf_relocation *relocation = &section->relocations[i];
        const struct howto *howto = howto_of(target, relocation->info);
        if (operation_of_row(howto) == OPERATION_STORE) {
            others[other_count++] = *relocation;
            continue;
        }
        bytes = bytes ? bytes : copy_of(section->bytes, section->size);
        write_field(&writer, howto, relocation->info, bytes, relocation->offset, section->size,
                    relocation_pointer(file, relocation).offset, file->big_endian);
    }
    section->bytes = bytes ? bytes : section->bytes;
    section->relocations = others;
    section->relocation_count = other_count;
}
