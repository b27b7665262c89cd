/* Objects that were read before the link had all its inputs. Opening and reading take them over where they
 * would otherwise do the same work. */
#pragma once

#include "base/string_map.h"
#include "read/object.h"

struct early_inputs {
    struct names names;
    uint64_t name_count; /* With repeats. */
    struct string_map objects_by_address;
};

/* These two are for one thread. The second gives NULL for an object that is better left to the ordinary
 * phases. */
struct early_inputs *early_inputs_create(const struct options *options);
const struct object *read_object_early(struct early_inputs *early, struct object_source source,
                                       const struct target *target);

/* The object that has been read from these bytes, if nobody has taken it yet; else an unread one. For any
 * thread; `early` may be NULL. */
struct object *take_or_create_object(const struct early_inputs *early, struct object_source source,
                                     const struct target *target);
