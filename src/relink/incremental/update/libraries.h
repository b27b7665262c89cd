/* Checks which --as-needed libraries a full link would keep now. A round links the libraries that were needed
 * before without asking whether they still are, so an update can add a library but cannot drop one. */
#pragma once

#include "relink/incremental/update/round.h"

/* Once the names are resolved. A library that has become needed asks for another round. */
void check_libraries(struct round *round);
