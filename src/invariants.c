/* The sizes of the records that a large link has millions of, and what holds after each phase. */
#include "invariants.h"

#include <assert.h>

_Static_assert(sizeof(struct symbol) == 16, "four symbols share a cache line");
_Static_assert(sizeof(struct input_section) <= 64, "a section is no larger than a cache line");
_Static_assert(sizeof(struct mention) == 4, "resolution reads one word for each global of an object");
_Static_assert(sizeof(struct group) == 16, "C++ objects have a COMDAT group for most functions");
_Static_assert(sizeof(struct offer) <= 24, "there is one for each entry of an archive's index");
_Static_assert(sizeof(struct frame_record) <= 40, "there is one for each function");
_Static_assert(sizeof(struct dynamic_relocation) == 24, "it is no larger than its ELF record");

static void check_inputs_are_open(const struct link *link)
{
    assert(link->inputs.target);
    FOR_EACH(object, &link->inputs.objects)
        assert((*object)->source.container);
    FOR_EACH(library, &link->inputs.libraries)
        assert((*library)->source);
}

static void check_names_have_ids(const struct link *link)
{
    FOR_EACH(place, &link->inputs.objects) {
        const struct object *object = *place;
        for (uint32_t i = object->table.first_global; !object->damage && i < object->table.count; i++)
            assert(object->symbol_ids[i]);
    }
}

static void check_one_group_per_signature(const struct program *program)
{
    bool *is_kept = NEW_ARRAY(bool, program->global_count);
    FOR_EACH(object, &program->objects) {
        FOR_EACH(group, &object->source->groups) {
            if (!group->signature || group->discarded)
                continue;
            assert(!is_kept[group->signature]);
            is_kept[group->signature] = true;
        }
    }
}

static void check_owners(const struct link *link)
{
    const struct program *program = &link->program;
    for (size_t rank = 0; rank < program->objects.count; rank++)
        assert(program->objects.items[rank].rank == rank);
    for (uint32_t id = 1; id < program->global_count; id++) {
        const struct symbol *symbol = &program->symbols[id];
        if (symbol->strength == STRENGTH_UNDEFINED)
            continue;
        assert(symbol->file
               < (symbol->strength == STRENGTH_SHARED ? program->libraries.count : program->objects.count));
        assert(symbol->index < owner_table(program, symbol)->count);
        assert(symbol_record(program, symbol)->section != SHN_UNDEF);
    }
    check_one_group_per_signature(program);
}

static void check_ir_is_compiled(const struct link *link)
{
    FOR_EACH(object, &link->program.objects)
        assert(!object->source->claimed);
    check_owners(link);
}

static void check_symbols_are_bound(const struct link *link)
{
    const struct program *program = &link->program;
    FOR_EACH(object, &program->objects) {
        assert(object->end_section <= program->section_count);
        for (uint32_t id = object->first_section; id < object->end_section; id++)
            assert(program->sections[id].object == object->rank);
    }
    for (uint32_t id = 0; id < program->symbol_count; id++) {
        const struct symbol *symbol = &program->symbols[id];
        assert(symbol->section < program->section_count);
        assert(!symbol->section || program->sections[symbol->section].object == symbol->file);
        assert(!(symbol->flags & SYMBOL_EXPORTED) || is_defined_here(symbol));
    }
}

static void check_synthetic_sections_exist(const struct link *link)
{
    for (enum synthetic_section which = 0; which < SYNTHETIC_SECTION_COUNT; which++) {
        const struct input_section *section = &link->program.sections[synthetic_id(which)];
        assert(section->object == INTERNAL_OBJECT && section->kind == SECTION_PLAIN && section->size == 0);
    }
}

static void check_sections_have_outputs(const struct link *link)
{
    for (uint32_t id = 1; id < link->program.section_count; id++)
        assert(link->program.sections[id].kind == SECTION_UNUSED || output_of(&link->layout, id));
}

static void check_live_sections(const struct link *link)
{
    assert(!is_live(&link->liveness, 0));
    for (uint32_t id = 1; id < link->program.section_count; id++)
        assert(!is_live(&link->liveness, id) || link->program.sections[id].kind != SECTION_UNUSED);
}

static void check_sections_are_cut(const struct link *link)
{
    for (uint32_t id = 1; id < link->program.section_count; id++) {
        const struct input_section *section = &link->program.sections[id];
        if (section->kind == SECTION_MERGED && is_live(&link->liveness, id))
            assert(section->merged->pieces);
    }
}

static void check_folded_sections_are_gone(const struct link *link)
{
    const uint32_t *folded_into = link->liveness.folded_into;
    for (uint32_t id = 1; id < link->program.section_count; id++)
        assert(!folded_into[id]
               || (!is_live(&link->liveness, id) && is_live(&link->liveness, folded_into[id])));
    for (uint32_t id = 0; id < link->program.symbol_count; id++)
        assert(!folded_into[link->program.symbols[id].section]);
}

static void check_unwind_records(const struct link *link)
{
    FOR_EACH(object, &link->program.objects) {
        const struct record_place *places = link->unwind.objects[object->rank].places;
        for (size_t i = 0; i < object->frames.count; i++) {
            const struct frame_record *record = &object->frames.items[i];
            if (places[i].offset == RECORD_DROPPED)
                continue;
            assert(record->cie == i || is_live(&link->liveness, record->function));
            assert(places[record->cie].leader->offset != RECORD_DROPPED);
        }
    }
}

static void check_table_sizes(const struct link *link)
{
    const struct elf_format *format = link->program.target->format;
    const struct layout *layout = &link->layout;
    assert(synthetic_section(layout, SYNTHETIC_GOT)->size == link->slots.got.count * format->word_size);
    assert(!link->program.is_dynamic
           || synthetic_section(layout, SYNTHETIC_DYNAMIC_SYMBOLS)->size
                  == (uint64_t)link->dynamic_symbols.count * format->symbol.size);
    assert((synthetic_section(layout, SYNTHETIC_PLT)->size > 0) == (link->slots.plt.count > 0));
}

static void check_members_and_headers(const struct link *link)
{
    const struct layout *layout = &link->layout;
    FOR_EACH(place, &layout->outputs) {
        const struct output_section *output = *place;
        assert(!has_header(output) || link->headers.by_index[output->index] == output);
        for (uint32_t i = 0; i < output->member_count; i++)
            assert(is_live(&link->liveness, output->members[i])
                   && output_of(layout, output->members[i]) == output);
    }
}

static void check_addresses(const struct link *link)
{
    const struct layout *layout = &link->layout;
    FOR_EACH(place, &layout->outputs) {
        const struct output_section *output = *place;
        assert(output->address % output->alignment == 0);
        uint64_t end = 0;
        for (uint32_t i = 0; !output->omitted && i < output->member_count; i++) {
            uint32_t id = output->members[i];
            uint64_t offset = layout->section_addresses[id] - output->address;
            assert(offset >= end);
            end = offset + link->program.sections[id].size;
        }
        assert(end <= output->size);
    }
}

/* The other phases only report, write the output, or serve incremental updates. */
static void (*const checks[PHASE_COUNT])(const struct link *link) = {
    [PHASE_OPEN] = check_inputs_are_open,
    [PHASE_READ] = check_names_have_ids,
    [PHASE_RESOLVE] = check_owners,
    [PHASE_COMPILE] = check_ir_is_compiled,
    [PHASE_BIND] = check_symbols_are_bound,
    [PHASE_CREATE] = check_synthetic_sections_exist,
    [PHASE_ASSIGN] = check_sections_have_outputs,
    [PHASE_SCAN] = check_live_sections,
    [PHASE_MERGE] = check_sections_are_cut,
    [PHASE_FOLD] = check_folded_sections_are_gone,
    [PHASE_UNWIND] = check_unwind_records,
    [PHASE_TABLES] = check_table_sizes,
    [PHASE_ARRANGE] = check_members_and_headers,
    [PHASE_PLACE] = check_addresses,
};

void check_invariants(const struct link *link, enum phase phase)
{
    if (checks[phase])
        checks[phase](link);
}
