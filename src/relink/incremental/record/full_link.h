/* What a full link does under --incremental, so that the next link can be an update. */
#pragma once

#include "link.h"

/* Whether the user has asked for incremental links. */
static inline bool is_incremental(const struct link *link)
{
    return link->options->incremental.mode != INCREMENTAL_OFF;
}

/* Whether this full link prepares its output for updates. If not, --incremental changes none of its bytes. */
static inline bool is_updatable(const struct link *link)
{
    return link->is_updatable;
}

/* The phases that --incremental adds to a full link, in order. */
void qualify_for_updates(struct link *link);
void reserve_for_updates(struct link *link);
void leave_slack_for_updates(struct link *link);
void fit_segments_to_tables(struct link *link);
void write_for_updates(struct link *link); /* In place of write_output. */
void record_for_updates(struct link *link);

/* For just before the output is written. Until then the link may fail, and the state is still of use. From
 * then on the disk may need the space. */
void discard_old_state(const struct link *link);
