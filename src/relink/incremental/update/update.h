/* Patches the output of the last link, instead of linking in full. */
#pragma once

#include "options/options.h"
#include "relink/incremental/refusal.h"

/* If it does not succeed, a full link must follow. */
struct attempt update_old_output(const struct options *options);

/* The line of --incremental-report. `obstacle_to_state` is NULL unless a full link could keep none. */
void report_on_attempt(const struct options *options, struct attempt attempt, const char *obstacle_to_state,
                       int64_t duration);
