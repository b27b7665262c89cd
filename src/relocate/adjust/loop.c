/* Some sizes depend on addresses, and addresses depend on sizes. So placement is a loop: place the sections,
 * give the symbols their addresses, adjust sizes to suit, and repeat until nothing changes. Four things
 * adjust:
 *
 *     patches.c   moves the instructions that a processor erratum affects
 *     thunks.c    gives a branch that cannot reach its destination a thunk that can
 *     shrink.c    shortens code whose destination turns out to be near
 *     packing     packs dynamic relocations, more or less tightly depending on their addresses
 *
 * Thunks and patches are stubs, which lie in islands between input sections (layout/place/islands.h). Say
 * that branches reach 128 MiB, that a and b start with a call to f, and that a, b and c take 70 MiB each:
 *
 *     pass 1    | a: call f | b: call f | c | f |               neither call reaches
 *     pass 2    | a: call f | f.thunk | b: call f | c | f |     both reach the thunk; nothing changes
 *
 * The call in a gets an island as far ahead as it reaches, which is after a. The call in b finds that thunk
 * within reach, and shares it. The island has moved b, c and f, which might put some other branch out of
 * reach; pass 2 looks for those. Nothing records which branch uses which thunk: when a branch is applied, the
 * same question has the same answer as in the last pass.
 *
 * The loop ends because changes go one way. No stub is ever removed, and a packed table never shrinks.
 * Shortening starts afresh in each pass, since one deletion can add padding and so undo another; but after a
 * few passes, what has grown back stays so. Only a script that moves code about in answer to sizes can defeat
 * that, and it gets an error. A link that needs no adjustment makes one pass. */
#include "relocate/adjust/loop.h"

#include "layout/place/place.h"
#include "relocate/adjust/patches.h"
#include "relocate/adjust/shrink.h"
#include "relocate/adjust/thunks.h"
#include "synthetic/exception_index.h"
#include "synthetic/secure_gateways.h"

enum {
    MOST_PASSES = 100,
};

static void place_symbols_and_slots(const struct placement *placement)
{
    place_symbols(placement->layout);
    place_slots(placement->slots, placement->layout);
}

/* Most local symbols are labels of data, which no branch leads to. */
static void place_likely_destinations(const struct placement *placement)
{
    place_all_strings(placement->layout);
    place_global_symbols(placement->layout);
    place_slots(placement->slots, placement->layout);
}

/* Returns what has changed, or NULL. Symbols are many, so they get addresses only when those are needed. */
static const char *adjust(const struct placement *placement, unsigned pass, struct thunk_history *thunks,
                          struct shrinker *shrinker)
{
    /* The patches are looked for even so, as some are found only in the first pass. */
    bool index_resizes = order_exception_index(placement->layout, placement->program);
    if (add_patches(placement->layout, pass == 1, placement->program))
        return "the patches for errata keep changing";
    if (index_resizes)
        return "the order of the code keeps changing";
    if (placement->program->shrunk_sections && shrink_code(shrinker, placement))
        return "the size of shortened code keeps changing";
    bool wants_thunks = may_need_thunks(placement->slots);
    /* Unless code is of two kinds, the first search is usually the last, and all addresses will be needed. */
    bool places_early = wants_thunks && !placement->program->target->interwork && !thunks->requests;
    if (places_early)
        place_symbols_and_slots(placement);
    else if (wants_thunks)
        place_likely_destinations(placement);
    if (wants_thunks && add_thunks(placement, thunks))
        return "branches keep needing new thunks";
    if (order_dynamic_relocations(placement->dynamic_relocations, placement->program))
        return "the table of packed relocations keeps growing";
    if (!places_early)
        place_symbols_and_slots(placement);
    if (pack_android_table(placement->dynamic_relocations, placement->program))
        return "Android's table of packed relocations keeps growing";
    return NULL;
}

void place_until_settled(const struct placement *placement)
{
    struct thunk_history thunks = { 0 };
    struct shrinker shrinker = { 0 };
    for (unsigned pass = 1; !errors_reported(); pass++) {
        place_sections(placement->layout, placement->program);
        const char *change = errors_reported() ? NULL : adjust(placement, pass, &thunks, &shrinker);
        if (!change)
            break;
        if (pass == MOST_PASSES)
            report_error("the layout does not settle in %d passes: %s", MOST_PASSES, change);
    }
    if (!errors_reported())
        check_secure_gateways(placement->layout);
}
