/* Decides whether a cached program is up to date, from a stored list of its inputs. Only the gild executable
 * that wrote the list trusts it. */
#pragma once

#include "options/options.h"
#include "relink/deferred/cache.h"
#include "relink/watch.h"

struct freshness {
    bool is_up_to_date;
    /* The cached program's inputs, with their present stamps. Empty if they are unknown. */
    watch_list inputs;
};

/* `record_hash` identifies the stub's record. Relative paths start at the current directory. */
struct freshness check_freshness(const struct cache *cache, uint64_t record_hash);

/* Call this after a successful link. It stores the files that the link read or looked for, and
 * `more_inputs`. */
void remember_inputs(const struct cache *cache, uint64_t record_hash, const struct options *options,
                     watch_list more_inputs);
