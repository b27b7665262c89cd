/* Getting a finished draft to its path. */
#pragma once

#include "base/output_file.h"

/* If the planned way is barred, as by a mount point, the next best is taken. Returns as output_file_commit.
 */
struct file_key deliver_draft(struct output_file *file);
