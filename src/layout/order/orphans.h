/* Where GNU ld puts the output sections that a script does not mention. The first of each kind goes after
 * the section with the kind's usual name, or else after the last one that is like it. The rest follow it. */
#pragma once

#include "layout/layout.h"

/* Puts each orphan next to the sections that are most like it. */
void plan_orphans(struct layout *layout);

/* The last of the steps that belong with the section of `step`; if that is NULL, with the plan's start. */
struct step *place_after_section(struct layout *layout, struct step *step);

/* For --orphan-handling. */
void report_orphans(const struct layout *layout);
