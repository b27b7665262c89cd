/* A shared library (DSO), seen through its dynamic symbol table. */
#pragma once

#include "base/mapped_file.h"
#include "base/sort.h"
#include "read/names.h"
#include "targets/target.h"

/* What a library's symbol does for the link. */
enum library_role {
    ROLE_NONE,
    ROLE_REFERENCE,
    /* A weak or versioned reference. It makes the output export the name, but pulls in no member. */
    ROLE_LOOSE_REFERENCE,
    ROLE_OLD_VERSION, /* A definition that only name@VERSION can reach. */
    ROLE_DEFINITION,
    ROLE_INITIALIZED_DATA, /* A definition that takes precedence over a common symbol. */
};

/* Whether it defines the name as it is written without a version. */
static inline bool role_defines_name(enum library_role role)
{
    return role == ROLE_DEFINITION || role == ROLE_INITIALIZED_DATA;
}

static inline bool role_defines_any_version(enum library_role role)
{
    return role == ROLE_OLD_VERSION || role_defines_name(role);
}

struct library {
    const char *path;
    const char *soname; /* What DT_NEEDED will say. */
    const struct mapped_file *source;
    string_vector dependencies;
    const char *run_path; /* May be NULL. */

    struct elf_file file;
    struct symbol_table table;
    const uint8_t *version_indexes; /* The contents of .gnu.version, or NULL. */
    string_vector version_names;    /* By version index: the name of a version that it defines, or NULL. */
    string_vector needed_versions;  /* By version index: the name of a version that it needs, or NULL. */

    uint32_t *symbol_ids;      /* By symbol index. */
    uint8_t *roles;            /* By symbol index: an enum library_role. */
    const struct keyed *by_id; /* The globals' indexes, sorted by id. NULL until resolution needs them. */
    bool was_left_out;         /* The link before LTO did not link it. */
    /* Its index in `inputs->sequence`, which orders the DT_NEEDED entries. Set by resolution. */
    uint32_t position;
    uint32_t needed_for;  /* Likewise: under --as-needed, the name that it was linked for. */
    bool was_passed_over; /* Likewise: it was not needed at some place where it is named. */
    bool linked;          /* Likewise. */
    /* It is not linked, but the loader loads it for a library that is. Set by resolution. */
    bool is_indirect;
    bool is_unnamed; /* It is not among the inputs, and was found through a DT_NEEDED entry. */
};

/* Both return an error message, or NULL. Set `soname` beforehand to the name to use if there is no
 * DT_SONAME. */
const char *read_library_headers(struct library *library, const uint8_t *bytes, size_t size,
                                 const struct target *target);
const char *read_library_symbols(struct library *library, const struct names *names);

/* The symbol's entry in .gnu.version, with VERSION_HIDDEN if the version is not its default. */
uint32_t raw_version_of(const struct library *library, uint32_t index);

/* The index of the version in which the symbol is defined, or 0 if it has none. */
uint32_t library_version_of(const struct library *library, uint32_t index);

/* The version that an undefined symbol asks for, or NULL. */
const char *needed_version_of(const struct library *library, uint32_t index);

bool library_symbol_is_code(const struct library *library, uint32_t index);

/* Whether the library bears the mark of one of those linkers. Stripping may have removed it. */
bool library_is_from_gold_or_gild(const struct library *library);

/* Whether the loader leaves the symbol's memory read-only. */
bool library_symbol_is_read_only(const struct library *library, uint32_t index);

/* Whether the symbol is a reference that names a version and is not weak. */
static inline bool is_versioned_need(const struct library *library, uint32_t index)
{
    return library->roles[index] == ROLE_LOOSE_REFERENCE
           && symbol_binding(&library->table.symbols[index]) != STB_WEAK && needed_version_of(library, index);
}

static inline bool is_loaded(const struct library *library)
{
    return library->linked || library->is_indirect;
}

static inline bool is_shared_library(const struct mapped_file *file)
{
    const struct elf_format *format = elf_format_of(file->bytes, file->size);
    return format && read_number(format, file->bytes + offsetof(Elf64_Ehdr, e_type), 2) == ET_DYN;
}
