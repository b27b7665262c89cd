/* --detect-odr-violations checks C++'s one-definition rule (ODR): many objects may define one name, but they
 * must all define it alike. */
#pragma once

#include "symbols/program.h"

/* Does nothing without the option. Dead code is checked too, because a definition that is not linked may
 * still have been inlined. */
void check_one_definition_rule(const struct program *program);
