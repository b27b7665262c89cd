#include "relink/incremental/store/folder.h"

#include "base/arena.h"
#include "base/clock.h"
#include "base/file_identity.h"
#include "base/hash.h"
#include "base/host.h"
#include "base/sort.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#define ENTRY_SUFFIX ".gild"
#define IGNORE_FILE ".gitignore"

enum {
    LONGEST_SHOWN_NAME = 100,
    KEY_DIGITS = 16,
    MOST_ENTRIES = 1000, /* This bounds the time that trim_folder takes. */
};

static const uint64_t default_limit = (uint64_t)10 * KIB * MIB;
static const int64_t life_without_output = (int64_t)7 * 24 * 60 * 60 * SECOND;

const char *const image_files[2] = { "image0", "image1" };

const char *folder_of_state(const struct options *options, const char *output)
{
    return options->incremental.folder ? options->incremental.folder
                                       : join_texts(directory_of(output), "/.gild");
}

/* A sandbox is another directory for each link, but the output has the same place within it. */
static const char *path_within_build(const char *output)
{
    char directory[PATH_MAX];
    if (getcwd(directory, sizeof directory) && starts_with(output, join_texts(directory, "/")))
        output += strlen(directory) + 1;
    while (starts_with(output, "./"))
        output += strlen("./");
    return output;
}

static const char *path_of_entry(const struct options *options, const char *output)
{
    const char *name = file_name_of(output);
    const char *key =
        format_text("%u %s", geteuid(), options->incremental.folder ? path_within_build(output) : name);
    return format_text("%s/%.*s.%0*" PRIx64 ENTRY_SUFFIX, folder_of_state(options, output),
                       LONGEST_SHOWN_NAME, name, KEY_DIGITS, hash_bytes(key, strlen(key)));
}

/* The folder may also hold directories of the user's, such as project.gild. */
static bool is_name_of_entry(const char *name)
{
    size_t tail_length = strlen(".") + KEY_DIGITS + strlen(ENTRY_SUFFIX);
    if (strlen(name) <= tail_length || !ends_with(name, ENTRY_SUFFIX))
        return false;
    const char *tail = name + strlen(name) - tail_length;
    return tail[0] == '.' && strspn(tail + 1, "0123456789abcdef") == KEY_DIGITS;
}

static int open_directory(const char *path)
{
    return open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static const char *lock_entry(struct entry *entry, const char *path)
{
    *entry = (struct entry){ path, open_directory(path) };
    struct stat status;
    if (entry->descriptor < 0 && errno == ENOENT)
        return "there is no state from an earlier link";
    if (entry->descriptor < 0)
        return format_text("cannot open %s: %s", path, strerror(errno));
    const char *obstacle = NULL;
    /* Whoever can write the state can decide what goes into the program. */
    if (fstat(entry->descriptor, &status) != 0 || status.st_uid != geteuid())
        obstacle = "the state belongs to another user";
    else if (flock(entry->descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        obstacle = "another link is using the state";
    if (obstacle)
        close(entry->descriptor);
    return obstacle;
}

const char *open_entry(struct entry *entry, const struct options *options, const char *output)
{
    return lock_entry(entry, path_of_entry(options, output));
}

static bool make_directories(const char *path, mode_t mode)
{
    if (mkdir(path, mode) == 0 || errno == EEXIST)
        return true;
    const char *parent = directory_of(path);
    return errno == ENOENT && strlen(parent) < strlen(path) && make_directories(parent, 0777)
           && (mkdir(path, mode) == 0 || errno == EEXIST);
}

/* Each entry hides itself, because the folder may be one that also holds the user's files. */
static void hide_from_git(const struct entry *entry)
{
    int descriptor = openat(entry->descriptor, IGNORE_FILE, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
    if (descriptor < 0)
        return;
    dprintf(descriptor, "*\n");
    close(descriptor);
}

const char *create_entry(struct entry *entry, const struct options *options, const char *output)
{
    const char *path = path_of_entry(options, output);
    /* A named folder may be open to users who cannot reach the output's directory. */
    if (!make_directories(path, options->incremental.folder ? 0700 : 0755))
        return format_text("cannot create %s: %s", path, strerror(errno));
    const char *obstacle = lock_entry(entry, path);
    if (!obstacle)
        hide_from_git(entry);
    return obstacle;
}

void close_entry(const struct entry *entry)
{
    flock(entry->descriptor, LOCK_UN);
    close(entry->descriptor);
}

void remove_entry(const struct entry *entry)
{
    const char *const files[] = { STATE_FILE, image_files[0], image_files[1], IGNORE_FILE };
    for (size_t i = 0; i < ARRAY_LENGTH(files); i++)
        unlinkat(entry->descriptor, files[i], 0);
    rmdir(entry->path);
}

void discard_state(const struct options *options, const char *output)
{
    struct entry entry;
    if (!open_entry(&entry, options, output)) {
        remove_entry(&entry);
        close_entry(&entry);
    }
    unlink(join_texts(output, ".gild-state")); /* Earlier versions kept it there. */
}

struct entry_usage {
    const char *path;
    uint64_t size; /* On disk. */
    int64_t last_use;
    bool has_output; /* An image has a name outside the entry. */
};

static struct entry_usage measure_entry(const char *path, int descriptor)
{
    struct entry_usage usage = { .path = path };
    const char *const files[] = { ".", STATE_FILE, image_files[0], image_files[1], IGNORE_FILE };
    for (size_t i = 0; i < ARRAY_LENGTH(files); i++) {
        struct stat status;
        if (fstatat(descriptor, files[i], &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        usage.size += (uint64_t)status.st_blocks * S_BLKSIZE;
        usage.last_use = MAX(usage.last_use, identity_from_status(&status).modified);
        usage.has_output |= S_ISREG(status.st_mode) && status.st_nlink > 1;
    }
    return usage;
}

typedef VECTOR(struct entry_usage) usage_vector;

static usage_vector measure_entries(const char *folder, bool only_abandoned)
{
    usage_vector entries = { 0 };
    DIR *listing = opendir(folder);
    if (!listing)
        return entries;
    for (const struct dirent *item; (item = readdir(listing));) {
        if (!is_name_of_entry(item->d_name))
            continue;
        const char *path = format_text("%s/%s", folder, item->d_name);
        int descriptor = open_directory(path);
        if (descriptor < 0)
            continue;
        struct entry_usage usage = measure_entry(path, descriptor);
        if (!only_abandoned || !usage.has_output)
            PUSH(&entries, usage);
        close(descriptor);
    }
    closedir(listing);
    return entries;
}

void trim_folder(const struct options *options, const char *output)
{
    bool is_beside_output = !options->incremental.folder;
    int64_t expiry = is_beside_output ? file_clock() - life_without_output : 0;
    uint64_t limit = options->incremental.folder_limit ? options->incremental.folder_limit : default_limit;
    usage_vector entries = measure_entries(folder_of_state(options, output), is_beside_output);
    struct keyed *by_age = NEW_ARRAY(struct keyed, entries.count);
    uint64_t size = 0;
    for (size_t i = 0; i < entries.count; i++) {
        by_age[i] = (struct keyed){ entries.items[i].last_use, i };
        size += entries.items[i].size;
    }
    by_age = sort_by_key(by_age, entries.count);
    size_t count = entries.count;
    for (size_t i = 0; i < entries.count; i++) {
        const struct entry_usage *oldest = &entries.items[by_age[i].value];
        if (size <= limit && count <= MOST_ENTRIES && oldest->last_use >= expiry)
            break;
        struct entry entry;
        if (lock_entry(&entry, oldest->path))
            continue;
        remove_entry(&entry);
        close_entry(&entry);
        size -= oldest->size;
        count--;
    }
}
