/* dwp puts .dwo files together into a package, which debug/dwarf/package.h describes. It takes the command
 * line of gold's dwp. */
#pragma once

#include <stdbool.h>

/* Returns false once it has printed an error. */
bool run_dwp(int argument_count, char **arguments);
