#include "relocate/complaints.h"

#include <inttypes.h>

const char *describe_reference(const struct program *program, struct reference reference)
{
    const struct input_section *section = &program->sections[reference.section];
    return describe_place(object_of(program, section), section, reference.offset);
}

void complain(const struct program *program, struct reference reference, const struct howto *howto,
              const char *problem)
{
    report_error("%s: relocation %s against '%s' %s", describe_reference(program, reference), howto->name,
                 readable_name(program, reference.symbol), problem);
}

void report_unsupported(const struct program *program, struct reference reference, uint64_t info)
{
    report_error("%s: relocation type %u is not valid in an object for %s",
                 describe_reference(program, reference),
                 (unsigned)(info & program->target->relocation_type_mask), program->target->format_name);
}

static const char *definition_note(const struct program *program, uint32_t id)
{
    const struct symbol *symbol = &program->symbols[id];
    if (id >= program->global_count || symbol->strength == STRENGTH_UNDEFINED)
        return "";
    return format_text("\n  note: the symbol is defined in %s", owner_name(program, symbol));
}

void report_needs_pic(const struct program *program, struct reference reference, const struct howto *howto)
{
    static const char *const kinds[] = {
        [OUTPUT_EXECUTABLE] = "this executable",
        [OUTPUT_PIE] = "a position-independent executable",
        [OUTPUT_SHARED] = "a shared library",
    };
    bool is_absolute = program->symbols[reference.symbol].flags & SYMBOL_ABSOLUTE;
    complain(program, reference, howto,
             format_text("cannot be used in %s%s\n  hint: %s", kinds[program->options->kind],
                         definition_note(program, reference.symbol),
                         is_absolute ? "the symbol is absolute, so its distance depends on the load address"
                                     : "recompile with -fPIC"));
}

void report_overflow(const struct program *program, struct reference reference, const struct howto *howto,
                     int64_t value)
{
    int64_t lowest = (int64_t)(-howto->bias << howto->shift);
    int64_t highest = (int64_t)(((howto->span - howto->bias + 1) << howto->shift) - 1);
    complain(program, reference, howto,
             format_text("is out of range (overflow): %" PRId64 " is not in [%" PRId64 ", %" PRId64 "]%s",
                         value, lowest, highest, definition_note(program, reference.symbol)));
}

void report_discarded(const struct program *program, struct reference reference)
{
    const struct symbol *symbol = &program->symbols[reference.symbol];
    const struct object *owner = program->objects.items[symbol->file].source;
    report_error(
        "%s: '%s' is defined in discarded section %s of %s", describe_reference(program, reference),
        readable_name(program, reference.symbol),
        elf_section_name(&owner->file, elf_symbol_section(&owner->file, &owner->table, symbol->index)),
        object_name(owner));
}
