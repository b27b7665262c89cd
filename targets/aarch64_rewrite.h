/* Rewrites AArch64 code that computes addresses, or that refers to an undefined weak symbol. Each is the
 * target's function of the same name. */
#pragma once

#include "targets/target.h"

bool aarch64_relax(const struct code_site *site, enum relaxation relaxation, struct fixup *fixup);
void aarch64_resolve_to_null(const struct code_site *site, struct fixup *fixup);
void aarch64_finish_code(const struct code_site *site);
