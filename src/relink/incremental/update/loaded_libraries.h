/* Follows the shared libraries that are loaded with the output. A round reads them all and binds every import
 * anew, so a library that has only been rebuilt needs nothing more. One that is new to the link, or has other
 * symbols now, may also change what the output exports. All of its names are then involved in the round. */
#pragma once

#include "relink/incremental/update/round.h"

/* Once the names are read: notes the named libraries that differ from their records. */
void compare_named_libraries(struct round *round);

/* Once the names are resolved, and the indirect libraries are known. A new one asks for another round. */
void check_loaded_libraries(struct round *round);

/* Once symbols are bound: checks that unchanged code still suits what it imports. */
void check_imports(struct round *round);

/* After the last round. */
void record_loaded_libraries(const struct round *round);
