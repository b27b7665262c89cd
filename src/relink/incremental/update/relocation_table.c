/* Nearly all of a large program's dynamic relocations are relative ones in the data of unchanged objects. We
 * call those settled. The loader takes them in any order, so they stay in their slots at the start of
 * .rela.dyn, and the ordinary phases make only the rest of the table. Where a relocation is dropped, the last
 * settled one fills the hole:
 *
 *     old     a  b  x  c  d  | s           x is a relinked object's, and s is symbolic
 *     new     a  b  d  c  | x' x" s        x' and x" are what that object has now
 */
#include "relink/incremental/update/relocation_table.h"

#include "relink/incremental/update/ranges.h"

struct settled_relocations {
    const struct elf_relocation *records; /* The whole of the old table. */
    size_t count;
    id_vector unsettled;              /* Indexes, in order. */
    VECTOR(struct keyed) readdressed; /* The indexes of settled ones, in order, with their new addends. */
};

/* The output sections in which nothing of an unchanged object ever moves. */
static struct ranges find_data_ranges(const struct round *round)
{
    VECTOR(struct keyed) ranges = { 0 };
    for (uint32_t i = 1; i < round->update->old.section_count; i++) {
        const struct elf_section *header = &round->update->old.sections[i];
        if ((header->flags & (SHF_ALLOC | SHF_WRITE | SHF_TLS)) == (SHF_ALLOC | SHF_WRITE) && header->size
            && round->growths[i]->kind == GROWTH_FREE && !round->update->state.outputs.items[i].is_list)
            PUSH(&ranges, (struct keyed){ header->address, header->address + header->size });
    }
    return make_ranges(ranges.items, ranges.count);
}

static void find_unsettled(const struct round *round, struct ranges renewed,
                           struct settled_relocations *settled)
{
    struct ranges data = find_data_ranges(round);
    const uint64_t relative = ELF64_R_INFO(0, round->link.program.target->dynamic.relative);
    const struct elf_relocation *records = settled->records;
    for (size_t i = 0, count = settled->count; i < count; i++) {
        if (records[i].info != relative || !is_in_ranges(&data, records[i].offset)
            || is_in_ranges(&renewed, records[i].offset))
            PUSH(&settled->unsettled, i);
    }
}

static void keep_relocation(struct round *round, struct ranges *renewed, struct dynamic_relocation relocation)
{
    if (!is_in_ranges(renewed, relocation.offset))
        PUSH(&round->kept_relocations, relocation);
}

static void keep_packed_relocations(struct round *round, struct ranges *renewed)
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

static void keep_unpacked_relocations(struct round *round, struct ranges *renewed)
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
    struct settled_relocations *settled = round->settled_relocations = NEW(struct settled_relocations);
    *settled = (struct settled_relocations){ .records = records, .count = count };
    find_unsettled(round, *renewed, settled);
    FOR_EACH(index, &settled->unsettled) {
        size_t i = *index;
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
    round->link.scanner.requests.settled_relocation_count = count - settled->unsettled.count;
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
void inherit_relocations(struct round *round)
{
    struct ranges renewed = find_renewed_ranges(round, NONE);
    keep_packed_relocations(round, &renewed);
    keep_unpacked_relocations(round, &renewed);
    struct request_list *list = own_request_list(&round->link.scanner.requests);
    file_relocations(list, round->kept_relocations.items, round->kept_relocations.count,
                     round->link.program.objects.items[STAND_IN].first_section, 0);
    list->text_relocations |= round->update->state.root.has_text_relocations && keeps_text_relocations(round);
}

void change_addends(struct round *round, struct keyed *addends, size_t count)
{
    if (count == 0)
        return;
    addends = sort_by_key(addends, count);
    struct keyed *fields = NEW_ARRAY(struct keyed, count);
    for (size_t i = 0; i < count; i++)
        fields[i] = (struct keyed){ addends[i].key, addends[i].key + 1 };
    struct ranges changed = make_ranges(fields, count);
    FOR_EACH(relocation, &round->kept_relocations) {
        if (is_in_ranges(&changed, relocation->offset))
            relocation->addend =
                (int64_t)addends[count_keys_up_to(addends, count, relocation->offset) - 1].value;
    }
    struct settled_relocations *settled = round->settled_relocations;
    for (size_t i = 0; i < settled->count; i++) {
        uint64_t address = settled->records[i].offset;
        if (is_in_ranges(&changed, address))
            PUSH(&settled->readdressed,
                 (struct keyed){ i, addends[count_keys_up_to(addends, count, address) - 1].value });
    }
}

/* Writes the relocation that had the index `from` into the slot `to`. */
static void put_settled(const struct round *round, uint64_t offset, size_t from, size_t to)
{
    const struct settled_relocations *settled = round->settled_relocations;
    const struct record_form *form = relocation_form(round->link.program.target);
    struct elf_relocation record = settled->records[from];
    size_t before = count_keys_up_to(settled->readdressed.items, settled->readdressed.count, from);
    if (before && settled->readdressed.items[before - 1].key == from)
        record.addend = (int64_t)settled->readdressed.items[before - 1].value;
    uint8_t bytes[sizeof record];
    write_record(form, bytes, &record);
    patch_bytes(&round->update->output, offset + to * form->size, bytes, form->size);
}

void patch_relocation_table(struct round *round, uint64_t offset)
{
    const struct settled_relocations *settled = round->settled_relocations;
    const id_vector *holes = &settled->unsettled;
    size_t settled_count = settled->count - holes->count;
    FOR_EACH(change, &settled->readdressed) {
        if (change->key < settled_count)
            put_settled(round, offset, change->key, change->key);
    }
    size_t filled = 0;
    size_t next_hole = FIRST_NOT_BEFORE(i, 0, holes->count, holes->items[i] < settled_count);
    for (size_t i = settled_count; i < settled->count; i++) {
        if (next_hole < holes->count && holes->items[next_hole] == i)
            next_hole++;
        else
            put_settled(round, offset, i, holes->items[filled++]);
    }
    uint64_t size;
    const uint8_t *rest = generate_new_entries(round, SYNTHETIC_RELOCATIONS, &size);
    patch_bytes(&round->update->output,
                offset + settled_count * relocation_form(round->link.program.target)->size, rest, size);
}
