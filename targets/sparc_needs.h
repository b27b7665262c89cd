/* Merges what SPARC objects ask of the processor. */
#pragma once

#include "targets/target.h"

void sparc_merge_needs(struct processor_needs *needs, const struct object_description *object);
