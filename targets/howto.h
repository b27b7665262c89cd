/* A relocation type as data. One row serves scanning, applying and messages.
 * The value is always TERM + addend - ORIGIN, shifted, checked and put into a field. */
#pragma once

#include "base/numbers.h"

enum term {
    TERM_UNSUPPORTED, /* A missing row, which is all zeros. */
    TERM_NONE,        /* A marker that changes no bytes. */
    TERM_SYMBOL,
    TERM_PLT, /* The symbol's PLT entry, or the symbol itself if it needs none. */
    TERM_GOT_SLOT,
    TERM_GOT_BASE,
    TERM_SIZE,
    /* The symbol is a label on the relocation that `leads_pair`, and the value is that relocation's. */
    TERM_PAIRED,

    TERM_TLS_GET_ADDR, /* As TERM_PLT, for __tls_get_addr instead of the relocation's symbol. */
    TERM_TLSLD,        /* Two GOT slots for __tls_get_addr, with this module's number and offset zero. */
    TERM_TLSGD,        /* Two GOT slots for __tls_get_addr, with the symbol's module and DTPOFF. */
    TERM_TLSDESC,      /* Two GOT slots that hold the symbol's TLS descriptor. */
    TERM_GOTTPOFF,     /* A GOT slot with the symbol's TPOFF. */
    TERM_NEGATED_GOTTPOFF,
    TERM_TPOFF, /* The symbol's offset from the thread pointer. */
    TERM_NEGATED_TPOFF,
    TERM_BLOCK_OFFSET, /* Its offset in its module's TLS block, which is what the loader is told. */
    TERM_NEGATED_BLOCK_OFFSET,
    TERM_DTPOFF,      /* The same, less the target's DTP bias. */
    TERM_BLOCK_TPOFF, /* The TPOFF of the start of a program's own block. */
};

enum term_property {
    TERM_WANTS_TLS = 1 << 0,     /* The symbol must be thread-local. */
    TERM_WANTS_ADDRESS = 1 << 1, /* The symbol must not be thread-local. */
    TERM_NEEDS_SCAN = 1 << 2,    /* It has no value in a section that is not loaded, and so not scanned. */
    TERM_FOLLOWS_DEFINITION = 1 << 3, /* Its value changes when the symbol's definition moves or grows. */
};

static inline bool term_has(enum term term, enum term_property property)
{
    switch (term) {
    case TERM_UNSUPPORTED:
    case TERM_NONE:
    case TERM_GOT_BASE:
    case TERM_BLOCK_TPOFF:
        return false;
    case TERM_SYMBOL:
    case TERM_PLT:
        return property & (TERM_WANTS_ADDRESS | TERM_FOLLOWS_DEFINITION);
    case TERM_GOT_SLOT:
        return property & (TERM_WANTS_ADDRESS | TERM_NEEDS_SCAN);
    case TERM_SIZE:
        return property & TERM_FOLLOWS_DEFINITION;
    case TERM_PAIRED:
    case TERM_TLS_GET_ADDR:
    case TERM_TLSLD:
        return property & TERM_NEEDS_SCAN;
    case TERM_TLSGD:
    case TERM_TLSDESC:
    case TERM_GOTTPOFF:
    case TERM_NEGATED_GOTTPOFF:
        return property & (TERM_WANTS_TLS | TERM_NEEDS_SCAN);
    case TERM_TPOFF:
    case TERM_NEGATED_TPOFF:
    case TERM_BLOCK_OFFSET:
    case TERM_NEGATED_BLOCK_OFFSET:
    case TERM_DTPOFF:
        return property & (TERM_WANTS_TLS | TERM_FOLLOWS_DEFINITION);
    }
    __builtin_unreachable();
}

enum {
    /* What the psABIs mean by a page in a formula, whatever the system's page size. */
    RELOCATION_PAGE_SIZE = 4096,
};

enum origin {
    FROM_ZERO,
    FROM_PLACE,
    FROM_ALIGNED_PLACE, /* The place, rounded down to four bytes, as Thumb code sees it. */
    FROM_PAGE,          /* The distance from the place's page to the page of TERM + addend, as for ADRP. */
    FROM_GOT,
    FROM_GOT_PAGE,       /* The start of the page that holds the GOT's base. */
    FROM_GLOBAL_POINTER, /* Only for short forms. */
};

/* The kind of code sequence that a relocation belongs to, if the target may rewrite it. */
enum sequence {
    SEQUENCE_NONE,
    SEQUENCE_BRANCH,     /* A distance that compilers put in code only to call or jump. */
    SEQUENCE_POINTER,    /* A word that the loader may have to write, on a processor that minds alignment. */
    SEQUENCE_CONFIGURED, /* Options say what the type means. */
    SEQUENCE_GOT_LOAD,
    SEQUENCE_TLSGD, /* General dynamic, or a TLS descriptor. */
    SEQUENCE_TLSLD, /* Local dynamic. */
    SEQUENCE_TLSIE, /* Initial exec. */
};

/* What a row makes of the lowest bit of a function's address, where that tells the instruction set. */
enum mode_use {
    MODE_BIT_KEPT,
    MODE_BIT_DROPPED,
    /* A branch, in the instruction set whose functions have even or odd addresses. */
    MODE_BRANCH_FROM_EVEN,
    MODE_BRANCH_FROM_ODD,
};

/* Whether the code at a relocation may get a shorter form. src/relocate/adjust/shrink.c explains the parts.
 */
enum shrinking {
    SHRINKS_NEVER,
    SHRINKS_ALONE,
    SHRINKS_AS_UPPER,
    SHRINKS_AS_LOWER,
    /* The addend counts bytes of no-ops. Only enough stay to align to the power of two above that number. */
    SHRINKS_AS_PADDING,
};

/* All but the first are the parts of a difference between two labels: a SET or an ADD, and then a SUBTRACT at
 * the same offset. The loader has no part in them, and only the outcome of the subtraction has to fit. */
enum operation {
    OPERATION_STORE,
    OPERATION_SET,
    OPERATION_ADD,
    OPERATION_SUBTRACT,
};

/* The `width` bits of the shifted value that start at bit `from` go to bit `to` of the field. */
struct bit_run {
    uint8_t from;
    uint8_t to;
    uint8_t width;
};

/* For the rows that a shift and a mask do not describe. */
struct encoding {
    /* For a formula that does not fit the pattern. The result goes through the shift and the mask, so it
     * excludes the other members. */
    uint64_t (*adjust)(uint64_t value, uint64_t relocation_info);
    enum operation operation;
    bool rounds;              /* The shift rounds to nearest, because the dropped bits are added as signed. */
    bool is_uleb128;          /* The field keeps the length that it has in the input. The row's size is 1. */
    bool addend_is_unshifted; /* The field holds the low bits of an implicit addend, as in ARM's MOVT. */
    struct bit_run runs[8];   /* In place of the mask, for bits that are out of order. */
    /* In place of the mask, for bits that have to be computed. The value is neither rounded nor shifted. */
    uint64_t (*encode)(uint64_t contents, int64_t value);
    int64_t (*decode)(uint64_t contents);
    /* For -r, if an implicit addend is not stored as a value is. */
    uint64_t (*encode_addend)(uint64_t contents, int64_t addend);
    bool (*fits)(int64_t value); /* For a field that cannot hold every value in its range. */
};

struct howto {
    const char *name;
    uint16_t type;
    uint8_t term;      /* enum term */
    uint8_t origin;    /* enum origin */
    uint8_t sequence;  /* enum sequence */
    uint8_t shrinking; /* enum shrinking */
    uint8_t mode;      /* enum mode_use */
    uint8_t size;      /* Bytes that are read and written. */
    uint8_t shift;
    uint8_t rotation;     /* This many of the shifted value's lowest bits go last, to the top of the mask. */
    uint8_t zero_bits;    /* The bits of the value that must be zero, for its alignment. */
    uint8_t loaders;      /* The word sizes (4, 8 or both) whose loaders can apply this type. */
    bool unaligned;       /* The loader's relative relocation would not do for this field. */
    bool is_dereferenced; /* The instruction jumps to the symbol or reaches into it, so it is not null. */
    bool binds_locally;   /* It means the module's own definition, even if the loader prefers another. */
    bool swaps_with_next; /* The instruction after this one ends up in its place. */
    bool is_low_bits; /* It takes only the offset within a page, which the load address does not change. */
    bool leads_pair;  /* Rows with TERM_PAIRED may take their value from this one. */
    bool takes_no_addend; /* One would ask for a slot that holds the sum, but each symbol has only one. */
    bool may_use_thunk;   /* It is a branch that the psABI lets the linker send through a thunk. */
    /* The shifted value fits if `value + bias <= span`, in unsigned arithmetic. */
    uint64_t bias;
    uint64_t span;
    uint64_t mask; /* The bits that receive the value, lowest first. Zero for the whole field. */
    const struct encoding *encoding; /* Usually NULL. */
};

_Static_assert(sizeof(struct howto) <= 64, "a row is no larger than a cache line");

static inline enum operation operation_of_row(const struct howto *howto)
{
    return howto->encoding ? howto->encoding->operation : OPERATION_STORE;
}

/* Whether the relocation has no effect of its own, like R_RISCV_RELAX. */
static inline bool is_mere_mark(const struct howto *howto)
{
    return howto->term == TERM_NONE && !howto->sequence;
}

/* What is added to a value before it is shifted. */
static inline uint64_t rounding_of(const struct howto *howto)
{
    return howto->encoding && howto->encoding->rounds ? 1ULL << howto->shift >> 1 : 0;
}

/* Whether the field simply holds the value, as an integer of the row's size. */
static inline bool is_whole_field(const struct howto *howto)
{
    return !(howto->mask | (uintptr_t)howto->encoding
             | howto->shift); /* One branch, as this is asked often. */
}

#define NAMED_HOWTO(name_, type_, term_, origin_, size_, ...) \
    { \
        .name = (name_), .type = (type_), .term = (term_), .origin = (origin_), .size = (size_), __VA_ARGS__ \
    }

/* A row of a target's table, and a second meaning of a type, which its `relax` may choose. */
#define HOWTO(type, ...) [type] = NAMED_HOWTO(#type, type, __VA_ARGS__)
#define VARIANT(type, ...) NAMED_HOWTO(#type, type, __VA_ARGS__)

#define LOADER .loaders = (4 | 8)
#define LOADER_32 .loaders = 4
#define LOADER_64 .loaders = 8

#define TRUNCATED .span = UINT64_MAX
#define SIGNED(bits) .bias = 1ULL << ((bits)-1), .span = (1ULL << (bits)) - 1
#define UNSIGNED(bits) .span = (1ULL << (bits)) - 1
/* GNU ld's rule for data of unknown signedness: the bits that are dropped are all equal. */
#define EITHER_SIGN(bits) SIGNED((bits) + 1)

#define ALIGNED(bytes) .zero_bits = ((bytes)-1)
#define ENCODED(...) .encoding = (&(const struct encoding){ __VA_ARGS__ })
