#include "relink/incremental/record/objects.h"

#include "base/hash.h"
#include "relink/incremental/record/all_names.h"
#include "relink/incremental/record/map_entries.h"
#include "relink/incremental/record/mentions.h"
#include "relink/incremental/record/ordered_sections.h"
#include "relink/incremental/record/shares.h"
#include "relink/incremental/record/symbols.h"
#include "relink/incremental/record/unplaced.h"
#include "relink/incremental/rules/growth.h"
#include "relink/incremental/rules/versioned_names.h"

/* One thread's. */
struct workspace {
    place_vector places;
    char_vector references;
    char separation[CACHE_LINE];
};

/* What can be worked out for each object on any thread. */
struct preparation {
    const struct recording *recording;
    enum growth_kind *growths; /* By output. */
    struct workspace *workspaces;
    key_vector *ordered_keys; /* By rank. Only a full link adds any. */
    share_vector *shares;     /* By rank. */
};

static uint64_t add_to_digest(uint64_t digest, const struct elf_file *file, uint32_t section)
{
    return XXH3_64bits_withSeed(elf_section_contents(file, section), file->sections[section].size, digest);
}

uint64_t digest_of_properties(const struct linked_object *object)
{
    const struct elf_file *file = &object->source->file;
    if (!is_compiled_object(object))
        return 0;
    uint64_t digest = (uint64_t)file->header->machine << 32 | file->header->flags;
    FOR_EACH(index, &object->property_notes)
        digest = add_to_digest(digest, file, *index);
    return object->attributes ? add_to_digest(digest, file, object->attributes) : digest;
}

/* Whether other objects may point into the section without a symbol, as they do into merged strings. Its
 * bytes then have to stay for good. A type unit is found by its signature, and goes with the other debug
 * sections of its object. */
static bool is_shared(const struct object *object, const struct input_section *section,
                      const struct output_section *output)
{
    uint32_t group =
        object->section_groups && !is_allocated(section) ? object->section_groups[section->index] : 0;
    return section->kind == SECTION_MERGED
           || (group && object->groups.items[group - 1].signature
               && !gaps_are_units(growth_of(output->name)));
}

static void add_place(const struct preparation *preparation, const struct linked_object *object, uint32_t id,
                      place_vector *places)
{
    const struct recording *recording = preparation->recording;
    const struct layout *layout = &recording->link->layout;
    const struct input_section *section = &layout->program->sections[id];
    const struct output_section *output = output_of(layout, id);
    if (!output || output->omitted || recording->state->outputs.items[output->index].is_list)
        return;
    /* A shared section gets no place, so it is never overwritten. In an output section whose order has a
     * meaning it gets one without a key, so that an update notices if it goes. */
    enum growth_kind growth = preparation->growths[output->index];
    bool stays = is_shared(object->source, section, output);
    if (!places_members(growth) || (growth == GROWTH_FREE && stays))
        return;
    struct place_record place = {
        .key = stays ? 0 : key_of_place(layout, id),
        .offset = layout->section_addresses[id] - output->address,
        .capacity = recording->capacities ? recording->capacities[id] : section->size,
        .output = output->index,
        .alignment_log2 = section->alignment_log2,
    };
    PUSH(places, place);
}

/* Keys and ordered sections need the names, which lie scattered. Here the cache misses overlap. */
static void prefetch_section_names(const struct program *program, const struct linked_object *object)
{
    const uint32_t grouped_code = SHF_GROUP | SHF_EXECINSTR;
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        const struct input_section *section = &program->sections[id];
        if (section->kind == SECTION_UNUSED || (section->flags & grouped_code) == grouped_code)
            continue;
        const char *name = elf_section_name(&object->source->file, section->index);
        __builtin_prefetch(name);
        __builtin_prefetch(name + CACHE_LINE);
    }
    FOR_EACH(group, &object->source->groups) {
        if (!group->discarded)
            __builtin_prefetch(global_name(program, group->signature));
    }
}

static void prepare_object(void *context, size_t rank)
{
    const struct preparation *preparation = context;
    const struct recording *recording = preparation->recording;
    const struct layout *layout = &recording->link->layout;
    const struct linked_object *object = &layout->program->objects.items[rank];
    if (rank == INTERNAL_OBJECT || recording->numbers[rank] == NONE)
        return;
    struct workspace *workspace = &preparation->workspaces[thread_number()];
    prefetch_section_names(layout->program, object);
    workspace->places.count = 0;
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        if (is_live(layout->liveness, id))
            add_place(preparation, object, id, &workspace->places);
    }
    if (is_full_link(recording))
        preparation->ordered_keys[rank] = find_ordered_sections(layout, object, NULL);
    preparation->shares[rank] = list_shares(recording, object);
    join_runs(&workspace->references, &recording->uses[rank].references, object->source, recording->names);

    struct state *state = recording->state;
    struct object_record *record = &state->objects.items[recording->numbers[rank]];
    record->properties_digest = digest_of_properties(object);
    record->versions_digest = digest_of_versioned_names(object->source);
    SAVE_BULK(state, &record->references, &workspace->references);
    SAVE_BULK(state, &record->places, &workspace->places);
}

struct mention_key {
    handle name;
    uint32_t is_group;
};

/* The records of an object's old mentions, to be used again so that no chain has to change. */
struct old_mentions {
    VECTOR(handle) handles; /* Zero once it is used. */
    struct string_map by_key;
};

static struct old_mentions load_old_mentions(struct state *state, const struct object_record *object)
{
    struct old_mentions old = { 0 };
    LOAD_VECTOR(&state->store, object->mentions, &old.handles);
    struct mention_key *keys = NEW_ARRAY(struct mention_key, old.handles.count);
    for (size_t i = 0; i < old.handles.count; i++) {
        const struct mention_record *mention = mention_at(state, old.handles.items[i]);
        keys[i] = (struct mention_key){ mention->name, mention->kind.flags & MENTION_OF_GROUP };
        *string_map_slot(&old.by_key, &keys[i], sizeof *keys) = &old.handles.items[i];
    }
    return old;
}

static handle store_mention(struct state *state, const struct old_mentions *old,
                            struct mention_record mention)
{
    struct mention_key key = { mention.name, mention.kind.flags & MENTION_OF_GROUP };
    handle *unused = old->handles.count ? string_map_find(&old->by_key, &key, sizeof key) : NULL;
    handle place = unused ? *unused : 0;
    if (place) {
        *unused = 0;
        mention.next = mention_at(state, place)->next;
        store_write(&state->store, place, &mention, sizeof mention);
        return place;
    }
    struct name_record *name = change_name(state, mention.name);
    mention.next = name->first_mention;
    *(struct mention_record *)store_append(&state->store, sizeof mention, &place) = mention;
    return name->first_mention = place;
}

static void record_mentions(const struct recording *recording, size_t rank)
{
    mention_vector mentions = list_mentions(recording->link->program.objects.items[rank].source);
    struct state *state = recording->state;
    struct object_record *object = &state->objects.items[recording->numbers[rank]];
    struct old_mentions old = load_old_mentions(state, object);
    /* The names first, so that records of one kind lie together. */
    FOR_EACH(mention, &mentions)
        name_for(recording, mention->id);
    VECTOR(handle) handles = { 0 };
    RESERVE(&handles, mentions.count);
    FOR_EACH(mention, &mentions)
        PUSH(&handles, store_mention(state, &old, describe_mention(recording, rank, mention)));
    FOR_EACH(dropped, &old.handles) {
        if (*dropped)
            ((struct mention_record *)store_change(&state->store, *dropped, sizeof(struct mention_record)))
                ->object = 0;
    }
    SAVE_VECTOR(&state->store, &object->mentions, &handles);
}

void record_objects(const struct recording *recording)
{
    const struct layout *layout = &recording->link->layout;
    size_t count = layout->program->objects.count;
    if (is_full_link(recording))
        record_all_names(recording);
    for (size_t rank = INTERNAL_OBJECT + 1; !is_full_link(recording) && rank < count; rank++) {
        if (recording->numbers[rank] != NONE)
            record_mentions(recording, rank);
    }
    struct preparation preparation = { recording, NEW_ARRAY(enum growth_kind, layout->header_count),
                                       NEW_ARRAY(struct workspace, scheduler_thread_count()),
                                       NEW_ARRAY(key_vector, count), NEW_ARRAY(share_vector, count) };
    FOR_EACH(output, &layout->outputs) {
        if (!(*output)->omitted)
            preparation.growths[(*output)->index] = growth_of((*output)->name)->kind;
    }
    parallel_for(count, prepare_object, &preparation);
    if (is_full_link(recording)) {
        flush_streams(recording->state->streams);
        record_ordered_sections(recording->state, preparation.ordered_keys, count);
    }
    record_shares(recording, preparation.shares);
    record_unplaced_sections(recording->state, layout);
    record_map_entries(recording);
}
