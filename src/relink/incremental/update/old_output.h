/* Chooses the file that an update patches, and puts it at the output's path. */
#pragma once

#include "relink/incremental/store/page_digests.h"
#include "relink/incremental/store/state.h"
#include "relink/incremental/update/patched_file.h"

struct old_output {
    const struct options *options;
    struct state *state;
    const char *path;   /* Of the new output. */
    struct entry entry; /* With --incremental-base, that of the base. */
    bool is_base;
    uint32_t image; /* Which one is patched. */
    int descriptor;
    struct image_record as_opened;
    struct page_digesting check; /* Started only if the image's times do not vouch for it. */
};

/* Loads the state's digest of the options. */
void open_old_state(struct old_output *old, const struct options *options, struct state *state);

/* Once the records are loaded. */
void open_old_image(struct old_output *old, struct patched_file *file);

/* Writes the patches and the state. Returns what was patched, as --stats words it. */
const char *commit_update(struct old_output *old, const struct patched_file *file);
