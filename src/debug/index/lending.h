/* Completes the gdb index after gcc's link-time optimization; see struct borrowed_name. */
#pragma once

#include "debug/index/gather.h"

/* Adds to each object the names that its DIEs take from other objects. */
void lend_names(struct index_contents *contents, size_t object_count);
