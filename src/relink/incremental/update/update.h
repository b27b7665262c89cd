/* Patches the output of an earlier --incremental link. The comment in update.c explains how. */
#pragma once

#include "options/options.h"

/* True if the old output could be updated, so that the link is done. */
bool update_old_output(const struct options *options);
