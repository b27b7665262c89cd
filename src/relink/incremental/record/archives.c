#include "relink/incremental/record/archives.h"

enum {
    OFFERS_PER_WORD = 3,
    LEAST_WORDS = 512,
    BITS_PER_OFFER = 4,
};

struct archive_listing list_archive(const struct inputs *inputs, const struct archive *archive)
{
    struct archive_listing listing = { 0 };
    RESERVE(&listing.members, archive->members.count);
    RESERVE(&listing.offers, archive->offer_count);
    uint32_t next = archive->first_offer;
    uint32_t end = next + archive->offer_count;
    FOR_EACH(member, &archive->members) {
        struct member_record record = { .offset = (*member)->offset, .file = NONE };
        for (; next < end && inputs->offers[next].member == *member; next++, record.offer_count++)
            PUSH(&listing.offers, digest_of_name(&inputs->names, inputs->offers[next].name));
        PUSH(&listing.members, record);
    }
    /* An archive without an index leaves the rest of its offers blank. */
    for (; next < end && inputs->offers[next].member; next++) {
        listing.is_jumbled = true;
        PUSH(&listing.offers, digest_of_name(&inputs->names, inputs->offers[next].name));
    }
    return listing;
}

void create_offer_filter(struct state *state, size_t offer_count)
{
    struct span *filter = &state->root.offer_filter;
    size_t word_count = (size_t)1 << log2_ceiling(MAX(offer_count / OFFERS_PER_WORD, LEAST_WORDS));
    filter->size = filter->capacity = word_count * sizeof(uint64_t);
    store_append(&state->store, filter->size, &filter->start);
}

/* The high half of a digest chooses a word of the filter, and the low half some bits of that word. */
static size_t word_of(const struct state *state, uint64_t digest)
{
    return (digest >> 32) & (state->root.offer_filter.size / sizeof(uint64_t) - 1);
}

static uint64_t bits_of(uint64_t digest)
{
    uint64_t bits = 0;
    for (unsigned i = 0; i < BITS_PER_OFFER; i++, digest /= 64)
        bits |= 1ULL << digest % 64;
    return bits;
}

bool may_be_offered(struct state *state, uint64_t digest)
{
    const uint64_t *word =
        store_read_items(&state->store, state->root.offer_filter, word_of(state, digest), 1, sizeof *word);
    return (*word & bits_of(digest)) == bits_of(digest);
}

void add_to_offer_filter(struct state *state, struct archive_record *record)
{
    const uint64_t *digests = span_contents(&state->store, record->offers);
    struct span filter = state->root.offer_filter;
    for (size_t i = 0; i < record->offers.size / sizeof *digests; i++) {
        /* A handle counts in units of one word. */
        uint64_t *word = store_change(&state->store, filter.start + word_of(state, digests[i]), sizeof *word);
        *word |= bits_of(digests[i]);
    }
    record->is_in_filter = true;
}

void store_listing(struct state *state, struct archive_record *record, const struct archive *archive,
                   const struct archive_listing *listing)
{
    record->is_linked_whole = archive->linked_whole;
    record->is_searched = archive->searched;
    record->has_member_files = archive->thin || !archive->file;
    record->is_jumbled = listing->is_jumbled;
    SAVE_VECTOR(&state->store, &record->members, &listing->members);
    SAVE_VECTOR(&state->store, &record->offers, &listing->offers);
}
