/* Where the state lives. Each output has an entry, a directory of its own, in a folder: .gild beside the
 * output, or the one that --incremental-dir names. */
#pragma once

#include "options/options.h"

/* The files of an entry. */
#define STATE_FILE "state"
extern const char *const image_files[2];

struct entry {
    const char *path;
    int descriptor; /* Its files are reached through this, since another link may evict and remake the path.
                     */
};

const char *folder_of_state(const struct options *options, const char *output);

/* Both keep other links out of the entry until it is closed. They return NULL, or why they failed. */
const char *open_entry(struct entry *entry, const struct options *options, const char *output);
const char *create_entry(struct entry *entry, const struct options *options, const char *output);
void close_entry(const struct entry *entry);

void remove_entry(const struct entry *entry);

/* Removes what is kept for this output, unless another link is using it. */
void discard_state(const struct options *options, const char *output);

/* Evicts the entries that were used longest ago, until the folder is within its limit. In .gild, that
 * applies only to entries whose outputs are gone, and those also expire. */
void trim_folder(const struct options *options, const char *output);
