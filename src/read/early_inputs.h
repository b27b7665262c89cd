/* Objects that were read before the link had all its inputs. The open and read phases reuse them instead of
 * reading them again. */
#pragma once

#include "base/string_map.h"
#include "read/object.h"

struct early_inputs {
    struct names names;
    uint64_t name_count; /* The number of global names read so far, counting repeats. */
    struct string_map objects_by_address;
};

/* These two are not thread-safe. read_object_early returns NULL for an object that is damaged or holds IR,
 * which the ordinary phases must handle. */
struct early_inputs *early_inputs_create(const struct options *options);
const struct object *read_object_early(struct early_inputs *early, struct object_source source,
                                       const struct target *target);

/* Returns the object that was read early from these bytes, unless it is already in use; otherwise a new,
 * unread one. Any thread may call this, and `early` may be NULL. */
struct object *take_or_create_object(const struct early_inputs *early, struct object_source source,
                                     const struct target *target);
