/* Asks the target which code can be shorter, given the latest addresses. */
#pragma once

#include "relocate/adjust/loop.h"

/* True if any offset has changed. With `only_grows`, no relocation's code gets shorter than it is. */
bool shrink_code(const struct placement *placement, bool only_grows);
