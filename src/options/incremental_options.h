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

/* An option as it was given. */
struct given_option {
    const char *names; /* Those of its row. */
    const char *argument;
    size_t place; /* Among the inputs. */
    bool is_negated;
};
