/* A script's assignments, and the answers to what its expressions ask. */
#pragma once

#include "layout/place/placer.h"

extern const struct script_queries placer_queries;

/* Runs an assignment or an assertion. */
void carry_out(struct placer *placer, const struct statement *statement);

void check_assignments(const struct placer *placer);
