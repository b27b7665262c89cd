/* Binary search. */
#pragma once

#include <stddef.h>

/* The first `index` in [begin, end) for which the expression `is_before` is false, or `end`. The expression
 * must be true for all indexes up to some point, and for none after it. */
#define FIRST_NOT_BEFORE(index, begin, end, is_before) \
    __extension__({ \
        size_t search_low = (begin); \
        for (size_t search_high = (end); search_low < search_high;) { \
            size_t index = search_low + (search_high - search_low) / 2; \
            if (is_before) \
                search_low = index + 1; \
            else \
                search_high = index; \
        } \
        search_low; \
    })
