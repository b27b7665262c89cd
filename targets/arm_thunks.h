#pragma once

#include "targets/target.h"

extern const struct thunk_rules arm_thunks;

int64_t arm_interwork(const struct interworking_site *site, int64_t addend);
