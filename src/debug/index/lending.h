#pragma once

#include "debug/index/gather.h"

/* Adds to each object the names that it borrows. */
void lend_names(struct index_contents *contents, size_t object_count);
