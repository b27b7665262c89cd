/* SPARC's `relax` and `finish_code`. */
#pragma once

#include "targets/target.h"

bool sparc_relax(const struct code_site *site, enum relaxation relaxation, struct fixup *fixup);
void sparc_finish_code(const struct code_site *site);
