/* What a full link records about its search of the archives. */
#pragma once

#include "relink/incremental/record.h"

/* After the objects are recorded. */
void record_offers(const struct recording *recording);
