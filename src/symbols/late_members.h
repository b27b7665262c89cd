/* A late member is one whose archive comes before the object that needs it, so it is linked after all other
 * inputs. It cannot stay last, because objects such as crtn.o close sections that it may add to. */
#pragma once

#include "symbols/program.h"

/* Sorts the objects by `position`, and renumbers their ranks everywhere. */
void move_late_members(struct program *program);

/* Whether the symbol's present definition must give way to a later one of equal strength. The link after LTO
 * meets late members at their new places, ahead of definitions that beat theirs in the first link. */
bool yields_to_equal(const struct program *program, uint32_t id);
