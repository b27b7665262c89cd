/* --undefined-glob, which acts as -u for each defined name that matches. */
#pragma once

#include "symbols/add_symbols.h"

/* For the names that archives offer. Call it before the inputs are walked. */
void refer_to_matching_offers(struct resolver *resolver);

/* For the names that the linked objects define, so that --gc-sections and LTO keep them. */
void refer_to_matching_definitions(struct resolver *resolver);
