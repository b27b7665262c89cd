/* Puts the fragments together into sections, and keeps the strings that they use. */
#pragma once

#include "debug/compact/model.h"

/* Gives the fragments their offsets, and each rewritten section a generator. */
void assemble_sections(struct compaction *compaction, struct layout *layout);
