/* Where everything goes: input sections by rules into output sections, and those into segments. Each step has
 * a folder, and between them the linker's own sections get their sizes:
 *
 *     assign/  gives each input section a rule, and thereby an output section
 *     merge/   keeps one copy of each string and constant
 *     order/   puts the members of each output section in order, and then the output sections
 *     place/   gives out addresses, and makes the segments
 */
#pragma once

#include "layout/generator.h"
#include "layout/place/runs.h"
#include "prune/liveness.h"
#include "sections/known_sections.h"

struct sorting {
    enum sort_key first;
    enum sort_key second;
    bool reverse;
    bool by_file; /* Before all else. */
    bool reverse_files;
};

/* Places some input sections, one after the other within an output section. */
struct rule {
    struct output_section *output;
    const struct statement *statement; /* NULL unless it comes from a script. */
    struct sorting sorting;
    uint32_t first_member; /* In the output's members. */
    uint32_t member_count;
    uint32_t first_run; /* See runs.h. */
    uint32_t run_count;
};

/* Bytes that a script puts between members: a datum, or a pattern repeated from `offset` on. */
struct literal {
    uint64_t offset; /* In the output section. */
    uint64_t size;
    const uint8_t *pattern;
    size_t pattern_size;
    bool is_fill;
};

/* In the default layout, a change of permissions moves on to a new page. */
enum page_turn {
    NO_PAGE_TURN,
    TURN_TO_CODE,
    TURN_TO_DATA,
};

/* Which of etext, edata and _end come before a section because of where the user has put it. */
enum beyond {
    BEYOND_NOTHING,
    BEYOND_TEXT,
    BEYOND_DATA,
    BEYOND_END,
};

struct output_section {
    const char *name;
    const struct known_section *known;             /* What the name means. Never NULL. */
    uint32_t number;                               /* In order of creation. */
    const struct section_description *description; /* NULL unless a script describes it. */
    id_vector rules;
    uint32_t rule_by_name; /* Among them, the one for sections that come for its name alone; or zero. */

    const uint32_t *members; /* Live input sections, in order of address. */
    uint32_t member_count;
    uint32_t leading_member;           /* The first, leaving aside the linker's own empty ones; or zero. */
    const struct generator *generator; /* Instead of members, for a table that no script places. */

    VECTOR(struct literal) literals; /* In order of offset. They overlap neither members nor each other. */
    VECTOR(struct island *)
        islands; /* See place/islands.h. In order of address once placement is concluded. */

    uint32_t type;
    uint64_t flags;
    uint64_t alignment;
    uint64_t entry_size;
    const struct output_section *link;
    const struct output_section *info_section;
    uint32_t info; /* Unless there is an `info_section`. */

    bool omitted;      /* It is empty. It still has an address, for the symbols in it. */
    bool keeps_header; /* Although it is omitted from memory and from the segments. */
    bool is_relro;
    bool is_appended; /* An implicit script describes it, without INSERT. */
    bool has_orphans; /* Noted only for --orphan-handling. */
    bool is_loaded;   /* It is in a loadable segment. */
    enum page_turn page_turn;
    enum beyond beyond;
    const struct unique_segment
        *unique_segment; /* NULL unless it is to be loaded apart from its neighbours. */
    struct optional_number fixed_address;
    uint64_t member_alignment;
    uint64_t forced_alignment; /* SUBALIGN, or zero. */
    uint64_t dot_alignment;    /* The N of a ". = ALIGN(N)" that led to its address, or zero. */

    /* The script's word, or for an orphan that on the section that it follows. All may be NULL. */
    struct region *region;
    struct region *load_region;
    const string_vector *segment_names;

    uint32_t index; /* Of its header; if it has none, of a neighbour's. */
    uint64_t address;
    uint64_t load_address;
    uint64_t file_offset;
    uint64_t size;
    uint64_t slack; /* Room after it for updates. It counts as part of `size` until the file is laid out. */
};

/* The outputs, and a script's statements between them, in the order in which they are carried out. */
struct step {
    struct step *next;
    struct output_section *output;     /* NULL also for /DISCARD/, and where ONLY_IF_ does not hold. */
    const struct statement *statement; /* NULL for an output that no script describes. */
};

/* An entry of MEMORY. */
struct region {
    const struct memory_region *description;
    uint64_t origin;
    uint64_t length;
    uint64_t next; /* The end of what has been put there. */
    /* The first section that ends outside it, or NULL. */
    const struct output_section *misfit;
    uint64_t misfit_end;
    /* The next section is loaded as far from its address as this one is. */
    const struct output_section *latest;
};

struct segment {
    struct elf_segment header;
    const struct segment_description *description; /* NULL without PHDRS. */
    struct optional_number given_load_address;
    bool holds_file_header;
    bool holds_program_headers;
    VECTOR(struct output_section *) sections;
    uint32_t only_member; /* Zero unless it covers just this input of its one section. */
};

typedef VECTOR(struct patch) patch_vector;

struct layout {
    const struct program *program;
    const struct liveness *liveness;
    uint64_t max_page_size;
    uint64_t common_page_size;
    uint64_t image_base;
    bool follows_script; /* SECTIONS replaces the default layout. */
    bool raw_image;      /* The file is a picture of memory, not ELF. */

    VECTOR(struct rule) rules;
    uint32_t *section_rules; /* By section id. */
    VECTOR(struct output_section *) outputs;
    struct string_map outputs_by_name;
    struct step plan; /* An empty head. */
    VECTOR(struct run) runs;
    VECTOR(struct region) regions;
    struct string_map regions_by_name;
    struct placer *placer;
    uint32_t header_count; /* Section headers, the null one included. */
    /* For -r: headers from 1 on that are set aside for section groups, which must precede their members. */
    uint32_t group_count;
    VECTOR(struct segment) segments;

    struct string_map stubs_by_route; /* The latest thunk or landing pad on each. */
    patch_vector patches;             /* In order of section id and offset. */

    struct early_strings *early_strings; /* May be set before merging. */
    struct string_pool *strings;         /* The distinct pieces of merged sections. */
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

static inline struct output_section *output_of(const struct layout *layout, uint32_t section)
{
    return layout->rules.items[layout->section_rules[section]].output;
}

/* The section that names the linker. */
static inline bool is_linker_comment(const struct input_section *section)
{
    return section->object == INTERNAL_OBJECT && section->family == FAMILY_COMMENT;
}

/* Such a section has addresses only within each thread's block. */
static inline bool is_tbss(const struct output_section *output)
{
    return (output->flags & SHF_TLS) && output->type == SHT_NOBITS;
}

static inline bool has_header(const struct output_section *output)
{
    return !output->omitted || output->keeps_header;
}

static inline bool takes_memory(const struct output_section *output)
{
    return (output->flags & SHF_ALLOC) && !output->omitted && !is_tbss(output);
}

static inline bool is_thread_local(const struct output_section *output)
{
    return (output->flags & SHF_TLS) && (output->flags & SHF_ALLOC) && !output->omitted;
}

#define FOR_EACH_STEP(step, layout) for (struct step *step = (layout)->plan.next; step; step = step->next)

/* The ELF header and the program headers. */
static inline uint64_t size_of_headers(const struct layout *layout)
{
    const struct elf_format *format = layout->program->target->format;
    return format->header.size + layout->segments.count * format->segment.size;
}

/* Whether padding within the section is anything but zeros. */
static inline bool has_fill(const struct output_section *output)
{
    return (output->flags & SHF_EXECINSTR) || output->literals.count || output->islands.count;
}

/* The part of its slack that stays in its size. strip works out anew where zeros and a thread's block end. */
static inline uint64_t slack_inside(const struct output_section *output)
{
    return (output->flags & SHF_TLS) || output->type == SHT_NOBITS ? output->slack : 0;
}
