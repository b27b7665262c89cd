#include "report/statistics.h"

#include "base/clock.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/resource.h>

static double milliseconds_on(clockid_t clock)
{
    return (double)read_clock(clock) / MILLISECOND;
}

struct usage measure_usage(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (struct usage){
        .wall_ms = milliseconds_on(CLOCK_MONOTONIC),
        .processor_ms = milliseconds_on(CLOCK_PROCESS_CPUTIME_ID),
        .page_faults = usage.ru_minflt + usage.ru_majflt,
        .peak_kib = usage.ru_maxrss,
    };
}

void print_usage_heading(void)
{
    fprintf(stderr, "%-16s %10s %10s %12s %10s\n", "phase", "wall ms", "CPU ms", "page faults", "peak MiB");
}

void print_usage_since(const char *phase, struct usage start)
{
    struct usage now = measure_usage();
    fprintf(stderr, "%-16s %10.2f %10.2f %12" PRIu64 " %10" PRIu64 "\n", phase, now.wall_ms - start.wall_ms,
            now.processor_ms - start.processor_ms, now.page_faults - start.page_faults, now.peak_kib / 1024);
}
