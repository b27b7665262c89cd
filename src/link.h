#pragma once

#include "options/options.h"

/* False if an error was reported, and then there is no new output. */
bool link_program(const struct options *options);
