#include "relocate/complaints.h"

#include "debug/source_lines.h"
#include "explain/places.h"
#include "explain/undefined.h"
#include "sections/load.h"
#include "symbols/describe.h"

#include <inttypes.h>

const char *describe_reference(const struct program *program, struct reference reference)
{
    const struct input_section *section = &program->sections[reference.section];
    return describe_place(object_of(program, section), section, reference.offset);
}

/* "file.c:12: in function f", "in variable v", or NULL if the place has no name. */
static const char *describe_user(const struct program *program, struct reference reference)
{
    static const struct place_finder *_Atomic shared; /* Made at the first complaint. */
    if (!shared) {
        struct place_finder finder = create_place_finder(program);
        shared = copy_of(&finder, sizeof finder);
    }
    const struct input_section *section = &program->sections[reference.section];
    uint32_t holder = find_enclosing_symbol(shared, section->object, section->index, reference.offset);
    if (!holder)
        return NULL;
    bool is_code = section->flags & SHF_EXECINSTR;
    const char *line = is_code ? source_of_code(program, reference.section, reference.offset)
                               : source_of_definition(program, section->object, holder);
    return format_text("%s%sin %s %s", line ? line : "", line ? ": " : "", is_code ? "function" : "variable",
                       name_of_place(shared, section->object, section->index, reference.offset));
}

/* The line that names the user comes second, ahead of any notes and hints in `problem`. */
static void report_relocation(const struct program *program, struct reference reference,
                              const struct howto *howto, const char *problem, const char *verdict)
{
    const char *user = describe_user(program, reference);
    const char *notes = strchrnul(problem, '\n');
    report_error("%s: relocation %s against '%s' %.*s%s%s", describe_reference(program, reference),
                 howto->name, readable_name(program, reference.symbol), (int)(notes - problem), problem,
                 user ? format_text("\n  %s%s", user, verdict) : "", notes);
}

void complain(const struct program *program, struct reference reference, const struct howto *howto,
              const char *problem)
{
    report_relocation(program, reference, howto, problem, "");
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

static const char *hint_for_moving_output(const struct symbol *symbol, const struct howto *howto)
{
    if (is_undefined_weak(symbol) && howto->origin != FROM_ZERO)
        return "the symbol is weak and may be null, so load its address from the GOT, as -fPIC does";
    if (symbol->flags & SYMBOL_ABSOLUTE)
        return "the symbol is absolute, so its distance depends on the load address";
    return "recompile with -fPIC";
}

void report_needs_pic(const struct program *program, struct reference reference, const struct howto *howto)
{
    static const char *const kinds[] = {
        [OUTPUT_EXECUTABLE] = "this executable",
        [OUTPUT_PIE] = "a position-independent executable",
        [OUTPUT_SHARED] = "a shared library",
    };
    complain(program, reference, howto,
             format_text("cannot be used in %s%s\n  hint: %s", kinds[program->options->kind],
                         definition_note(program, reference.symbol),
                         hint_for_moving_output(&program->symbols[reference.symbol], howto)));
}

void report_field(const struct program *program, struct reference reference, const struct howto *howto,
                  enum field_outcome outcome, const struct field_writer *writer)
{
    const char *note = definition_note(program, reference.symbol);
    switch (outcome) {
    case FIELD_WRITTEN:
        break;
    case FIELD_OUTSIDE:
        complain(program, reference, howto, "lies outside its section");
        break;
    case FIELD_OVERFLOWS:
        report_relocation(program, reference, howto,
                          format_text("is out of range: %" PRId64 " is not in [%" PRId64 ", %" PRId64 "]%s",
                                      writer->refused, writer->lowest, writer->highest, note),
                          ": error: relocation overflow"); /* As gold words it. */
        break;
    case FIELD_UNFIT:
        complain(program, reference, howto,
                 format_text("has the value %" PRId64 ", which its instruction cannot hold%s",
                             writer->refused, note));
        break;
    case FIELD_MISALIGNED:
        complain(program, reference, howto,
                 format_text("is misaligned: %#" PRIx64 " is not a multiple of %u%s",
                             (uint64_t)writer->refused, howto->zero_bits + 1U, note));
        break;
    }
}

void report_fault(const struct program *program, struct reference reference,
                  const struct relaxed_relocation *relocation)
{
    switch (relocation->fault) {
    case FAULT_NONE:
        break;
    case FAULT_WRONG_CODE:
        complain(program, reference, relocation->original,
                 "is not in the instruction sequence that the psABI prescribes");
        break;
    case FAULT_NO_LEADER:
        complain(program, reference, relocation->original,
                 "finds no relocation to pair with at that label in its section");
        break;
    }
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
