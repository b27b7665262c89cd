#include "relink/deferred/cache.h"

#include "base/diagnostics.h"
#include "base/hash.h"
#include "base/host.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum {
    LONGEST_DECORATION = 40 /* The most bytes that this file and the link add to the stub's name. */
};

static bool others_may_write(const struct stat *status)
{
    return status->st_mode & (S_IWGRP | S_IWOTH);
}

/* False if something else has the name, or the file system does not keep others out. */
static bool make_private_folder(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0
        && ((mkdir(path, S_IRWXU) != 0 && errno != EEXIST) || lstat(path, &status) != 0))
        return false;
    return S_ISDIR(status.st_mode) && status.st_uid == geteuid() && !(status.st_mode & (S_IRWXG | S_IRWXO))
           && access(path, W_OK) == 0;
}

/* Beside the stub, $ORIGIN and /proc/self/exe lead the program to the same files as they would without
 * --deferred. The parent folders need no check, because whoever controls those could replace the stub
 * anyway. */
static bool try_beside_stub(struct cache *cache, const char *stub)
{
    const char *directory = directory_of(stub);
    const char *name = file_name_of(stub);
    struct stat status;
    if (strlen(name) > NAME_MAX - LONGEST_DECORATION || stat(directory, &status) != 0
        || status.st_uid != geteuid() || others_may_write(&status) || access(directory, W_OK) != 0)
        return false;
    cache->folder = format_text("%s/.%s.deferred", directory, name);
    cache->program = format_text("%s/.%s.linked", directory, name);
    cache->is_beside_stub = make_private_folder(cache->folder);
    return cache->is_beside_stub;
}

/* Whether no other user can rename the folder, or one above it, or what we put into it. */
static bool is_trusted_path(const char *path)
{
    struct stat status;
    for (; lstat(path, &status) == 0; path = directory_of(path)) {
        if ((status.st_uid != 0 && status.st_uid != geteuid())
            || (others_may_write(&status) && !(status.st_mode & S_ISVTX)))
            return false;
        if (text_equals(path, "/"))
            return true;
    }
    return false;
}

static bool allows_programs(const char *folder)
{
    struct statvfs status;
    return statvfs(folder, &status) == 0 && !(status.f_flag & ST_NOEXEC);
}

static bool try_under(struct cache *cache, const char *base, const char *stub)
{
    char resolved[PATH_MAX];
    if (!base || *base != '/')
        return false;
    mkdir(base, S_IRWXU);
    if (!realpath(base, resolved) || !is_trusted_path(resolved) || !allows_programs(resolved))
        return false;
    const char *all_stubs = format_text("%s/gild-deferred-%u", resolved, geteuid());
    cache->folder = format_text("%s/%016" PRIx64, all_stubs, hash_bytes(stub, strlen(stub)));
    cache->program = join_texts(cache->folder, "/program");
    return make_private_folder(all_stubs) && make_private_folder(cache->folder);
}

static bool choose_place(struct cache *cache, const char *stub)
{
    const char *home = getenv("HOME");
    return try_beside_stub(cache, stub) || try_under(cache, getenv("XDG_CACHE_HOME"), stub)
           || try_under(cache, home ? join_texts(home, "/.cache") : NULL, stub)
           || try_under(cache, getenv("TMPDIR"), stub) || try_under(cache, "/tmp", stub);
}

static void make_launch_path(struct cache *cache, const char *stub)
{
    const char *folder = join_texts(cache->folder, "/run");
    const char *target = join_texts(cache->is_beside_stub ? "../../" : "../", file_name_of(cache->program));
    cache->launch_path = format_text("%s/%s", folder, file_name_of(stub));
    if ((mkdir(folder, S_IRWXU) != 0 && errno != EEXIST)
        || (symlink(target, cache->launch_path) != 0 && errno != EEXIST))
        fatal("cannot create %s: %s", cache->launch_path, strerror(errno));
}

struct cache open_cache(const char *stub)
{
    struct cache cache = { 0 };
    if (!choose_place(&cache, stub))
        fatal("%s: there is no private place for its program\n"
              "  hint: set XDG_CACHE_HOME to a folder that only you can write to",
              stub);
    const char *lock = join_texts(cache.folder, "/lock");
    cache.lock = open(lock, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (cache.lock < 0 || TEMP_FAILURE_RETRY(flock(cache.lock, LOCK_EX)) != 0)
        fatal("cannot lock %s: %s", lock, strerror(errno));
    make_launch_path(&cache, stub);
    return cache;
}

void close_cache(const struct cache *cache)
{
    flock(cache->lock, LOCK_UN); /* A process that the link left behind may share the descriptor. */
    close(cache->lock);
}
