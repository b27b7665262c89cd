/* --size-map: writes the page in size_map.html, with its style, its script, and the link's sizes as JSON. */
#pragma once

#include "layout/layout.h"
#include "report/printer.h"

void print_size_map(struct printer *printer, const struct layout *layout);
