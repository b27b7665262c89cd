#include "relink/incremental/update/versions.h"

#include "relink/incremental/rules/versioned_names.h"
#include "relink/incremental/update/objects.h"

static void renew_versions(struct update *update)
{
    update->renews_versions = update->must_search = true;
    FOR_EACH(number, &update->state.order) {
        if (update->state.objects.items[*number].versions_digest)
            relink_object(update, *number);
    }
}

void compare_versioned_names(struct round *round)
{
    struct update *update = round->update;
    const struct object_record *records = update->state.objects.items;
    bool have_changed = false;
    FOR_EACH(number, &update->removed)
        have_changed |= records[*number].versions_digest != 0;
    for (size_t rank = FIRST_RELINKED; rank < round->numbers.count; rank++)
        have_changed |= digest_of_versioned_names(relinked_source(round, rank))
                        != records[round->numbers.items[rank]].versions_digest;
    if (have_changed)
        renew_versions(update);
}

/* The stand-in keeps a versioned name only for the sake of its slots. They cannot pass to the plain name. */
static void check_slots_keep_their_names(const struct round *round)
{
    const struct object *stand_in = round->stand_in;
    for (uint32_t i = stand_in->table.first_global; i < stand_in->table.count; i++) {
        const char *name = object_symbol_name(stand_in, i);
        if (strchr(name, '@') && stand_in->symbol_ids[i] != find_name(&round->link.inputs.names, name))
            give_up("%s has become another kind of symbol", name);
    }
}

void check_versioned_names(struct round *round)
{
    struct update *update = round->update;
    if (update->renews_versions) {
        check_slots_keep_their_names(round);
        return;
    }
    uint64_t digest = digest_of_merged_references(&round->link.program);
    FOR_EACH(number, &update->state.order)
        digest += update->state.objects.items[*number].versions_digest;
    if (digest != update->state.root.versions_digest) {
        renew_versions(update);
        update->needs_another_round = true;
    }
}
