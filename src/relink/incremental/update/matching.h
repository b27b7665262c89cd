/* Follows a command that may lead to other inputs than the last one did: its arguments differ, a script has
 * changed, or a file has appeared on the search path. The inputs are opened as in a full link, and each is
 * paired with a record where one suits it. If the new sequence is then the old one, the inputs have only been
 * renamed or edited. Otherwise the archives and libraries have to be searched again. */
#pragma once

#include "relink/incremental/record/frame.h"
#include "relink/incremental/update/round.h"

void match_inputs(struct update *update);

/* The same for a command that has the old frame, so that only its objects have to be opened. Returns false,
 * having changed nothing, if one of them is no object. */
bool match_objects_of_frame(struct update *update, const struct frame *frame);
