/* --incremental: what src/link.c calls. The comment in update/update.c explains how an update works. */
#pragma once

#include "link.h"

/* True if the old output could be updated, so that the link is done. */
bool update_old_output(const struct options *options);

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
void record_for_updates(struct link *link);
