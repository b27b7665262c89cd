/* What relocations ask of the linker's own sections. The scan fills it in, on all threads at once. */
#pragma once

#include "base/scheduler.h"
#include "symbols/program.h"

enum need {
    NEED_GOT_SLOT = 1 << 0,
    NEED_PLT = 1 << 1,
    /* Code takes the function's address in a way that the loader cannot fix, so the PLT entry becomes it. */
    NEED_CANONICAL_PLT = 1 << 2,
    NEED_COPY = 1 << 3, /* The same for a variable, which moves into the program. */
    NEED_TLSGD = 1 << 4,
    NEED_TLSDESC = 1 << 5,
    NEED_GOTTPOFF = 1 << 6,
    NEED_NEGATED_GOTTPOFF = 1 << 7,
    NEED_DYNAMIC_SYMBOL = 1 << 8,
    NEED_VARIANT_CALL = 1 << 9, /* A caller's own symbol has the target's `variant_call_flag`. */
};

/* In the order in which the loader gets them. */
enum relocation_class {
    CLASS_PACKABLE, /* Relative, and aligned as DT_RELR demands. */
    CLASS_RELATIVE,
    CLASS_SYMBOLIC,
    CLASS_INDIRECT, /* Last, because a resolver may use anything else. */
    CLASS_COUNT,
};

struct dynamic_relocation {
    uint64_t offset : 56;
    uint64_t class : 2; /* enum relocation_class */
    uint64_t term : 6;  /* What is added to the addend, unless the loader looks the symbol up. */
    int64_t addend;
    uint32_t symbol;
    uint32_t type;
};

struct section_relocations {
    const struct dynamic_relocation *items;
    uint32_t section;
    uint32_t batch; /* Tells apart the lists of a section that was scanned in batches. */
    uint32_t counts[CLASS_COUNT];
};

/* One thread's. */
struct request_list {
    id_vector symbols; /* Those whose first need this thread noted. */
    VECTOR(struct section_relocations) sections;
    VECTOR(struct dynamic_relocation) pending;
    bool tlsld;
    bool got_base;
    bool static_tls;
    bool text_relocations;
    bool branches_to_absolute; /* So a branch may need a thunk however small the output is. */
    char separation[CACHE_LINE];
};

/* One need of one symbol, which gets a GOT slot, a PLT entry or a copy. Symbol 0 stands for the module. */
struct claim {
    uint32_t symbol;
    enum need need;
};

typedef VECTOR(struct claim) claim_vector;

struct requests {
    atomic_ushort *needs; /* By symbol id. */
    struct request_list *lists;
    claim_vector inherited; /* From the output that is being updated. They are served first, in this order. */
};

static inline struct requests create_requests(const struct program *program)
{
    return (struct requests){ .needs = NEW_ARRAY(atomic_ushort, program->symbol_count),
                              .lists = NEW_ARRAY(struct request_list, scheduler_thread_count()) };
}

static inline struct request_list *own_request_list(const struct requests *requests)
{
    return &requests->lists[thread_number()];
}

static inline unsigned needs_of(const struct requests *requests, uint32_t symbol)
{
    return atomic_load_explicit(&requests->needs[symbol], memory_order_relaxed);
}

static inline void request(const struct requests *requests, uint32_t symbol, unsigned needs)
{
    if ((needs_of(requests, symbol) & needs) != needs
        && atomic_fetch_or(&requests->needs[symbol], needs) == 0)
        PUSH(&own_request_list(requests)->symbols, symbol);
}

/* For the caller to fill. `most` is how many may come, with this one, before they are filed. */
static inline struct dynamic_relocation *add_pending_relocation(struct request_list *list, size_t most)
{
    const size_t smallest_reserve = 1024;
    if (list->pending.count == list->pending.capacity)
        RESERVE(&list->pending, list->pending.count + MAX(most, smallest_reserve));
    return EXTEND(&list->pending, 1);
}

/* Files the pending dynamic relocations under their section. They stay where they are. */
static inline void file_pending_relocations(struct request_list *list, uint32_t section, uint32_t batch)
{
    if (list->pending.count == 0)
        return;
    struct section_relocations *filed = EXTEND(&list->sections, 1);
    *filed = (struct section_relocations){ .items = list->pending.items, .section = section, .batch = batch };
    FOR_EACH(relocation, &list->pending)
        filed->counts[relocation->class]++;
    list->pending.items += list->pending.count;
    list->pending.capacity -= list->pending.count;
    list->pending.count = 0;
}

/* A packed relocation has its addend in the field, so that must not be one that starts as zero. */
static inline bool packs_relocations(const struct program *program)
{
    return program->options->pack_relative_relocations && !program->target->loader_adds_to_field;
}

static inline enum relocation_class relative_class(const struct program *program, bool is_aligned)
{
    return packs_relocations(program) && is_aligned ? CLASS_PACKABLE : CLASS_RELATIVE;
}
