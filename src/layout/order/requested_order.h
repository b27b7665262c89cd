/* Orders that come from outside the layout: --symbol-ordering-file, --section-ordering-file and plugins. */
#pragma once

#include "layout/layout.h"

/* Reorders members within each output section. If a script describes the section, they move only within their
 * rule. */
void apply_requested_order(struct layout *layout);

/* Whether the section is part of a list, such as .init_array, which nothing may reorder. */
bool order_has_meaning(const struct input_section *section);

/* Where a plugin wants the section, or NULL. */
static inline const struct plugin_placement *plugin_placement_of(const struct linked_object *object,
                                                                 const struct input_section *section)
{
    return object->source->plugin_placements && section->index
               ? &object->source->plugin_placements[section->index]
               : NULL;
}
