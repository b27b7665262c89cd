/* /DISCARD/ and its consequences. */
#pragma once

#include "layout/layout.h"

/* Also drops the SHF_LINK_ORDER sections that describe it. */
void discard_section(struct program *program, uint32_t id);

/* Marks the object's symbols in discarded sections. Call it after discard_section. */
void forget_discarded_sections(struct program *program, struct linked_object *object);

/* Reports an error if the script discards a synthetic section that the code needs, such as the GOT. */
void check_discarded_synthetic_sections(const struct layout *layout);
