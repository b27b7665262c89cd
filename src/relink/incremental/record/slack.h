/* Room for a full link's output to grow in. */
#pragma once

#include "link.h"

/* The sections that an edit often brings are there from the start, with slack. An update takes the room for
 * any other new section from theirs. */
void add_placeholder_sections(struct program *program);

/* Before sections are arranged. */
void reserve_room_for_copies(struct link *link);

/* Afterwards, and before they are placed. */
void leave_slack(struct link *link);

/* Whether it is the static library of C or C++. */
bool is_runtime_archive(const char *path);
