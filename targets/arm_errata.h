#pragma once

#include "targets/target.h"

extern const struct erratum arm_errata[];
