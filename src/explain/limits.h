/* Limits on how much is printed about undefined and duplicate symbols. */
#pragma once

#include "options/options.h"

enum {
    PLACES_SHOWN = 4 /* The most places that one message lists. */
};

/* Whether this error, counted from 0, will not be printed, so that working out its details would be
 * wasted. */
static inline bool is_past_error_limit(const struct options *options, size_t number)
{
    return options->error_limit && number >= options->error_limit;
}
