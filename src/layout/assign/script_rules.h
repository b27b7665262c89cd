/* The layout's reading of a script's SECTIONS. */
#pragma once

#include "layout/assign/match.h"

/* Turns the scripts' statements into steps of the plan, outputs, rules and selectors. */
void add_script_rules(struct layout *layout, struct program *program, struct matcher *matcher);
