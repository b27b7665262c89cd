/* Lets the names that .symver gives come and go. How they resolve depends on one another and on their plain
 * names (see rules/versioned_names.h). So when any of them changes, the update "renews" them all: it relinks
 * each object that has one or that defines one of the plain names, and the stand-in no longer speaks for
 * them. */
#pragma once

#include "relink/incremental/update/round.h"

/* Once the names are read: starts to renew if a relinked object has other versioned names than it had. */
void compare_versioned_names(struct round *round);

/* Once they are resolved: starts to renew if one of them has come to mean another symbol. */
void check_versioned_names(struct round *round);
