/* The first phase: every input is opened, and its global names have ids. */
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

/* One place on the command line, with scripts expanded. Several may share an archive or library. */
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
    const struct file_claimer *claimer;     /* NULL without plugins. */
    const struct early_inputs *early;       /* May be set before they are opened. */
    const struct member_supplier *supplier; /* Usually NULL. */
    bool follows_plugins;                   /* This is the second link, with what they have compiled. */

    VECTOR(struct input) sequence; /* Groups are balanced and do not nest. */
    VECTOR(struct object *) objects;
    VECTOR(struct archive *) archives;
    VECTOR(struct library *) libraries; /* Resolution adds those that only other libraries name. */
    uint64_t total_size;

    struct names names;
    struct offer *offers; /* By archive, in index order, from 1. */
    uint32_t offer_count;
    atomic_size_t read_object_count;
    atomic_size_t local_symbol_count; /* Of those. */
};

/* A name's note holds the head of its list of offers, and this mark. */
enum {
    NAME_IS_PROVIDED_FOR = 1 << 30
};

static inline uint32_t first_offer_of(const struct inputs *inputs, uint32_t name)
{
    return atomic_load_explicit(&interned_at(inputs->names.table, name)->note, memory_order_relaxed)
           & ~NAME_IS_PROVIDED_FOR;
}

static inline const char *output_path(const struct inputs *inputs)
{
    const char *path = inputs->options->output ? inputs->options->output : inputs->script.output.name;
    return path ? path : "a.out";
}
