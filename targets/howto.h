/* A relocation type as data. One row serves scanning, applying and messages.
 * The value is always TERM + addend - ORIGIN, shifted, checked and put into a field. */
#pragma once

#include "base/numbers.h"

enum term {
    TERM_UNSUPPORTED, /* A missing row. */
    TERM_NONE,        /* A marker that changes no bytes. */
    TERM_SYMBOL,
    TERM_PLT, /* The symbol's PLT entry, or the symbol itself if it needs none. */
    TERM_GOT_SLOT,
    TERM_GOT_BASE,
    TERM_SIZE,
    TERM_TLS_RESOLVER,    /* As TERM_PLT, for __tls_get_addr instead of the relocation's symbol. */
    TERM_TLS_MODULE_PAIR, /* GOT slots for __tls_get_addr: this module, offset zero. */
    /* The rest need a thread-local symbol. */
    TERM_TLS_PAIR, /* GOT slots for __tls_get_addr: the symbol's module and offset. */
    TERM_TLS_DESCRIPTOR,
    TERM_TLS_SLOT, /* A GOT slot with the offset from the thread pointer. */
    TERM_TLS_NEGATED_SLOT,
    TERM_THREAD_OFFSET,
    TERM_NEGATED_THREAD_OFFSET,
    TERM_MODULE_OFFSET,
    TERM_NEGATED_MODULE_OFFSET,
};

enum origin {
    FROM_ZERO,
    FROM_PLACE,
    FROM_GOT,
};

/* The kind of code sequence that a relocation belongs to, if the target may rewrite it. */
enum sequence {
    SEQUENCE_NONE,
    SEQUENCE_BRANCH,  /* A distance that compilers put in code only to call or jump. */
    SEQUENCE_POINTER, /* A word that the loader may have to write, on a processor that minds alignment. */
    SEQUENCE_GOT_LOAD,
    SEQUENCE_TLS_DYNAMIC, /* General dynamic, or a descriptor. */
    SEQUENCE_TLS_MODULE,  /* Local dynamic. */
    SEQUENCE_TLS_INITIAL, /* Initial exec. */
};

struct howto {
    const char *name;
    uint8_t type;
    uint8_t term;     /* enum term */
    uint8_t origin;   /* enum origin */
    uint8_t sequence; /* enum sequence */
    uint8_t size;     /* Bytes that are read and written. */
    uint8_t shift;
    bool unaligned;       /* The loader's relative relocation would not do for this field. */
    bool is_dereferenced; /* The instruction jumps to the symbol or reaches into it, so it is not null. */
    bool binds_locally;   /* It means the module's own definition, even if the loader prefers another. */
    bool swaps_with_next; /* The instruction after this one ends up in its place. */
    uint8_t loaders;      /* The word sizes (4, 8 or both) whose loaders can apply this type. */
    /* The shifted value fits if `value + bias <= span`, in unsigned arithmetic. */
    uint64_t bias;
    uint64_t span;
    uint64_t mask; /* The bits that receive the value, lowest first. Zero for the whole field. */
    /* For a formula that does not fit the pattern; runs before the shift. */
    uint64_t (*adjust)(uint64_t value, uint64_t relocation_info);
};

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
