/* The objects that an update relinks, adds and removes. */
#pragma once

#include "relink/incremental/update/round.h"

/* Adds an object to those that are relinked. If it was not among them, that asks for another round. */
void relink_object(struct update *update, uint32_t number);

/* Relinks the objects whose live code or data uses the name. */
void relink_users(struct update *update, const struct name_record *name);

/* Relinks the objects that have a definition of the name, whether or not it has won. */
void relink_definers(struct update *update, const struct name_record *name);

/* Points the record at the object's bytes, and relinks it if they differ from those that it had. */
void follow_object(struct update *update, uint32_t number, const struct object *object);

/* Makes a record that is like that of an empty object, and follows `object` with it. It has no turn yet. */
uint32_t add_object_record(struct update *update, const struct object *object);

/* The object as its record has it, with nothing read yet. */
struct object *reopen_object(struct update *update, uint32_t number);

/* A removed object counts as relinked, to nothing. It keeps its turn until forget_removed_objects, so that
 * its old mentions and symbols can be found. */
void remove_object(struct update *update, uint32_t number);

/* After the last round. The records stay, empty, as numbers are never used again. */
void forget_removed_objects(struct update *update);
