/* .dynsym and .dynstr, and the hash and version tables that run parallel to them. */
#pragma once

#include "synthetic/slots.h"

struct dynamic_symbol {
    const char *name; /* Not terminated where it has a version. */
    uint32_t length;
    uint32_t name_offset;
    uint32_t id;
    uint32_t hash;  /* GNU's */
    bool is_hashed; /* The loader may look for it here. */
};

struct dynamic_symbols {
    const struct slots *slots;
    const struct processor_needs *processor;
    bool has_gnu_extensions;

    /* .dynstr holds first the names in this order, which is that of the inputs, and then the other strings.
     */
    struct dynamic_symbol *by_name;
    uint32_t named_count;
    uint32_t names_size;
    char_vector other_strings;
    struct string_map other_offsets;

    /* .dynsym holds the null symbol, the processor's, those that are not hashed, and the rest by bucket. */
    const struct dynamic_symbol **by_index;
    uint32_t first_named;
    uint32_t first_hashed;
    uint32_t count;
    uint32_t bucket_count;
    uint32_t *indexes; /* By symbol id. */

    uint32_t version_definition_count;
    uint32_t version_need_count;
    uint16_t **needed_versions; /* By library, and its own version index: ours. */
};

/* Sizes all of the tables but .dynstr. */
void list_dynamic_symbols(struct dynamic_symbols *table, const struct slots *slots,
                          const struct processor_needs *processor);

/* The offset of a string in .dynstr. New ones may be added until it is sized. */
uint32_t dynamic_string(struct dynamic_symbols *table, const char *text);
void size_dynamic_strings(struct dynamic_symbols *table);
