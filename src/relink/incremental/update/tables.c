#include "relink/incremental/update/tables.h"

#include "relink/incremental/record/symbols.h"
#include "relink/incremental/rules/static_tls.h"
#include "relink/incremental/rules/synthetic_sections.h"

static bool is_used_by_relinked_object(struct update *update, const struct name_record *name)
{
    FOR_EACH_MENTION(mention, &update->state, name) {
        if (mention->is_used && mention->object && !is_unchanged(update, mention->object))
            return true;
    }
    return name->is_local && !is_unchanged(update, name->owner);
}

/* Slots are never given up, so an initial-exec slot would tie a library to static TLS for good. */
static void check_static_tls_is_still_needed(const struct round *round)
{
    struct state *state = &round->update->state;
    if (is_executable(round->link.options) || !state->root.has_static_tls)
        return;
    for (unsigned thread = 0; thread < scheduler_thread_count(); thread++) {
        if (round->link.scanner.requests.lists[thread].static_tls)
            return;
    }
    FOR_EACH(table_symbol, &state->table_symbols) {
        const struct name_record *name = name_at(state, table_symbol->name);
        if ((name->needs & (NEED_GOTTPOFF | NEED_NEGATED_GOTTPOFF))
            && is_used_by_relinked_object(round->update, name))
            give_up("the library may no longer need static TLS");
    }
}

void inherit_slots(struct round *round)
{
    struct state *state = &round->update->state;
    struct requests *requests = &round->link.scanner.requests;
    check_static_tls_is_still_needed(round);
    uint32_t next_local = 1;
    for (size_t i = 0; i < state->table_symbols.count; i++) {
        const struct name_record *record = name_at(state, state->table_symbols.items[i].name);
        uint32_t *id = &round->table_symbol_ids.items[i];
        if (record->is_local)
            *id = round->stand_in->symbol_ids[next_local++];
        /* The loader would go on calling the old resolver. */
        if (record->is_local && (record->flags & SYMBOL_IFUNC) && !is_unchanged(round->update, record->owner))
            give_up("a changed object has a local IFUNC");
        bool is_mentioned = round->link.program.symbols[*id].flags & SYMBOL_IN_OBJECT;
        if (record->needs && (is_mentioned || record->needs != NEED_DYNAMIC_SYMBOL))
            request(requests, *id, record->needs);
    }
    FOR_EACH(slot, &state->slots)
        PUSH(&requests->inherited,
             (struct claim){ slot->table_symbol == NONE ? 0
                                                        : round->table_symbol_ids.items[slot->table_symbol],
                             slot->need });
    struct request_list *list = own_request_list(requests);
    list->static_tls |= state->root.has_static_tls;
    list->got_base |= state->root.needs_got_base;
}

void check_static_tls(struct round *round)
{
    const struct link_record *root = &round->update->state.root;
    if (root->tls.memory_size && !root->has_exact_tls && may_need_static_tls(&round->link))
        give_up("the library may need static TLS now, where there is no room for slack");
}

void check_slots_stay(struct round *round)
{
    const struct state *state = &round->update->state;
    const struct slots *slots = &round->link.slots;
    bool have_moved = slots->plt.got_base != state->root.got_base && state->root.needs_got_base;
    for (size_t i = 0; i < state->slots.count; i++)
        have_moved |= address_of_slot(slots, slots->claims.items[i]) != state->slots.items[i].address;
    if (have_moved)
        give_up("slots in the GOT or the PLT would move");
}

/* The address ranges whose old table entries are dropped, because the round makes them anew. The keys are
 * their starts, in order, and the values are their ends. */
struct renewed {
    const struct keyed *ranges;
    size_t count;
};

/* The ranges of the relinked objects and the synthetic sections, in one output section, or in all for NONE.
 */
static struct renewed find_renewed_ranges(const struct round *round, uint32_t output)
{
    place_vector places = { 0 };
    FOR_EACH(place, &round->old_places)
        PUSH(&places, *place);
    for (enum synthetic_section which = 0; which < SYNTHETIC_SECTION_COUNT; which++)
        PUSH(&places, round->update->state.root.synthetic_places[which]);
    VECTOR(struct keyed) ranges = { 0 };
    FOR_EACH(place, &places) {
        const struct elf_section *header = &round->headers[place->output];
        bool has_addresses =
            (header->flags & SHF_ALLOC) && !((header->flags & SHF_TLS) && header->type == SHT_NOBITS);
        uint64_t start = header->address + place->offset;
        if (has_addresses && place->capacity && (output == NONE || output == place->output))
            PUSH(&ranges, (struct keyed){ start, start + place->capacity });
    }
    return (struct renewed){ sort_by_key(ranges.items, ranges.count), ranges.count };
}

static bool is_renewed(const struct renewed *renewed, uint64_t address)
{
    size_t before = count_keys_up_to(renewed->ranges, renewed->count, address);
    return before && address < renewed->ranges[before - 1].value;
}

/* A header of zeros if the output has no such table. */
static const struct elf_section *old_table(const struct round *round, enum synthetic_section which)
{
    return &round->update->old.sections[round->update->state.root.synthetic_places[which].output];
}

static void keep_relocation(struct round *round, const struct renewed *renewed,
                            struct dynamic_relocation relocation)
{
    if (!is_renewed(renewed, relocation.offset))
        PUSH(&round->kept_relocations, relocation);
}

static void keep_packed_relocations(struct round *round, const struct renewed *renewed)
{
    const struct target *target = round->link.program.target;
    const struct elf_section *table = old_table(round, SYNTHETIC_RELR);
    const uint64_t word = target->format->word_size;
    uint64_t next = 0;
    for (uint64_t offset = 0; offset < table->size; offset += word) {
        uint64_t entry = read_number(target->format, round->update->old.bytes + table->offset + offset, word);
        bool is_bitmap = entry & 1;
        uint64_t address = is_bitmap ? next : entry;
        next = address + (is_bitmap ? 8 * word - 1 : 1) * word;
        for (uint64_t bits = is_bitmap ? entry >> 1 : 1; bits; bits >>= 1, address += word) {
            if (bits & 1)
                keep_relocation(round, renewed,
                                (struct dynamic_relocation){ .offset = address,
                                                             .class = CLASS_PACKABLE,
                                                             .term = TERM_NONE,
                                                             .type = target->dynamic.relative });
        }
    }
}

static void keep_unpacked_relocations(struct round *round, const struct renewed *renewed)
{
    const struct state *state = &round->update->state;
    const struct target *target = round->link.program.target;
    uint32_t *ids = NEW_ARRAY(
        uint32_t, old_table(round, SYNTHETIC_DYNAMIC_SYMBOLS)->size / target->format->symbol.size + 1);
    for (size_t i = 0; i < state->table_symbols.count; i++)
        ids[state->table_symbols.items[i].dynamic_index] = round->table_symbol_ids.items[i];
    ids[0] = 0;
    const struct elf_section *table = old_table(round, SYNTHETIC_RELOCATIONS);
    size_t count = table->size / relocation_form(target)->size;
    const struct elf_relocation *records =
        read_records(relocation_form(target), round->update->old.bytes + table->offset, count);
    RESERVE(&round->kept_relocations, round->kept_relocations.count + count);
    for (size_t i = 0; i < count; i++) {
        uint32_t type = ELF64_R_TYPE(records[i].info);
        enum relocation_class class = type == target->dynamic.relative   ? CLASS_RELATIVE
                                      : type == target->dynamic.indirect ? CLASS_INDIRECT
                                                                         : CLASS_SYMBOLIC;
        keep_relocation(round, renewed,
                        (struct dynamic_relocation){ .offset = records[i].offset,
                                                     .class = class,
                                                     .term = TERM_NONE,
                                                     .addend = records[i].addend,
                                                     .symbol = ids[relocation_symbol(&records[i])],
                                                     .type = type });
    }
}

static bool keeps_text_relocations(const struct round *round)
{
    for (uint32_t i = 1; i < round->update->old.section_count; i++) {
        const struct elf_section *header = &round->headers[i];
        if ((header->flags & (SHF_ALLOC | SHF_WRITE)) != SHF_ALLOC)
            continue;
        FOR_EACH(relocation, &round->kept_relocations) {
            if (relocation->offset - header->address < header->size)
                return true;
        }
    }
    return false;
}

/* The kept relocations have addresses for offsets, so they are filed under a section of the stand-in, which
 * is at address zero. */
static void inherit_relocations(struct round *round, const struct renewed *renewed)
{
    keep_packed_relocations(round, renewed);
    keep_unpacked_relocations(round, renewed);
    struct section_relocations kept = { .items = round->kept_relocations.items,
                                        .section =
                                            round->link.program.objects.items[STAND_IN].first_section };
    FOR_EACH(relocation, &round->kept_relocations)
        kept.counts[relocation->class]++;
    struct request_list *list = own_request_list(&round->link.scanner.requests);
    if (round->kept_relocations.count)
        PUSH(&list->sections, kept);
    list->text_relocations |= round->update->state.root.has_text_relocations && keeps_text_relocations(round);
}

static void inherit_unwind_index(struct round *round, const struct renewed *renewed)
{
    struct unwind *unwind = &round->link.unwind;
    const struct elf_format *format = round->link.program.target->format;
    const struct elf_section *table = old_table(round, SYNTHETIC_EH_FRAME_HDR);
    if (old_table(round, SYNTHETIC_PLT_FRAMES)->size)
        unwind->first_section = synthetic_id(SYNTHETIC_PLT_FRAMES);
    RESERVE(&unwind->inherited,
            round->outputs[table - round->update->old.sections].capacity / INDEX_ENTRY_SIZE);
    for (uint64_t offset = INDEX_HEADER_SIZE; offset < table->size; offset += INDEX_ENTRY_SIZE) {
        const uint8_t *entry = round->update->old.bytes + table->offset + offset;
        uint64_t function =
            (table->address + sign_extend(read_number(format, entry, 4), 32)) & address_mask(format);
        uint64_t record =
            (table->address + sign_extend(read_number(format, entry + 4, 4), 32)) & address_mask(format);
        if (!is_renewed(renewed, record))
            PUSH(&unwind->inherited, (struct keyed){ function, record });
    }
}

void inherit_table_entries(struct round *round)
{
    struct renewed renewed = find_renewed_ranges(round, NONE);
    inherit_relocations(round, &renewed);
    renewed =
        find_renewed_ranges(round, round->update->state.root.synthetic_places[SYNTHETIC_PLT_FRAMES].output);
    inherit_unwind_index(round, &renewed);
}
