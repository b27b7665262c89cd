/* The script commands NOCROSSREFS and NOCROSSREFS_TO. */
#pragma once

#include "layout/layout.h"

/* Reports each reference that they forbid. */
void check_cross_references(const struct layout *layout);
