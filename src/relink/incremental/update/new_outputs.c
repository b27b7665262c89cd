#include "relink/incremental/update/new_outputs.h"

#include "layout/order/zones.h"
#include "layout/outputs.h"
#include "relink/incremental/record/lists.h"
#include "relink/incremental/record/unplaced.h"
#include "relink/incremental/rules/synthetic_sections.h"
#include "relink/incremental/update/room.h"
#include "sections/load.h"

/* What the members of an output section that is missing add up to. */
struct newcomer {
    struct output_section *output;
    struct elf_section header;
    uint64_t room;
    bool is_needed;
    bool is_table;
    enum synthetic_section table;
};

static _Noreturn void refuse(const struct newcomer *newcomer)
{
    give_up("the output has no %s yet", newcomer->output->name);
}

static bool holds_a_name(const struct program *program, const struct linked_object *object, uint32_t section)
{
    for (uint32_t i = 1; i < object->source->table.count; i++) {
        const struct symbol *symbol = &program->symbols[object->source->symbol_ids[i]];
        if (symbol->section == section && symbol->type != STT_SECTION)
            return true;
    }
    return false;
}

static struct newcomer *add_member(struct layout *layout, struct newcomer *newcomers, uint32_t id)
{
    const struct input_section *section = &layout->program->sections[id];
    const struct elf_section *own = section_header(object_of(layout->program, section), section);
    struct newcomer *newcomer = &newcomers[output_of(layout, id)->number];
    struct elf_section *header = &newcomer->header;
    if (!newcomer->output)
        *header = (struct elf_section){ .type = SHT_NOBITS, .alignment = 1 };
    newcomer->output = writable_output(layout, output_of(layout, id));
    if (header->type == SHT_NOBITS && section->index)
        header->type = own->type;
    header->flags |= section->flags & (SHF_ALLOC | SHF_WRITE | SHF_EXECINSTR | SHF_TLS);
    header->flags |= section->flags & layout->program->target->large_section_flag;
    header->alignment = MAX(header->alignment, section_alignment(section));
    newcomer->room = align_up(newcomer->room, section_alignment(section)) + section->size;
    newcomer->is_needed |= section->size > 0;
    return newcomer;
}

static void find_new_contents(struct round *round, struct newcomer *newcomers)
{
    struct layout *layout = &round->link.layout;
    FOR_EACH_RELINKED(object, round) {
        for (uint32_t id = object->first_section; id < object->end_section; id++) {
            if (!is_live(layout->liveness, id) || !output_of(layout, id)->omitted)
                continue;
            struct newcomer *newcomer = add_member(layout, newcomers, id);
            const struct unplaced_record *unplaced =
                find_unplaced(&round->update->state, newcomer->output->name);
            if (!newcomer->is_needed && !(unplaced && unplaced->output))
                newcomer->is_needed = holds_a_name(layout->program, object, id);
        }
    }
}

static void find_new_tables(struct round *round, struct newcomer *newcomers)
{
    struct layout *layout = &round->link.layout;
    for (enum synthetic_section which = 0; which < SYNTHETIC_SECTION_COUNT; which++) {
        const struct input_section *section = synthetic_section(layout, which);
        /* These need a program header as well. */
        bool has_segment = which == SYNTHETIC_DYNAMIC || which == SYNTHETIC_EH_FRAME_HDR
                           || which == SYNTHETIC_EXCEPTION_INDEX;
        if (!section->size || !output_of(layout, synthetic_id(which))->omitted || has_segment
            || treatment_of(which) != SYNTHETIC_IS_REMADE)
            continue;
        struct newcomer *newcomer = add_member(layout, newcomers, synthetic_id(which));
        newcomer->header.entry_size =
            section_header(object_of(layout->program, section), section)->entry_size;
        newcomer->is_table = true;
        newcomer->table = which;
    }
}

/* The section whose slack lies in the segment where a full link would put the newcomer. */
static const char *host_of(const struct round *round, struct newcomer *newcomer)
{
    struct output_section described = *newcomer->output;
    described.omitted = false;
    described.type = newcomer->header.type;
    described.flags = newcomer->header.flags;
    if ((described.flags & SHF_WRITE) && (described.flags & SHF_EXECINSTR))
        refuse(newcomer);
    switch (zone_of(&round->link.program, &described)) {
    case ZONE_LOADER_TABLES:
    case ZONE_READ_ONLY:
        return ".rodata";
    case ZONE_CODE:
        return ".text";
    case ZONE_RELRO:
        return ".data.rel.ro";
    case ZONE_DATA:
        return ".data";
    case ZONE_BSS:
        return ".bss";
    default:
        refuse(newcomer);
    }
}

/* A full link might put it next to such a section, and the program might count on that. */
static bool may_belong_with_neighbour(const struct round *round, const struct newcomer *newcomer)
{
    const struct program *program = &round->link.program;
    if (!may_rely_on_neighbours(program, newcomer->output->name, newcomer->header.flags))
        return false;
    const uint64_t access = SHF_ALLOC | SHF_WRITE | SHF_EXECINSTR;
    for (uint32_t output = 1; output < round->update->old.section_count; output++) {
        const struct elf_section *header = &round->update->old.sections[output];
        if (!((header->flags ^ newcomer->header.flags) & access)
            && may_rely_on_neighbours(program, output_name(round, output), header->flags))
            return true;
    }
    return false;
}

static struct output_record find_room(struct round *round, struct newcomer *newcomer)
{
    const struct known_section *row = newcomer->output->known;
    struct elf_section *header = &newcomer->header;
    header->type = row->type ? row->type : header->type;
    struct output_record record = {
        .is_list = !newcomer->is_table && may_be_list(round->link.options, row, header->type, header->flags)
    };
    bool is_free = growth_of(newcomer->output->name)->kind != GROWTH_NONE && !(header->flags & SHF_TLS)
                   && !is_named_for(newcomer->output, FAMILY_EH_FRAME)
                   && !is_named_for(newcomer->output, FAMILY_COMMENT);
    if (!(newcomer->is_table || record.is_list || is_free) || (header->flags & SHF_LINK_ORDER)
        || find_unplaced(&round->update->state, newcomer->output->name)
        || may_belong_with_neighbour(round, newcomer))
        refuse(newcomer);
    /* resize_output and place_lists find room for the others. */
    if ((header->flags & (SHF_ALLOC | SHF_TLS)) != SHF_ALLOC)
        return record;
    const char *host = host_of(round, newcomer);
    struct room room = take_room(round, host, newcomer->room, header->alignment);
    header->address = room.address;
    header->offset = room.offset;
    record.capacity = room.size;
    if (header->type == SHT_NOBITS && text_equals(host, ".bss"))
        header->size = room.size;
    else if (header->type == SHT_NOBITS)
        header->type = SHT_PROGBITS;
    return record;
}

static void *with_one_more(const void *items, size_t size, const void *added, size_t added_size)
{
    uint8_t *all = allocate(size + added_size);
    memcpy(mempcpy(all, items, size), added, added_size);
    return all;
}

static void add_output(struct round *round, struct newcomer *newcomer)
{
    struct elf_file *old = &round->update->old;
    struct state *state = &round->update->state;
    struct output_record record = find_room(round, newcomer);
    const char *name = newcomer->output->name;
    size_t count = old->section_count;
    if (count >= MOST_OUTPUTS)
        refuse(newcomer);
    if (newcomer->is_table)
        state->root.synthetic_places[newcomer->table] =
            (struct place_record){ .capacity = record.capacity, .output = count };
    newcomer->header.name = old->section_names.size;
    old->section_names.text =
        with_one_more(old->section_names.text, old->section_names.size, name, strlen(name) + 1);
    old->section_names.size += strlen(name) + 1;
    old->sections = round->headers = with_one_more(round->headers, count * sizeof *round->headers,
                                                   &newcomer->header, sizeof *round->headers);
    state->outputs.items = round->outputs =
        with_one_more(round->outputs, count * sizeof record, &record, sizeof record);
    state->outputs.count = state->outputs.capacity = ++old->section_count;
    round->update->needs_another_round = true;
}

void add_new_outputs(struct round *round)
{
    size_t count = round->link.layout.outputs.count;
    struct newcomer *newcomers = NEW_ARRAY(struct newcomer, count);
    find_new_contents(round, newcomers);
    find_new_tables(round, newcomers);
    for (size_t i = 0; i < count; i++) {
        if (newcomers[i].is_needed)
            add_output(round, &newcomers[i]);
    }
}
