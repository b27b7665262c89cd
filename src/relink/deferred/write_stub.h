/* --deferred writes a stub that records the link. When the stub runs, it has gild bring the real program up
 * to date (link_deferred.h), and then executes that. */
#pragma once

#include "options/options.h"

/* Each returns false after reporting an error. */
bool check_deferrable(const struct options *options);
/* `start_directory` is the one that -C has left, or NULL. */
bool write_stub(const struct options *options, int argument_count, char **arguments,
                const char *start_directory);
