/* The sections of the objects that are linked. All are in one array, in input order; an id is a place
 * in it, and id 0 is no section. */
#pragma once

#include "read/object.h"
#include "sections/family.h"

enum {
    MAX_ALIGNMENT_LOG2 = 28
};

enum section_kind {
    SECTION_UNUSED,
    SECTION_PLAIN,
    SECTION_MERGED, /* Strings or constants, of which the output holds one copy each. */
    SECTION_FRAMES, /* .eh_frame, taken apart into records. */
    SECTION_GENERATED,
};

enum relocation_encoding {
    RELOCATIONS_IN_HOST_FORM,
    RELOCATIONS_IN_FILE_REL,
    RELOCATIONS_IN_FILE_RELA,
};

/* One cache line. */
struct input_section {
    const uint8_t *contents; /* Uncompressed. NULL for SHT_NOBITS. */
    const void *relocations;
    /* In the output, once the phase that shrinks or fills this kind has run. See also input_size. */
    uint64_t size;
    union {
        uint32_t first_frame;          /* Plain: from 1, its unwind records that refer to other sections. */
        struct merged_section *merged; /* Merged */
        struct frame_section *frames;  /* Frames */
        const struct generator *generator; /* Generated */
    };
    uint32_t relocation_count;
    uint32_t object;
    uint32_t index; /* Of its header. Zero for a common symbol's. */
    uint32_t flags;
    uint32_t next_in_group;   /* A ring of a group's allocated sections, which live or die together. */
    uint32_t first_dependent; /* A list of the sections that live only if this one does. */
    uint32_t next_dependent;
    uint8_t kind;   /* enum section_kind */
    uint8_t family; /* enum family */
    uint8_t alignment_log2;
    uint8_t relocation_encoding : 2;
    /* Set by the placement loop. */
    bool is_shrunk : 1;   /* See shrunk.h. */
    bool uses_thunks : 1; /* Some branch in it does. */
    bool is_patched : 1;  /* Some instruction in it moves to an island. */
    bool has_island : 1;  /* Before or after it. */
};

struct merged_section {
    uint32_t input_size;
    uint32_t entry_size;
    /* For --gc-sections, in strings: a bit for each byte that something points at. NULL if all pieces stay.
     */
    atomic_uint *used_bytes;
    struct piece_table *pieces; /* Set by layout. */
};

/* A CIE or FDE. */
struct frame_record {
    uint32_t section;
    uint32_t offset;
    uint32_t size;
    uint32_t first_relocation;
    uint32_t relocation_count;
    uint32_t cie;               /* A place in the object's records; a CIE's own. */
    uint32_t function;          /* The section that an FDE describes; 0 if it is gone, and for a CIE. */
    uint32_t next_for_function; /* Like `first_frame`. */
    /* For an FDE with a function. */
    int64_t function_offset : 61;
    bool is_foreign : 1;   /* Its function is in no section of this object; see find_foreign_function. */
    bool is_unindexed : 1; /* Its address is a constant, so .eh_frame_hdr leaves it out. */
    bool points_by_distance : 1; /* Its first relocation is the usual one, relative to its place. */
};

struct frame_section {
    uint32_t first_record;
    uint32_t record_count;
    uint32_t input_size;
    bool has_foreign_records;
    bool terminated;                   /* It holds the zero word that ends a list. */
    const struct record_place *places; /* Parallel to the object's records, once the section has shrunk. */
};

struct linked_object {
    struct object *source;
    uint32_t rank;
    uint32_t position; /* How far along the inputs the link had come when it was taken. */
    uint32_t first_section;
    uint32_t end_section;
    uint32_t first_share; /* Of its symbols. */
    uint32_t end_share;
    uint32_t *section_ids; /* By section index. */
    VECTOR(struct frame_record) frames;

    /* Indexes of sections that say something to the linker, and are not copied. */
    id_vector property_notes;
    id_vector warnings;
    uint32_t attributes;
    uint32_t sframe;
    uint32_t address_significance;
    bool has_debug_information;
    bool wants_executable_stack;
    bool splits_stack;
    bool has_unsplit_functions; /* Though it splits stacks. */

    uint64_t allocated_bytes; /* With padding, and without large sections. */
    uint64_t merged_bytes;
    id_vector frame_sections;      /* Ids */
    id_vector merged_sections;     /* Ids */
    id_vector owned_globals;       /* Symbol indexes. The linker may since have taken some over. */
    id_vector identifier_sections; /* The ids of those that __start_ and __stop_ symbols may enclose. */

    /* For an archive member: the name that it was pulled in for, and the rank of the object that wanted it.
     */
    uint32_t pulled_for;
    uint32_t pulled_by;
};

struct load_settings {
    const struct options *options;
    const struct target *target;
    struct input_section *sections;
    bool drops_ir; /* GCC's. */
};

static inline const struct elf_section *section_header(const struct linked_object *object,
                                                       const struct input_section *section)
{
    return &object->source->file.sections[section->index];
}

static inline bool is_allocated(const struct input_section *section)
{
    return section->flags & SHF_ALLOC;
}

static inline bool is_code_with_contents(const struct input_section *section)
{
    return (section->flags & SHF_EXECINSTR) && is_allocated(section) && section->kind == SECTION_PLAIN
           && section->contents;
}

static inline uint64_t section_alignment(const struct input_section *section)
{
    return 1ULL << section->alignment_log2;
}
