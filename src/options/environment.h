/* The settings that come from the environment, not from the command line. */
#pragma once

#include "options/options.h"

/* Adds what the linker's own name, LD_RUN_PATH and LD_LIBRARY_PATH say to the parsed options. */
void read_environment(struct options *options);
