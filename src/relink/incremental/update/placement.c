#include "relink/incremental/update/placement.h"

#include "layout/outputs.h"
#include "relink/incremental/record/ordered_sections.h"
#include "relink/incremental/record/unplaced.h"
#include "relink/incremental/rules/synthetic_sections.h"
#include "relink/incremental/update/lists.h"
#include "relink/incremental/update/room.h"
#include "relocate/adjust/shrink.h"
#include "sections/load.h"

enum {
    LEAST_HEADROOM = 32, /* It is at least every section's smallest gap, so that it can be filled. */
    TOLERATED_WASTE = 16 * MIB,
};

static void adopt_output(struct round *round, uint32_t index, uint32_t stand_in_section)
{
    struct layout *layout = &round->link.layout;
    const char *name = output_name(round, index);
    struct output_section *output = writable_output(layout, output_of(layout, stand_in_section));
    if (!output->omitted || !text_equals(output->name, name)) {
        output = create_output(layout, name, 0);
        WRITABLE_AT(layout->section_rules, stand_in_section) = rule_for_named(layout, output);
    }
    output->omitted = false;
    output->index = index;
    output->type = round->headers[index].type;
    output->address = round->headers[index].address;
    output->size = round->headers[index].size;
    *string_map_slot(&layout->output_names.added, name, strlen(name)) = output;
}

static void add_old_places(struct round *round, uint32_t number)
{
    struct state *state = &round->update->state;
    struct span places = state->objects.items[number].places;
    if (places.size)
        memcpy(EXTEND(&round->old_places, places.size / sizeof(struct place_record)),
               span_contents(&state->store, places), places.size);
}

void adopt_outputs(struct round *round)
{
    struct state *state = &round->update->state;
    const struct elf_file *old = &round->update->old;
    struct layout *layout = &round->link.layout;
    round->headers = copy_of(old->sections, old->section_count * sizeof *old->sections);
    round->growths = NEW_ARRAY(const struct growth *, old->section_count);
    round->outputs = copy_of(state->outputs.items, old->section_count * sizeof *round->outputs);
    layout->header_count = old->section_count;
    layout->tls = state->root.tls;
    layout->thread_pointer = state->root.thread_pointer;
    FOR_EACH(output, &layout->outputs)
        writable_output(layout, *output)->omitted = true;
    const uint32_t *section_ids = round->link.program.objects.items[STAND_IN].section_ids;
    for (uint32_t index = 0; index < old->section_count; index++) {
        round->growths[index] = growth_of(output_name(round, index));
        if (section_ids[index])
            adopt_output(round, index, section_ids[index]);
    }
    FOR_EACH_RELINKED(object, round)
        add_old_places(round, round->numbers.items[object->rank]);
    FOR_EACH(number, &round->update->removed)
        add_old_places(round, *number);
}

/* Whether a section with this key must keep its place and size, though others in its output section may move.
 */
static bool must_stay(const struct round *round, uint32_t output, uint64_t key)
{
    struct state *state = &round->update->state;
    return is_ordered_key(state, key) || is_ordered_key(state, key_of_output(output))
           || ((round->headers[output].flags & SHF_TLS) && !is_executable(round->link.options));
}

/* Whether the output section holds merged strings or constants, and cannot grow. Rust's .debug_gdb_scripts is
 * one. Its bytes may belong to several objects, so they stay as they are. */
static bool is_fixed_pool(const struct round *round, uint32_t output)
{
    return round->growths[output]->kind == GROWTH_NONE && (round->headers[output].flags & SHF_MERGE);
}

/* A section of a fixed pool shares bytes that are there already. */
static struct place_record find_in_pool(struct round *round, uint32_t output,
                                        const struct input_section *section)
{
    const struct elf_file *old = &round->update->old;
    const struct elf_section *header = &round->headers[output];
    const uint8_t *bytes = elf_section_contents(old, output);
    bool can_share = (section->flags & SHF_MERGE) && section->contents && !section->relocation_count;
    const uint8_t *found =
        can_share ? memmem(bytes, old->sections[output].size, section->contents, section->size) : NULL;
    if (!found || (header->address + (found - bytes)) % section_alignment(section))
        give_up("%s would have other contents", output_name(round, output));
    struct place_record place = { .offset = found - bytes, .capacity = section->size, .output = output };
    PUSH(&round->pooled, place);
    return place;
}

static bool is_still_in_pool(const struct round *round, const struct place_record *old)
{
    FOR_EACH(place, &round->pooled) {
        if (place->output == old->output
            && range_fits(old->offset - place->offset, old->capacity, place->capacity))
            return true;
    }
    return false;
}

static void vacate(struct round *round, const struct place_record *place)
{
    const struct growth *growth = round->growths[place->output];
    if (place->capacity == 0 || is_still_in_pool(round, place))
        return;
    if (growth->kind != GROWTH_FREE || place->capacity < growth->smallest_gap
        || must_stay(round, place->output, place->key))
        give_up("%s would have a gap", output_name(round, place->output));
    PUSH(&round->vacated, *place);
}

static struct place_record append(struct round *round, uint32_t output, const struct place_record *old,
                                  uint64_t size, uint64_t alignment)
{
    const struct elf_section *header = &round->headers[output];
    bool is_thread_local = header->flags & SHF_TLS;
    uint64_t end = round->outputs[output].end;
    bool holds_its_slack = is_thread_local || header->type == SHT_NOBITS;
    uint64_t trailer = holds_its_slack ? 0 : header->size - end;
    if (old && old->offset + old->capacity == end)
        end = old->offset;
    else if (old)
        vacate(round, old);
    uint64_t start = align_up(header->address + end, alignment) - header->address;
    if (start != end && round->growths[output]->fill)
        give_up("%s would have a gap", output_name(round, output));
    /* What has changed once is likely to change again. */
    uint64_t capacity = size + align_up(size / 4 + LEAST_HEADROOM, 8);
    bool has_room = can_move_in_file(header) || start + capacity + trailer <= round->outputs[output].capacity;
    if (size == 0 || is_thread_local || !has_room)
        capacity = size;
    resize_output(round, output, MAX(start + capacity + trailer, holds_its_slack ? header->size : 0));
    round->outputs[output].end = start + capacity;
    return (struct place_record){ .offset = start, .capacity = capacity, .output = output };
}

struct place_record find_place(struct round *round, uint32_t output, const struct place_record *old,
                               uint64_t size, uint64_t alignment)
{
    const struct growth *growth = round->growths[output];
    bool is_free = growth->kind == GROWTH_FREE;
    if (old && (round->headers[output].address + old->offset) % alignment == 0
        && (size == old->capacity || (is_free && size + growth->smallest_gap <= old->capacity)))
        return *old;
    if (is_free)
        return append(round, output, old, size, alignment);
    give_up("%s would change its size, and its order has a meaning", output_name(round, output));
}

static void check_suits_output(const struct round *round, const struct input_section *section,
                               const struct output_section *output)
{
    const struct elf_section *header = &round->headers[output->index];
    const struct layout *layout = &round->link.layout;
    bool is_in_fixed_block = (header->flags & SHF_TLS) && !round->outputs[output->index].is_list;
    uint64_t sure_alignment =
        is_in_fixed_block ? layout->tls.alignment : MAX(header->alignment, layout->common_page_size);
    bool ends_frames = section->kind == SECTION_FRAMES && section->frames->terminated;
    if ((section->flags & ~header->flags & (SHF_WRITE | SHF_EXECINSTR))
        || section_alignment(section) > sure_alignment
        || (section->contents && section->size && header->type == SHT_NOBITS) || ends_frames)
        give_up("%s does not suit the old %s", describe_section(object_of(layout->program, section), section),
                output->name);
}

/* A program that copies a library's variable takes the alignment from the header of its section. */
static void raise_alignment(struct round *round, uint32_t output, uint64_t alignment)
{
    struct elf_section *header = &round->headers[output];
    if (alignment <= header->alignment)
        return;
    if (header->address % alignment == 0 && header->offset % alignment == 0)
        header->alignment = alignment;
    else if (!is_executable(round->link.options) && (header->flags & SHF_ALLOC))
        give_up("%s would have to be more strictly aligned", output_name(round, output));
}

/* An object's old places. The n-th section with some name takes the n-th old place with that name. */
struct place_pool {
    const struct place_record *places;
    const struct keyed *by_key;
    bool *is_taken;         /* Parallel to `by_key`. */
    uint32_t *taken_counts; /* At the first entry of each key: how many with that key are taken. */
    size_t count;
};

static struct place_pool make_pool(const struct place_record *places, size_t count)
{
    struct keyed *by_key = NEW_ARRAY(struct keyed, count);
    for (size_t i = 0; i < count; i++)
        by_key[i] = (struct keyed){ places[i].key, i };
    return (struct place_pool){ places, sort_by_key(by_key, count), NEW_ARRAY(bool, count),
                                NEW_ARRAY(uint32_t, count + 1), count };
}

static const struct place_record *take_place(const struct place_pool *pool, uint64_t key)
{
    size_t first = FIRST_NOT_BEFORE(i, 0, pool->count, pool->by_key[i].key < key);
    size_t next = first + pool->taken_counts[first];
    if (next == pool->count || pool->by_key[next].key != key)
        return NULL;
    pool->taken_counts[first]++;
    pool->is_taken[next] = true;
    return &pool->places[pool->by_key[next].value];
}

/* The labels in it have to agree with those in other objects, as __TMC_LIST__ does with __TMC_END__. */
static void place_empty_section(struct round *round, uint32_t id)
{
    struct layout *layout = &round->link.layout;
    struct output_section *output = writable_output(layout, output_of(layout, id));
    const struct unplaced_record *unplaced = find_unplaced(&round->update->state, output->name);
    if (unplaced && unplaced->output) {
        output->index = unplaced->output;
        output->address = WRITABLE_AT(layout->section_addresses, id) = unplaced->address;
    }
}

static void place_section(struct round *round, const struct linked_object *object,
                          const struct place_pool *pool, uint32_t id)
{
    struct layout *layout = &round->link.layout;
    const struct input_section *section = &layout->program->sections[id];
    const struct output_section *output = output_of(layout, id);
    if (output->omitted)
        place_empty_section(round, id);
    if (output->omitted || !places_members(round->growths[output->index]->kind))
        return;
    check_suits_output(round, section, output);
    if (round->outputs[output->index].is_list)
        return;
    if (is_fixed_pool(round, output->index)) {
        WRITABLE_AT(layout->section_addresses, id) =
            output->address + find_in_pool(round, output->index, section).offset;
        round->capacities[id] = section->size;
        return;
    }
    uint64_t alignment = section->kind == SECTION_FRAMES ? 1 : section_alignment(section);
    uint64_t key = key_of_place(layout, id);
    const struct place_record *old = take_place(pool, key);
    bool stays = must_stay(round, output->index, key);
    if (stays && (!old || old->capacity != section->size))
        give_up("%s would change its size, which has a meaning", describe_section(object, section));
    if (old && old->alignment_log2 != section->alignment_log2
        && (stays || round->growths[output->index]->kind == GROWTH_NONE))
        give_up("the padding in %s might change", output->name);
    struct place_record place = find_place(round, output->index, old, section->size, alignment);
    raise_alignment(round, output->index, alignment);
    WRITABLE_AT(layout->section_addresses, id) = output->address + place.offset;
    round->capacities[id] = place.capacity;
}

/* Only a full link adds to the list of ordered sections. */
static void check_ordered_sections_are_known(const struct round *round, const struct linked_object *object)
{
    key_vector keys = find_ordered_sections(&round->link.layout, object, &round->update->state);
    FOR_EACH(key, &keys) {
        if (!is_ordered_key(&round->update->state, *key))
            give_up("%s has a new section whose order may have a meaning", object_name(object->source));
    }
}

void place_relinked_sections(struct round *round)
{
    struct layout *layout = &round->link.layout;
    if (layout->program->shrunk_sections
        && !shrink_padding(layout, &round->link.scanner.rules, &round->link.program))
        give_up("some code asks for more alignment than its section has");
    layout->section_addresses = NEW_ARRAY(uint64_t, layout->program->section_count);
    round->capacities = NEW_ARRAY(uint64_t, layout->program->section_count);
    size_t first_place = 0;
    FOR_EACH_RELINKED(object, round) {
        size_t count = round->update->state.objects.items[round->numbers.items[object->rank]].places.size
                       / sizeof(struct place_record);
        struct place_pool pool = make_pool(count ? round->old_places.items + first_place : NULL, count);
        first_place += count;
        check_ordered_sections_are_known(round, object);
        for (uint32_t id = object->first_section; id < object->end_section; id++) {
            if (is_live(layout->liveness, id))
                place_section(round, object, &pool, id);
        }
        for (size_t i = 0; i < count; i++) {
            if (!pool.is_taken[i])
                vacate(round, &pool.places[pool.by_key[i].value]);
        }
    }
    /* The rest are those of the removed objects. */
    for (size_t i = first_place; i < round->old_places.count; i++)
        vacate(round, &round->old_places.items[i]);
    place_lists(round);
}

/* NULL unless the anchor marks the start or the end of a list. */
static const struct output_section *list_of_anchor(const struct round *round, const struct anchor *anchor)
{
    if (anchor->kind != ANCHOR_SECTION_START && anchor->kind != ANCHOR_SECTION_END)
        return NULL;
    const struct output_section *output = find_output(&round->link.layout, anchor->section_name);
    return output && !output->omitted && round->outputs[output->index].is_list ? output : NULL;
}

static bool ends_exception_index(const struct layout *layout, const struct anchor *anchor)
{
    const struct known_section *row = exception_index_row(layout->program->target);
    return row && anchor->kind == ANCHOR_SECTION_END && text_equals(anchor->section_name, row->name)
           && synthetic_size(layout, SYNTHETIC_EXCEPTION_INDEX);
}

/* Only those of lists, of the exception index and of the TLS block move. */
static void place_anchor(struct round *round, uint32_t index)
{
    struct layout *layout = &round->link.layout;
    const struct anchor *anchor = &layout->program->anchors.items[index];
    uint32_t id = layout->program->internal_ids.items[index];
    const struct name_record *old = record_of(round, id);
    const struct output_section *list = list_of_anchor(round, anchor);
    bool encloses = layout->program->symbols[id].flags & SYMBOL_ENCLOSING;
    if (encloses && (list ? list->member_count == 0 : old->strength != STRENGTH_LINKER))
        give_up("the output has no section for %s", name_of(round, id));
    uint64_t address = old->address;
    if (list)
        address = list->address + (anchor->kind == ANCHOR_SECTION_END ? list->size : 0);
    else if (ends_exception_index(layout, anchor))
        address = synthetic_address(layout, SYNTHETIC_EXCEPTION_INDEX)
                  + synthetic_size(layout, SYNTHETIC_EXCEPTION_INDEX);
    else if (anchor->kind == ANCHOR_TLS_BASE && layout->tls.address != round->update->state.root.tls.address)
        address = layout->tls.address;
    WRITABLE_AT(round->link.program.internal_symbols.items, index).value = address;
    struct output_section *output = NEW(struct output_section);
    output->index = list ? list->index : old->output;
    WRITABLE_AT(layout->anchor_outputs, index) = output->index ? output : NULL;
}

/* They come with the first PLT entry, and then go where any new unwind records would. */
static void place_plt_frames(struct round *round)
{
    const struct place_record *old = &round->update->state.root.synthetic_places[SYNTHETIC_PLT_FRAMES];
    uint64_t size = synthetic_size(&round->link.layout, SYNTHETIC_PLT_FRAMES);
    round->plt_frames =
        old->output && size ? find_place(round, old->output, old->capacity ? old : NULL, size, 1) : *old;
}

/* Vacant places are not used again, so now and then a full link has to clear them away. */
static void check_waste(const struct round *round)
{
    if (vacant_size(round) > MAX(TOLERATED_WASTE, round->update->old.size / 3))
        give_up("a third of the output is vacant");
}

uint64_t vacant_size(const struct round *round)
{
    uint64_t size = round->update->state.root.vacant_size;
    FOR_EACH(place, &round->vacated)
        size += place->capacity;
    return size;
}

void place_synthetic_sections(struct round *round)
{
    struct layout *layout = &round->link.layout;
    place_plt_frames(round);
    check_waste(round);
    for (enum synthetic_section which = 0; which < SYNTHETIC_SECTION_COUNT; which++) {
        const struct place_record *place = which == SYNTHETIC_PLT_FRAMES
                                               ? &round->plt_frames
                                               : &round->update->state.root.synthetic_places[which];
        const struct input_section *section = synthetic_section(layout, which);
        WRITABLE_AT(layout->section_addresses, synthetic_id(which)) =
            round->headers[place->output].address + place->offset;
        if (synthetic_address(layout, which) % section_alignment(section)
            && treatment_of(which) == SYNTHETIC_IS_RESERVED)
            give_up("a variable that is copied from a library is too strictly aligned");
    }
    layout->anchor_outputs = NEW_ARRAY(const struct output_section *, layout->program->anchors.count);
    for (uint32_t i = 0; i < layout->program->anchors.count; i++) {
        if (layout->program->anchors.items[i].kind != ANCHOR_NONE)
            place_anchor(round, i);
    }
}
