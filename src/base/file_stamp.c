#include "base/file_stamp.h"

#include "base/hash.h"

static uint64_t hash_contents(const struct mapped_file *file)
{
    uint64_t hash = hash_bytes(file->bytes, file->size);
    return hash ? hash : 1;
}

struct file_stamp stamp_file(const struct mapped_file *file)
{
    return (struct file_stamp){ file->identity, file->was_settled ? 0 : hash_contents(file) };
}

bool file_matches_stamp(const char *path, struct file_stamp *stamp)
{
    struct file_identity identity;
    if (!identify_file(path, &identity) || !is_same_identity(&identity, &stamp->identity))
        return false;
    if (!stamp->content_hash)
        return true;
    const struct mapped_file *file = map_unlisted_file(path);
    if (!file || hash_contents(file) != stamp->content_hash)
        return false;
    if (file->was_settled)
        stamp->content_hash = 0;
    return true;
}
