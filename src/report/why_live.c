#include "report/why_live.h"

#include "base/diagnostics.h"
#include "base/pattern_set.h"
#include "explain/likeness.h"
#include "explain/places.h"
#include "prune/gc.h"
#include "sections/load.h"
#include "sections/relocations.h"
#include "symbols/describe.h"

struct inquiry {
    const struct program *program;
    const struct keeper *keepers; /* NULL without --gc-sections. */
    struct place_finder places;
    struct pattern_set patterns; /* Each argument is added twice: as a glob, and as a literal name. */
    atomic_bool *matched;        /* By argument. */
};

/* A function or variable in a section; or, with the index zero, some unnamed part of it. */
struct link_in_chain {
    uint32_t section;
    uint32_t index;
};

static void print_link(const struct program *program, text_buffer *text, struct link_in_chain link)
{
    const struct input_section *section = &program->sections[link.section];
    const struct linked_object *object = object_of(program, section);
    if (link.index)
        print_format(text, "%s in ", readable_name(program, object->source->symbol_ids[link.index]));
    print_line(text, describe_section(object, section));
}

/* The keeper tells which section referred to the symbol. This finds the function or variable in it that
 * did. */
static struct link_in_chain find_user(const struct inquiry *inquiry, const struct keeper *keeper)
{
    const struct program *program = inquiry->program;
    const struct input_section *section = &program->sections[keeper->section];
    const uint32_t *ids = object_of(program, section)->source->symbol_ids;
    uint64_t offset = 0;
    if (keeper->how == KEPT_BY_RELOCATION) {
        const struct elf_relocation *relocation =
            relocations_of(section, program->target, &(struct scratch){ 0 });
        while (&program->symbols[ids[relocation_symbol(relocation)]] != keeper->symbol)
            relocation++;
        offset = relocation->offset;
    }
    return (struct link_in_chain){ keeper->section, find_enclosing_symbol(&inquiry->places, section->object,
                                                                          section->index, offset) };
}

/* Sections are kept whole, so the reference that kept this one may be to another symbol in it. If so, this
 * says that and returns true. */
static bool print_detour(const struct program *program, text_buffer *text, const char *subject,
                         struct link_in_chain link, const struct symbol *followed)
{
    bool is_overridden =
        (uintptr_t)followed - (uintptr_t)program->symbols >= program->symbol_count * sizeof *followed;
    if (!followed || is_overridden || followed->type == STT_SECTION)
        return false;
    const struct symbol_table *table = &object_of(program, &program->sections[link.section])->source->table;
    bool encloses = followed->flags & SYMBOL_ENCLOSING;
    if (!encloses && link.index
        && table->symbols[link.index].value == symbol_record(program, followed)->value)
        return false;
    print_format(text, "  %s%s %s\n", subject, encloses ? "is in the range of" : "shares its section with",
                 readable_name(program, followed - program->symbols));
    return true;
}

static void print_chain(const struct inquiry *inquiry, text_buffer *text, struct link_in_chain link)
{
    static const char *const reasons[] = {
        [KEPT_BY_NOTHING] = "is not live: --gc-sections removes it",
        [KEPT_BY_KIND] = "is always kept, for the section's name, type or flags, or by a script's KEEP",
        [KEPT_AS_ENTRY] = "is the entry point",
        [KEPT_BY_OPTION] = "is named by -u, --require-defined, -init, -fini or a script's EXTERN",
        [KEPT_BY_SCRIPT] = "is used by a script or --defsym",
        [KEPT_AS_EXPORT] = "is exported",
        [KEPT_BY_RELOCATION] = "is used by",
        [KEPT_FOR_UNWINDING] = "is needed to unwind",
        [KEPT_AS_DEPENDENT] = "is tied by SHF_LINK_ORDER to",
        [KEPT_WITH_GROUP] = "is in one section group with",
    };
    for (const char *subject = "";; subject = "which ") {
        const struct keeper *keeper = &inquiry->keepers[link.section];
        if (print_detour(inquiry->program, text, subject, link, keeper->symbol))
            subject = "which ";
        print_format(text, "  %s%s%s", subject, reasons[keeper->how], keeper->section ? " " : "\n");
        if (!keeper->section)
            return;
        link = find_user(inquiry, keeper);
        print_link(inquiry->program, text, link);
    }
}

static bool matches_text(const struct inquiry *inquiry, const char *name)
{
    bool matches = false;
    FOR_EACH_MATCH(number, &inquiry->patterns, name, strlen(name))
        inquiry->matched[number / 2] = matches = true;
    return matches;
}

/* Demangling every name takes longer than the link, so we first rule out names whose last identifier is in no
 * argument. */
static bool may_match_demangled(const struct inquiry *inquiry, const struct parsed_name *name)
{
    FOR_EACH(argument, &inquiry->program->options->reports.explained_symbols) {
        if (!name->prefix_length || strpbrk(*argument, "*?[\\") || strstr(*argument, "(anonymous")
            || memmem(*argument, strlen(*argument), name->identifier, name->identifier_length))
            return true;
    }
    return false;
}

static bool is_asked_about(const struct inquiry *inquiry, uint32_t id)
{
    struct parsed_name name = parse_name(symbol_name(inquiry->program, id));
    bool matches = matches_text(inquiry, name.text);
    if (name.is_mangled && may_match_demangled(inquiry, &name)) {
        complete_name(&name);
        matches |= matches_text(inquiry, name.declaration);
        matches |= matches_text(inquiry, name.qualified);
    }
    return matches;
}

static void explain_object(const void *context, size_t rank, text_buffer *text)
{
    const struct inquiry *inquiry = context;
    const struct program *program = inquiry->program;
    const struct object *object = program->objects.items[rank].source;
    for (uint32_t i = 1; i < object->table.count; i++) {
        const struct symbol *symbol = &program->symbols[object->symbol_ids[i]];
        if (!object_owns(symbol, rank, i) || !symbol->section
            || !names_code_or_data(&object->table.symbols[i])
            || !is_asked_about(inquiry, object->symbol_ids[i]))
            continue;
        struct link_in_chain link = { symbol->section,
                                      program->sections[symbol->section].object == rank ? i : 0 };
        print_link(program, text, link);
        if (inquiry->keepers)
            print_chain(inquiry, text, link);
        else
            print_line(text, "  is live, like everything else without --gc-sections");
    }
}

void print_why_live(struct printer *printer, const struct program *program)
{
    const string_vector *arguments = &program->options->reports.explained_symbols;
    struct inquiry inquiry = {
        .program = program,
        .keepers = program->options->gc_sections ? find_keepers(program) : NULL,
        .places = create_place_finder(program),
        .matched = NEW_ARRAY(atomic_bool, arguments->count),
    };
    FOR_EACH(argument, arguments) {
        pattern_set_add(&inquiry.patterns, *argument);
        pattern_set_add_literal(&inquiry.patterns, *argument);
    }
    print_in_parallel(printer, program->objects.count, 1, explain_object, &inquiry);
    for (size_t i = 0; i < arguments->count; i++) {
        if (!inquiry.matched[i])
            report_warning("--why-live: no section of a linked object defines %s", arguments->items[i]);
    }
}
