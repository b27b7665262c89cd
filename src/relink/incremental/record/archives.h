/* What the state keeps of an archive: its members, and a digest of each name that they offer. */
#pragma once

#include "base/hash.h"
#include "relink/incremental/store/state.h"

typedef VECTOR(struct member_record) member_vector;
typedef VECTOR(uint64_t) digest_vector;

struct archive_listing {
    member_vector members; /* Parallel to the archive's. None has an object or a file yet. */
    digest_vector offers;
    bool is_jumbled;
};

/* Once the archive has been read. For any thread. */
struct archive_listing list_archive(const struct inputs *inputs, const struct archive *archive);

void store_listing(struct state *state, struct archive_record *record, const struct archive *archive,
                   const struct archive_listing *listing);

static inline uint64_t digest_of_name(const struct names *names, uint32_t id)
{
    const struct interned *name = interned_at(names->table, id);
    return hash_bytes(name->text, name->length);
}

/* A Bloom filter holds the offers of the archives that have `is_in_filter`, so that one page answers for most
 * names that none of those offers them. The full link creates it, and an update only adds to it. */
void create_offer_filter(struct state *state, size_t offer_count);
void add_to_offer_filter(struct state *state, struct archive_record *record);
bool may_be_offered(struct state *state, uint64_t digest);
