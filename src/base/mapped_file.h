/* Input files, held in memory until the process ends. No descriptor stays open. */
#pragma once

#include "base/file_identity.h"
#include "base/vector.h"

struct mapped_file {
    const char *path;
    const uint8_t *bytes;
    size_t size;
    struct file_identity identity; /* When it was opened. */
    bool was_settled;              /* See is_settled. */
    bool is_regular;               /* Not a pipe or device, which cannot be read a second time. */
    bool is_mapped;                /* Not copied. */
};

/* NULL, with errno set, if the file cannot be read. A pipe is read to its end, and only once. */
const struct mapped_file *map_file(const char *path);

/* The same for a file that is no input of the link, and so stays out of the two lists below. */
const struct mapped_file *map_unlisted_file(const char *path);

/* Maps a regular file now, for map_file to return later. NULL if there is none, or this has been done before.
 * No other thread may be mapping files. */
const struct mapped_file *map_file_ahead(const char *path);

/* If any of those files has changed since, forgets them all and returns false. */
bool confirm_files_mapped_ahead(void);

/* Advice on some bytes, which may lie anywhere: they are about to be read through, or are not likely to be
 * read again. The second takes them out of the process's resident memory. `file` may be NULL. */
void load_pages(const struct mapped_file *file, const void *bytes, size_t size);
void unload_pages(const struct mapped_file *file, const void *bytes, size_t size);

/* Ends the link if a mapped input has been written to since it was opened. Its bytes may then have been
 * partly old and partly new. */
void stop_if_inputs_changed(void);

/* For code that looks for an input by other means than map_file. */
void note_absent_path(const char *path);

/* The same for one name in each of many directories, at a cost that does not depend on their number. */
void note_absent_from(const char *const *directories, size_t count, const char *name);

typedef VECTOR(const struct mapped_file *) file_vector;

/* What the link has depended on so far: the files that it read, and the paths that it tried and could not
 * read. Each list is sorted by path. A path comes twice only if its file changed between two readings. */
file_vector files_read(void);

/* Listed or not, in no order, and perhaps repeated. */
file_vector files_of_at_least(size_t size);
string_vector paths_found_absent(void);

/* Whether the link has read that file, under any name. */
bool has_been_read(const struct file_identity *identity);
