#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/text.h"
#include "relink/deferred/deferred.h"
#include "relink/deferred/freshness.h"
#include "relink/deferred/replay.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Standard input and output are the program's, so the link reads nothing and prints on standard error.
 * Returns the old standard output. */
static int set_streams_aside(void)
{
    int answer = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    int nothing;
    while ((nothing = open("/dev/null", O_RDWR)) >= 0 && nothing <= STDERR_FILENO)
        continue; /* That fills a stream which was closed. */
    if (answer < 0 || nothing < 0 || dup2(nothing, STDIN_FILENO) < 0
        || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        fatal("--link-deferred: cannot redirect the standard streams: %s", strerror(errno));
    close(nothing);
    return answer;
}

static bool link_again(const char *stub, const struct link_record *record, const struct cache *cache,
                       bool (*link)(const struct options *options))
{
    forget_inputs(cache);
    struct options *options = NEW(struct options);
    if (!replay_record(options, record, cache, stub) || !link(options)) {
        report(SEVERITY_NOTE, "%s was not started, because its deferred link in %s failed", stub,
               record->directory);
        return false;
    }
    remember_inputs(cache, record->hash, options);
    return true;
}

bool link_deferred(const char *stub_path, bool (*link)(const struct options *options))
{
    int answer = set_streams_aside();
    umask(S_IRWXG | S_IRWXO);
    const char *resolved = realpath(stub_path, NULL);
    const struct mapped_file *stub = resolved ? map_unlisted_file(resolved) : NULL;
    if (!stub)
        fatal("cannot open %s: %s", stub_path, strerror(errno));
    struct link_record record;
    if (!read_record(stub, &record))
        return false;
    if (chdir(record.directory) != 0)
        fatal("%s: cannot enter %s, where its inputs were: %s\n  hint: link it again", stub->path,
              record.directory, strerror(errno));

    struct cache cache = open_cache(stub->path);
    bool is_ready = is_up_to_date(&cache, record.hash) || link_again(stub->path, &record, &cache, link);
    close_cache(&cache);
    if (is_ready && dprintf(answer, "%s\n", cache.launch_path) < 0)
        fatal("cannot print the path of the program: %s", strerror(errno));
    close(answer);
    return is_ready;
}
