/* Linker scripts in GNU ld's language, read into one syntax tree. */
#pragma once

#include "script/statement.h"
#include "script/version_script.h"

enum {
    MAX_SCRIPT_PASSES = 100, /* Each resolves one more step of a chain of forward references. */
    MAX_INCLUDE_DEPTH = 64,
    /* For each script. Otherwise a few files that each include the next twice could take years. */
    MAX_INCLUDES = 10000,
};

enum script_input_kind {
    SCRIPT_INPUT_FILE,    /* As written: a leading "=" or "$SYSROOT" is still there. */
    SCRIPT_INPUT_LIBRARY, /* The NAME of -lNAME. */
    SCRIPT_INPUT_GROUP_START,
    SCRIPT_INPUT_GROUP_END,
};

struct script_input {
    enum script_input_kind kind;
    const char *name;
    bool as_needed;
    const char *format; /* From the last TARGET before it in the same script, or NULL. */
    struct script_location location;
};

enum region_attribute {
    REGION_READ_ONLY = 1 << 0,
    REGION_WRITABLE = 1 << 1,
    REGION_EXECUTABLE = 1 << 2,
    REGION_ALLOCATED = 1 << 3,
    REGION_INITIALIZED = 1 << 4,
};

struct memory_region {
    const char *name;
    struct script_location location;
    unsigned attributes; /* Sets of region_attribute. */
    unsigned negated_attributes;
    const struct expression *origin;
    const struct expression *length;
};

/* An entry of PHDRS. */
struct segment_description {
    const char *name;
    struct script_location location;
    const struct expression *type; /* Names such as PT_LOAD have become numbers. */
    bool has_file_header;
    bool has_program_headers;
    const struct expression *load_address; /* The LMA, from AT(...), or NULL. */
    const struct expression *flags;        /* Or NULL. */
};

struct cross_reference_rule {
    struct script_location location;
    bool only_to_first; /* NOCROSSREFS_TO */
    string_vector sections;
};

/* The argument of a command. The name is NULL if the command was not given. */
struct script_name {
    const char *name;
    struct script_location location;
};

/* Starts zeroed, and gathers every script and --defsym of a link, in order. */
struct script {
    /* Set by the caller, or NULL. INCLUDE uses it for directories that start with "=". */
    const char *sysroot;
    /* Set by the caller: -EB and -EL choose among the three names of OUTPUT_FORMAT. */
    bool wants_big_endian;
    bool wants_little_endian;

    VECTOR(struct script_input) inputs;
    string_vector search_directories; /* As written, like the inputs. */
    string_vector undefined_symbols;  /* EXTERN */
    /* Set by the caller: for each search directory of a -T script, how many -L options precede it. */
    id_vector search_directory_places;

    /* The last ENTRY and OUTPUT_ARCH count, but the first of the others. A second STARTUP is an error. */
    struct script_name entry;
    struct script_name architecture;
    struct script_name startup;
    struct script_name output;
    struct script_name map_file;
    struct script_name format;

    bool force_common_allocation;
    bool inhibit_common_allocation;
    bool force_group_allocation;
    bool sane_expressions; /* LD_FEATURE("SANE_EXPR") */
    bool has_sections;
    bool has_insert;
    bool describes_layout;     /* A -T script has SECTIONS of its own, not only for INSERT. */
    bool has_explicit_regions; /* A -T script has MEMORY. */
    /* We have reached the scripts among the inputs, which follow all -T scripts. */
    bool reads_implicit_scripts;
    bool has_segments;              /* PHDRS, even if empty. */
    bool does_more_than_name_files; /* If so, an incremental update is not possible. */

    statement_vector statements; /* Those inside SECTIONS and those outside, as they came. */
    VECTOR(const struct memory_region *) regions;
    struct string_map regions_by_name; /* This includes aliases. */
    VECTOR(struct segment_description) segments;
    VECTOR(struct cross_reference_rule) cross_reference_rules;
    struct version_script versions; /* VERSION; give this to parse_version_script as well. */
    /* Files that SECTIONS names without wildcards. They are always linked. */
    VECTOR(struct script_name) named_files;
    string_vector included_files; /* The paths that INCLUDE opened. */
};

/* With INSERT, or in an implicit script, SECTIONS only adds to the layout. */
static inline bool replaces_default_layout(const struct script *script)
{
    return script->describes_layout || (script->has_explicit_regions && !script->has_insert);
}
