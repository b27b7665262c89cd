/* --shuffle-sections and --reverse-sections. */
#pragma once

#include "symbols/program.h"

/* Applies each request in turn. The sections that match trade places, and the others keep theirs. */
void shuffle_members(const struct program *program, uint32_t *members, uint32_t count);
