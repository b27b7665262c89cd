/* The options of incremental linking. */
#pragma once

#include "base/vector.h"

#include <stdbool.h>

enum incremental_mode {
    INCREMENTAL_OFF,
    INCREMENTAL_ON,
    INCREMENTAL_FULL, /* It only prepares for updates. */
};

struct incremental_options {
    enum incremental_mode mode;
    const char *base; /* The old output, if it is not at the new one's path. */
    double slack_percent;
    bool is_update; /* Set by the update, for the phases that it runs. */
};

/* What an update does about an option. */
enum update_support {
    UPDATE_UNDECLARED,  /* Nobody has said, so a link with the option is always a full one. */
    UPDATE_UNSUPPORTED, /* Likewise, on purpose. */
    UPDATE_SUPPORTED,   /* Updates obey it. Adding, changing or removing it causes one full link. */
    UPDATE_UNAFFECTED,  /* It decides neither the output's bytes nor the exit status, so it may change. */
};

struct update_rule {
    enum update_support support;
    /* An unsupported option does no harm if this field of struct options ends up zero, as after --icf=none.
     * The size is zero if there is no such field. */
    size_t condition;
    size_t condition_size;
};

/* An option or a -z keyword, as it was given. */
struct given_option {
    const char *names; /* Those of its row. */
    const char *argument;
    size_t place; /* Among the inputs. */
    const struct update_rule *update;
    bool is_negated;
    bool is_keyword;
};
