/* The options of incremental linking. */
#pragma once

#include "base/vector.h"

#include <stdbool.h>
#include <stdint.h>

enum incremental_mode {
    INCREMENTAL_OFF,
    INCREMENTAL_ON,
    INCREMENTAL_FULL, /* Link in full, but prepare for later updates. */
};

struct incremental_options {
    enum incremental_mode mode;
    const char *base;      /* The old output, if it is not at the new one's path. */
    const char *folder;    /* For the state, or NULL to keep it beside the output. */
    uint64_t folder_limit; /* In bytes; zero for the default. */
    double slack_percent;
    bool reports;
    bool needs_same_inputs; /* An update must not read other files than the last link did. */
};

/* What an update does about an option. */
enum update_support {
    UPDATE_UNDECLARED,     /* The option's row does not say, so a link with it is always a full one. */
    UPDATE_UNSUPPORTED,    /* The row says that a link with the option must be a full one. */
    UPDATE_SUPPORTED,      /* Updates obey it. Adding, changing or removing it causes one full link. */
    UPDATE_SELECTS_INPUTS, /* It only names inputs or says where to find them, so an update may see it change.
                            */
    UPDATE_UNAFFECTED,     /* It affects neither the output's bytes nor the exit status, so it may change. */
};

struct update_rule {
    enum update_support support;
    /* The offset and size of a field of struct options. If that ends up zero, as after --icf=none, the option
     * is off and does not prevent an update. The size is zero if there is no such field. */
    size_t condition;
    size_t condition_size;
};

/* An option or a -z keyword, as it was given. */
struct given_option {
    const char *names; /* The `names` of its row in the option table. */
    const char *argument;
    size_t place; /* How many input arguments precede it. */
    const struct update_rule *update;
    bool is_negated;
    bool is_keyword;
};
