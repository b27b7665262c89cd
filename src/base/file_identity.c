#include "base/file_identity.h"

#include "base/clock.h"

#include <sys/statfs.h>

struct file_identity identity_from_status(const struct stat *status)
{
    return (struct file_identity){
        .key = { status->st_dev, status->st_ino },
        .size = status->st_size,
        .modified = nanoseconds_of(status->st_mtim),
        .changed = nanoseconds_of(status->st_ctim),
    };
}

bool identify_file(const char *path, struct file_identity *identity)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    *identity = identity_from_status(&status);
    return true;
}

bool is_same_inode(const struct file_identity *left, const struct file_identity *right)
{
    return left->key.device == right->key.device && left->key.inode == right->key.inode;
}

bool is_same_but_for_ctime(const struct file_identity *left, const struct file_identity *right)
{
    return is_same_inode(left, right) && left->size == right->size && left->modified == right->modified;
}

bool is_same_identity(const struct file_identity *left, const struct file_identity *right)
{
    return is_same_but_for_ctime(left, right) && left->changed == right->changed;
}

uint32_t file_system_of(int descriptor)
{
    struct statfs system;
    return fstatfs(descriptor, &system) == 0 ? system.f_type : 0;
}

int64_t file_clock(void)
{
    return read_clock(CLOCK_REALTIME_COARSE);
}

/* A file system does not say how it rounds times, so we guess from the timestamp: FAT keeps even seconds, old
 * ext4 whole ones, and exFAT hundredths. A hundredth is also the kernel's longest tick. */
bool is_settled(const struct file_identity *identity, int64_t now)
{
    int64_t resolution = identity->changed % SECOND == 0 ? 2 * SECOND : 10 * MILLISECOND;
    return identity->changed < now - resolution;
}
