/* The orders of --bp-startup-sort and --bp-compression-sort. */
#pragma once

#include "layout/layout.h"

/* Returns section ids: the functions of start-up, then the other functions, then the data, as far as the
 * options ask for each. */
id_vector order_by_balance(const struct layout *layout);
