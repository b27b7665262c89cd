/* Checks that the loader will find what the shared libraries need: other libraries, and symbols. */
#pragma once

#include "symbols/add_symbols.h"

/* gold also satisfies the references of a library that --as-needed drops, which matters if another library
 * loads it anyway. This asks for archives to be searched for those names, and returns whether any is new. */
bool seek_needs_of_dropped_libraries(struct resolver *resolver);

/* Lists the references that no loaded library meets. Call it while each of a library's symbols still has the
 * id of its plain name, before resolve_versioned_references. */
void find_open_needs(struct resolver *resolver);

/* Reports missing libraries, and needed symbols that are not exported, and fills `unmet_needs`. Call it once
 * exports are settled. */
void check_library_needs(struct program *program);
