/* Decides anew which objects and libraries are linked, and in what order. */
#pragma once

#include "relink/incremental/update/round.h"

/* Repeats the search of archives and libraries, and adds, removes and moves objects to suit. If anything
 * differs, that asks for another round. The outcome depends only on the input files, so once is enough. */
void replan(struct update *update);

/* Replans as much of the search as the edits may have affected. `changed` lists the names that have a change.
 */
void replan_if_affected(struct round *round, const id_vector *changed);
