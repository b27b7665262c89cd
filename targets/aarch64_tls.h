/* Relaxes AArch64's sequences for thread-local variables, in the tiny, small and large code models. */
#pragma once

#include "targets/target.h"

/* As the target's `relax`, for a relaxation to initial exec or local exec. */
bool aarch64_relax_tls(const struct code_site *site, enum relaxation relaxation, struct fixup *fixup);
