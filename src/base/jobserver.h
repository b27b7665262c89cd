/* GNU make's jobserver. Under "make -j", each thread beyond the first is paid for with one of its tokens. */
#pragma once

/* How many of the `wanted` threads may run. It never waits. Without a jobserver, all may. */
unsigned take_job_tokens(unsigned wanted);

void return_job_tokens(void);
