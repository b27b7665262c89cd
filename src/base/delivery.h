/* Puts a finished draft of an output file at its final path. */
#pragma once

#include "base/output_file.h"

/* If the planned way fails, as when the path is a mount point, the next best is tried. Returns the same as
 * output_file_commit. */
struct file_key deliver_draft(struct output_file *file);
