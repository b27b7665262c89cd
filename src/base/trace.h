/* A record of what each thread did and when, for chrome://tracing and Perfetto. Off unless started. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

void trace_start(void);

/* Zero while tracing is off. */
uint64_t trace_clock(void);

/* Records a span that ends now, if `start` is not zero. The name needs no escaping in JSON. */
void trace_span(const char *name, uint64_t start);

/* Call it while no task runs. */
void trace_write(const char *path);
