/* An archive, ordinary or thin, or the objects between --start-lib and --end-lib. */
#pragma once

#include "base/mapped_file.h"
#include "read/early_inputs.h"

enum {
    OFFERS_PER_TASK = 4096
};

struct member {
    const struct archive *archive;
    uint64_t offset; /* Where the member's header is in the archive. */
    /* The file, for a member given with --start-lib. `offset` is then unused. */
    const struct mapped_file *loose;
    struct indexed_names indexed;
    atomic_bool taken;     /* A thread has started to read it. */
    struct object *object; /* NULL until it is opened. */
    bool linked;           /* Set by resolution. */
    /* The id of a name that it defines in exactly the version that a library needs. Set by resolution. */
    uint32_t needed_name;
};

struct archive {
    const struct mapped_file *file; /* NULL for --start-lib. */
    bool thin;
    bool linked_whole;     /* It is named at least once under --whole-archive. */
    bool searched;         /* It is named at least once without --whole-archive. */
    uint64_t first_member; /* The offset of the first entry after the index and the long names. */
    const char *long_names;
    size_t long_names_size;

    const uint8_t *index_offsets; /* NULL without an index. */
    unsigned index_width;
    uint32_t index_count;
    const char *index_text;
    size_t index_text_size;

    /* If the index is used, only the members that it names. Otherwise all members, in order. */
    VECTOR(struct member *) members;
    uint32_t first_offer;
    uint32_t offer_count;
};

bool is_archive(const struct mapped_file *file);

/* These three return an error message, or NULL. open_archive reads the tables at the start of the file. */
const char *open_archive(struct archive *archive, const struct mapped_file *file);
const char *list_all_members(struct archive *archive);
const char *read_index(struct archive *archive, struct offer *offers, const struct names *names);

/* A member's name and bytes. */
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
