/* What a link records for the next. It is a cache, in the host's form, for one build of the linker.
 *
 * An object's number is the index of its record, and never changes. Its turn says where it comes in the order
 * of linking, and changes when an object is added before it. An output section's number is the index of its
 * header. An archive "offers" a name if its index lists it. */
#pragma once

#include "base/file_stamp.h"
#include "relink/incremental/store/store.h"
#include "synthetic/synthetic_sections.h"

enum {
    NONE = UINT32_MAX,
    MOST_OUTPUTS = SHN_LORESERVE - 2, /* Records have 16 bits for them, and the stand-in adds two. */
};

/* A struct watched_path, as it is stored. A record whose path is empty is vacant. */
struct file_record {
    struct span path;
    struct file_stamp stamp;
    uint64_t library_digest; /* See digest_of_library. Zero if it is unknown, or this is no library. */
};

/* A struct input: one place in the sequence. */
struct input_record {
    uint32_t index; /* An object's number, or the index of the record of an archive or a library. */
    uint8_t kind;   /* enum input_kind */
    bool as_needed;
    bool follows_dependencies;
    bool whole_archive;
};

typedef VECTOR(struct input_record) input_vector;

struct member_record {
    uint64_t offset; /* Of its header. */
    uint32_t object; /* Zero unless it is linked. */
    uint32_t file;   /* If it lies outside the archive and has been opened. Otherwise NONE. */
    uint64_t offer_count;
};

struct archive_record {
    uint32_t file; /* NONE for --start-lib. */
    bool is_linked_whole;
    bool is_searched;
    bool has_member_files;
    bool is_in_filter; /* See may_be_offered. */
    bool is_jumbled;   /* Its index does not list the offers member by member. */
    struct span members;
    struct span offers; /* The digests of the names, in the order of the index. */
};

/* A name for which the search has linked a member or a library. */
struct decision_record {
    uint64_t digest;
    uint64_t object; /* Zero for a library. */
};

/* A shared library that the command names. */
struct library_record {
    uint64_t digest; /* As the last search saw it. */
    struct span soname;
    uint32_t file;
    uint32_t turn; /* Among the DT_NEEDED entries. NONE unless it is linked. */
    bool was_passed_over;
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

/* An input section in a list (see record/lists.h). It has no place record. */
struct entry_record {
    uint64_t offset;
    uint64_t size;
    uint32_t object;
    int32_t priority;
    uint32_t alignment_log2;
    bool can_slide; /* It can move without its object being relinked. */
};

/* See record/shares.h. */
struct share_record {
    uint64_t start; /* The address of its first section, and the end of its last. */
    uint64_t end;
    uint64_t size; /* Without padding. */
    uint32_t object;
    handle name; /* Of a marker, unless that is static. */
    uint32_t output;
    uint8_t alignment_log2; /* Of its first section. */
    bool is_scattered;      /* Its sections do not follow one another. */
    bool is_irregular; /* It has merged sections, or even the full link has left a gap before it or within it.
                        */
    bool may_be_marker : 1;        /* It is a single variable. */
    bool has_object_to_itself : 1; /* So it is, and its object has no functions. */
};

/* An output section. Its header states a size beyond `end` if it has the word that ends .eh_frame, or counts
 * its slack as zero-filled contents (see slack_inside). */
struct output_record {
    uint64_t end; /* Of its last place. */
    uint64_t capacity;
    struct span entries; /* If it is a list. */
    bool is_list;
};

/* See record/unplaced.h. */
struct unplaced_record {
    uint64_t key;     /* The digest of the name. */
    uint64_t address; /* Where the full link put the empty sections of that name. */
    uint32_t output;  /* The output section that their symbols belong to. Zero if they have no address. */
    uint32_t padding;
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
    uint64_t content_digest; /* It shows an edit, and recognises the object under another name. */
    uint32_t turn;
    uint32_t file;
    struct span path;
    struct span member_name;
    struct span mentions;   /* The handles of its mention records. */
    struct span references; /* See record/references.h. */
    struct span places;
    struct span outline; /* Words: ids, as many of struct mention, and then the signatures of groups. */
    uint32_t outline_mention_count;
    struct span map_entries; /* See record/map_entries.h for these two. */
    struct span map_names;
    uint64_t versions_digest; /* See digest_of_versioned_names. */
    struct run_record runs[2];
    uint64_t properties_digest; /* See digest_of_properties. Zero until the object is first linked. */
    bool has_outline;           /* See update/outlines.c. An edit ends that. */
    bool is_removed;
    bool is_compiled;
    bool has_only_symbols;
    bool wants_executable_stack;
};

/* A global name, or a local symbol that has slots. */
struct name_record {
    handle next; /* In its bucket. */
    handle first_mention;
    uint32_t owner;       /* An object's number, or NONE. */
    uint32_t group_owner; /* Of the COMDAT group with this signature, or zero. */
    uint64_t address;
    uint64_t size;
    uint32_t text;       /* The handle of a text_record, or an offset in the output's .strtab. */
    uint32_t flags : 29; /* enum symbol_flag */
    bool is_text_in_output : 1;
    bool is_local : 1;
    bool is_dead : 1; /* --gc-sections has dropped its section. */
    uint16_t output;  /* Zero if it is absolute. */
    uint16_t needs;
    uint8_t strength;
    uint8_t info;
    uint8_t other;
    uint8_t tag; /* Some bits of the text's hash, so that a search seldom reads another name's text. */
};

struct text_record {
    uint32_t length;
    char text[]; /* With a terminator. */
};

enum mention_flag {
    MENTION_OF_GROUP = 1 << 0, /* The name is the signature of a COMDAT group, not a symbol. */
    MENTION_IS_WEAK = 1 << 1,
    MENTION_IN_GROUP = 1 << 2,
    MENTION_IN_LOST_GROUP = 1 << 3,
    /* The name is also the signature of the group that defines it, which then has no mention of its own. */
    MENTION_NAMES_ITS_GROUP = 1 << 4,
};

struct mention_kind {
    uint8_t flags;
    uint8_t strength; /* As the symbol table has it, even if its group is discarded. */
    uint8_t visibility;
};

static inline enum strength effective_strength(struct mention_kind kind)
{
    return kind.flags & MENTION_IN_LOST_GROUP ? STRENGTH_UNDEFINED : kind.strength;
}

/* A mention: one object defines a name, refers to it, or has a group with it as the signature. */
struct mention_record {
    handle name;
    handle next;     /* Of the same name. */
    uint32_t object; /* Zero if the object no longer mentions the name. */
    struct mention_kind kind;
    bool is_used : 1;        /* By a live section that is loaded. */
    bool has_references : 1; /* Some of the object's references are to this name. */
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

/* See check_usage. All are in bytes. */
struct usage_record {
    uint64_t first_objects; /* The size of all objects of the full link. */
    uint64_t first_output;  /* What its output took on disk, */
    uint64_t output;        /* and what it takes now. */
};

/* The root, from which all other records are reached. */
struct link_record {
    uint64_t options_digest; /* See record/command.h for these three. */
    uint64_t arguments_digest;
    uint64_t symbol_lists_digest;
    uint64_t frame_digest; /* See record/frame.h. */
    struct image_record images[2];
    uint32_t current_image;
    struct span page_digests; /* Of the current image. */
    struct span stale_pages;  /* The numbers of the pages in which the other image differs. */
    uint64_t first_size;      /* Of the state, after the full link. */
    struct usage_record usage;
    uint32_t target;

    struct span files;
    struct span archives;
    struct span libraries;
    struct span sequence;
    struct span library_directories; /* The texts of -L, each with a terminator. */
    struct span offer_filter;        /* See may_be_offered. */
    struct span sought_names;        /* Their texts, each with a terminator, */
    struct span sought_lengths;      /* and their lengths. */
    uint32_t early_name_count;       /* The objects of the early part mention only so many of the first. */
    struct span decisions;
    struct span loaded_libraries; /* The digests of the linked and the indirect ones. */
    struct span objects;
    struct span order;
    struct span buckets;
    struct span table_symbols;
    struct span slots;
    struct span outputs;
    struct span ordered_keys; /* The keys of the places that must not move: see ordered_sections.h. */
    struct span shares;       /* By output section, and then by turn. */
    struct span unplaced;
    struct span processor_symbols;
    struct span default_versions; /* The names such as f@@NEW that the objects define, with terminators. */
    uint64_t versions_digest;     /* The sum over all objects, and of the merged references. */

    struct place_record synthetic_places[SYNTHETIC_SECTION_COUNT];
    struct run_record last_run; /* The imports, and the symbols of the processor. */
    uint64_t symbol_padding[2]; /* Before each side's runs: see update/symbol_table.c. */
    struct elf_segment tls;
    uint64_t thread_pointer;
    uint64_t got_base;
    uint64_t vacant_size; /* Of all the places that updates have left. */

    struct optional_number gap_abbreviation; /* In .debug_abbrev. */
    bool has_text_relocations;
    bool has_static_tls;
    bool needs_got_base;
    bool has_libraries;
    bool has_commons;            /* Some object has, or has had, a common symbol, */
    bool has_versioned_names;    /* or a name with a version. */
    bool has_search_directories; /* A script has added to the search path. */
};
