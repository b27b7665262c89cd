/* The list of what a cached program was made from. Only the gild that wrote it reads it. */
#pragma once

#include "options/options.h"
#include "relink/deferred/cache.h"
#include "relink/watch.h"

struct freshness {
    bool is_up_to_date;
    watch_list inputs; /* Of the cached program, stamped as they are now. Empty if they are unknown. */
};

/* `record_hash` stands for the stub. Relative paths are from the current directory. */
struct freshness check_freshness(const struct cache *cache, uint64_t record_hash);

/* After a link that succeeded: stores what it read and looked for, and `more_inputs`. */
void remember_inputs(const struct cache *cache, uint64_t record_hash, const struct options *options,
                     watch_list more_inputs);
