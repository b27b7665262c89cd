/* Orders that come from outside the layout: --symbol-ordering-file, --section-ordering-file and plugins. */
#pragma once

#include "layout/layout.h"

/* Reorders members within each output section. If a script describes the section, they move only within their
 * rule. */
void apply_requested_order(const struct layout *layout);

/* Where a plugin wants the section, or NULL. */
static inline const struct plugin_placement *plugin_placement_of(const struct linked_object *object,
                                                                 const struct input_section *section)
{
    return object->source->plugin_placements && section->index
               ? &object->source->plugin_placements[section->index]
               : NULL;
}
