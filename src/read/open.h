/* The open phase. */
#pragma once

#include "read/inputs.h"

/* Starts the thread pool if the options ask for it, or if `worthwhile`. */
void start_threads(const struct options *options, bool worthwhile);

/* Chooses the target, reads scripts, and fills `sequence`. */
void open_inputs(struct inputs *inputs, const struct options *options, const struct file_claimer *claimer);
