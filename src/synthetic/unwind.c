/* Drops dead FDEs and duplicate CIEs from .eh_frame, and builds the sorted index in .eh_frame_hdr. */
#include "synthetic/unwind.h"

#include "synthetic/exception_index.h"

/* Two CIEs are the same if their keys have the same bytes. */
struct cie_key {
    const uint8_t *bytes;
    size_t size;
    struct record_place *place;
};

static struct cie_key make_key(const struct layout *layout, const struct linked_object *object,
                               const struct frame_record *cie, struct record_place *place)
{
    const struct input_section *sections = layout->program->sections;
    const struct elf_relocation *relocations = frame_relocations(sections, cie);
    uint32_t rule =
        /* CIEs are shared only within one rule, where the kept one is sure to come first. */
        layout->section_rules[cie->section];
    size_t size = sizeof rule + cie->size + cie->relocation_count * sizeof *relocations;
    uint8_t *bytes = allocate(size);
    uint8_t *next =
        mempcpy(mempcpy(bytes, &rule, sizeof rule), sections[cie->section].contents + cie->offset, cie->size);
    for (uint32_t i = 0; i < cie->relocation_count; i++) {
        struct elf_relocation relocation = relocations[i];
        relocation.offset -= cie->offset;
        relocation.info = ELF64_R_INFO(object->source->symbol_ids[relocation_symbol(&relocation)],
                                       ELF64_R_TYPE(relocation.info));
        next = mempcpy(next, &relocation, sizeof relocation);
    }
    return (struct cie_key){ bytes, size, place };
}

static bool is_live_fde(const struct layout *layout, const struct frame_record *record)
{
    return is_live(layout->liveness, record->function) && is_live(layout->liveness, record->section);
}

/* Whether the symbol has no section: it is a constant, or a script assigns it. */
static bool is_bare_address(const struct symbol *symbol)
{
    return !symbol->section && ((symbol->flags & SYMBOL_ABSOLUTE) || symbol->strength == STRENGTH_LINKER);
}

/* Finds the function of an FDE that describes code outside its own object. Code that ICF has folded gets
 * none, because the kept copy has its own FDE. Under -r, the FDE of an undefined function is kept for the
 * next link. Where the function has no section, the FDE's own section is used, which keeps it live. */
static void find_foreign_function(const struct program *program, const struct linked_object *object,
                                  struct frame_record *fde)
{
    const struct elf_relocation *first = frame_relocations(program->sections, fde);
    const struct symbol *symbol = &program->symbols[object->source->symbol_ids[relocation_symbol(first)]];
    const struct howto *howto = howto_of(program->target, first->info);
    if (!is_defined_here(symbol)) {
        fde->function = program->options->kind == OUTPUT_RELOCATABLE ? fde->section : 0;
    } else if (is_bare_address(symbol)) {
        fde->function = fde->section;
        fde->is_unindexed = (symbol->flags & SYMBOL_ABSOLUTE) && howto->origin != FROM_PLACE;
    } else if (program->sections[symbol->section].kind == SECTION_PLAIN && !(symbol->flags & SYMBOL_FOLDED)) {
        set_function(fde, howto, symbol->section, symbol_offset(program, symbol) + first->addend);
    }
}

static void find_used_cies(void *context, size_t rank)
{
    const struct unwind *unwind = context;
    const struct linked_object *object = &unwind->layout->program->objects.items[rank];
    struct object_unwind *own = &unwind->objects[rank];
    bool keeps_all_cies = unwind->layout->program->options->kind == OUTPUT_RELOCATABLE;
    own->places = NEW_ARRAY(struct record_place, object->frames.count);
    FOR_EACH(record, &object->frames) {
        if (UNLIKELY(record->is_foreign))
            find_foreign_function(unwind->layout->program, object, record);
        struct record_place *cie = &own->places[record->cie];
        bool is_wanted = is_live_fde(unwind->layout, record)
                         || (keeps_all_cies && is_live(unwind->layout->liveness, record->section));
        if (!cie->leader && is_wanted) {
            cie->leader = cie;
            PUSH(&own->cies, make_key(unwind->layout, object, &object->frames.items[record->cie], cie));
        }
    }
}

static void choose_leaders(struct unwind *unwind, bool shares_cies)
{
    struct string_map leaders = { 0 };
    for (size_t rank = 0; rank < unwind->layout->program->objects.count; rank++) {
        if (!shares_cies)
            leaders = (struct string_map){ 0 };
        FOR_EACH(key, &unwind->objects[rank].cies) {
            void **leader = string_map_slot(&leaders, key->bytes, key->size);
            *leader = *leader ? *leader : key->place;
            key->place->leader = *leader;
        }
    }
}

struct shrinker {
    const struct unwind *unwind;
    struct program *program;
};

static void shrink_object(void *context, size_t rank)
{
    const struct shrinker *shrinker = context;
    const struct unwind *unwind = shrinker->unwind;
    struct program *program = shrinker->program;
    const struct linked_object *object = &program->objects.items[rank];
    struct object_unwind *own = &unwind->objects[rank];
    FOR_EACH(id, &object->frame_sections) {
        WRITABLE_AT(program->sections, *id).size = 0;
        program->sections[*id].frames->places = own->places;
        /* Padding between sections would read as the end of the list. */
        WRITABLE_AT(program->sections, *id).alignment_log2 = 0;
    }
    for (size_t i = 0; i < object->frames.count; i++) {
        const struct frame_record *record = &object->frames.items[i];
        struct record_place *place = &own->places[i];
        struct input_section *section = &WRITABLE(program->sections)[record->section];
        bool is_fde = is_live_fde(unwind->layout, record);
        bool stays = is_fde || place->leader == place;
        if (stays) {
            place->section = record->section;
            place->offset = section->size;
            section->size += record->size;
        } else {
            place->offset = RECORD_DROPPED;
            place->next_offset = section->size;
        }
        own->indexed_count += is_fde && !record->is_unindexed;
    }
}

/* If any input has the zero word that terminates .eh_frame, it moves to the last section, because objects may
 * follow crtend.o. Returns the id of the first section that is not empty. */
static uint32_t join_sections(const struct unwind *unwind, struct program *program)
{
    uint32_t first = 0;
    struct input_section *last = NULL;
    bool is_terminated = false;
    FOR_EACH(object, &program->objects) {
        FOR_EACH(id, &object->frame_sections) {
            struct input_section *section = &WRITABLE(program->sections)[*id];
            if (!is_live(unwind->layout->liveness, *id))
                continue;
            /* An empty section may come first, with a label that must be at the first record. */
            if (!first)
                section->alignment_log2 = log2_ceiling(program->target->format->word_size);
            if (section->size || section->frames->terminated) {
                first = first ? first : *id;
                last = section;
            }
            is_terminated |= section->frames->terminated;
            section->frames->terminated = false;
        }
    }
    if (last && is_terminated) {
        last->frames->terminated = true;
        last->size += 4;
    }
    return first;
}

static uint8_t *write_distance(const struct unwind *unwind, uint8_t *to, uint64_t address, uint64_t origin)
{
    const struct elf_format *format = unwind->layout->program->target->format;
    int64_t distance = sign_extend(address - origin, 8 * format->word_size);
    if (distance != (int32_t)distance)
        report_error(".eh_frame_hdr is more than 2 GiB from a function or its unwind record\n  hint: link "
                     "with --no-eh-frame-hdr");
    return write_number(format, to, 4, distance);
}

/* Writes .eh_frame_hdr. Part 0 is its header, and the other parts are the sorted table. */
static void write_index(const void *context, size_t part, uint8_t *to)
{
    const struct unwind *unwind = context;
    const struct layout *layout = unwind->layout;
    uint64_t table = synthetic_address(layout, SYNTHETIC_EH_FRAME_HDR);
    if (part == 0) {
        const uint8_t header[] = { 1, ENCODING_FROM_PLACE | ENCODING_SIGNED_4, ENCODING_UNSIGNED_4,
                                   ENCODING_FROM_TABLE | ENCODING_SIGNED_4 };
        to = write_distance(unwind, mempcpy(to, header, sizeof header),
                            unwind->inherited_start ? unwind->inherited_start
                                                    : layout->section_addresses[unwind->first_section],
                            table + sizeof header);
        write_number(layout->program->target->format, to, 4, unwind->indexed_count + unwind->inherited_count);
        return;
    }
    FOR_EACH_RECORD(i, part - 1, unwind->indexed_count) {
        to = write_distance(unwind, to, unwind->index[i].key, table);
        to = write_distance(unwind, to, unwind->index[i].value, table);
    }
}

static void size_index(struct unwind *unwind, struct program *program)
{
    unwind->indexed_count = unwind->plt.count;
    for (size_t rank = 0; rank < unwind->layout->program->objects.count; rank++) {
        unwind->objects[rank].first_indexed = unwind->indexed_count;
        unwind->indexed_count += unwind->objects[rank].indexed_count;
    }
    size_t part_count = 1 + divide_rounding_up(unwind->indexed_count, RECORDS_PER_PART);
    uint64_t *offsets = NEW_ARRAY(uint64_t, part_count + 1);
    for (size_t i = 0; i < part_count; i++)
        offsets[i + 1] =
            INDEX_HEADER_SIZE + MIN(i * RECORDS_PER_PART, unwind->indexed_count) * INDEX_ENTRY_SIZE;
    fill_with_generator(program, SYNTHETIC_EH_FRAME_HDR,
                        generate_parts(write_index, unwind, part_count, offsets));
    writable_synthetic_section(program, SYNTHETIC_EH_FRAME_HDR)->size +=
        unwind->inherited_count * INDEX_ENTRY_SIZE;
}

void size_unwind_tables(struct unwind *unwind, struct layout *layout, bool shares_cies,
                        struct program *program)
{
    collect_exception_index(layout, !shares_cies, program);
    *unwind = (struct unwind){ .layout = layout,
                               .objects = NEW_ARRAY(struct object_unwind, program->objects.count) };
    parallel_for(program->objects.count, find_used_cies, unwind);
    choose_leaders(unwind, shares_cies);
    parallel_for(program->objects.count, shrink_object, &(struct shrinker){ unwind, program });
    unwind->first_section = join_sections(unwind, program);
}

void complete_unwind_tables(struct unwind *unwind, const struct slots *slots, struct program *program)
{
    const struct options *options = unwind->layout->program->options;
    if (!unwind->first_section || options->kind == OUTPUT_RELOCATABLE)
        return;
    size_plt_frames(&unwind->plt, slots, program);
    if (unwind->plt.count)
        unwind->first_section = synthetic_id(SYNTHETIC_PLT_FRAMES);
    if (options->eh_frame_header)
        size_index(unwind, program);
}

struct indexer {
    const struct unwind *unwind;
    struct keyed *entries;
};

static uint64_t indexed_address(const struct layout *layout, const struct linked_object *object,
                                const struct frame_record *fde)
{
    if (fde->function != fde->section)
        return function_address(layout, fde);
    const struct elf_relocation *first = frame_relocations(layout->program->sections, fde);
    return (layout->symbol_addresses[object->source->symbol_ids[relocation_symbol(first)]] + first->addend)
           & address_mask(layout->program->target->format);
}

static void index_object(void *context, size_t rank)
{
    const struct indexer *indexer = context;
    const struct layout *layout = indexer->unwind->layout;
    const struct program *program = layout->program;
    const struct linked_object *object = &program->objects.items[rank];
    const struct object_unwind *own = &indexer->unwind->objects[rank];
    struct keyed *entry = indexer->entries + own->first_indexed;
    for (size_t i = 0; i < object->frames.count; i++) {
        const struct frame_record *record = &object->frames.items[i];
        if (is_live_fde(layout, record) && !record->is_unindexed)
            *entry++ = (struct keyed){ indexed_address(layout, object, record),
                                       layout->section_addresses[record->section] + own->places[i].offset };
    }
}

void sort_unwind_index(struct unwind *unwind)
{
    if (unwind->indexed_count == 0)
        return;
    size_t count = unwind->indexed_count;
    struct indexer indexer = { unwind, NEW_ARRAY(struct keyed, count) };
    for (uint32_t i = 0; i < unwind->plt.count; i++) {
        struct plt_record record = unwind->plt.records[i];
        indexer.entries[i] =
            (struct keyed){ synthetic_address(unwind->layout, record.code),
                            synthetic_address(unwind->layout, SYNTHETIC_PLT_FRAMES) + record.offset };
    }
    parallel_for(unwind->layout->program->objects.count, index_object, &indexer);
    unwind->index = sort_by_key(indexer.entries, count);
}

void copy_frames(const struct unwind *unwind, uint32_t id, uint8_t *to)
{
    const struct layout *layout = unwind->layout;
    const struct input_section *section = &layout->program->sections[id];
    const struct frame_record *records = object_of(layout->program, section)->frames.items;
    const struct record_place *places = unwind->objects[section->object].places;
    if (section->frames->terminated && section->size >= 4)
        memset(to + section->size - 4, 0, 4);
    for (uint32_t i = section->frames->first_record;
         i < section->frames->first_record + section->frames->record_count; i++) {
        if (places[i].offset == RECORD_DROPPED)
            continue;
        memcpy(to + places[i].offset, section->contents + records[i].offset, records[i].size);
        if (records[i].cie == i)
            continue;
        const struct record_place *cie = places[records[i].cie].leader;
        uint32_t pointer = places[i].offset + FRAME_CIE_POINTER_OFFSET;
        uint64_t distance = (layout->section_addresses[id] + pointer)
                            - (layout->section_addresses[cie->section] + cie->offset);
        write_number(layout->program->target->format, to + pointer, 4, distance);
    }
}
