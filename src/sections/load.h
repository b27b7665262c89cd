/* Loads an object's sections. */
#pragma once

#include "sections/section_names.h"

/* Fills the object's part of the section array, from `first_section` on, and sets `end_section`. Reports
 * errors. */
void load_sections(const struct load_settings *settings, struct linked_object *object);

/* Appends the section that holds a common symbol, and returns its id. */
uint32_t add_common_section(const struct load_settings *settings, struct linked_object *object,
                            const struct elf_symbol *symbol);
