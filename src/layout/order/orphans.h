/* Orphans are the output sections that a script does not mention. As in GNU ld, the first of each kind goes
 * after the section with that kind's usual name, or else after the last section that is like it. The others
 * of its kind follow it. */
#pragma once

#include "layout/layout.h"

/* Puts each orphan next to the sections that are most like it. */
void plan_orphans(struct layout *layout);

/* Returns the last step that belongs with the section of `step`, or with the start of the plan if `step` is
 * NULL. */
struct step *place_after_section(struct layout *layout, struct step *step);

/* For --orphan-handling. */
void report_orphans(const struct layout *layout);
