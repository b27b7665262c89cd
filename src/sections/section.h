/* The input sections of all linked objects are in one array, in input order. A section's id is its index
 * there, and id 0 means no section. */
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
    RELOCATIONS_COMPACT, /* `relocations` points to a struct compact_relocations. */
};

/* This fills exactly one cache line. */
struct input_section {
    const uint8_t *contents; /* Uncompressed. NULL for SHT_NOBITS. */
    const void *relocations;
    /* In the output, once the phase that shrinks or fills this kind has run. See also input_size. */
    uint64_t size;
    union {
        /* For a plain section: the first of its FDEs that refer to other sections, as an index from 1 into
         * its object's `frames`. */
        uint32_t first_frame;
        struct merged_section *merged;     /* For SECTION_MERGED. */
        struct frame_section *frames;      /* For SECTION_FRAMES. */
        const struct generator *generator; /* For SECTION_GENERATED. */
    };
    uint32_t relocation_count;
    uint32_t object;
    uint32_t index; /* The index of its header in the object; zero if it holds a common symbol. */
    uint32_t flags;
    uint32_t next_in_group;   /* A ring of a group's allocated sections, which live or die together. */
    uint32_t first_dependent; /* A list of the sections that live only if this one does. */
    uint32_t next_dependent;
    uint8_t kind;   /* enum section_kind */
    uint8_t family; /* enum family */
    uint8_t alignment_log2;
    uint8_t relocation_encoding : 2;
    bool is_exception_index : 1; /* An input's piece of it; see synthetic/exception_index.h. */
    /* Set by the placement loop. */
    bool is_shrunk : 1;   /* See shrunk.h. */
    bool uses_thunks : 1; /* Some branch in it does. */
    bool is_patched : 1;  /* Some instruction in it moves to an island. */
    bool has_island : 1;  /* Before or after it. */
};

struct merged_section {
    uint32_t input_size;
    uint32_t entry_size;
    /* For strings under --gc-sections: a bit for each byte that something refers to. NULL if all pieces are
     * kept. */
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
    uint32_t cie; /* The index of its CIE in the object's `frames`. A CIE has its own index. */
    /* The id of the section that an FDE describes; 0 if that is not linked, and for a CIE. */
    uint32_t function;
    uint32_t next_for_function; /* Continues the list that starts at `first_frame`. */
    /* The rest is valid only for an FDE that has a function. */
    int64_t function_offset : 61;
    bool is_foreign : 1;   /* Its function is in no section of this object; see find_foreign_function. */
    bool is_unindexed : 1; /* Its address is a constant, so .eh_frame_hdr leaves it out. */
    bool points_by_distance : 1; /* Its first relocation is the usual PC-relative one. */
};

struct frame_section {
    uint32_t first_record;
    uint32_t record_count;
    uint32_t input_size;
    bool has_foreign_records;
    bool terminated;                   /* It holds the zero word that ends .eh_frame. */
    const struct record_place *places; /* Parallel to the object's records, once the section has shrunk. */
};

struct linked_object {
    struct object *source;
    uint32_t rank;
    /* The index in `inputs->sequence` that resolution had reached when it linked the object. */
    uint32_t position;
    uint32_t first_section;
    uint32_t end_section;
    uint32_t first_share; /* The range of its shares; see symbols/shares.h. */
    uint32_t end_share;
    uint32_t *section_ids; /* By section index: the section's id, or zero if it is left out. */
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
    bool has_unsplit_functions; /* Some of its functions lack a stack check, although it has -fsplit-stack. */

    uint64_t allocated_bytes; /* This includes room for alignment, and leaves out large sections. */
    uint64_t merged_bytes;
    id_vector frame_sections;  /* The ids of its .eh_frame sections. */
    id_vector merged_sections; /* The ids of its mergeable sections. */
    /* The symbol indexes of the globals that it owned when it was bound. A script or the linker may since
     * have redefined some. */
    id_vector owned_globals;
    /* The ids of sections named like C identifiers, which __start_ and __stop_ symbols may enclose. */
    id_vector identifier_sections;

    /* For an archive member: the name that it was pulled in for, and the rank of the object that wanted it.
     */
    uint32_t pulled_for;
    uint32_t pulled_by;
};

struct load_settings {
    const struct options *options;
    const struct target *target;
    struct input_section *sections;
    bool drops_ir; /* Leave out GCC's LTO sections. */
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
