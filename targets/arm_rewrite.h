#pragma once

#include "targets/target.h"

/* They differ in what R_ARM_TARGET2 means by default. */
bool arm_relax_for_linux(const struct code_site *site, enum relaxation relaxation, struct fixup *fixup);
bool arm_relax_for_bare_metal(const struct code_site *site, enum relaxation relaxation, struct fixup *fixup);
