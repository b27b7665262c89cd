/* The output's debug sections as a plain link would write them, held in memory. Reading relocated bytes keeps
 * compaction independent of the target. Relocations are consulted for only two things that the bytes do not
 * tell: which addresses are those of code that is gone, and where a section that is not parsed has offsets.
 */
#pragma once

#include "debug/compact/compact.h"
#include "debug/compact/fragments.h"

/* What has become of the code or data at an address. */
enum fate {
    FATE_PRESENT,
    FATE_DUPLICATE, /* The address is that of another object's copy, which that object describes. */
    FATE_GONE,      /* It was collected, folded or discarded. */
};

struct linked_section {
    const struct output_section *output; /* NULL if there is none. */
    uint8_t *bytes;
    uint32_t size;
    /* The fate of the address at each offset, indexed by a quarter of that. No address is shorter than four
     * bytes, so no two have the same index. */
    uint8_t *fates;
};

/* Where an input section lies in its output section. */
struct contribution {
    enum dwarf_kind kind; /* DWARF_KIND_COUNT for a section that is not loaded and of no known kind. */
    uint32_t id;
    uint32_t start;
    uint32_t end;
};

/* How much an object's debug information is known to say about its functions. */
enum detail {
    DETAIL_UNKNOWN,
    DETAIL_LINES,
    DETAIL_FULL,
};

struct object_sections {
    enum detail detail;
    VECTOR(struct contribution) contributions;
    atomic_bool is_entangled; /* It refers to another object's debug information, or the other way round. */
    const char *obstacle;     /* The name of a section that has offsets which cannot be corrected. */
};

struct linked_dwarf {
    const struct layout *layout;
    bool big_endian;
    struct linked_section sections[DWARF_KIND_COUNT];
    struct object_sections *objects; /* By rank. */
};

/* Returns false if there is nothing to compact, or after a warning that says why it cannot be done. */
bool render_linked_dwarf(struct linked_dwarf *dwarf, const struct layout *layout,
                         struct section_renderer renderer);

/* A duplicate can go only if the object whose copy is linked says as much about it. Call this once `detail`
 * is known. It turns the other duplicates into FATE_PRESENT. */
void reconsider_duplicates(struct linked_dwarf *dwarf);

/* Whether compaction makes this section anew. It only reads the others, if even that. */
bool is_rewritten(enum dwarf_kind kind);

/* Lets the ordinary reader read the sections. All offsets are then those in the output. */
void open_linked_dwarf(struct dwarf_file *file, const struct linked_dwarf *dwarf, size_t rank);

/* Makes a fragment of the unchanged bytes, with a fixup for each offset into a rewritten section. */
struct fragment *carry_over(const struct linked_dwarf *dwarf, const struct contribution *contribution,
                            struct scratch *scratch);

/* `field` has at least four bytes. */
static inline enum fate fate_at(const struct linked_section *section, const uint8_t *field)
{
    return section->fates[(field - section->bytes) / 4];
}

/* From `offset` to the section's end. It is marked as overrun if the offset is past the end. */
static inline struct cursor linked_cursor(const struct linked_dwarf *dwarf, enum dwarf_kind kind,
                                          uint64_t offset)
{
    struct cursor cursor =
        cursor_over(dwarf->sections[kind].bytes, dwarf->sections[kind].size, dwarf->big_endian);
    cursor_skip(&cursor, offset);
    return cursor;
}
