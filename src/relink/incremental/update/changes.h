/* Finds the inputs that have changed, and brings their records up to date. */
#pragma once

#include "relink/incremental/update/round.h"

/* Marks the edited objects for relinking, and notes whether the archives and libraries must be searched
 * again. Returns whether the output may need any change. */
bool find_changes(struct update *update);
