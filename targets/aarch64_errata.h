/* Instruction sequences that some revisions of the Cortex-A53 get wrong. */
#pragma once

#include "targets/adjustments.h"

extern const struct erratum aarch64_errata[];
