/* Which branch uses which thunk. loop.c explains the whole. */
#pragma once

#include "layout/place/islands.h"
#include "relocate/adjust/loop.h"
#include "relocate/cursor.h"

/* What one pass leaves for the next, by section id. It starts as zeros. */
struct thunk_history {
    uint64_t *addresses; /* In the last pass. */
    uint32_t *spare_reach;
};

/* From the addresses of the output sections alone. If not, no branch needs to be looked at. */
bool may_need_thunks(const struct slots *slots);

/* True if any was added. A branch for which there is no room is reported when it is applied. */
bool add_thunks(const struct placement *placement, struct thunk_history *history);

/* For an update, which has one island for each output section, by the index of its header. */
void add_thunks_to(struct island *islands, const struct placement *placement);

/* Whether a branch goes that far on the output's processor. */
bool is_within_reach(const struct program *program, const struct howto *howto, uint64_t distance);

/* The kind of thunk that a branch needs, or NULL. `destination` is TERM + addend. */
const struct stub_kind *choose_thunk(const struct program *program, const struct howto *howto, uint64_t place,
                                     uint64_t destination, uint32_t section_flags);

/* For a relocation at `place`, in a section that `uses_thunks`: changes its value if it goes to a thunk. */
void redirect_to_thunk(const struct slots *slots, const struct relocation_cursor *cursor,
                       const struct relaxed_relocation *relocation, uint64_t place, uint64_t *value);

/* Where a thunk or a landing pad jumps. */
uint64_t destination_of_stub(const struct slots *slots, const struct stub *stub);
