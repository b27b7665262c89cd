/* Tells whether a file has changed, without reading it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>

/* Identifies a file, whatever its contents are. */
struct file_key {
    uint64_t device;
    uint64_t inode;
};

/* Plain data without padding, so it can be stored. Times are nanoseconds since 1970. */
struct file_identity {
    struct file_key key;
    uint64_t size;
    int64_t modified;
    int64_t changed; /* The ctime. No program can set it, so it shows an edit that restored the mtime. */
};

struct file_identity identity_from_status(const struct stat *status);

/* Follows symbolic links. False, with errno set, if there is no such file. */
bool identify_file(const char *path, struct file_identity *identity);

bool is_same_inode(const struct file_identity *left, const struct file_identity *right);
bool is_same_but_for_ctime(const struct file_identity *left, const struct file_identity *right);
bool is_same_identity(const struct file_identity *left, const struct file_identity *right);

/* The time by the clock that the kernel stamps files with, which advances in ticks. */
int64_t file_clock(void);

/* Whether the file was last changed long enough before `now`, a reading of file_clock, that any later change
 * must alter its identity. If not, a second change could get the same timestamps as the first, and only the
 * contents would show it. */
bool is_settled(const struct file_identity *identity, int64_t now);

/* Returns a file system type from <linux/magic.h>, or zero if it is unknown. */
uint32_t file_system_of(int descriptor);
