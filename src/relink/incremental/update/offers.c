#include "relink/incremental/update/offers.h"

#include "relink/incremental/record/archives.h"

enum {
    FILTER_BITS_PER_NAME = 32
};

/* Finds a name by its digest. Most offers are of other names, and a small filter turns those away. */
struct name_finder {
    uint64_t *digests; /* By id. */
    uint32_t *slots;   /* Ids, with open addressing. */
    size_t slot_mask;
    uint64_t *filter;
    size_t filter_mask;
};

static size_t bit_of_digest(const struct name_finder *finder, uint64_t digest)
{
    return (digest >> 32) & finder->filter_mask;
}

static struct name_finder make_finder(const struct names *names, const id_vector *ids)
{
    size_t slot_count = (size_t)2 << log2_ceiling(ids->count + 1);
    size_t bit_count = (size_t)FILTER_BITS_PER_NAME << log2_ceiling(ids->count + 2);
    struct name_finder finder = { NEW_ARRAY(uint64_t, intern_id_limit(names->table)),
                                  NEW_ARRAY(uint32_t, slot_count), slot_count - 1,
                                  NEW_ARRAY(uint64_t, bit_count / 64), bit_count - 1 };
    FOR_EACH(id, ids) {
        uint64_t digest = finder.digests[*id] = digest_of_name(names, *id);
        size_t slot = digest & finder.slot_mask;
        while (finder.slots[slot])
            slot = (slot + 1) & finder.slot_mask;
        finder.slots[slot] = *id;
        finder.filter[bit_of_digest(&finder, digest) / 64] |= 1ULL << bit_of_digest(&finder, digest) % 64;
    }
    return finder;
}

/* Zero if it is none of the names. */
static inline uint32_t find_by_digest(const struct name_finder *finder, uint64_t digest)
{
    size_t bit = bit_of_digest(finder, digest);
    if (!(finder->filter[bit / 64] >> bit % 64 & 1))
        return 0;
    size_t slot = digest & finder->slot_mask;
    while (finder->slots[slot] && finder->digests[finder->slots[slot]] != digest)
        slot = (slot + 1) & finder->slot_mask;
    return finder->slots[slot];
}

static void load_offers_of(struct state *state, struct inputs *inputs, size_t index,
                           const struct name_finder *finder)
{
    struct archive *archive = inputs->archives.items[index];
    const struct member_record *members = span_contents(&state->store, state->archives.items[index].members);
    const uint64_t *digests = span_contents(&state->store, state->archives.items[index].offers);
    archive->first_offer = inputs->offer_count;
    for (size_t member = 0; digests && members && member < archive->members.count; member++) {
        for (uint32_t i = 0; i < members[member].offer_count; i++) {
            uint32_t id = find_by_digest(finder, *digests++);
            if (!id)
                continue;
            atomic_uint *first = &interned_at(inputs->names.table, id)->note;
            inputs->offers[inputs->offer_count] =
                (struct offer){ .member = archive->members.items[member], .name = id, .next = *first };
            atomic_store_explicit(first, inputs->offer_count++, memory_order_relaxed);
        }
    }
    archive->offer_count = inputs->offer_count - archive->first_offer;
}

void load_offers(struct state *state, struct inputs *inputs, const id_vector *ids)
{
    struct name_finder finder = make_finder(&inputs->names, ids);
    size_t most = 1;
    for (size_t i = 0; i < inputs->archives.count; i++)
        most += state->archives.items[i].offers.size / sizeof(uint64_t);
    if (!inputs->offers)
        inputs->offers = allocate_sparse(most * sizeof(struct offer));
    for (uint32_t i = 1; i < inputs->offer_count; i++)
        interned_at(inputs->names.table, inputs->offers[i].name)->note = 0;
    inputs->offer_count = 1;
    for (size_t i = 0; i < inputs->archives.count; i++)
        load_offers_of(state, inputs, i, &finder);
}

bool is_any_name_offered(struct state *state, const struct inputs *inputs, const id_vector *ids)
{
    const struct names *names = &inputs->names;
    if (!ids->count)
        return false;
    bool passes_filter = false;
    FOR_EACH(id, ids)
        passes_filter |= may_be_offered(state, digest_of_name(names, *id));
    struct name_finder finder = make_finder(names, ids);
    for (size_t place = 0; place < inputs->archives.count; place++) {
        const struct archive_record *archive = &state->archives.items[place];
        if (archive->is_in_filter && !passes_filter)
            continue;
        const uint64_t *digests = span_contents(&state->store, archive->offers);
        for (size_t i = 0; i < archive->offers.size / sizeof *digests; i++) {
            if (find_by_digest(&finder, digests[i]))
                return true;
        }
    }
    return false;
}
