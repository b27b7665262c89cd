/* An indirect library is one that the output does not name, but that the loader brings in for another. */
#pragma once

#include "symbols/add_symbols.h"

/* Finds and reads them, and has the output export whatever they use or define. Call it once the linked
 * libraries are known. */
void load_indirect_libraries(struct resolver *resolver);

/* Whether a symbol that a library needs, and nothing defines, is reported. */
static inline bool reports_library_needs(const struct options *options)
{
    enum choice choice = options->report_library_undefined;
    return choice == CHOICE_DEFAULT ? is_executable(options) : choice == CHOICE_YES;
}

/* The program's list has the linked libraries first. Any others are indirect, and serve weak references. */
static inline size_t needed_library_count(const struct program *program)
{
    size_t count = program->libraries.count;
    while (count && !program->libraries.items[count - 1]->linked)
        count--;
    return count;
}
