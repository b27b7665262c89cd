/* Follows an archive that has been rebuilt or renamed, or that is new. */
#pragma once

#include "relink/incremental/update/round.h"

/* Whether the archive's file has changed, or the file of one of its members. */
bool is_archive_stale(struct update *update, const struct archive_record *record);

/* The archive as its record has it. Only the objects of --start-lib are listed as members. */
struct archive *reopen_archive(struct update *update, const struct archive_record *record);

/* Reads the archive's index, and brings the record up to date. Each linked member is paired with a new one,
 * and is relinked if that differs. Returns whether it offers other names. */
bool follow_archive(struct update *update, struct archive_record *record, struct archive *archive);
