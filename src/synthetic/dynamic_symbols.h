/* .dynsym and .dynstr, and the hash and version tables that run parallel to them. */
#pragma once

#include "synthetic/slots.h"

struct dynamic_symbol {
    const char *name; /* Use `length`: a version may follow in place of the terminator. */
    uint32_t length;
    uint32_t name_offset;
    uint32_t id;
    uint32_t hash;  /* The GNU hash of the name. */
    bool is_hashed; /* The loader may find a definition here, so it is in .gnu.hash. */
};

struct dynamic_symbols {
    const struct slots *slots;
    const struct processor_needs *processor;
    bool has_gnu_extensions;

    /* The symbols in input order. .dynstr holds their names in this order, followed by the other strings. */
    struct dynamic_symbol *by_name;
    uint32_t named_count;
    uint32_t names_size;
    char_vector other_strings;
    struct string_map other_offsets;

    /* The symbols in .dynsym's order: the null symbol, processor-specific ones, unhashed ones, and then the
     * hashed ones by bucket. */
    const struct dynamic_symbol **by_index;
    uint32_t first_named;
    uint32_t first_hashed;
    uint32_t count;
    uint32_t bucket_count;
    uint32_t *indexes; /* By symbol id: its index in .dynsym. */

    uint32_t version_definition_count;
    uint32_t version_need_count;
    /* By library rank and the library's version index: the output's version index. */
    uint16_t **needed_versions;
};

/* Sizes all of the tables but .dynstr. */
void list_dynamic_symbols(struct dynamic_symbols *table, const struct slots *slots,
                          const struct processor_needs *processor, struct program *program);

/* Returns the offset of a string in .dynstr, adding it if it is new. Do not add any after
 * size_dynamic_strings. */
uint32_t dynamic_string(struct dynamic_symbols *table, const char *text);
void size_dynamic_strings(struct dynamic_symbols *table, struct program *program);
