/* Input files, held in memory until the process ends. No descriptor stays open. */
#pragma once

#include "base/file_identity.h"
#include "base/vector.h"

struct mapped_file {
    const char *path;
    const uint8_t *bytes;
    size_t size;
    struct file_identity identity; /* As it was when the file was opened. */
    bool was_settled;              /* See is_settled. */
    bool is_regular;               /* Not a pipe or device, which cannot be read a second time. */
    bool is_mapped;                /* True if mapped, false if copied into the arena. */
};

/* NULL, with errno set, if the file cannot be read. A pipe is read to its end, and only once. */
const struct mapped_file *map_file(const char *path);

/* Like map_file, but for a file that is not an input, so files_read and paths_found_absent leave it out. */
const struct mapped_file *map_unlisted_file(const char *path);

/* Maps a regular file now, for map_file to return later. Returns NULL if there is no such file, or if it was
 * mapped ahead already. No other thread may be mapping files. */
const struct mapped_file *map_file_ahead(const char *path);

/* If any file that was mapped ahead has changed since, forgets them all and returns false. */
bool confirm_files_mapped_ahead(void);

/* Tell the kernel that some bytes are about to be read, or will probably not be read again. unload_pages
 * removes them from the process's resident memory. Nothing happens if `file` is NULL or does not hold
 * them. */
void load_pages(const struct mapped_file *file, const void *bytes, size_t size);
void unload_pages(const struct mapped_file *file, const void *bytes, size_t size);

/* Ends the link if a mapped input has been written to since it was opened. Its bytes may then have been
 * partly old and partly new. */
void stop_if_inputs_changed(void);

/* Records that an input was looked for here and not found. map_file does that by itself. */
void note_absent_path(const char *path);

/* Records that none of the directories has this name. The cost does not depend on their number. */
void note_absent_from(const char *const *directories, size_t count, const char *name);

typedef VECTOR(const struct mapped_file *) file_vector;

/* What the link has depended on so far: the files that it read, and the paths that it tried and could not
 * read. Each list is sorted by path. A path comes twice only if its file changed between two readings. */
file_vector files_read(void);

/* Includes unlisted files. The result is in no order, and may name a file twice. */
file_vector files_of_at_least(size_t size);
string_vector paths_found_absent(void);

/* Whether the input came from the file that has this identity now. */
bool was_read_from(const struct mapped_file *file, const struct file_identity *identity);

/* Whether the link has read that file, under any name. */
bool has_been_read(const struct file_identity *identity);
