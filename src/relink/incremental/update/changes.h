/* Finds the objects and archive members that have changed, and keeps the set of objects to relink. */
#pragma once

#include "relink/incremental/update/round.h"

/* Marks for relinking the `known` objects and those whose files have changed. Gives up if any other input
 * has. */
void find_changes(struct update *update, const id_vector *known);

/* Adds an object to those that are relinked. If it was not among them, that asks for another round. */
void relink_object(struct update *update, uint32_t number);

/* Maps the file with this record. Gives up if it has changed since find_changes. */
const struct mapped_file *recorded_file(struct update *update, uint32_t file);
