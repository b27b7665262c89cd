/* Room for a full link's output to grow in. */
#pragma once

#include "link.h"

/* Before sections are arranged. */
void reserve_room_for_copies(struct link *link);

/* Afterwards, and before they are placed. */
void leave_slack(struct link *link);
