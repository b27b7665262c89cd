/* Finds the branches that lack a thunk, on all threads. */
#pragma once

#include "relocate/adjust/loop.h"
#include "relocate/adjust/routes.h"

typedef VECTOR(struct far_branch) far_branch_vector;

/* What one pass leaves for the next. It starts as zeros. */
struct thunk_history {
    /* By section id. */
    uint64_t *addresses; /* In the last pass. */
    uint32_t *spare_reach;
    struct thunk_requests *requests; /* By task. */
};

/* From the addresses of the output sections alone. If not, no branch needs to be looked at. */
bool may_need_thunks(const struct slots *slots);

/* In order of address. Local symbols need not have addresses. */
far_branch_vector find_unserved(const struct placement *placement, struct thunk_history *history);
