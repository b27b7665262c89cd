/* Checks that the loader will find what the shared libraries need: other libraries, and symbols. */
#pragma once

#include "symbols/add_symbols.h"

/* gold serves the references of a library that --as-needed leaves out. That matters if another library has it
 * loaded all the same. This seeks those that would be reported otherwise, and returns whether any is new. */
bool seek_needs_of_dropped_libraries(struct resolver *resolver);

/* Lists the references that no loaded library meets. Call it while each of a library's symbols still has the
 * id of its plain name, before resolve_versioned_references. */
void find_open_needs(struct resolver *resolver);

/* Once exports are settled: reports missing libraries and withheld symbols, and fills `unmet_needs`. */
void check_library_needs(struct program *program);
