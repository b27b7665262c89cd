/* Tells apart the copies of a class that give one static member different values. */
#pragma once

#include "debug/compact/model.h"

/* Call this before the nodes get their identities. */
void compare_class_constants(struct compaction *compaction);
