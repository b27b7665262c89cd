/* All that -r has to learn from the relocations. It joins mergeable sections, so the next link would tie an
 * offset that lies outside its own section to a neighbour's piece. Such a section must not be merged. */
#pragma once

#include "prune/gc.h"
#include "prune/liveness.h"

struct overreach {
    const struct program *program;
    id_vector *sections; /* By thread. NULL unless the search has been started. */
};

struct section_visitor start_overreach_search(struct overreach *overreach, const struct program *program);

void keep_overreached_sections_whole(const struct overreach *overreach, struct program *program);
