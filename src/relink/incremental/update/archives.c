#include "relink/incremental/update/archives.h"

#include "read/read.h"
#include "relink/incremental/record/archives.h"
#include "relink/incremental/record/inputs.h"
#include "relink/incremental/update/files.h"
#include "relink/incremental/update/objects.h"
#include "relink/incremental/update/pairing.h"

struct comparison {
    struct update *update;
    const struct archive *archive;
    struct archive_listing old;
    struct archive_listing new;
    uint64_t *old_offer_keys; /* By member. */
    uint64_t *new_offer_keys;
};

bool is_archive_stale(struct update *update, const struct archive_record *record)
{
    member_vector members = { 0 };
    if (record->has_member_files)
        LOAD_VECTOR(&update->state.store, record->members, &members);
    FOR_EACH(member, &members) {
        if (has_file_changed(update, member->file))
            return true;
    }
    return has_file_changed(update, record->file);
}

struct archive *reopen_archive(struct update *update, const struct archive_record *record)
{
    struct archive *archive = NEW(struct archive);
    archive->linked_whole = record->is_linked_whole;
    archive->searched = record->is_searched;
    if (record->file != NONE) {
        const struct mapped_file *file = recorded_file(update, record->file);
        if (!is_archive(file) || open_archive(archive, file))
            give_up("%s is no longer an archive", file->path);
        return archive;
    }
    member_vector members;
    LOAD_VECTOR(&update->state.store, record->members, &members);
    FOR_EACH(old, &members) {
        struct member *member = NEW(struct member);
        member->archive = archive;
        member->loose = recorded_file(update, old->file);
        PUSH(&archive->members, member);
    }
    return archive;
}

static struct archive_listing read_listing(struct update *update, struct archive *archive)
{
    struct inputs inputs = { .options = &update->options, .target = all_targets[update->state.root.target] };
    PUSH(&inputs.archives, archive);
    /* The members of an archive that is never searched need not be read to be listed. */
    bool is_listed = archive->searched || !archive->file || !list_all_members(archive);
    if (archive->searched)
        read_inputs(&inputs);
    if (!is_listed || errors_reported())
        give_up("an archive is damaged");
    return list_archive(&inputs, archive);
}

static uint64_t *digest_offers_by_member(const struct archive_listing *listing)
{
    uint64_t *keys = NEW_ARRAY(uint64_t, listing->members.count);
    size_t first = 0;
    for (size_t i = 0; i < listing->members.count; i++) {
        size_t count = listing->members.items[i].offer_count;
        keys[i] = count ? hash_bytes(listing->offers.items + first, count * sizeof(uint64_t)) : 0;
        first += count;
    }
    return keys;
}

/* Its container is NULL if the member is damaged. */
static struct object locate_member(const struct comparison *comparison, uint32_t index)
{
    const struct member *member = comparison->archive->members.items[index];
    if (member->loose)
        return (struct object){ .path = member->loose->path, .source = whole_file(member->loose) };
    struct member_contents contents;
    if (find_member_contents(member->archive, member->offset, &contents))
        return (struct object){ 0 };
    return (struct object){ .path = member->archive->file->path,
                            .member_name = contents.name,
                            .source = contents.source };
}

/* An unlinked member gets the record of the internal object, which has no name and no contents. */
static const struct object_record *old_object(const struct comparison *comparison, uint32_t index)
{
    return &comparison->update->state.objects.items[comparison->old.members.items[index].object];
}

static uint64_t old_offers(void *context, uint32_t index)
{
    return ((const struct comparison *)context)->old_offer_keys[index];
}

static uint64_t new_offers(void *context, uint32_t index)
{
    return ((const struct comparison *)context)->new_offer_keys[index];
}

static uint64_t old_name(void *context, uint32_t index)
{
    const struct comparison *comparison = context;
    const struct object_record *object = old_object(comparison, index);
    return key_of_text(
        text_at(&comparison->update->state, object->member_name.size ? object->member_name : object->path));
}

static uint64_t new_name(void *context, uint32_t index)
{
    struct object object = locate_member(context, index);
    return key_of_text(object.member_name ? object.member_name : object.path);
}

static uint64_t old_contents(void *context, uint32_t index)
{
    return old_object(context, index)->content_digest;
}

static uint64_t new_contents(void *context, uint32_t index)
{
    struct object object = locate_member(context, index);
    return digest_of_contents(&object.source);
}

static struct pairing pair_members(struct comparison *comparison)
{
    comparison->old_offer_keys = digest_offers_by_member(&comparison->old);
    comparison->new_offer_keys = digest_offers_by_member(&comparison->new);
    struct pairing pairing = start_pairing(comparison->old.members.count, comparison->new.members.count);
    pair_by_key(&pairing, old_offers, new_offers, comparison);
    pair_by_key(&pairing, old_name, new_name, comparison);
    pair_by_key(&pairing, old_contents, new_contents, comparison);
    pair_by_order(&pairing);
    return pairing;
}

static bool offers_the_same(const struct comparison *comparison, const struct pairing *pairing)
{
    return is_identity(pairing) && !comparison->old.is_jumbled
           && !comparison->new.is_jumbled &&memcmp(comparison->old_offer_keys, comparison->new_offer_keys,
                                                   pairing->new_count * sizeof(uint64_t))
                  == 0;
}

static void follow_member(struct comparison *comparison, uint32_t index, struct member_record old)
{
    struct update *update = comparison->update;
    const struct archive *archive = comparison->archive;
    struct member_record *record = &comparison->new.members.items[index];
    uint32_t number = old.object;
    /* An unlinked member's file stays watched, or its next change would look like that of a script. */
    if (!number && old.file == NONE && archive->file && !archive->members.items[index]->object)
        return;
    struct object object = locate_member(comparison, index);
    if (!object.source.container && !number && archive->thin)
        return;
    if (!object.source.container)
        give_up("a member of an archive cannot be read");
    if (object.source.container != archive->file)
        record->file = number_of_file(update, object.source.container);
    record->object = number;
    if (!number)
        return;
    const char *old_path = text_at(&update->state, update->state.objects.items[number].path);
    bool was_member = update->state.objects.items[number].member_name.size;
    if (update->options.excluded_libraries.count
        && (!text_equals(file_name_of(old_path), file_name_of(object.path)) || was_member != !!archive->file))
        give_up("--exclude-libs may treat %s differently from %s", object.path, old_path);
    follow_object(update, number, &object);
}

bool follow_archive(struct update *update, struct archive_record *record, struct archive *archive)
{
    struct state *state = &update->state;
    struct comparison comparison = { .update = update,
                                     .archive = archive,
                                     .old.is_jumbled = record->is_jumbled,
                                     .new = read_listing(update, archive) };
    LOAD_VECTOR(&state->store, record->members, &comparison.old.members);
    LOAD_VECTOR(&state->store, record->offers, &comparison.old.offers);
    struct pairing pairing = pair_members(&comparison);
    for (uint32_t i = 0; i < pairing.new_count; i++) {
        uint32_t partner = pairing.partners[i];
        follow_member(&comparison, i,
                      partner == NONE ? (struct member_record){ .file = NONE }
                                      : comparison.old.members.items[partner]);
    }
    bool has_other_offers = !offers_the_same(&comparison, &pairing);
    record->is_in_filter &= !has_other_offers;
    /* Whether a member replaces a common symbol depends on more than its offers. So it is with versions. */
    update->must_search |= state->root.has_commons || state->root.has_versioned_names;
    record->file = archive->file ? number_of_file(update, archive->file) : NONE;
    store_listing(state, record, archive, &comparison.new);
    return has_other_offers;
}
