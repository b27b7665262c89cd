/* The loader's configured search path. */
#pragma once

#include "base/vector.h"

/* Returns the directories that the sysroot's /etc/ld.so.conf and its includes name, in order, each prefixed
 * with the sysroot. Files that cannot be read are skipped. */
string_vector read_loader_config(const char *sysroot);
