/* Visits the units of an object's debug information, including those in its .dwo files (split DWARF). */
#pragma once

#include "base/string_map.h"
#include "debug/dwarf/lines.h"
#include "debug/dwarf/scopes.h"
#include "prune/liveness.h"

/* Each thread has one, and reuses it for one object after another. It starts zeroed. */
struct dwarf_reader {
    struct dwarf_file file; /* Damage to a .dwo file is noted here too. */
    struct dwarf_file split_file;
    struct string_map packages; /* By path: those that have been looked for. */
    struct unit unit;
    struct unit split_unit;
    struct line_table lines;
    struct walk walk;
    char separation[CACHE_LINE];
};

/* Opens the object. Each call of next_unit(&reader->unit) then gives one unit of the object itself. */
void start_reading(struct dwarf_reader *reader, const struct program *program,
                   const struct linked_object *object, enum dwarf_view view);

/* Like next_unit, but passes over units whose sections are not in the output. */
bool next_live_unit(struct unit *unit, const struct liveness *liveness);

/* Where a skeleton's .dwo file is: where the compiler put it, or else beside the file `holder` in case the
 * build has moved. If it is in neither place, returns the first. */
const char *find_split_file(const struct unit *skeleton, const char *holder);

typedef void unit_visitor(void *context, const struct unit *unit);

/* Visits the current unit or, if that is a skeleton, the units of its .dwo file. If that file is gone, they
 * come from a package named like the output, the object or its archive, with ".dwp" added. */
void visit_full_units(struct dwarf_reader *reader, unit_visitor *visit, void *context);

/* Opens the object, and calls visit_full_units for each of its units. */
void visit_all_units(struct dwarf_reader *reader, const struct program *program,
                     const struct linked_object *object, unit_visitor *visit, void *context);
