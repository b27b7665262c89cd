/* .sframe, the compact stack trace format, versions 1 to 3. The inputs' tables become one, sorted. */
#pragma once

#include "synthetic/slots.h"

void merge_sframe_tables(const struct slots *slots, struct program *program);
