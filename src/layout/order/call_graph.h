/* How often the code of one section calls that of another, as a profile has measured it. */
#pragma once

#include "layout/layout.h"

struct call {
    uint32_t caller; /* Section ids. Both sections are in the same output section. */
    uint32_t callee;
    uint64_t count;
};

typedef VECTOR(struct call) call_vector;

/* From --call-graph-ordering-file, or else from the objects' .llvm.call-graph-profile sections. */
call_vector read_call_graph(const struct layout *layout);
