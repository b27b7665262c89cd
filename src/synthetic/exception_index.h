/* The index table of ARM's exception handling ABI, .ARM.exidx. An unwinder searches it by address. Each entry
 * holds from its address up to the next entry's, and says how to unwind or where the instructions for that
 * are. The inputs have a piece of the table for each section of code, and the output gets one new table. */
#pragma once

#include "synthetic/synthetic_sections.h"

enum {
    EXCEPTION_ENTRY_SIZE = 8,
    EXCEPTION_WORD_SIZE = 4,
};

struct exception_entry {
    uint32_t code; /* A section id. */
    uint32_t offset;
    uint32_t table; /* The id of the symbol that leads to the instructions, or zero if `word` has them. */
    uint32_t word;  /* With a symbol, the addend. */
};

typedef VECTOR(struct exception_entry) exception_entry_vector;

struct exception_index {
    const struct layout *layout;
    /* Each section of code gets entries of its own, so that an update can move it. */
    bool keeps_sections_apart;
    size_t inherited_count; /* For an update: the entries that stay in the table. */
    /* By section id: the first of its entries, which are in order, or NULL.  */
    const struct exception_entry **first_entries;
    atomic_bool has_code_among_data; /* Some section has entries but lacks SHF_EXECINSTR. */
    output_vector code_outputs;      /* In the order that the entries follow. */
    exception_entry_vector entries;
};

/* Takes the inputs' pieces out of the link, and gives the table a size that suffices. */
void collect_exception_index(struct layout *layout, bool keeps_sections_apart, struct program *program);

/* Lists the entries, once code has addresses. True if that has changed the table's size. */
bool order_exception_index(struct layout *layout, struct program *program);

/* For an update, whose sections are in no order: lists their entries by address. */
void list_scattered_entries(struct exception_index *index);

/* An entry with addresses in place of distances. `word` is an address only if the entry `has_table`. */
struct located_entry {
    uint64_t function;
    uint64_t word;
    bool has_table;
};

struct located_entry locate_exception_entry(const struct layout *layout, const struct exception_entry *entry);
struct located_entry read_exception_entry(const struct elf_format *format, const uint8_t *bytes,
                                          uint64_t place);
/* False if the entry is too far from what it refers to. */
bool write_exception_entry(const struct elf_format *format, uint8_t *bytes, uint64_t place,
                           struct located_entry entry);
