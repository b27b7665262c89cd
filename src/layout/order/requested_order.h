/* Orders that come from outside the layout: --symbol-ordering-file, --section-ordering-file and plugins. */
#pragma once

#include "layout/layout.h"

/* Reorders members within each output section. If a script describes the section, they move only within their
 * rule. */
void apply_requested_order(const struct layout *layout);

/* Where a plugin wants the section, or NULL. */
static inline const struct section_wish *wish_for(const struct linked_object *object,
                                                  const struct input_section *section)
{
    return object->source->section_wishes && section->index ? &object->source->section_wishes[section->index]
                                                            : NULL;
}
