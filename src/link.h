#pragma once

#include "debug/names/names.h"
#include "relocate/apply.h"
#include "relocate/scan.h"
#include "synthetic/dynamic.h"
#include "synthetic/headers.h"

/* The tables of all phases. Only the driver and an incremental update see them together. */
struct link {
    const struct options *options;
    struct inputs inputs;
    struct early_strings *early_strings;
    struct program program;
    struct liveness liveness;
    struct scanner scanner;
    struct layout layout;
    struct unwind unwind;
    struct name_index_sections name_index;
    struct processor_needs processor;
    struct slots slots;
    struct dynamic_symbols dynamic_symbols;
    struct dynamic_relocations dynamic_relocations;
    struct dynamic_section dynamic;
    struct symbol_table_plan symbol_table;
    struct kept_relocations kept;
    struct headers headers;
    struct relocator relocator;
    struct file_key written;
    struct observations *observations; /* See write_for_updates. */
    bool is_updatable; /* A later update may replace any object, so no object may rely on another's bytes. */
    const char *obstacle_to_updates; /* Why an --incremental link keeps no state, or NULL. */
};

/* In the order in which they run. A new phase also needs a row in relink/incremental/update/update.c, which
 * says what an update does in its place. Until it has one, every link is a full link. */
enum phase {
    PHASE_OPEN,
    PHASE_READ,
    PHASE_RESOLVE,
    PHASE_COMPILE,
    PHASE_BIND,
    PHASE_CREATE,
    PHASE_QUALIFY,
    PHASE_ASSIGN,
    PHASE_SCAN,
    PHASE_CHECK,
    PHASE_MERGE,
    PHASE_FOLD,
    PHASE_UNWIND,
    PHASE_TABLES,
    PHASE_RESERVE,
    PHASE_ARRANGE,
    PHASE_SLACK,
    PHASE_PLACE,
    PHASE_FIT,
    PHASE_REPORT,
    PHASE_COMPRESS,
    PHASE_WRITE,
    PHASE_RECORD,
    PHASE_COUNT,
};

struct phase_description {
    const char *name; /* For --stats and --time-trace. */
    void (*run)(struct link *link);
    bool (*only_if)(const struct link *link); /* NULL if every link has the phase. */
};

extern const struct phase_description phases[PHASE_COUNT];

/* False if an error was reported, and then there is no new output. */
bool link_program(const struct options *options);

/* For an update, which renders sections itself. */
void prepare_relocator(struct link *link);
