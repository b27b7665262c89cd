/* The inside of one output section: members, data, and the padding between them. */
#pragma once

#include "layout/place/placer.h"

/* Carries out the output's rules and statements from the location counter on. */
void place_contents(struct placer *placer, struct output_section *output);
