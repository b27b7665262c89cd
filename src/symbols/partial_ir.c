/* Decides whether a partial link (-r) can keep GCC's LTO bytecode. */
#include "symbols/partial_ir.h"

static bool holds_gcc_ir(const struct object *object)
{
    for (uint32_t i = 1; object->holds_ir && i < object->file.section_count; i++) {
        if (starts_with(elf_section_name(&object->file, i), ".gnu.lto_"))
            return true;
    }
    return false;
}

static bool holds_code_or_data(const struct object *object)
{
    for (uint32_t i = 1; i < object->file.section_count; i++) {
        const struct elf_section *header = &object->file.sections[i];
        if ((header->flags & SHF_ALLOC) && header->size && header->type != SHT_NOTE)
            return true;
    }
    return object->common_count > 0;
}

bool must_drop_ir(const struct program *program)
{
    if (program->options->kind != OUTPUT_RELOCATABLE)
        return true;
    const struct object *plain = NULL;
    const struct object *slim = NULL;
    bool has_plain_part = false;
    FOR_EACH(linked, &program->objects) {
        const struct object *object = linked->source;
        if (linked->rank == INTERNAL_OBJECT || object->only_symbols)
            continue;
        /* One .gnu_object_only section can be passed on, but two cannot be joined. */
        bool is_lost =
            object->plain_part ? has_plain_part : !holds_gcc_ir(object) && holds_code_or_data(object);
        has_plain_part |= object->plain_part != 0;
        if (is_lost && !plain)
            plain = object;
        if (object->holds_only_ir && !slim)
            slim = object;
    }
    if (plain && slim)
        report_error("-r cannot join %s, which holds only GCC's LTO bytecode, with the machine code of %s\n"
                     "  hint: link through gcc -r, or compile with -ffat-lto-objects",
                     object_name(slim), object_name(plain));
    return plain != NULL;
}
