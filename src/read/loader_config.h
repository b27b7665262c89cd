#pragma once

#include "base/vector.h"

/* The directories that the sysroot's /etc/ld.so.conf and the files that it includes name, in order, each
 * within the sysroot. A file that cannot be read names none. */
string_vector read_loader_config(const char *sysroot);
