/* An image is a version of the output, kept in its entry. It is a hard link to the output wherever that is
 * possible, so it costs no space, and it survives when the build deletes the output. */
#pragma once

#include "relink/incremental/store/page_digests.h"
#include "relink/incremental/store/state.h"

/* Makes the file that a full link has written the entry's only image, once the state has the objects.
 * Returns NULL, or why it failed. */
const char *keep_first_image(struct state *state, const struct entry *entry, const char *output,
                             struct file_key written, const struct written_pages *pages);

/* Keeps the output and its state under twice the disk space of a plain output. Updates leave places vacant,
 * do not merge strings and add to the state, so after many edits only a full link gets the space back. This
 * gives up when it is time for one. It counts the pages that have been written, whatever the file system
 * does. */
void check_usage(const struct state *state);

/* A second image doubles the usage. For a small output that buys little, as a copy is soon made. */
bool is_worth_a_spare(const struct state *state);

/* Replaces the image with a copy of the file `from`. Returns its descriptor, or -1 with errno set. */
int copy_to_image(const struct entry *entry, uint32_t which, int from, uint64_t size, mode_t mode);

/* The kernel stamps files with a coarse clock. This puts the time of the last write one nanosecond off that
 * clock, so that any later write shows, even one within the same tick. */
void mark_last_write(int descriptor);

/* All zeros if the descriptor is bad. */
struct image_record describe_image(int descriptor);

/* Returns -1 if it is missing. It is opened only for reading, which disturbs nobody. */
int open_image(const struct entry *entry, uint32_t which);
