/* Gives addresses to the relinked sections. The output sections stay where they are. A section keeps its old
 * place if it still fits there, and otherwise moves to the slack. A place that falls vacant is not used
 * again. */
#pragma once

#include "relink/incremental/update/round.h"

/* Gives the round's output sections the indexes and addresses that they have in the old output. */
void adopt_outputs(struct round *round);

void place_relinked_sections(struct round *round);
void place_synthetic_sections(struct round *round);

/* Of the places that this update and those before it have left. */
uint64_t vacant_size(const struct round *round);

/* Finds room for `size` bytes in an output section. `old` is the place that they had, or NULL. */
struct place_record find_place(struct round *round, uint32_t output, const struct place_record *old,
                               uint64_t size, uint64_t alignment);
