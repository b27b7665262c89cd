/* The files that the state watches, during an update. A file is known by the index of its record. */
#pragma once

#include "relink/incremental/update/round.h"

/* Follows -L directories that have replaced temporary ones, which held nothing that the link used. The paths
 * where nothing was found move to the new ones. Returns false if the directories differ in any other way. */
bool follow_temporary_directories(struct update *update);

/* Finds which of the files have changed. The paths where nothing was found are looked at only if
 * `with_absent_paths`. */
void look_at_files(struct update *update, bool with_absent_paths);

static inline bool has_file_changed(const struct update *update, uint32_t file)
{
    return file != NONE && update->files.items[file].has_changed;
}

const char *path_of_file(struct update *update, uint32_t file);

/* Maps the file. Gives up if that fails, or if it has changed since look_at_files. */
const struct mapped_file *recorded_file(struct update *update, uint32_t file);

/* For a file that a search has found. One that has no record gets one, and counts as changed. */
uint32_t number_of_file(struct update *update, const struct mapped_file *file);

/* By file: whether it is an object, an archive or a library of the link. */
const bool *mark_input_files(struct update *update);

/* After the last round: has the state watch what this link depends on. */
void renew_watched_files(struct update *update);
