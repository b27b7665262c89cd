/* The entries of a list are sorted by priority and turn, and then packed. Say that b.o gets a constructor:
 *
 *     before    a.o  c.o  d.o
 *     after     a.o  b.o  c.o  d.o
 *
 * a.o's entry stays. Those of c.o and d.o have to move. If nothing points at an entry, as is usual in
 * .init_array, it "slides": its bytes and its dynamic relocations move, and its object is not read. Otherwise
 * its object is relinked. */
#include "relink/incremental/update/lists.h"

#include "relink/incremental/record/lists.h"
#include "relink/incremental/update/objects.h"
#include "relink/incremental/update/room.h"
#include "sections/load.h"

struct list_entry {
    struct entry_record record; /* With the new offset, once the list is packed. */
    uint64_t old_offset;
    uint32_t section; /* Zero if its object is unchanged. */
};

struct list {
    VECTOR(struct list_entry) entries;
    uint64_t size;
    uint64_t alignment;
};

typedef VECTOR(struct entry_record) entry_vector;

/* It is empty for a section that is no list. */
static entry_vector load_old_entries(const struct round *round, uint32_t output)
{
    entry_vector entries;
    LOAD_VECTOR(&round->update->state.store, round->outputs[output].entries, &entries);
    return entries;
}

void add_old_entries(const struct round *round, place_vector *places)
{
    for (uint32_t output = 1; output < round->update->old.section_count; output++) {
        entry_vector old = load_old_entries(round, output);
        FOR_EACH(entry, &old) {
            if (!is_unchanged(round->update, entry->object))
                PUSH(places, (struct place_record){
                                 .offset = entry->offset, .capacity = entry->size, .output = output });
        }
    }
}

static void gather_entries(struct round *round)
{
    const struct layout *layout = &round->link.layout;
    round->lists = NEW_ARRAY(struct list, round->update->old.section_count);
    for (uint32_t output = 1; output < round->update->old.section_count; output++) {
        entry_vector old = load_old_entries(round, output);
        FOR_EACH(entry, &old) {
            if (is_unchanged(round->update, entry->object))
                PUSH(&round->lists[output].entries, (struct list_entry){ *entry, entry->offset, 0 });
        }
    }
    FOR_EACH_RELINKED(object, round) {
        for (uint32_t id = object->first_section; id < object->end_section; id++) {
            const struct input_section *section = &layout->program->sections[id];
            const struct output_section *output = output_of(layout, id);
            if (!is_live(layout->liveness, id) || output->omitted || !round->outputs[output->index].is_list)
                continue;
            if (!is_plain_entry(layout->program, section))
                give_up("%s does not suit the old %s", describe_section(object, section), output->name);
            PUSH(
                &round->lists[output->index].entries,
                (struct list_entry){ describe_entry(layout, id, round->numbers.items[object->rank]), 0, id });
            round->capacities[id] = section->size;
        }
    }
}

static void pack(const struct state *state, struct list *list)
{
    size_t count = list->entries.count;
    struct keyed *order = NEW_ARRAY(struct keyed, count);
    for (size_t i = 0; i < count; i++) {
        const struct entry_record *record = &list->entries.items[i].record;
        uint64_t priority = (uint64_t)record->priority - INT32_MIN;
        order[i] = (struct keyed){ priority << 32 | state->objects.items[record->object].turn, i };
    }
    order = sort_by_key(order, count);
    struct list_entry *sorted = NEW_ARRAY(struct list_entry, count);
    list->alignment = 1;
    for (size_t i = 0; i < count; i++) {
        sorted[i] = list->entries.items[order[i].value];
        uint64_t alignment = 1ULL << sorted[i].record.alignment_log2;
        sorted[i].record.offset = align_up(list->size, alignment);
        list->size = sorted[i].record.offset + sorted[i].record.size;
        list->alignment = MAX(list->alignment, alignment);
    }
    list->entries.items = sorted;
}

/* dlopen may have to fit a library's whole TLS block into a reserve of under 2 KiB, so the block has no
 * slack. But offsets count from its start, so it can grow: .tbss follows .tdata directly, and if .tdata
 * outgrows its room, both move. An index is zero if there is no such section. */
static void place_thread_block(struct round *round, uint32_t data, uint32_t zeros)
{
    struct elf_segment *block = &round->link.layout.tls;
    const struct list *initialized = &round->lists[data];
    const struct list *zeroed = &round->lists[zeros];
    block->type = PT_TLS;
    block->flags = PF_R;
    block->offset = round->headers[data ? data : zeros].offset;
    block->alignment = MAX(MAX(initialized->alignment, zeroed->alignment), 1);
    if (initialized->size > round->outputs[data].capacity || !block->address
        || block->address % block->alignment || (data && round->headers[data].address != block->address)) {
        struct room room = take_room(round, ".data.rel.ro", initialized->size, block->alignment);
        block->address = block->load_address = room.address;
        block->offset = room.offset;
        if (data)
            round->outputs[data].capacity = room.size;
    }
    uint64_t zeros_start = align_up(initialized->size, MAX(zeroed->alignment, 1));
    block->file_size = initialized->size;
    block->memory_size = zeroed->size ? zeros_start + zeroed->size : initialized->size;
    if (data) {
        round->headers[data].address = block->address;
        round->headers[data].offset = block->offset;
    }
    if (zeros) {
        round->headers[zeros].address = block->address + zeros_start;
        round->headers[zeros].offset = block->offset + zeros_start;
        round->outputs[zeros].capacity = zeroed->size;
    }
}

static void place_thread_lists(struct round *round)
{
    uint32_t data = 0;
    uint32_t zeros = 0;
    bool has_others = false;
    for (uint32_t output = 1; output < round->update->old.section_count; output++) {
        if (!(round->headers[output].flags & SHF_TLS))
            continue;
        uint32_t *role = round->headers[output].type == SHT_NOBITS ? &zeros : &data;
        has_others |= *role || !round->outputs[output].is_list;
        *role = output;
    }
    if (!has_others && (data || zeros))
        place_thread_block(round, data, zeros);
    for (uint32_t output = 1; has_others && output < round->update->old.section_count; output++) {
        const struct elf_section *header = &round->headers[output];
        if ((header->flags & SHF_TLS) && round->outputs[output].is_list
            && (round->lists[output].size != header->size
                || round->lists[output].alignment != header->alignment))
            give_up("the TLS block has unusual sections, and would change its size");
    }
}

static void fit_output(struct round *round, uint32_t output)
{
    const struct list *list = &round->lists[output];
    struct elf_section *header = &round->headers[output];
    bool is_thread_local = header->flags & SHF_TLS;
    if (header->address % list->alignment)
        give_up("%s would have to be more strictly aligned", output_name(round, output));
    if (is_thread_local || (list->alignment > header->alignment && header->offset % list->alignment == 0))
        header->alignment = list->alignment;
    bool holds_its_slack = header->type == SHT_NOBITS && !is_thread_local;
    resize_output(round, output, MAX(list->size, holds_its_slack ? header->size : 0));
    round->outputs[output].end = list->size;
}

static bool has_moved(const struct round *round, uint32_t output, const struct list_entry *entry)
{
    return !entry->section
           && round->headers[output].address + entry->record.offset
                  != round->update->old.sections[output].address + entry->old_offset;
}

static void slide_relocations(struct round *round, uint32_t output)
{
    const struct list *list = &round->lists[output];
    uint64_t start = round->headers[output].address;
    VECTOR(struct keyed) sliders = { 0 }; /* By old offset. */
    FOR_EACH(entry, &list->entries) {
        if (has_moved(round, output, entry) && entry->record.size)
            PUSH(&sliders, (struct keyed){ entry->old_offset, entry - list->entries.items });
    }
    if (sliders.count == 0 || !(round->headers[output].flags & SHF_ALLOC))
        return;
    const struct keyed *sorted = sort_by_key(sliders.items, sliders.count);
    FOR_EACH(relocation, &round->kept_relocations) {
        uint64_t offset = relocation->offset - start;
        size_t before = offset < round->update->old.sections[output].size
                            ? count_keys_up_to(sorted, sliders.count, offset)
                            : 0;
        const struct list_entry *entry = before ? &list->entries.items[sorted[before - 1].value] : NULL;
        if (entry && offset - entry->old_offset < entry->record.size)
            relocation->offset += entry->record.offset - entry->old_offset;
    }
}

void place_lists(struct round *round)
{
    struct layout *layout = &round->link.layout;
    gather_entries(round);
    for (uint32_t output = 1; output < round->update->old.section_count; output++)
        pack(&round->update->state, &round->lists[output]);
    place_thread_lists(round);
    for (uint32_t output = 1; output < round->update->old.section_count; output++) {
        if (!round->outputs[output].is_list)
            continue;
        fit_output(round, output);
        FOR_EACH(entry, &round->lists[output].entries) {
            if (entry->section)
                WRITABLE_AT(layout->section_addresses, entry->section) =
                    round->headers[output].address + entry->record.offset;
            if (has_moved(round, output, entry) && !entry->record.can_slide)
                relink_object(round->update, entry->record.object);
        }
        slide_relocations(round, output);
    }
    FOR_EACH(place, &layout->outputs) {
        struct output_section *output = writable_output(layout, *place);
        if (!output->omitted && round->outputs[output->index].is_list) {
            output->address = round->headers[output->index].address;
            output->size = round->lists[output->index].size;
            output->member_count = round->lists[output->index].entries.count;
        }
    }
}

static void patch_list(struct round *round, uint32_t output)
{
    const uint8_t *old_bytes = elf_section_contents(&round->update->old, output);
    uint64_t start = round->headers[output].offset;
    uint64_t end = 0;
    FOR_EACH(entry, &round->lists[output].entries) {
        patch_bytes(&round->update->output, start + end, NULL, entry->record.offset - end);
        if (has_moved(round, output, entry))
            patch_bytes(&round->update->output, start + entry->record.offset, old_bytes + entry->old_offset,
                        entry->record.size);
        end = entry->record.offset + entry->record.size;
    }
}

void patch_lists(struct round *round)
{
    for (uint32_t output = 1; output < round->update->old.section_count; output++) {
        if (!round->outputs[output].is_list)
            continue;
        if (round->headers[output].type != SHT_NOBITS)
            patch_list(round, output);
        entry_vector records = { 0 };
        FOR_EACH(entry, &round->lists[output].entries)
            PUSH(&records, entry->record);
        SAVE_VECTOR(&round->update->state.store, &round->outputs[output].entries, &records);
    }
}
