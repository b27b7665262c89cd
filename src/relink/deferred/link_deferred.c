#include "relink/deferred/link_deferred.h"

#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/text.h"
#include "relink/deferred/freshness.h"
#include "relink/deferred/replay.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Standard input and output belong to the program, so the link must read nothing and print only on standard
 * error. Returns a descriptor for the old standard output. */
static int set_streams_aside(void)
{
    int answer = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    int nothing;
    while ((nothing = open("/dev/null", O_RDWR)) >= 0 && nothing <= STDERR_FILENO)
        continue; /* A standard stream was closed, and /dev/null now fills its place. */
    if (answer < 0 || nothing < 0 || dup2(nothing, STDIN_FILENO) < 0
        || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        fatal("--link-deferred: cannot redirect the standard streams: %s", strerror(errno));
    close(nothing);
    return answer;
}

static bool update_program(const char *stub, const struct link_record *record, const struct cache *cache,
                           bool (*link)(const struct options *options))
{
    struct freshness freshness = check_freshness(cache, record->hash);
    if (freshness.is_up_to_date)
        return true;
    struct options *options = NEW(struct options);
    if (!replay_record(options, record, cache, stub))
        return false;
    /* An incremental update does not list its inputs, so we reuse the list that the program had before. If
     * that list is unknown, the link must be a full one. */
    if (freshness.inputs.count == 0 && options->incremental.mode == INCREMENTAL_ON)
        options->incremental.mode = INCREMENTAL_FULL;
    size_t response_file_count = files_read().count;
    if (!link(options))
        return false;
    bool was_patched = files_read().count == response_file_count;
    remember_inputs(cache, record->hash, options, was_patched ? freshness.inputs : (watch_list){ 0 });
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
    bool is_ready = update_program(stub->path, &record, &cache, link);
    close_cache(&cache);
    if (!is_ready)
        report(SEVERITY_NOTE, "%s was not started, because its deferred link in %s failed", stub->path,
               record.directory);
    else if (dprintf(answer, "%s\n", cache.launch_path) < 0)
        fatal("cannot print the path of the program: %s", strerror(errno));
    close(answer);
    return is_ready;
}
