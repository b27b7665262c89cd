/* A client of GNU make's jobserver. Under "make -j", each thread after the first needs one of make's
 * tokens. */
#pragma once

/* Returns how many of the `wanted` threads may run, without ever waiting. With no jobserver, all may. The
 * tokens of an earlier call are used again. */
unsigned take_job_tokens(unsigned wanted);

void return_job_tokens(void);
