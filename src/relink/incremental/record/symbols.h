/* Records how each name was resolved, and what the linker's own tables were made from. */
#pragma once

#include "relink/incremental/record/recording.h"

/* The symbol's record, which is made if it does not exist. */
handle name_for(const struct recording *recording, uint32_t id);

/* Fills in the symbol's kind, address and size, but not its owner. */
void describe_resolution(const struct link *link, uint32_t id, struct name_record *record);

/* Stores the same in the state, with the owner. */
void record_resolution(const struct recording *recording, uint32_t id);

/* The program must have all the objects with names that .symver gives. */
void record_versioned_names(struct state *state, const struct program *program);

/* Stores the table symbols and their slots. */
void record_tables(const struct recording *recording);

uint64_t address_of_slot(const struct slots *slots, struct allocation allocation);
