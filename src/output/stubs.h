/* Produces the bytes of the islands, and the branches that lead to patches. */
#pragma once

#include "relocate/apply.h"

/* Before any block is rendered. */
void render_stubs(const struct relocator *relocator);
