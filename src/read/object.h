/* A relocatable object, read as far as symbol resolution needs. */
#pragma once

#include "base/mapped_file.h"
#include "read/names.h"
#include "read/strength.h"
#include "targets/target.h"

/* What an object says about one global name. */
struct mention {
    union {
        struct {
            uint32_t strength : 3;
            uint32_t visibility : 2;
            uint32_t weak : 1;
            uint32_t ignored : 1; /* It takes no part in resolution, as with a SPARC register symbol. */
            uint32_t group : 25;  /* The number of the group that holds the definition, from 1; or 0. */
        };
        uint32_t kind : 7; /* All but the group, as an index into a table. */
    };
};

enum {
    MENTION_KIND_COUNT = 1 << 7
};

/* An SHT_GROUP section, or a .gnu.linkonce section on its own. */
struct group {
    uint32_t signature; /* The id of its name; 0 if the group is not COMDAT. */
    uint32_t section;
    uint32_t content_count; /* How much of the object's `content_count` is in this group. */
    bool discarded;         /* Set by resolution. */
};

/* One entry of an archive's index: a member offers to define a name. */
struct offer {
    struct member *member;
    uint32_t name;
    uint32_t length; /* The length of the name as the index spells it. */
    uint32_t next;   /* Another offer of the same name, or 0. */
    bool has_version;
};

/* A member's entries in its archive's index, and the text of their names. */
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
    uint64_t flags;     /* These are added to the segment's p_flags. */
    uint64_t alignment; /* Zero for the default. */
};

struct plugin_placement {
    uint32_t order; /* Its position in the plugin's section order, from 1; or zero. */
    const struct unique_segment *segment;
};

struct object {
    const char *path;        /* For a member, the path of its archive. */
    const char *member_name; /* NULL outside archives. */
    const char *script_name; /* The name by which a script asked for it, or NULL. */
    const char *damage;      /* An error message, or NULL. It is reported only if the object is linked. */
    bool only_symbols;       /* --just-symbols */
    bool only_data;          /* -b binary */
    bool is_stand_in;        /* An incremental update made it up, to represent the unchanged objects. */

    struct object_source source;
    bool holds_ir;      /* It holds compiler IR, with or without machine code. */
    bool holds_only_ir; /* It holds IR and no machine code. */
    bool offered;       /* It has been offered to the plugins. */
    /* A plugin has claimed it. Its symbols then come from the plugin, and its sections are made up. */
    bool claimed;
    /* The index of the .gnu_object_only section, or zero. When GNU ld -r joins IR with plain objects, it
     * stores the plain ones there as one object, because a plugin that claims the file gives back only the
     * IR's code. */
    uint32_t plain_part;
    uint32_t dependent_libraries; /* The index of the first .deplibs section, or zero. */
    /* By section index: where a plugin wants it. NULL unless a plugin has asked. */
    struct plugin_placement *plugin_placements;

    struct elf_file file;
    struct symbol_table table;
    uint32_t content_count; /* An upper bound on the number of its sections that reach the output. */
    uint32_t common_count;
    bool has_versions;      /* Some global's name contains '@'. */
    bool hides_definitions; /* --exclude-libs names its archive. Set by resolution. */

    uint32_t *symbol_ids;     /* By symbol index. The ids of locals are filled in by the bind phase. */
    struct mention *mentions; /* One for each global, indexed by symbol index minus `first_global`. */
    VECTOR(struct group) groups;
    /* By section index: the number of its group, from 1, or 0. NULL without groups. */
    uint32_t *section_groups;
    id_vector processor_symbols;
};

/* Leaves any error in `damage`. It reads no names, so that the table of names can be sized first. */
void read_object_headers(struct object *object, const struct target *target);

struct file_claimer {
    bool (*offer)(struct object *object); /* Returns true if a plugin claims the object. */
    bool wants_every_file;                /* Offer all files, not only those that are seen to hold IR. */
};

/* Returns true if a plugin claims the object now. Each object is offered at most once. `claimer` may be
 * NULL. */
bool offer_to_plugins(const struct file_claimer *claimer, struct object *object);

/* Why the object cannot be linked, or NULL. */
const char *object_problem(const struct object *object, const struct options *options);

static inline struct object_source whole_file(const struct mapped_file *file)
{
    return (struct object_source){ file, file->bytes, file->size };
}

/* The `damage` of a file that is not ELF at all. */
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

/* Whether the symbol is defined in an SHT_GROUP section. The assembler puts a group's signature there if
 * nothing else defines it. */
static inline bool is_in_group_section(const struct object *object, uint32_t index)
{
    return object->file.sections[elf_symbol_section(&object->file, &object->table, index)].type == SHT_GROUP;
}
