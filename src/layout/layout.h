/* Where everything goes: input sections by rules into output sections, and those into segments. */
#pragma once

#include "layout/generator.h"
#include "prune/liveness.h"

/* Places some input sections, as one run within an output section. */
struct rule {
    struct output_section *output;
    enum sort_key sort;
    uint32_t first_member; /* In the output's members. */
    uint32_t member_count;
};

/* Bytes that a script puts between members: a datum, or a pattern repeated from `offset` on. */
struct literal {
    uint64_t offset; /* In the output section. */
    uint64_t size;
    const uint8_t *pattern;
    size_t pattern_size;
};

struct output_section {
    const char *name;
    uint32_t number; /* In order of creation. */
    id_vector rules;
    uint32_t rule_by_name; /* Among them, the one for sections that come for its name alone; or zero. */

    const uint32_t *members; /* Live input sections, in order of address. */
    uint32_t member_count;
    const struct generator *generator; /* Instead of members, for a table that no script places. */

    VECTOR(struct literal) literals; /* In order of offset. They overlap neither members nor each other. */

    uint32_t type;
    uint64_t flags;
    uint64_t alignment;
    uint64_t entry_size;
    const struct output_section *link;
    const struct output_section *info_section;
    uint32_t info; /* Unless there is an `info_section`. */

    bool omitted; /* It is empty. It still has an address, for the symbols in it. */
    bool is_relro;
    bool starts_segment;
    struct optional_number fixed_address;

    uint32_t index; /* Of its header; if omitted, of a neighbour's. */
    uint64_t address;
    uint64_t load_address;
    uint64_t file_offset;
    uint64_t size;
};

struct segment {
    struct elf_segment header;
    bool holds_headers;
    VECTOR(struct output_section *) sections;
};

struct layout {
    const struct program *program;
    const struct liveness *liveness;
    uint64_t max_page_size;
    uint64_t common_page_size;
    uint64_t image_base;

    VECTOR(struct rule) rules;
    uint32_t *section_rules; /* By section id. */
    VECTOR(struct output_section *) outputs;
    struct string_map outputs_by_name;
    uint32_t header_count; /* Section headers, the null one included. */
    /* For -r: headers from 1 on that are set aside for section groups, which must precede their members. */
    uint32_t group_count;
    VECTOR(struct segment) segments;

    struct intern_table *strings; /* The distinct pieces of merged sections. */
    uint64_t *string_addresses;
    uint64_t *section_addresses;
    uint64_t *symbol_addresses;                   /* NO_FIXED_ADDRESS where symbol_address must be asked. */
    const struct output_section **anchor_outputs; /* By anchor; NULL if the value is absolute. */

    struct elf_segment tls; /* Zero if there is none. */
    uint64_t thread_pointer;
    uint64_t entry;
    uint64_t section_headers_offset;
    uint64_t file_size;
};

/* The steps, in order. Between them, the linker's own sections get their sizes. */

/* Gives every input section a rule. This comes before anything looks at relocations. */
void assign_sections(struct layout *layout, struct program *program);

/* Keeps one copy of each string and constant, and shrinks the merged sections to what they still hold. */
void merge_sections(struct layout *layout, const struct liveness *liveness);

/* Lists each output section's members, puts the output sections in order and numbers them. */
void arrange_sections(struct layout *layout);

/* For the tables that follow all else. Its size is its generator's, which may be set later. */
struct output_section *append_output(struct layout *layout, const char *name, uint32_t type,
                                     uint64_t alignment);

/* The same for the group with this number, from 0. */
struct output_section *append_group_output(struct layout *layout, uint32_t number);

/* Gives addresses and file offsets to sections and segments. May be repeated after sizes change. */
void place_sections(struct layout *layout);

/* Gives addresses to strings and symbols, and finds the entry point. */
void place_symbols(struct layout *layout);

static inline struct output_section *output_of(const struct layout *layout, uint32_t section)
{
    return layout->rules.items[layout->section_rules[section]].output;
}

/* NULL if there is none with that name. */
struct output_section *find_output(const struct layout *layout, const char *name);

static inline bool takes_memory(const struct output_section *output)
{
    bool is_tbss = (output->flags & SHF_TLS) && output->type == SHT_NOBITS;
    return (output->flags & SHF_ALLOC) && !output->omitted && !is_tbss;
}

/* The ELF header and the program headers. */
static inline uint64_t size_of_headers(const struct layout *layout)
{
    const struct elf_format *format = layout->program->target->format;
    return format->header.size + layout->segments.count * format->segment.size;
}

/* Whether padding within the section is anything but zeros. */
static inline bool has_fill(const struct output_section *output)
{
    return (output->flags & SHF_EXECINSTR) || output->literals.count;
}
