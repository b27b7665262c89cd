/* An indirect library is a DSO that the output does not name, but that the loader loads because another DSO
 * needs it. */
#pragma once

#include "symbols/add_symbols.h"

/* Finds and reads the indirect libraries, and marks the names that they use or define so that the output
 * exports them. Call it once the linked libraries are known. */
void load_indirect_libraries(struct resolver *resolver);

/* Whether a symbol that a library needs, and nothing defines, is reported. */
static inline bool reports_library_needs(const struct options *options)
{
    enum choice choice = options->report_library_undefined;
    return choice == CHOICE_DEFAULT ? is_executable(options) : choice == CHOICE_YES;
}

/* The number of DT_NEEDED entries. `program->libraries` has the linked libraries first; any others are
 * indirect ones that satisfy weak references. */
static inline size_t needed_library_count(const struct program *program)
{
    size_t count = program->libraries.count;
    while (count && !program->libraries.items[count - 1]->linked)
        count--;
    return count;
}
