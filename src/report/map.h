/* -Map: the link map. Tools parse it, so the headings and columns are GNU ld's, apart from gold's heading
 * "Memory map". */
#pragma once

#include "layout/layout.h"
#include "report/printer.h"

void print_map(struct printer *printer, const struct layout *layout);

/* The parts of the map that need only the choice of inputs, and the layout's memory regions. */
void print_archive_members(text_buffer *text, const struct program *program);
void print_regions_and_inputs(text_buffer *text, const struct layout *layout);
void print_end_of_map(text_buffer *text, const struct program *program);

/* Whether garbage collection, ICF or a script has dropped the object's section with this index, or it is in a
 * duplicate of a COMDAT group. */
bool is_listed_as_discarded(const struct layout *layout, const struct linked_object *object, uint32_t index);
