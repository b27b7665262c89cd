/* What to store about a file that was read, to learn later whether it still holds the same bytes. */
#pragma once

#include "base/mapped_file.h"

/* Plain data without padding. */
struct file_stamp {
    struct file_identity identity;
    uint64_t content_hash; /* Zero if the identity alone is reliable; see is_settled. */
};

/* Hashes the contents only if the file had just been changed when it was opened. */
struct file_stamp stamp_file(const struct mapped_file *file);

/* Costs one stat, unless the stamp has a hash. In that case the file is read, and the hash is removed from
 * the stamp if the file has settled since. A caller that stores the stamp again saves that reading next
 * time. */
bool file_matches_stamp(const char *path, struct file_stamp *stamp);
