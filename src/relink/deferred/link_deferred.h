/* --link-deferred, which a stub runs: links the recorded program again if its inputs have changed. */
#pragma once

#include "options/options.h"

/* Prints the program's path on standard output. `link` does an ordinary link. */
bool link_deferred(const char *stub, bool (*link)(const struct options *options));
