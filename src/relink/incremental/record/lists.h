/* A list is an output section whose members have to lie as a full link would lay them: in order, and with no
 * gaps. Such are .init_array, what lies between __start_NAME and __stop_NAME, and a library's TLS block. The
 * state has the entries of each list together, so that an update can lay it out again. */
#pragma once

#include "link.h"
#include "relink/incremental/store/state.h"

/* By section index, once the outputs are in order. */
const bool *find_lists(const struct layout *layout);

/* Whether a full link would place the section by its size, alignment and priority alone. */
bool is_plain_entry(const struct program *program, const struct input_section *section);

/* Whether an output section with this row, type and flags is a list if its entries are plain. */
bool may_be_list(const struct options *options, const struct known_section *row, uint32_t type,
                 uint64_t flags);

/* Whether a programmer has named the output section, and uses neither __start_ nor __stop_ to find it.
 * Several such sections in a row may form one table, so nothing may come between them. */
bool may_rely_on_neighbours(const struct program *program, const char *name, uint64_t flags);

/* All but the offset. `number` is that of the section's object. */
struct entry_record describe_entry(const struct layout *layout, uint32_t section, uint32_t number);

/* For a full link, once `state->outputs` exists. */
void record_lists(struct state *state, const struct layout *layout);
