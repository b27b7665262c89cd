/* The result of the open and read phases: every input is open, and its global names have ids. */
#pragma once

#include "read/archive.h"
#include "read/early_inputs.h"
#include "read/library.h"
#include "script/script.h"

enum input_kind {
    INPUT_OBJECT,
    INPUT_ARCHIVE,
    INPUT_LIBRARY,
    INPUT_GROUP_START,
    INPUT_GROUP_END,
};

/* One item of the command line, after scripts are expanded. Several items may share an archive or library. */
struct input {
    enum input_kind kind;
    struct input_state state;
    struct object *object;
    struct archive *archive;
    struct library *library;
};

/* Gives the resolver a member in place of reading it. An incremental update has one. */
struct member_supplier {
    struct object *(*supply)(void *context, struct member *member);
    void *context;
};

struct inputs {
    const struct options *options;
    const struct target *target;
    struct script script;
    const struct file_claimer *claimer; /* NULL without plugins. */
    const struct early_inputs *early; /* Objects that are already read, or NULL. Set it before open_inputs. */
    const struct member_supplier *supplier; /* Usually NULL. */
    bool follows_plugins; /* This is the second link of LTO, with the objects that the plugins compiled. */

    VECTOR(struct input) sequence; /* Groups are balanced and do not nest. */
    VECTOR(struct object *) objects;
    VECTOR(struct archive *) archives;
    VECTOR(struct library *) libraries; /* Resolution appends the indirect libraries. */
    uint64_t total_size;

    struct names names;
    struct offer *offers; /* The entries of all archives' indexes, in order. Offer 0 is unused. */
    uint32_t offer_count;
    atomic_size_t read_object_count;
    atomic_size_t local_symbol_count; /* The total over the objects that have been read. */
};

/* The `note` of an interned name holds the number of its first offer. This bit in it says that reading ahead
 * has dealt with the name. */
enum {
    NAME_IS_PROVIDED_FOR = 1 << 30
};

static inline uint32_t first_offer_of(const struct inputs *inputs, uint32_t name)
{
    return atomic_load_explicit(&interned_at(inputs->names.table, name)->note, memory_order_relaxed)
           & ~NAME_IS_PROVIDED_FOR;
}

#define FOR_EACH_OFFER(offer, inputs, name) \
    for (uint32_t offer = first_offer_of(inputs, name); offer; offer = (inputs)->offers[offer].next)

static inline const char *output_path(const struct inputs *inputs)
{
    const char *path = inputs->options->output ? inputs->options->output : inputs->script.output.name;
    return path ? path : "a.out";
}
