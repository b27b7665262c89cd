/* The list of what a cached program was made from. Only the gild that wrote it reads it. */
#pragma once

#include "options/options.h"
#include "relink/deferred/cache.h"

/* `record_hash` stands for the stub. Relative paths are from the current directory. */
bool is_up_to_date(const struct cache *cache, uint64_t record_hash);

/* Before a link, so that the old program is not trusted if this one fails or is killed. */
void forget_inputs(const struct cache *cache);

/* After a link that succeeded. */
void remember_inputs(const struct cache *cache, uint64_t record_hash, const struct options *options);
