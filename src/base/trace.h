/* A record of what each thread did and when, for chrome://tracing and Perfetto. Off unless started. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

void trace_start(void);

/* Zero while tracing is off. */
uint64_t trace_clock(void);

/* Records a span that ends now, if `start` is not zero. The name must not need escaping in JSON. */
void trace_span(const char *name, uint64_t start);

/* Records a span for a phase, with the processor time and the critical path since the previous phase. */
void trace_phase(const char *name, uint64_t start);

/* The critical path is the longest chain of tasks that wait for one another, in processor time. trace_path
 * adds the thread's recent time to the chain that it is on, and returns that chain's length, or zero while
 * tracing is off. trace_resume_path puts the thread on another chain, and does not count the time in
 * between. */
uint64_t trace_path(void);
void trace_resume_path(uint64_t length);

/* Call it while no task runs. */
void trace_write(const char *path);
