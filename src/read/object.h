/* A relocatable object, read as far as symbol resolution needs. */
#pragma once

#include "base/mapped_file.h"
#include "read/names.h"
#include "read/strength.h"
#include "targets/target.h"

/* What an object says about one global name. */
struct mention {
    uint32_t strength : 3;
    uint32_t visibility : 2;
    uint32_t weak : 1;
    uint32_t ignored : 1; /* It is a processor symbol. */
    uint32_t group : 25;  /* The number of the group that holds the definition, from 1; or 0. */
};

/* An SHT_GROUP section, or a .gnu.linkonce section on its own. */
struct group {
    uint32_t signature; /* A name's id; 0 if the group is not COMDAT. */
    uint32_t section;
    uint32_t content_count; /* Its share of the object's. */
    bool discarded;         /* Set by resolution. */
};

/* One entry of an archive's index: a member offers to define a name. */
struct offer {
    struct member *member;
    uint32_t name;
    uint32_t length; /* Of the name as the index spells it. */
    uint32_t next;   /* Another offer of the same name, or 0. */
    bool has_version;
};

/* A member's entries in its archive's index. */
struct indexed_names {
    const struct offer *offers;
    uint32_t count;
    const char *text;
};

struct object_source {
    const struct mapped_file *container; /* The file that holds the bytes. */
    const uint8_t *bytes;
    size_t size;
};

/* A plugin's request that some sections form an output section and a segment of their own. */
struct unique_segment {
    const char *name;
    uint64_t flags;     /* Added to the segment's. */
    uint64_t alignment; /* Zero for the default. */
};

struct section_wish {
    uint32_t order; /* From 1; zero if it has no place in the plugin's list. */
    const struct unique_segment *segment;
};

struct object {
    const char *path;        /* The archive's, for a member. */
    const char *member_name; /* NULL outside archives. */
    const char *script_name; /* As a script wrote it, before the search; NULL if none did. */
    const char *damage;      /* What is wrong with it. That matters only if it is linked. */
    bool only_symbols;       /* --just-symbols */
    bool only_data;          /* -b binary */
    bool is_stand_in;        /* It is no file: an incremental update made it up, for the unchanged objects. */

    struct object_source source;
    bool holds_ir;      /* Compiler IR, with or without machine code. */
    bool holds_only_ir; /* Without. */
    bool offered;       /* To the plugins. */
    bool claimed;       /* By one. Then its symbols are the plugin's, and its sections made up. */
    /* GNU ld -r of IR and plain objects also puts the latter, as one object, into .gnu_object_only: a plugin
     * that claims the whole will give back only the IR's code. This is the index of that section, or zero. */
    uint32_t plain_part;
    struct section_wish *section_wishes; /* By section index; NULL unless a plugin has any. */

    struct elf_file file;
    struct symbol_table table;
    uint32_t content_count; /* At least as many as the sections that can reach the output. */
    uint32_t common_count;
    bool has_versions; /* Some global's name contains '@'. */

    uint32_t *symbol_ids;     /* By symbol index. Those of locals are filled in once it is linked. */
    struct mention *mentions; /* By symbol index, less `first_global`. */
    VECTOR(struct group) groups;
    uint32_t *section_groups; /* By section index, numbered as in a mention. NULL without groups. */
    id_vector processor_symbols;
};

/* Both leave what is wrong in `damage`. The first reads no names, so that their table can be sized. */
void read_object_headers(struct object *object, const struct target *target);

struct file_claimer {
    bool (*offer)(struct object *object); /* True if it is claimed. */
    bool wants_every_file;                /* Not only those that are seen to hold IR. */
};

/* At most once for each object. `claimer` may be NULL. */
bool offer_to_plugins(const struct file_claimer *claimer, struct object *object);

/* Why the object cannot be linked, or NULL. */
const char *object_problem(const struct object *object, const struct options *options);

static inline struct object_source whole_file(const struct mapped_file *file)
{
    return (struct object_source){ file, file->bytes, file->size };
}

/* The damage of a file that does not claim to be an object at all. */
extern const char not_an_elf_object[];

/* "path" or "archive(member)". */
const char *object_name(const struct object *object);

bool is_llvm_bitcode(const uint8_t *bytes, size_t size);

/* What is wrong with linking this file for the target, or NULL. */
const char *check_target(const struct elf_file *file, const struct target *target);

/* Whether a section of this type may have contents for the output, as opposed to describing others. */
static inline bool may_hold_contents(const struct elf_section *header)
{
    const uint32_t descriptive = 1U << SHT_NULL | 1U << SHT_SYMTAB | 1U << SHT_RELA | 1U << SHT_REL
                                 | 1U << SHT_GROUP | 1U << SHT_SYMTAB_SHNDX;
    return header->type >= 32 || !(descriptive >> header->type & 1);
}

static inline uint32_t global_count(const struct object *object)
{
    return object->table.count - object->table.first_global;
}

static inline const char *object_symbol_name(const struct object *object, uint32_t index)
{
    return object->table.names.text + object->table.symbols[index].name;
}

/* Where the assembler puts a group's signature that nothing else defines. */
static inline bool is_in_group_section(const struct object *object, uint32_t index)
{
    return object->file.sections[elf_symbol_section(&object->file, &object->table, index)].type == SHT_GROUP;
}
