/* An archive, ordinary or thin, or the objects between --start-lib and --end-lib. */
#pragma once

#include "base/mapped_file.h"
#include "read/early_inputs.h"

enum {
    OFFERS_PER_TASK = 4096
};

struct member {
    const struct archive *archive;
    uint64_t offset;                 /* Of its header. */
    const struct mapped_file *loose; /* For --start-lib, instead of an offset. */
    struct indexed_names indexed;
    atomic_bool taken;     /* Some thread has undertaken to read it. */
    struct object *object; /* NULL until it is opened. */
    bool linked;           /* Set by resolution. */
    uint32_t needed_name;  /* Likewise: a name that it has in the very version that a library asks for. */
};

struct archive {
    const struct mapped_file *file; /* NULL for --start-lib. */
    bool thin;
    bool linked_whole;     /* Some mention of it is under --whole-archive. */
    bool searched;         /* Some other mention is not. */
    uint64_t first_member; /* After the index and the long names. */
    const char *long_names;
    size_t long_names_size;

    const uint8_t *index_offsets; /* NULL without an index. */
    unsigned index_width;
    uint32_t index_count;
    const char *index_text;
    size_t index_text_size;

    /* With an index in use, only the members that it names; otherwise all, in order. */
    VECTOR(struct member *) members;
    uint32_t first_offer;
    uint32_t offer_count;
};

bool is_archive(const struct mapped_file *file);

/* These return what is wrong, or NULL. The first reads the tables at the start of the file. */
const char *open_archive(struct archive *archive, const struct mapped_file *file);
const char *list_all_members(struct archive *archive);
const char *read_index(struct archive *archive, struct offer *offers, const struct names *names);

/* The bytes of the member whose header is at `offset`. */
struct member_contents {
    const char *name;
    struct object_source source;
};

const char *find_member_contents(const struct archive *archive, uint64_t offset,
                                 struct member_contents *contents);

/* Creates `member->object` and reads its headers. `early` may be NULL. */
void open_member(struct member *member, const struct target *target, const struct early_inputs *early);

/* An index saves opening every member, which --whole-archive has to do anyway. */
static inline bool uses_index(const struct archive *archive)
{
    return archive->index_offsets && !archive->linked_whole;
}
