/* /DISCARD/ and its consequences. */
#pragma once

#include "layout/layout.h"

/* Also drops the sections that only describe it. */
void discard_section(struct program *program, uint32_t id);

/* After some of the object's sections have been discarded. */
void forget_discarded_sections(struct program *program, struct linked_object *object);

/* Refuses to go without a table that the code needs. */
void check_discarded_synthetic_sections(const struct layout *layout);
