/* The plan starts as the scripts' statements. One of these brings in the other output sections. */
#pragma once

#include "layout/layout.h"

/* Puts the statements into the default order, as INSERT says or else at its end. */
void plan_default_order(struct layout *layout);

/* Puts each orphan next to the sections that are most like it. */
void plan_orphans(struct layout *layout);

/* The last of the steps that belong with the section of `step`; if that is NULL, with the plan's start. */
struct step *place_after_section(struct layout *layout, struct step *step);

/* For --orphan-handling. */
void report_orphans(const struct layout *layout);
