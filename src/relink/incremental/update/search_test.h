/* A quick test that spares most edits the search of archives and libraries. */
#pragma once

#include "relink/incremental/update/round.h"

/* `changed` lists the names that have a change. If the answer is no, the search would do just what it did. */
bool may_affect_search(struct round *round, const id_vector *changed);
