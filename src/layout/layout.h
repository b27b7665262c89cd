/* Where everything goes: rules put input sections into output sections, and those go into segments. Each step
 * has a folder, and between the steps the synthetic sections get their sizes:
 *
 *     assign/  gives each input section a rule, and thereby an output section
 *     merge/   keeps one copy of each string and constant
 *     order/   puts the members of each output section in order, and then the output sections
 *     place/   gives out addresses, and makes the segments */
#pragma once

#include "base/key_index.h"
#include "layout/generator.h"
#include "layout/place/runs.h"
#include "prune/liveness.h"
#include "sections/known_sections.h"

struct sorting {
    enum sort_key first;
    enum sort_key second;
    bool reverse;
    bool by_file; /* Sort by file name before the other keys. */
    bool reverse_files;
};

/* A rule places some input sections, its members, one after the other within an output section. */
struct rule {
    const struct output_section *output;
    const struct statement *statement; /* NULL unless it comes from a script. */
    struct sorting sorting;
    uint32_t first_member; /* An index into the output section's `members`. */
    uint32_t member_count;
    uint32_t first_run; /* See runs.h. */
    uint32_t run_count;
};

/* Bytes that a script puts between members: a value such as LONG(1), or a fill pattern that repeats from
 * `offset` on. */
struct literal {
    uint64_t offset; /* In the output section. */
    uint64_t size;
    const uint8_t *pattern;
    size_t pattern_size;
    bool is_fill;
};

/* In the default layout, a section whose permissions differ from the one before starts on a new page. */
enum page_break {
    NO_PAGE_BREAK,
    BREAK_TO_CODE,
    BREAK_TO_DATA,
};

/* Says that the user has put a section after etext, edata or _end, so that it must not move those symbols.
 * The values are in address order, and lies_beyond compares them. */
enum beyond {
    BEYOND_NOTHING,
    BEYOND_TEXT,
    BEYOND_DATA,
    BEYOND_END,
};

struct output_section {
    const char *name;
    const struct known_section *known;             /* The row of known_sections for its name. Never NULL. */
    uint32_t number;                               /* Output sections are numbered in order of creation. */
    const struct section_description *description; /* NULL unless a script describes it. */
    id_vector rules;
    /* The one of its rules that takes sections just because they have its name, or zero. */
    uint32_t rule_by_name;

    const uint32_t *members; /* Live input sections, in order of address. */
    uint32_t member_count;
    uint32_t leading_member; /* The id of the first member, not counting empty synthetic sections; or zero. */
    /* Supplies the contents instead of members, for tables such as .symtab that no script places. */
    const struct generator *generator;

    VECTOR(struct literal) literals; /* In order of offset. They overlap neither members nor each other. */
    VECTOR(struct island *)
    islands; /* See place/islands.h. In order of address once placement is concluded. */

    uint32_t type;
    uint64_t flags;
    uint64_t alignment;
    uint64_t entry_size;
    const struct output_section *link;
    const struct output_section *info_section;
    uint32_t info; /* sh_info, unless there is an `info_section`. */

    bool omitted;      /* It is empty and left out. It still has an address, for the symbols in it. */
    bool keeps_header; /* It gets a section header even if it is omitted. */
    bool is_relro;
    bool is_appended;        /* An implicit script describes it, without INSERT. */
    atomic_bool has_orphans; /* This is set only under --orphan-handling. */
    bool is_loaded;          /* It is in a loadable segment. */
    enum page_break page_break;
    enum beyond beyond;
    const struct unique_segment *unique_segment; /* NULL unless it must have a segment to itself. */
    struct optional_number fixed_address;
    uint64_t member_alignment;
    uint64_t forced_alignment; /* SUBALIGN, or zero. */
    uint64_t dot_alignment;    /* The N of a ". = ALIGN(N)" that led to its address, or zero. */

    /* The MEMORY regions for its VMA and LMA, and its PHDRS segments, as the script says. An orphan section
     * inherits them from the section before it. Each may be NULL. */
    struct region *region;
    struct region *load_region;
    const string_vector *segment_names;

    uint32_t index; /* The index of its section header. If it has none, that of a neighbour. */
    uint64_t address;
    uint64_t load_address;
    uint64_t file_offset;
    uint64_t size;
    /* Room after it for incremental updates. It counts as part of `size` until the file is laid out. */
    uint64_t slack;
};

/* The plan is a list of steps: the output sections, and a script's statements between them, in the order in
 * which they are carried out. */
struct step {
    struct step *next;
    /* NULL for other statements, for /DISCARD/, and where ONLY_IF_RO or ONLY_IF_RW is false. */
    const struct output_section *output;
    const struct statement *statement; /* NULL for an output that no script describes. */
};

/* An entry of MEMORY. */
struct region {
    const struct memory_region *description;
    uint64_t origin;
    uint64_t length;
    uint64_t next; /* The first free address. */
    /* The first section that ends outside it, or NULL. */
    const struct output_section *misfit;
    uint64_t misfit_end;
    /* The last section put here. By default the next one keeps the same distance between its LMA and its
     * VMA. */
    const struct output_section *latest;
};

struct segment {
    struct elf_segment header;
    const struct segment_description *description; /* NULL without PHDRS. */
    struct optional_number given_load_address;
    bool holds_file_header;
    bool holds_program_headers;
    VECTOR(const struct output_section *) sections;
    uint32_t only_member; /* If not zero, the segment covers only this input section. */
};

typedef VECTOR(struct patch) patch_vector;
typedef VECTOR(const struct output_section *) output_vector;

/* What find_output goes by. */
struct output_names {
    struct key_index planned;                    /* The names of the output sections in the plan. */
    const struct output_section *const *outputs; /* Parallel to its keys. */
    struct string_map added;                     /* These take precedence. */
};

/* The tables point to const. Only code that has a non-const layout can change them, through WRITABLE and
 * writable_output. */
struct layout {
    const struct program *program;
    const struct liveness *liveness;
    uint64_t max_page_size;
    uint64_t common_page_size;
    uint64_t image_base;
    bool is_flat_image; /* The default layout starts at `image_base`, and leaves no room for the headers. */
    bool separates_code;
    bool follows_script; /* SECTIONS replaces the default layout. */
    bool raw_image;      /* The file is a raw image of memory (--oformat binary), not ELF. */

    atomic_bool has_plugin_placements; /* Some object has them. */
    const struct matcher *matcher;     /* The script's patterns. */
    VECTOR(const struct rule) rules;
    const uint32_t *section_rules; /* By section id: the index of its rule. */
    output_vector outputs;
    struct output_names output_names;
    struct step plan; /* An empty step at the head of the list. */
    VECTOR(struct run) runs;
    id_vector profile_order; /* The sections that a profile or their contents have put in order. */
    VECTOR(struct region) regions;
    struct string_map regions_by_name;
    struct placer *placer;
    uint32_t header_count; /* The number of section headers, including the null one. */
    /* For -r: how many headers, from index 1, are reserved for section groups, which must precede their
     * members. */
    uint32_t group_count;
    VECTOR(const struct segment) segments;
    bool has_spare_segment; /* A PT_NULL, which an update may turn into a PT_TLS. */

    struct exception_index *exception_index; /* Its order and size follow from the addresses. May be NULL. */
    struct string_map stubs_by_route;        /* The latest thunk or landing pad on each. */
    patch_vector patches;                    /* In order of section id and offset. */

    struct early_strings *early_strings; /* Strings that are already cut, or NULL. Set it before merging. */
    struct string_pool *strings;         /* The distinct pieces of merged sections. */
    const uint64_t *string_addresses;
    const uint64_t *section_addresses;
    const uint32_t *spare_paddings;   /* See place/spare_padding.h. May be NULL. */
    const uint64_t *symbol_addresses; /* By symbol id. Where it is NO_FIXED_ADDRESS, call symbol_address. */
    bool locals_are_unplaced;         /* See place_global_symbols. */
    const struct output_section *const *anchor_outputs; /* By anchor; NULL if the value is absolute. */

    struct elf_segment tls; /* Zero if there is none. */
    uint64_t thread_pointer;
    uint64_t entry;
    uint64_t section_headers_offset;
    uint64_t file_size;
};

/* Asks for the layout only to prove that the caller may change it. */
static inline struct output_section *writable_output(struct layout *layout,
                                                     const struct output_section *output)
{
    (void)layout;
    return (struct output_section *)output;
}

static inline const struct output_section *output_of(const struct layout *layout, uint32_t section)
{
    return layout->rules.items[layout->section_rules[section]].output;
}

/* Whether this is the synthetic .comment section that names the linker. */
static inline bool is_linker_comment(const struct input_section *section)
{
    return section->object == INTERNAL_OBJECT && section->family == FAMILY_COMMENT;
}

/* .tbss takes no room in the image. Its addresses mean something only within each thread's TLS block. */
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

static inline bool has_section_table(const struct layout *layout)
{
    return !layout->raw_image && layout->program->options->section_headers;
}

/* Whether padding within the section is anything but zeros. */
static inline bool has_fill(const struct output_section *output)
{
    return (output->flags & SHF_EXECINSTR) || output->literals.count || output->islands.count;
}

/* The part of the slack that stays in the section's size. For .bss and TLS sections all of it must, because
 * strip recomputes the ends of their segments from the sections. */
static inline uint64_t slack_inside(const struct output_section *output)
{
    return (output->flags & SHF_TLS) || output->type == SHT_NOBITS ? output->slack : 0;
}

/* Whether the target and the options call for a flat image. The inputs may still rule it out. */
static inline bool has_flat_image(const struct options *options, const struct target *target)
{
    return target->has_flat_images && !is_position_independent(options);
}

static inline bool wants_separate_code(const struct options *options, bool is_flat_image)
{
    return options->separate_code == CHOICE_DEFAULT ? !is_flat_image : options->separate_code == CHOICE_YES;
}
