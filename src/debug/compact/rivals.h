/* Finds the names that mean different things in different units. */
#pragma once

#include "debug/compact/model.h"

/* Sets the `rivalry` of owners. */
void find_rivals(struct compaction *compaction);
