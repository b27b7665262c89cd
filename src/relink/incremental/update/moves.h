/* Applies the unchanged objects' relocations again, for the symbols that have moved or changed their size. */
#pragma once

#include "relink/incremental/update/round.h"

/* An object with a reference that cannot be patched is relinked in another round. */
void follow_moved_symbols(struct round *round);
