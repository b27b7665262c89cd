/* Turns the archives' stored offers into those that the resolver takes. */
#pragma once

#include "relink/incremental/store/state.h"

/* Gives `inputs` the offers of these names, and no others. Its archives and their members are parallel to the
 * records. */
void load_offers(struct state *state, struct inputs *inputs, const id_vector *ids);

bool is_any_name_offered(struct state *state, const struct inputs *inputs, const id_vector *ids);
