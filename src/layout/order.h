/* The plan starts as the scripts' statements. One of these brings in the other output sections. */
#pragma once

#include "layout/layout.h"

/* Puts the statements into the default order, as INSERT says or else at its end. */
void plan_default_order(struct layout *layout);

/* Puts each orphan next to the sections that are most like it. */
void plan_orphans(struct layout *layout);

/* For --orphan-handling. */
void report_orphans(const struct layout *layout);
