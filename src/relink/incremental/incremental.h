/* --incremental: what the driver calls. See update.h for how an update works. */
#pragma once

#include <stdbool.h>

struct link;
struct options;

/* True if the old output could be updated, so that the link is done. */
bool update_old_output(const struct options *options);

/* These do nothing without --incremental. */

/* Before sections are assigned to outputs. */
void seed_sections_for_updates(struct link *link);

/* Once the linker's own sections have their sizes. */
void prepare_for_updates(struct link *link);

/* Before sections are placed. */
void leave_room_for_updates(struct link *link);

/* Afterwards. */
void fit_segments_for_updates(struct link *link);

/* Once the output is in place. */
void record_for_updates(struct link *link);
