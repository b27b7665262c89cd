/* Balanced partitioning: orders items so that those which share traits are close together. */
#pragma once

#include "base/vector.h"

#include <stdint.h>

struct partitioned_item {
    uint32_t value;   /* The caller's own. */
    id_vector traits; /* Each at most once. The list is destroyed. */
};

/* Every trait must be less than `trait_count`. Where traits do not decide, the items keep their order. */
void order_by_partitioning(struct partitioned_item *items, size_t count, uint32_t trait_count);
