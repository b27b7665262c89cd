/* Applies the unchanged objects' references again, for the symbols that have moved or changed their size. */
#pragma once

#include "relink/incremental/update.h"

void follow_moved_symbols(struct round *round);
