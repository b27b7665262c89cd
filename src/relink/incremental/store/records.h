/* What a link records for the next. It is a cache, in the host's form, for one build of the linker.
 *
 * An object's number is the index of its record, and never changes. Its turn says where it comes in the order
 * of linking, and changes when an object is added before it. An output section's number is the index of its
 * header. A position says where an input stands in the command (see list_positions). An archive "offers" a
 * name if its index lists it. */
#pragma once

#include "base/file_stamp.h"
#include "relink/incremental/store/store.h"
#include "synthetic/synthetic_sections.h"

enum {
    NONE = UINT32_MAX
};

/* A struct watched_path, as it is stored. */
struct file_record {
    struct span path;
    uint32_t first_path; /* A file may have several paths. Other records refer to the first. */
    struct file_stamp stamp;
};

struct member_record {
    uint64_t digest;
    uint64_t object; /* Zero unless it is linked. */
};

struct archive_record {
    uint32_t file;
    bool is_linked_whole;
    bool may_replace_commons; /* Then the contents of unlinked members matter, not only their names. */
    struct span members;
};

/* A shared library. One that is not linked has a record for each time that the command names it. */
struct library_record {
    struct span soname;
    uint32_t file;
    uint32_t position;
    uint32_t first_position; /* Where the command first names this library. */
    bool is_linked;
    bool as_needed;
    bool is_new; /* Only during the update that has made it needed. */
};

/* The room that an input section has within its output section. */
struct place_record {
    uint64_t key; /* See key_of_place. Zero if no section may take the place. */
    uint64_t offset;
    uint64_t capacity;
    uint32_t output; /* Zero if there is no such place. */
    uint32_t alignment_log2;
};

typedef VECTOR(struct place_record) place_vector;

/* An output section. Its header states a size beyond `end` if it has the word that ends .eh_frame, or counts
 * its slack as zero-filled contents (see slack_inside). */
struct output_record {
    uint64_t end; /* Of its last place. */
    uint64_t capacity;
};

/* Consecutive entries of .symtab, and the place of their names in .strtab. */
struct run_record {
    struct place_record names;
    uint64_t count;
};

enum run_side {
    LOCAL_RUN,
    GLOBAL_RUN,
};

struct object_record {
    uint64_t offset; /* In its file. */
    uint64_t size;
    uint64_t content_digest; /* Of a plain object, so that it is recognised under another name. */
    uint32_t turn;
    uint32_t file;
    uint32_t position;
    uint32_t first_offer; /* The position at which its archive is first searched, or NONE. */
    struct span path;
    struct span member_name;
    struct span mentions; /* The handles of its mention records. */
    struct span references;
    struct span places;
    struct run_record runs[2];
    uint64_t properties_digest; /* See digest_of_properties. Zero until the object is first linked. */
    bool is_plain;              /* See is_plain_object. */
    bool is_whole_file;
    bool is_compiled;
    bool wants_executable_stack;
};

/* A global name, or a local symbol that has slots. */
struct name_record {
    handle next; /* In its bucket. */
    handle first_mention;
    uint32_t owner;       /* An object's number, or for a library's symbol its position. */
    uint32_t group_owner; /* Of the COMDAT group with this signature, or zero. */
    uint32_t first_offer; /* The first position at which an archive offers it, or NONE. */
    uint32_t flags;       /* enum symbol_flag */
    uint64_t address;
    uint64_t size;
    uint16_t output; /* Zero if it is absolute. */
    uint16_t needs;
    uint8_t strength;
    uint8_t info;
    uint8_t other;
    bool is_local : 1;
    bool is_dead : 1;                /* --gc-sections has dropped its section. */
    bool has_several_offers : 1;     /* More than one archive member defines it. */
    bool has_extracted_member : 1;   /* A reference to it has extracted an archive member. */
    bool is_in_unneeded_library : 1; /* A library that --as-needed has left out defines it. */
    bool is_required_by_option_or_library : 1;
    uint32_t length;
    char text[];
};

enum mention_flag {
    MENTION_OF_GROUP = 1 << 0, /* The name is the signature of a COMDAT group, not a symbol. */
    MENTION_IS_WEAK = 1 << 1,
    MENTION_IN_GROUP = 1 << 2,
    MENTION_IN_LOST_GROUP = 1 << 3,
};

struct mention_kind {
    uint8_t flags;
    uint8_t strength; /* As the symbol table has it, even if its group is discarded. */
    uint8_t visibility;
};

/* A mention: one object defines a name, refers to it, or has a group with it as the signature. */
struct mention_record {
    handle name;
    handle next;     /* Of the same name. */
    uint32_t object; /* Zero if the object no longer mentions the name. */
    uint32_t first_reference;
    uint32_t reference_count;
    struct mention_kind kind;
    bool is_used; /* By a live section that is loaded. */
};

enum reference_kind {
    REFERENCE_DIRECT,
    REFERENCE_RELATIVE,     /* The field also has a RELATIVE dynamic relocation. */
    REFERENCE_NEEDS_RELINK, /* The field cannot be patched by itself. */
};

/* A field whose value depends on a symbol that another object defines. */
struct reference_record {
    uint32_t offset;
    uint16_t output;
    uint16_t kind;
    int32_t addend;
    int32_t howto; /* Its distance, in bytes, from the target's table. */
};

/* A table symbol: one that .dynsym, the GOT or the PLT needs, or that the linker itself looks up. Those
 * tables are made anew, so every update involves all these names. */
struct table_symbol_record {
    handle name;
    uint32_t dynamic_index;
};

/* A GOT slot, a PLT entry, or the room for a copy relocation. */
struct slot_record {
    uint32_t table_symbol; /* An index into the table symbols; NONE for the TLSLD slots. */
    uint32_t need;
    uint64_t address;
};

struct processor_symbol_record {
    struct span name;
    struct elf_symbol record;
};

/* A version of the output: see images.h. */
struct image_record {
    struct file_identity identity;
    struct {
        uint32_t mode;
        uint32_t user;
        uint32_t group;
        int32_t extended_size; /* Of the list of its extended attributes. */
    } attributes;
};

/* The root, from which all other records are reached. */
struct link_record {
    uint64_t options_digest; /* See record/command.h for these three. */
    uint64_t arguments_digest;
    uint64_t frame_digest;
    uint64_t indirect_library_digest;
    struct image_record images[2];
    uint32_t current_image;
    struct span page_digests; /* Of the current image. */
    struct span stale_pages;  /* The numbers of the pages in which the other image differs. */
    uint64_t first_size;      /* Of the state, after the full link. */
    uint32_t target;

    struct span files;
    struct span archives;
    struct span libraries;
    struct span objects;
    struct span order;
    struct span buckets;
    struct span table_symbols;
    struct span slots;
    struct span outputs;
    struct span ordered_keys; /* The keys of the places that must not move: see ordered_sections.h. */
    struct span processor_symbols;

    struct place_record synthetic_places[SYNTHETIC_SECTION_COUNT];
    struct run_record last_run; /* The imports, and the symbols of the processor. */
    struct elf_segment tls;
    uint64_t thread_pointer;
    uint64_t got_base;

    struct optional_number gap_abbreviation; /* In .debug_abbrev. */
    bool has_text_relocations;
    bool has_static_tls;
    bool has_exact_tls; /* The TLS block has no slack, and may not change its size: see static_tls.h. */
    bool needs_got_base;
    bool order_matters;  /* The program could tell in which order its archive members were linked. */
    bool order_is_stale; /* After the updates so far, a full link might have another order. */
};
