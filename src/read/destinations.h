/* The files that a link writes besides its output, and the check that none replaces something of value. */
#pragma once

#include "read/inputs.h"

/* Both are NULL if no such file is wanted. */
const char *map_path(const struct inputs *inputs);
const char *debug_file_path(const struct inputs *inputs);

/* Checks each file that will be written. It must not be another of those files, an input read so far, or a
 * list that an option names. And only the output may replace an object, archive, library or program. Returns
 * false after reporting an error. */
bool check_destinations(const struct inputs *inputs);

/* The same check, before any input is opened. The files in `unread` need only a path and an identity. */
bool check_destinations_ahead(const struct options *options, file_vector unread);

/* Checks only that the reports which an incremental update writes do not replace a binary file. */
bool reports_spare_binaries(const struct options *options);

/* Where --reproduce writes its archive, or NULL. */
const char *reproducer_path(const struct inputs *inputs);
