/* Follows a command that names its inputs differently than the last one did: with other -L directories,
 * renamed objects or additional ones. The ordinary search runs again, and has to find the same frame of
 * archives and libraries. Each plain object is then matched with a record, by its path or else by its
 * contents.
 *
 * Any match that keeps the order is correct, because an object whose contents differ from its record's is
 * relinked like an edited one. An object that gets a new record is like an empty one that has been edited. */
#pragma once

#include "relink/incremental/update/round.h"

/* Changes the records of files and objects to suit. Returns the numbers of the objects that must be relinked.
 */
id_vector match_inputs(struct update *update);

/* After the last round: has the state watch the paths where the new search has looked in vain. */
void record_new_search(struct update *update);
