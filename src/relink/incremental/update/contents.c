#include "relink/incremental/update/contents.h"

#include "layout/outputs.h"
#include "layout/place/islands.h"
#include "output/render.h"
#include "output/stubs.h"
#include "relink/incremental/rules/synthetic_sections.h"
#include "relink/incremental/update/exception_index.h"
#include "relink/incremental/update/islands.h"
#include "relink/incremental/update/lists.h"
#include "relink/incremental/update/placement.h"
#include "relink/incremental/update/ranges.h"
#include "relink/incremental/update/relocation_table.h"
#include "relink/incremental/update/room.h"
#include "relink/incremental/update/unwind_index.h"
#include "sections/load.h"

struct patcher {
    struct round *round;
    struct patched_file *file;
    struct scratch buffer;
};

static uint32_t index_of(const struct round *round, const char *name)
{
    const struct output_section *output = find_output(&round->link.layout, name);
    return output ? output->index : 0;
}

static void patch_output(const struct patcher *patcher, uint32_t output, uint64_t offset, const void *bytes,
                         size_t size)
{
    const struct elf_section *header = &patcher->round->headers[output];
    bool is_slack = offset >= patcher->round->update->old.sections[output].size;
    if (header->type != SHT_NOBITS)
        (is_slack ? patch_slack : patch_bytes)(patcher->file, header->offset + offset, bytes, size);
}

static const uint8_t *render(struct patcher *patcher, uint32_t id)
{
    const struct link *link = &patcher->round->link;
    uint8_t *bytes = scratch_reserve(&patcher->buffer, link->program.sections[id].size);
    render_section(&link->relocator, id, bytes);
    return bytes;
}

static void patch_section(struct patcher *patcher, uint32_t output, uint64_t offset, uint32_t id)
{
    uint64_t size = patcher->round->link.program.sections[id].size;
    if (size && patcher->round->headers[output].type != SHT_NOBITS)
        patch_output(patcher, output, offset, render(patcher, id), size);
}

static uint64_t offset_of_gap_abbreviation(const struct patcher *patcher)
{
    struct optional_number *known = &patcher->round->update->state.root.gap_abbreviation;
    uint32_t output = index_of(patcher->round, ".debug_abbrev");
    if (!known->given) {
        struct place_record place = find_place(patcher->round, output, NULL, sizeof gap_abbreviation, 1);
        patch_output(patcher, output, place.offset, NULL, place.capacity);
        patch_output(patcher, output, place.offset, gap_abbreviation, sizeof gap_abbreviation);
        *known = (struct optional_number){ true, place.offset };
    }
    return known->value;
}

static void fill_gap(struct patcher *patcher, uint32_t output, uint64_t offset, uint64_t size)
{
    const struct growth *growth = patcher->round->growths[output];
    struct gap gap = { .format = patcher->round->link.program.target->format,
                       .offset = offset,
                       .size = size };
    /* A filler unit is a header and one block of any bytes, so only the header has to be written. */
    if (size && gaps_are_units(growth)) {
        gap.abbreviation = offset_of_gap_abbreviation(patcher);
        uint8_t version[2];
        read_patched(patcher->file, patcher->round->headers[output].offset + 4, version, sizeof version);
        gap.is_among_version_5 = read_number(gap.format, version, sizeof version) == 5;
        size = growth->smallest_gap;
    }
    if (size && growth->fill) {
        gap.bytes = memset(scratch_reserve(&patcher->buffer, size), 0, size);
        growth->fill(&gap);
    }
    patch_output(patcher, output, offset, gap.bytes, size);
}

static void patch_own_section(struct patcher *patcher, enum synthetic_section which)
{
    struct round *round = patcher->round;
    const struct place_record *place = &round->update->state.root.synthetic_places[which];
    const struct input_section *section = synthetic_section(&round->link.layout, which);
    const char *name = section_name(object_of(&round->link.program, section), section);
    enum synthetic_treatment treatment = treatment_of(which);
    if (treatment == SYNTHETIC_IS_LEFT || (section->size == 0 && !place->output))
        return;
    if (!place->output)
        give_up("the output has no %s yet", name);
    const uint8_t *old_bytes = elf_section_contents(&round->update->old, place->output) + place->offset;
    if (treatment == SYNTHETIC_IS_REMADE)
        resize_output(round, place->output, section->size);
    else if (which == SYNTHETIC_PLT_FRAMES)
        fill_gap(patcher, place->output, place->offset + section->size, place->capacity - section->size);
    else if (treatment == SYNTHETIC_IS_RESERVED && section->size > place->capacity)
        give_up("the room for variables that are copied from libraries is used up");
    else if ((treatment != SYNTHETIC_IS_RESERVED && section->size != place->capacity)
             || (treatment == SYNTHETIC_IS_COMPARED
                 && memcmp(render(patcher, synthetic_id(which)), old_bytes, section->size) != 0))
        give_up("%s would change", name);
    if (which == SYNTHETIC_RELOCATIONS && section->size)
        patch_relocation_table(round, round->headers[place->output].offset);
    else if (which == SYNTHETIC_EH_FRAME_HDR && section->size)
        patch_unwind_index(round, round->headers[place->output].offset);
    else if (which == SYNTHETIC_EXCEPTION_INDEX && section->size)
        patch_exception_index(round, round->headers[place->output].offset);
    else if (treatment == SYNTHETIC_IS_REMADE || treatment == SYNTHETIC_IS_REWRITTEN)
        patch_section(patcher, place->output, place->offset, synthetic_id(which));
}

/* Each set starts with its length, a version and the offset of its unit. */
static void drop_sets(const struct patcher *patcher, uint32_t output, struct ranges *units)
{
    const uint64_t length_size = 4;
    const uint64_t unit_field = 6;
    const struct elf_format *format = patcher->round->link.program.target->format;
    struct elf_section *header = &patcher->round->headers[output];
    const uint8_t *sets = elf_section_contents(&patcher->round->update->old, output);
    uint64_t kept = 0;
    for (uint64_t offset = 0, size; offset < header->size; offset += size) {
        size = header->size - offset < unit_field + 4
                   ? 0
                   : length_size + read_number(format, sets + offset, length_size);
        if (size < unit_field + 4 || size > header->size - offset)
            give_up("%s is not in 32-bit DWARF", elf_section_name(&patcher->round->update->old, output));
        if (is_in_ranges(units, read_number(format, sets + offset + unit_field, 4)))
            continue;
        if (kept != offset)
            patch_output(patcher, output, kept, sets + offset, size);
        kept += size;
    }
    header->size = kept;
}

static void drop_relinked_sets(const struct patcher *patcher)
{
    const struct round *round = patcher->round;
    struct ranges units = find_old_places(round, index_of(round, ".debug_info"));
    for (uint32_t output = 1; units.count && output < round->update->old.section_count; output++) {
        if (round->growths[output]->kind == GROWTH_BY_SETS)
            drop_sets(patcher, output, &units);
    }
}

static void patch_relinked_section(struct patcher *patcher, uint32_t id)
{
    struct round *round = patcher->round;
    const struct output_section *output = output_of(&round->link.layout, id);
    uint64_t size = round->link.program.sections[id].size;
    enum growth_kind kind = output->omitted ? GROWTH_IGNORED : round->growths[output->index]->kind;
    if (kind == GROWTH_BY_SETS) {
        uint64_t offset = round->headers[output->index].size;
        resize_output(round, output->index, offset + size);
        patch_section(patcher, output->index, offset, id);
    } else if (kind != GROWTH_IGNORED) {
        uint64_t offset = round->link.layout.section_addresses[id] - output->address;
        patch_section(patcher, output->index, offset, id);
        fill_gap(patcher, output->index, offset + size, round->capacities[id] - size);
    }
}

static void write_new_islands(const struct patcher *patcher)
{
    const struct link *link = &patcher->round->link;
    render_stubs(&link->relocator);
    FOR_EACH(output, &link->layout.outputs) {
        FOR_EACH(island, &(*output)->islands)
            patch_output(patcher, (*output)->index, (*island)->address - (*output)->address,
                         (*island)->contents, (*island)->size);
    }
}

void patch_contents(struct round *round)
{
    struct patcher patcher = { .round = round, .file = &round->update->output };
    struct link_record *root = &round->update->state.root;
    root->synthetic_places[SYNTHETIC_PLT_FRAMES] = round->plt_frames;
    root->vacant_size = vacant_size(round);
    root->tls = round->link.layout.tls;
    keep_code_patchable(&round->link);
    place_new_thunks(round);
    prepare_relocator(&round->link);
    write_new_islands(&patcher);
    for (enum synthetic_section which = 0; which < SYNTHETIC_SECTION_COUNT; which++)
        patch_own_section(&patcher, which);
    FOR_EACH(place, &round->vacated)
        fill_gap(&patcher, place->output, place->offset, place->capacity);
    drop_relinked_sets(&patcher);
    patch_lists(round);
    FOR_EACH_RELINKED(object, round) {
        for (uint32_t id = object->first_section; id < object->end_section; id++) {
            if (is_live(&round->link.liveness, id))
                patch_relinked_section(&patcher, id);
        }
    }
    uint32_t frames = round->plt_frames.output;
    uint64_t end = round->outputs[frames].end;
    patch_output(&patcher, frames, end, NULL, round->headers[frames].size - end);
}
