#pragma once

#include "layout/layout.h"

/* NOCROSSREFS and NOCROSSREFS_TO. */
void check_cross_references(const struct layout *layout);
