/* All that the linker needs to know about a processor. The core never names one. */
#pragma once

#include "base/vector.h"
#include "elf/file.h"
#include "targets/adjustments.h"
#include "targets/howto.h"
#include "targets/known_section.h"
#include "targets/processor_options.h"

/* A relocation that is ready to be scanned or applied. */
struct fixup {
    const struct howto *howto;
    uint64_t offset;
    int64_t addend;
    uint32_t consumed; /* Relocations that it stands for: more than one after some rewrites. */
};

/* What the core has proved about the symbol, and so how far a sequence may be relaxed. */
enum relaxation {
    RELAX_NOTHING,
    RELAX_TO_DIRECT,      /* The address is a fixed, short distance away. */
    RELAX_TO_CONSTANT,    /* The address is a fixed number. Only with `has_address_immediates`. */
    RELAX_BRANCH_TO_NULL, /* It goes to an undefined weak function, which some psABIs turn into a no-op. */
    RELAX_TO_INITIAL_EXEC,
    RELAX_TO_LOCAL_EXEC,
};

enum {
    LANDING_PAD_SIZE = 4
};

struct code_site {
    const uint8_t *input; /* The section as it was read. */
    uint8_t *output;      /* Its copy; NULL while scanning, when only the fixup matters. */
    uint64_t size;
    uint64_t address; /* Of offset zero. Only for `finish_code`. */
    const struct elf_relocation *relocation;
    const struct elf_relocation *relocations_end;
    uint64_t alignment; /* That offset zero is sure to have in memory. */
    const struct processor_options *options;
    uint8_t word_size;
    bool is_code;
    bool may_relax; /* The user allows rewriting that is optional. */
    bool position_independent;
};

/* A relocation against an address whose lowest bit may tell an instruction set. */
struct interworking_site {
    const struct processor_needs *processor;
    const struct howto *howto;
    const uint8_t *field; /* In the input. */
    uint64_t address;     /* Of the symbol or of its PLT entry. */
    bool is_function;
    bool is_plt_entry;
};

/* The procedure linkage table: entries for imported functions, then entries for local IFUNCs. */
struct plt {
    const struct processor_needs *processor;
    uint32_t import_count;
    uint32_t first_canonical; /* From here on, entries are canonical: any code may jump to them. */
    uint32_t count;
    uint32_t features; /* The output's value of the target's `feature_property`. */
    bool position_independent;
    bool is_dynamic;
    bool has_variant_calls; /* Some import has the target's `variant_call_flag`. */
    /* Zero until layout. */
    uint64_t address;        /* .plt */
    uint64_t second_address; /* .plt.sec */
    uint64_t slots_address;  /* The first slot of .got.plt after the reserved ones. */
    uint64_t got_base;
};

struct plt_sizes {
    uint64_t first;
    uint64_t second;
    uint64_t alignment;
    uint64_t entry;
};

struct plt_entry {
    uint64_t address;         /* Where calls go. */
    uint64_t slot;            /* What the loader changes. */
    uint64_t initial_value;   /* Of a slot in .got.plt. */
    int64_t addend;           /* Of an import's relocation. */
    uint32_t relocation_type; /* For an IFUNC it may be zero; see plt_relocation_count. */
};

typedef VECTOR(uint8_t) byte_vector;

/* For SFrame: a stretch of the PLT, each entry of which pushes at most one word. */
struct plt_stretch {
    bool is_in_second; /* It is in .plt.sec. */
    uint32_t offset;
    uint32_t size; /* Zero if it runs to the end of the section. */
    uint8_t entry_size;
    uint8_t depth;      /* How far the CFA is above the stack pointer at the start of an entry. */
    uint8_t after_push; /* From this offset in an entry, it is a word further. Zero if there is no push. */
};

/* How to unwind from within the PLT, in DWARF's call frame instructions and as stretches. */
struct plt_frames {
    uint8_t return_address_column;
    byte_vector initial; /* The state at the start of an entry. */
    byte_vector first;   /* For .plt */
    byte_vector second;  /* For .plt.sec */
    VECTOR(struct plt_stretch) stretches;
};

struct dynamic_relocation_types {
    uint32_t relative;
    uint32_t indirect; /* IRELATIVE */
    uint32_t got_slot; /* GLOB_DAT */
    uint32_t copy;
    uint32_t dtpmod;
    uint32_t dtpoff;
    uint32_t tpoff;
    uint32_t negated_tpoff;
    uint32_t tlsdesc;
};

/* Where a program's TLS block lies, in the terms of "ELF Handling for Thread-Local Storage". */
enum tls_variant {
    TLS_VARIANT_I,  /* The thread pointer is at the thread control block (TCB), and the block follows that. */
    TLS_VARIANT_II, /* The block ends at the thread pointer. */
};

struct tls_layout {
    enum tls_variant variant;
    uint32_t tcb_size;                    /* For variant I. */
    uint32_t tp_bias;                     /* How far the thread pointer is past where the variant puts it. */
    uint32_t dtp_bias;                    /* How far into a module's block a DTPOFF of zero leads. */
    bool descriptor_starts_with_argument; /* Its function is then in the second word. */
    bool relaxes_dtpoff;                  /* In a program's code, `relax` turns each DTPOFF into a TPOFF. */
};

enum property_rule {
    PROPERTY_UNKNOWN,
    PROPERTY_AND,
    PROPERTY_OR,
    PROPERTY_OR_IF_ALL, /* Dropped unless every object has it. */
};

/* All but the first are only for bits of the target's `feature_property`. */
enum keyword_effect {
    KEYWORD_SETS,
    KEYWORD_SHAPES_PLT, /* It leaves the note alone. */
    /* Of these three, the last on the command line counts. */
    KEYWORD_FORCES, /* It sets the bits, and by default warns of inputs that lack them. */
    KEYWORD_CLEARS,
    KEYWORD_INFERS, /* It leaves them to the objects. */
    /* These may be followed by =none, =warning or =error. */
    KEYWORD_REPORTS_OBJECTS,
    KEYWORD_REPORTS_LIBRARIES,
};

/* A -z keyword about bits of a GNU property. */
struct property_keyword {
    const char *keyword;
    uint32_t type;
    uint32_t bits;
    enum keyword_effect effect;
    const char *help;
    const char *feature_name; /* For the messages of KEYWORD_REPORTS_OBJECTS. */
};

static inline bool takes_severity(const struct property_keyword *row)
{
    return row->effect == KEYWORD_REPORTS_OBJECTS || row->effect == KEYWORD_REPORTS_LIBRARIES;
}

/* The unconditional direct jump, for --branch-to-branch. Only for a target that never shortens code. */
struct jump_shape {
    bool (*is_jump)(const struct code_site *site); /* It is asked only about a branch. */
    uint8_t field_offset;
    uint8_t size;
    const char *no_op; /* Of the same size. */
};

/* The dynamic tags that ask the loader to check memory tags. */
struct memory_tagging_tags {
    uint32_t mode;
    uint32_t heap;
    uint32_t stack;
};

/* A meaning for a synonym. It differs from _end if a section that survives a reset follows .bss. */
#define END_OF_BSS "the end of .bss"

/* A symbol that the linker provides on one target only. */
struct symbol_synonym {
    const char *name;
    /* A symbol that it provides everywhere, or an output section, for its start. A number is an absolute
     * address, which only the default layout has. */
    const char *meaning;
};

/* A register that start-up code points into the program's data, so that short forms can count from it. */
struct global_pointer {
    const char *name;       /* Of the symbol whose address it holds. */
    const char *small_data; /* The output section that it has to reach first of all. */
    uint32_t reach;         /* On either side. */
};

/* A symbol of the type `processor_symbol_type`. It describes the code and takes no part in resolution. */
struct processor_symbol {
    const char *name;
    const char *file;
    struct elf_symbol record;
};

/* What the output says about the processor that it needs, gathered from the objects in order. */
struct processor_needs {
    const struct processor_options *options;
    bool is_relocatable;
    unsigned errata; /* Those to avoid, as enum erratum_flag. The target may add to what the options ask. */
    uint16_t machine;
    uint32_t flags;
    size_t objects_seen;
    bool lacks_global_pointer; /* The code has another use for that register. */
    VECTOR(struct processor_symbol) symbols;
    void *state; /* The target's own. */
};

struct object_description {
    const char *name;
    const struct elf_file *file;
    const struct symbol_table *symbols;
    const id_vector *processor_symbols;
    uint32_t attributes_section; /* Of the target's `attributes_type`; zero if there is none. */
};

struct target {
    const char *emulation;      /* For -m. */
    const char *format_name;    /* For OUTPUT_FORMAT. */
    const char *architecture;   /* For OUTPUT_ARCH. */
    const char *family_pattern; /* What that accepts before a colon, in any case: "*86*" takes i686 too. */
    const struct elf_format *format;
    uint16_t machine;
    uint16_t other_machine; /* A second e_machine that links with the first, or zero. */
    const char *dynamic_linker;
    const char *const *library_directories; /* Ends with NULL. */
    bool warns_of_text_relocations;         /* GNU ld does so by default. */

    uint64_t image_base;
    bool has_flat_images; /* Without a script, a program's code starts right there, as boot loaders expect. */
    uint64_t max_page_size;
    uint64_t common_page_size;
    uint8_t code_fill[4];
    uint32_t unwind_section_type;  /* Means the same as SHT_PROGBITS. */
    uint32_t large_section_flag;   /* Marks data that short offsets may not reach. */
    uint16_t large_common_section; /* SHN_COMMON for such data. */

    const struct howto *howtos;
    uint32_t howto_count;
    uint32_t relocation_type_mask; /* The bits of the type that choose the row. */
    uint8_t distance_bias;         /* How far past its field a distance in code usually counts from. */
    bool has_implicit_addends;     /* REL, not RELA. */
    bool pairs_relocations;        /* Some rows have TERM_PAIRED, so relocations are sorted by offset. */
    bool loader_adds_to_field;     /* So a field that it relocates must start as zero. */
    struct dynamic_relocation_types dynamic;

    /* Called for each relocation of a sequence, on every walk over them. It may rewrite the code
     * and change the fixup to suit. False if the code is not what the psABI prescribes. */
    bool (*relax)(const struct code_site *site, enum relaxation relaxation, struct fixup *fixup);
    bool has_address_immediates; /* An instruction that loads from the GOT has room for any address. */
    /* A load from the GOT takes several relocations, which may be far apart. So once anything has asked for a
     * slot, no load of that slot is relaxed. */
    bool splits_got_loads;
    /* GNU ld leaves this processor's address computations alone, and a layout that the user gives may count
     * on that. */
    bool relaxes_only_default_layout;
    struct tls_layout tls;

    bool has_got_plt;    /* If not, the loader writes to the PLT itself. */
    bool base_is_in_got; /* Not in .got.plt. The first slot of .got then holds the address of .dynamic. */
    bool plt_needs_got_register; /* In position-independent output, so only calls may use an entry. */
    uint32_t reserved_got_slots; /* In .got.plt. The first holds the address of .dynamic. */
    uint64_t (*got_base_offset)(uint64_t got_size); /* May be NULL, for zero. */
    struct plt_sizes (*plt_sizes)(const struct plt *plt);
    struct plt_entry (*plt_entry)(const struct plt *plt, uint32_t index);
    /* Each returns false if an entry cannot reach its slot. */
    bool (*write_plt)(const struct plt *plt, uint8_t *code);
    bool (*write_second_plt)(const struct plt *plt, uint8_t *code);

    const struct system_calls *system_calls;

    /* Whether --incremental may patch an output. An update applies single relocations again and never moves
     * unchanged code, which does not suffice for a target that has thunks for near branches.
     */
    bool supports_updates;

    /* The rest is optional. */
    /* Where the lowest bit of a function's address tells its instruction set: returns the addend that gives
     * the relocation's value the right bit. */
    int64_t (*interwork)(const struct interworking_site *site, int64_t addend);
    const struct thunk_rules *thunks;
    const struct erratum *errata;         /* Ends with a zero flag. */
    const struct shrink_rules *shrinking; /* A target cannot have this and either of those. */
    const struct global_pointer *global_pointer;
    /* Called when the relocations of a slice of code have been applied; `relocation` is the first. It may
     * touch the 32 bytes on either side of each. */
    void (*finish_code)(const struct code_site *site);
    /* For a distance in code to a weak symbol that may be null, in output that moves. Like `relax`, it may
     * choose a row that works: one for a slot or a PLT entry, or one that `is_dereferenced`. */
    void (*allow_for_null)(const struct code_site *site, struct fixup *fixup);
    /* For a distance to a weak symbol that is sure to be null, if the psABI gives that a meaning. It chooses
     * a row that is no distance. */
    void (*resolve_to_null)(const struct code_site *site, struct fixup *fixup);
    /* The dynamic tags, without values, that tell the loader what kind of PLT this is. */
    id_vector (*plt_tags)(const struct plt *plt);
    const struct memory_tagging_tags *memory_tagging;
    uint32_t pure_code_flag; /* Marks a section of code that holds no data. */
    mapping_vector (*plt_mapping_symbols)(const struct plt *plt);
    /* The bit of st_other for a function that keeps more registers than lazy binding does. */
    uint8_t variant_call_flag;
    /* Why no IFUNC can have a canonical PLT entry in this output, or NULL if it can. */
    const char *(*canonical_plt_problem)(const struct plt *plt);
    struct plt_frames (*describe_plt_frames)(const struct plt *plt);
    /* Whether the relocation is the operand of a direct call or jump. */
    bool (*is_branch)(const struct code_site *site);
    const struct jump_shape *jumps;
    /* If the LANDING_PAD_SIZE bytes at `code` are a landing pad for indirect branches, makes them a no-op. */
    bool (*remove_landing_pad)(uint8_t *code);
    /* Whether the relocation locates the pointer that an indirect call or jump goes through. */
    bool (*is_indirect_branch)(const struct code_site *site);
    /* Whether the code may take the address of its own start without a relocation. */
    bool (*takes_own_address)(const uint8_t *code, size_t size);
    /* For -fsplit-stack: makes the function at `code` ask for `margin` more stack. False if its check is not
     * recognised. */
    bool (*widen_stack_check)(uint8_t *code, size_t size, uint64_t margin);
    enum property_rule (*property_rule)(uint32_t type);
    const struct property_keyword *property_keywords; /* Ends with a NULL keyword. */
    const char *other_label_prefix;        /* Marks an assembler's temporary symbols, as ".L" does. */
    const char *mapping_symbol_prefix;     /* Marks the local symbols that only tell code from data. */
    const struct symbol_synonym *synonyms; /* Ends with a NULL name. */
    uint32_t feature_property;
    uint8_t processor_symbol_type;
    uint32_t processor_symbol_tag; /* The dynamic tag that points at each such symbol. */
    /* Section names that only this target knows, and the sections that it makes. Ends with a NULL name. */
    const struct known_section *sections;
    uint32_t exception_index_type;       /* Of the sections that synthetic/exception_index.h describes. */
    uint32_t exception_index_relocation; /* The type for the distances in those. */
    uint32_t
        attributes_type; /* Input sections of this type are not copied, but merged by the next function. */
    void (*merge_processor_needs)(struct processor_needs *needs, const struct object_description *object);
    /* After all objects, the first is called for each shared library, and then the second once. */
    void (*check_library_needs)(struct processor_needs *needs, const struct object_description *library);
    void (*conclude_processor_needs)(struct processor_needs *needs);
};

/* Ends with NULL. */
extern const struct target *const all_targets[];

/* For when neither an option nor an input tells. It is the one in the linker's name, as in
 * aarch64-linux-gnu-ld.gold, or else the host's. */
const struct target *default_target(void);

/* By emulation or format name; NULL if there is none. */
const struct target *find_target(const char *name);
const struct target *target_of_file(const struct elf_file *file);
/* Several emulations may link the same files. `own` is the target of a file, or NULL. */
bool links_with(const struct target *own, const struct target *target);
/* NULL if the target has no such keyword. */
const struct property_keyword *find_property_keyword(const struct target *target, const char *keyword);

/* Never NULL: an unknown type gets a row whose term is TERM_UNSUPPORTED. */
static inline const struct howto *howto_of(const struct target *target, uint64_t relocation_info)
{
    static const struct howto unsupported = { .term = TERM_UNSUPPORTED };
    uint32_t type = relocation_info & target->relocation_type_mask;
    return LIKELY(type < target->howto_count) ? &target->howtos[type] : &unsupported;
}

/* Where a symbol's code starts, given its value. */
static inline uint64_t without_mode_bit(const struct target *target, unsigned symbol_type, uint64_t value)
{
    return target->interwork && (symbol_type == STT_FUNC || symbol_type == STT_GNU_IFUNC) ? value & ~1ULL
                                                                                          : value;
}

/* The form of the relocations that the linker writes. */
static inline const struct record_form *relocation_form(const struct target *target)
{
    return target->has_implicit_addends ? &target->format->rel : &target->format->rela;
}

/* Where the thread pointer would be if the program's TLS block were at the segment's address. */
static inline uint64_t thread_pointer_for(const struct tls_layout *layout, const struct elf_segment *block)
{
    switch (layout->variant) {
    case TLS_VARIANT_I:
        return ((block->address - layout->tcb_size) & -block->alignment) + layout->tp_bias;
    case TLS_VARIANT_II:
        return align_up(block->address + block->memory_size, block->alignment) + layout->tp_bias;
    }
    __builtin_unreachable();
}
