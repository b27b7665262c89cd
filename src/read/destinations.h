/* The files that a link writes besides its output, and the check that none replaces something of value. */
#pragma once

#include "read/inputs.h"

/* Both are NULL if no such file is wanted. */
const char *map_path(const struct inputs *inputs);
const char *debug_file_path(const struct inputs *inputs);

/* Reports any file to be written that is also another, an input that has been read so far, or a list that an
 * option names, and any but the output that would replace an object, archive, library or program. False if
 * there is one. */
bool check_destinations(const struct inputs *inputs);

/* The same before any input is opened. The files in `unread` need only a path and an identity. */
bool check_destinations_ahead(const struct options *options, file_vector unread);

/* Only the last of those checks, for the reports that an incremental update writes. */
bool reports_spare_binaries(const struct options *options);
