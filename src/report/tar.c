#include "report/tar.h"

#include <stdio.h>
#include <string.h>

enum {
    BLOCK_SIZE = 512
};

/* Numbers are in octal. */
struct tar_header {
    char name[100], mode[8], user[8], group[8], size[12], time[12], checksum[8], type, link[100], magic[6],
        version[2], rest[247];
};

static const char zeros[2 * BLOCK_SIZE];

static void append(struct tar_writer *tar, const void *bytes, size_t size)
{
    report_file_append(tar->file, tar->size, bytes, size);
    tar->size += size;
}

/* Octal digits hold less than 8 GiB. For more, GNU tar sets the top bit and stores a big-endian number. */
static void set_size(struct tar_header *header, uint64_t size)
{
    if (size < 1ULL << 33) {
        snprintf(header->size, sizeof header->size, "%011llo", (unsigned long long)size);
        return;
    }
    header->size[0] = (char)0x80;
    for (size_t i = sizeof header->size; size; size >>= 8)
        header->size[--i] = (char)size;
}

void add_to_tar(struct tar_writer *tar, const char *name, const void *bytes, size_t size)
{
    struct tar_header header = { .mode = "0000644",
                                 .user = "0",
                                 .group = "0",
                                 .time = "0",
                                 .type = '0',
                                 .magic = "ustar",
                                 .version = { '0', '0' } };
    snprintf(header.name, sizeof header.name, "%s", name);
    set_size(&header, size);
    memset(header.checksum, ' ', sizeof header.checksum);
    uint16_t checksum = 0;
    for (size_t i = 0; i < sizeof header; i++)
        checksum += ((const uint8_t *)&header)[i];
    snprintf(header.checksum, sizeof header.checksum, "%06o", checksum);
    append(tar, &header, sizeof header);
    append(tar, bytes, size);
    append(tar, zeros, -size % BLOCK_SIZE);
}

void finish_tar(struct tar_writer *tar)
{
    append(tar, zeros, sizeof zeros);
    output_file_commit(tar->file);
}
