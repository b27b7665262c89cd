/* Code that can be run but not read: --execute-only for all code, and --xosegment for the sections that the
 * compiler has marked as holding no data. */
#pragma once

#include "layout/layout.h"

/* For --xosegment: gives each output section that holds only marked code a segment of its own. It also
 * carries out -z execute-only-report. */
void set_pure_code_apart(struct layout *layout);

/* Takes PF_R from the segments concerned. Call it once the segments are final. */
void make_code_unreadable(struct layout *layout);
