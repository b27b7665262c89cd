/* Telling whether a file has changed, without reading it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>

/* Which file, whatever it holds. */
struct file_key {
    uint64_t device;
    uint64_t inode;
};

/* Plain data without padding, so it can be stored. Times are nanoseconds since 1970. */
struct file_identity {
    struct file_key key;
    uint64_t size;
    int64_t modified;
    int64_t changed; /* No program can set this one, so it shows an edit that restored the other. */
};

struct file_identity identity_from_status(const struct stat *status);

/* Follows symbolic links. False, with errno set, if there is no such file. */
bool identify_file(const char *path, struct file_identity *identity);

bool is_same_inode(const struct file_identity *left, const struct file_identity *right);
bool is_same_identity(const struct file_identity *left, const struct file_identity *right);

/* The time by the clock that the kernel stamps files with, which advances in ticks. */
int64_t file_clock(void);

/* Whether any change after `now`, a reading of file_clock, is bound to alter the identity. If not, a second
 * change could get the timestamps of the first, and only the contents can tell. */
bool is_settled(const struct file_identity *identity, int64_t now);

/* One of the numbers in <linux/magic.h>, or zero if it cannot be told. */
uint32_t file_system_of(int descriptor);
