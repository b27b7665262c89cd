/* An update does not search the archives. It proves instead that the search would extract the same members as
 * before, or gives up. What the search does about a name depends only on when the name is first required and
 * when it is first defined, so those two moments are compared. */
#pragma once

#include "relink/incremental/update/round.h"

/* For a name whose mentions have changed. */
void check_archive_search(const struct round *round, uint32_t id);

/* For an --as-needed library that has become needed, and so might replace a member or require one. */
void check_new_library(const struct round *round, const struct library *library);
