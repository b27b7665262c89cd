/* The syntax tree of what a linker script says about layout. An optional part that is absent is NULL. */
#pragma once

#include "base/vector.h"
#include "script/expression.h"

/* "a += b" is held as "a = a + b". */
struct assignment {
    const char *symbol; /* NULL for the location counter. */
    const struct expression *value;
    bool provide;
    bool hidden;
    bool in_section;
};

enum sort_key {
    SORT_UNSPECIFIED, /* --sort-section may choose. */
    SORT_NEVER,       /* SORT_NONE */
    SORT_BY_NAME,
    SORT_BY_ALIGNMENT,
    SORT_BY_INIT_PRIORITY,
};

/* Both fields are globs:
 *
 *     file             archive NULL, name "file"
 *     archive:member   archive "archive", name "member"
 *     archive:         archive "archive", name "*"
 *     :file            archive "", name "file"; this matches only files outside archives */
struct file_pattern {
    const char *archive;
    const char *name;
};

typedef VECTOR(struct file_pattern) file_pattern_vector;

struct section_pattern {
    const char *name; /* A glob. */
    file_pattern_vector excluded_files;
    enum sort_key sort;
    enum sort_key then_sort; /* The inner of two nested sorts. */
    bool reverse;
};

/* "file(section section...)". A file name alone has the one section pattern "*". */
struct input_sections {
    struct file_pattern file;
    file_pattern_vector excluded_files;
    bool sort_files;
    bool reverse_files;
    bool keep;
    uint64_t required_flags; /* INPUT_SECTION_FLAGS */
    uint64_t forbidden_flags;
    VECTOR(struct section_pattern) sections;
};

/* BYTE, SHORT, LONG, QUAD and SQUAD. */
struct data_statement {
    unsigned size;
    const struct expression *value;
};

/* INSERT moves the statements before it, back to the previous INSERT, into the default layout. */
struct insertion {
    const char *section;
    bool after;
};

enum statement_kind {
    /* Anywhere. */
    STATEMENT_ASSIGNMENT,
    STATEMENT_ASSERT,
    /* Only outside output sections. */
    STATEMENT_OUTPUT_SECTION,
    STATEMENT_INSERT,
    /* Only inside output sections. CONSTRUCTORS and CREATE_OBJECT_SYMBOLS mean nothing in ELF, and are
     * dropped. */
    STATEMENT_INPUT_SECTIONS,
    STATEMENT_DATA,
    STATEMENT_STRING,
    STATEMENT_FILL,
};

/* Where a statement outside output sections takes effect. */
enum statement_position {
    POSITION_AS_WRITTEN,
    POSITION_INSERTED, /* An INSERT follows it in its script. */
    POSITION_APPENDED, /* It is from an implicit script, and follows the rest of the layout. */
};

struct statement {
    enum statement_kind kind;
    struct script_location location;
    union {
        struct assignment assignment;
        const struct expression *assertion; /* Evaluating it makes the check. */
        const struct section_description *output_section;
        struct insertion insertion;
        const struct input_sections *input_sections;
        struct data_statement data;
        const char *string; /* ASCIZ; the terminator is written too. */
        const struct expression *fill;
    };
    enum statement_position position;
};

typedef VECTOR(struct statement) statement_vector;

enum section_constraint {
    CONSTRAINT_NONE,
    CONSTRAINT_ONLY_IF_READ_ONLY,
    CONSTRAINT_ONLY_IF_WRITABLE,
    CONSTRAINT_SPECIAL,
};

/* An output section. Its `address` is the VMA, and its `load_address` the LMA. An OVERLAY is expanded into
 * its sections, their __load_start_ and __load_stop_ symbols, and a cross-reference rule. */
struct section_description {
    const char *name;
    struct script_location location;
    bool discard;       /* /DISCARD/ */
    bool no_load;       /* (NOLOAD) */
    bool not_allocated; /* (COPY), (DSECT), (INFO) or (OVERLAY) */
    bool read_only;     /* (READONLY) */
    bool align_with_input;
    bool in_overlay; /* It may share addresses with its neighbours. */
    enum section_constraint constraint;
    const struct expression *type; /* (TYPE = ...); names such as SHT_NOTE have become numbers. */
    const struct expression *address;
    const struct expression *load_address;
    const struct expression *alignment;
    const struct expression *input_alignment; /* SUBALIGN */
    const struct expression *fill;
    /* On an overlay's last section: the address at which the location counter and the region continue. */
    const struct expression *overlay_end;
    const char *region;
    const char *load_region;
    string_vector segments; /* ":name", as written; "NONE" is among the names. */
    statement_vector statements;
};
