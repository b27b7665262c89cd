/* What a target tells the placement loop (src/relocate/adjust/loop.c): which stubs it needs between sections,
 * and how its code can be shortened. The core does all the rest. */
#pragma once

#include "base/vector.h"
#include "targets/howto.h"

struct code_site;
struct elf_relocation;
struct processor_needs;

/* Tells disassemblers what the bytes from here on are, as ARM's "$t" and "$d" do. */
struct mapping_symbol {
    const char *name;
    uint32_t offset;
};

typedef VECTOR(struct mapping_symbol) mapping_vector;

/* "$x" and "$x.anything" */
static inline bool is_mapping_name(const char *name)
{
    return name[0] == '$' && name[1] && (name[2] == 0 || name[2] == '.');
}

struct stub_site {
    uint8_t *code;
    uint64_t address;
    /* Where the stub jumps to. For a patch, that is after the instruction's old place. */
    uint64_t destination;
    uint32_t instruction; /* For a patch: the one that has moved here, already relocated. */
};

/* A stub is a few instructions that the linker adds: a thunk, a landing pad, a patch or a bypass. */
struct stub_kind {
    const char *name; /* Part of its symbol's name. */
    uint8_t size;
    uint8_t alignment;
    uint8_t entry_bits; /* Added to its address to enter it, like Thumb's lowest bit. */
    /* The distance from a branch's relocation to the address that the branch counts from; 4 on x86. */
    uint8_t branch_bias;
    bool follows_branch;                      /* It shares no island that lies before the branch to it. */
    struct mapping_symbol mapping_symbols[3]; /* Those not in use have no name. */
    const struct howto *jump; /* NULL for a thunk. For other stubs, the row that gives their range. */
    bool (*write)(const struct stub_site *site); /* False if the destination is out of its reach. */
};

/* A relocation whose row `may_use_thunk`. */
struct branch {
    const struct howto *howto;
    uint64_t place;
    uint64_t destination; /* TERM + addend */
    const struct processor_needs *processor;
    uint32_t section_flags; /* Of the section that holds the branch. */
    bool is_in_reach;
    bool position_independent;
};

struct thunk_rules {
    /* No branch needs a thunk to go less far than this, so that smaller programs are not searched. Zero if
     * even a near branch may need one, as for interworking. */
    uint64_t shortest_reach;
    /* NULL if the branch can go straight to its destination. It is called again when the branch is applied.
     */
    const struct stub_kind *(*choose)(const struct branch *branch);
    /* Optional. The stub that must stand before a destination for a thunk to be allowed to jump there, or
     * NULL. `code` has `size` bytes from the destination on; it is NULL for the PLT. `features` is as in
     * struct plt. */
    const struct stub_kind *(*landing_pad)(const uint8_t *code, uint64_t size, uint32_t features);
    /* Optional. It starts each island and jumps to the island's end, since the code before an island may run
     * on into the next section. */
    const struct stub_kind *bypass;
    /* Optional, where there are several instruction sets. Chooses a kind that is no larger than `bypass`, or
     * none, from the letter of the last mapping symbol before the island. */
    const struct stub_kind *(*bypass_after)(const struct processor_needs *processor, char mapping_letter);
    /* Optional. A row like the branch's own, with the range that the branch has on this processor. */
    const struct howto *(*row_for_reach)(const struct processor_needs *processor, const struct howto *howto);
};

/* The bits of `errata` in the options. */
enum erratum_flag {
    ERRATUM_CORTEX_A53_835769 = 1 << 0,
    ERRATUM_CORTEX_A53_843419 = 1 << 1,
    ERRATUM_CORTEX_A8 = 1 << 2,
};

enum {
    PATCHED_INSTRUCTION_SIZE = 4
};

typedef VECTOR(uint64_t) offset_vector;

/* A processor fault that is avoided by moving one instruction to a patch, and branching there and back. */
struct erratum {
    enum erratum_flag flag;
    /* A power of two. Affected sequences cross a multiple of it. It is 1 if addresses play no part. */
    uint32_t period;
    /* Appends, in order, the offsets of the instructions to move. The code is not yet relaxed or relocated,
     * so it must include all that may come to be affected. The core leaves out what is really data. */
    void (*find)(const uint8_t *code, uint64_t size, uint64_t address, offset_vector *found);
    /* Whether such an instruction, as it has turned out, does have to move. */
    bool (*affects)(uint32_t instruction);
    /* Writes the branch that takes the instruction's place. False if the patch is out of its reach. */
    bool (*divert)(const struct stub_site *site);
    const struct stub_kind
        *patch; /* Its first mapping symbol is also the one that marks such code in inputs. */
    /* Optional, where instructions differ in length. Whether what was found is really such an instruction.
     * `code` is at the mapping symbol before it, and `offset` counts from there. */
    bool (*is_instruction)(const uint8_t *code, uint64_t offset);
};

/* Another way to write the code at a relocation: `kept` bytes stay, and the `removed` bytes after them go. */
struct short_form {
    /* The form may be used if the value fits this row, which then takes the place of the relocation's. It has
     * the same term. */
    const struct howto *howto;
    uint8_t kept;
    uint8_t removed;
    void (*rewrite)(uint8_t *code); /* May be NULL. It is called before the field is filled. */
};

/* A relocation in code, whose row has a `shrinking` and whose value the loader has no part in. */
struct shrink_site {
    const struct code_site *code;
    const struct howto *howto; /* As `relax` has left it. */
    /* The row and the relocation that give the value. They are its own, unless it is paired. */
    const struct howto *formula;
    const struct elf_relocation *leader;
    uint32_t object_flags; /* e_flags */
    bool may_shorten;      /* If not, it may only get forms that it cannot do without. */
    bool names_code;       /* For a pair: its symbol lies in code, or among mergeable constants. */
};

struct shrink_rules {
    /* Returns NULL, or forms in order of preference that end with one without a row. All must stand for the
     * same bytes of the input. If none reaches, the code stays as it is. */
    const struct short_form *(*find_forms)(const struct shrink_site *site);
    void (*write_no_ops)(uint8_t *code, size_t size); /* For the padding that remains. */
    uint64_t call_reach;   /* No short form of a call goes further, from its place or from address zero. */
    uint32_t marker_type;  /* The relocation that allows a short form. */
    uint32_t padding_type; /* The one whose addend is the size of some padding. */
    unsigned (*instruction_alignment)(uint32_t file_flags);
};
