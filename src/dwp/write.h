/* Lays a package out, and writes it. */
#pragma once

#include "dwp/inputs.h"

/* The units must have been chosen. After an error, the output's path is left as it was. */
void write_package(struct packing *packing);
