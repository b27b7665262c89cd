#include "relink/incremental/update/members.h"

#include "relink/incremental/record/archive_search.h"

struct offered_name {
    const struct state *state;
    const struct name_record *old;
    const struct change *change;
    const struct name_record *now; /* With its new offer, if any. */
};

/* Orders objects by when they are linked. All that come before the first archive to offer the name are alike
 * to the search, and get zero. */
static uint32_t link_time_of(const struct offered_name *name, uint32_t turn)
{
    return turn != NONE && object_at_turn(name->state, turn)->position < name->now->first_offer ? 0 : turn;
}

/* Negative if the name is now first required sooner, positive if later. */
static int shift_of_requirement(const struct offered_name *name)
{
    return compare_numbers(link_time_of(name, name->change->after.first_requirer),
                           link_time_of(name, name->change->before.first_requirer));
}

static int shift_of_definition(const struct offered_name *name)
{
    return compare_numbers(link_time_of(name, name->change->after.first_definer),
                           link_time_of(name, name->change->before.first_definer));
}

/* Whether a needed shared library defines the name before any archive offers it. */
static bool library_comes_first(const struct offered_name *name)
{
    const struct mention_summary *after = &name->change->after;
    return name->old->strength == STRENGTH_SHARED && name->old->owner < name->now->first_offer
           && after->visibility == STV_DEFAULT && after->first_requirer != NONE
           && object_at_turn(name->state, after->first_requirer)->position <= name->old->owner;
}

static bool is_never_lacking(const struct offered_name *name)
{
    const struct mention_summary *after = &name->change->after;
    bool is_never_sought = after->first_requirer == NONE || after->first_definer < after->first_requirer;
    return (is_never_sought && !name->old->is_required_by_option_or_library)
           || link_time_of(name, after->first_definer) == 0 || library_comes_first(name);
}

static bool search_is_the_same(const struct offered_name *name)
{
    if (!name->old->has_extracted_member && is_never_lacking(name))
        return true;
    const struct change *change = name->change;
    /* Visibility decides whether a library can serve it. */
    bool hides_differently =
        (name->old->flags & SYMBOL_IN_LIBRARY) && change->before.visibility != change->after.visibility;
    if (change->new_offer != NONE || hides_differently)
        return false;
    if (name->old->has_extracted_member)
        return shift_of_requirement(name) == 0 && shift_of_definition(name) == 0;
    return shift_of_requirement(name) >= 0 && shift_of_definition(name) <= 0;
}

static bool is_extracted_member(const struct state *state, uint32_t turn)
{
    return turn != NONE && object_at_turn(state, turn)->first_offer != NONE;
}

/* Whether only one member offers the name and is linked anyway, so that it may merely be extracted sooner. */
static bool only_order_may_differ(const struct offered_name *name)
{
    const struct change *change = name->change;
    if (name->now->has_several_offers || (name->old->flags & SYMBOL_IN_LIBRARY)
        || !is_extracted_member(name->state, change->after.first_definer))
        return false;
    return !name->old->has_extracted_member
           || (shift_of_requirement(name) <= 0 && shift_of_definition(name) == 0);
}

static bool makes_order_matter(const struct offered_name *name)
{
    const struct mention_summary *after = &name->change->after;
    uint32_t position = name->old->strength == STRENGTH_SHARED ? name->old->owner : NONE;
    if (after->first_definer != NONE)
        position = object_at_turn(name->state, after->first_definer)->position;
    /* Of two weak definitions, the first wins. */
    return after->weak_count > 1
           || (after->first_requirer != NONE
               && !is_indifferent_to_order(name->now, position,
                                           is_extracted_member(name->state, after->first_definer)));
}

void check_archive_search(const struct round *round, uint32_t id)
{
    struct state *state = &round->update->state;
    const struct change *change = round->names.items[id].change;
    const struct name_record *old = record_of(round, id);
    struct name_record now = *old;
    add_offer(&now, change->new_offer);
    struct offered_name name = { state, old, change, &now };
    /* Between the first reference and the definition, an --as-needed library that defines the name would
     * become needed. The round cannot see that, because the stand-in defines the name from the start. */
    bool is_lacking_for_a_while = change->after.first_definer != NONE
                                  && (change->after.first_requirer < change->after.first_definer
                                      || old->is_required_by_option_or_library);
    /* Nor can it see that unchanged objects need such a library once their definition is gone. */
    bool is_lost = change->before.first_definer != NONE && change->after.first_definer == NONE
                   && change->unchanged.first_requirer != NONE;
    if (old->is_in_unneeded_library && (is_lacking_for_a_while || is_lost || now.first_offer != NONE))
        give_up("the change to %s may alter which libraries are needed", name_of(round, id));
    if (now.first_offer == NONE)
        return;
    bool is_the_same = search_is_the_same(&name);
    state->root.order_matters |= makes_order_matter(&name);
    state->root.order_is_stale |= !is_the_same;
    if ((!is_the_same && !only_order_may_differ(&name))
        || (state->root.order_is_stale && state->root.order_matters))
        give_up("the change to %s may alter which archive members are linked, or their order",
                name_of(round, id));
}

void check_new_library(const struct round *round, const struct library *library)
{
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        const struct name_record *old = record_of(round, library->symbol_ids[i]);
        bool displaces_member = role_defines_name(library->roles[i]) && old->has_extracted_member;
        /* What the library requires could extract a member, or make another library needed. */
        bool asks_for_more =
            library->roles[i] == ROLE_REFERENCE && !old->is_required_by_option_or_library
            && (old->first_offer != NONE || (old->is_in_unneeded_library && was_defined_by_object(old)));
        /* The library may define a common symbol with a larger size, or with contents. */
        bool shares_common = role_defines_name(library->roles[i]) && old->strength == STRENGTH_COMMON;
        if (displaces_member || asks_for_more || shares_common)
            give_up("%s is needed now, which may alter what else is linked", library->path);
    }
}
