/* Writes one DIE. Its abbreviation depends on where its references lead, so it is planned before it is
 * written. */
#pragma once

#include "debug/compact/writer.h"

enum entry_treatment {
    COPY_ALL,
    COPY_HOLLOW,         /* Without what describes code. */
    COPY_AS_STUB,        /* Only the name, as a declaration. */
    COPY_AS_SHARED_ROOT, /* Makes the root of a shared unit out of a compilation unit's. */
};

/* Reads the DIE's attributes from the cursor, into the writer's plan. */
void plan_entry(struct unit_writer *writer, const struct source_unit *from, const struct field_list *list,
                struct cursor *cursor, enum entry_treatment treatment);

void write_planned_entry(struct unit_writer *writer, const struct source_unit *from, bool has_children);

void write_imports(struct unit_writer *writer);
