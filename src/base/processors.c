#include "base/processors.h"

#include "base/numbers.h"
#include "base/scheduler.h"
#include "base/text.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    /* The authors of mold and wild both measured that more threads make a link no faster. */
    MOST_USEFUL_THREADS = 32
};

/* The first line that starts with `prefix`, without prefix or newline; "" if there is none. */
static const char *read_line(const char *path, const char *prefix)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return "";
    const char *found = NULL;
    char line[PATH_MAX];
    while (!found && fgets(line, sizeof line, file)) {
        if (starts_with(line, prefix))
            found = copy_text(line + strlen(prefix), strcspn(line + strlen(prefix), "\n"));
    }
    fclose(file);
    return found ? found : "";
}

/* `limit` is "QUOTA PERIOD". No limit is spelled "max" or "-1". */
static uint64_t processors_in_quota(const char *limit)
{
    char *rest;
    long long quota = strtoll(limit, &rest, 10);
    long long period = strtoll(rest, NULL, 10);
    return quota > 0 && period > 0 ? divide_rounding_up(quota, period) : MAX_THREADS;
}

static uint64_t cgroup_quota(void)
{
    const char *version_1 = format_text("%s %s", read_line("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", ""),
                                        read_line("/sys/fs/cgroup/cpu/cpu.cfs_period_us", ""));
    uint64_t least = processors_in_quota(version_1);
    /* In version 2, each ancestor's limit holds too. */
    for (const char *group = read_line("/proc/self/cgroup", "0::"); *group == '/';
         group = directory_of(group)) {
        uint64_t quota = processors_in_quota(read_line(format_text("/sys/fs/cgroup%s/cpu.max", group), ""));
        least = MIN(least, quota);
        if (text_equals(group, "/"))
            break;
    }
    return least;
}

unsigned available_processors(void)
{
    cpu_set_t mask;
    long allowed =
        sched_getaffinity(0, sizeof mask, &mask) == 0 ? CPU_COUNT(&mask) : sysconf(_SC_NPROCESSORS_ONLN);
    uint64_t quota = cgroup_quota();
    return allowed > 1 ? MIN(MIN((uint64_t)allowed, quota), MOST_USEFUL_THREADS) : 1;
}
