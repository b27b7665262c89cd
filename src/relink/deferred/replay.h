/* Turns a stub's record back into the options of a link. */
#pragma once

#include "options/options.h"
#include "relink/deferred/cache.h"
#include "relink/deferred/record.h"

/* Sets the environment and the options for the recorded link, whose output is the cache's program. Returns
 * false after reporting an error. */
bool replay_record(struct options *options, const struct link_record *record, const struct cache *cache,
                   const char *stub);
