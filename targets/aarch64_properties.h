/* The GNU property that says which of BTI, PAC and GCS the code is fit for, and the -z keywords about it. */
#pragma once

#include "targets/target.h"

extern const struct property_keyword aarch64_property_keywords[];
enum property_rule aarch64_property_rule(uint32_t type);
