#include "options/table.h"

static const struct option_row rows[] = {
    END_OF_ROWS,
};

const struct option_topic report_options = { "Reports", rows, NULL };
