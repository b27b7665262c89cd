/* What relocations need from the synthetic sections: GOT slots, PLT entries, copies and dynamic relocations.
 * The scan fills this in on all threads at once. */
#pragma once

#include "base/scheduler.h"
#include "symbols/program.h"

enum need {
    NEED_GOT_SLOT = 1 << 0,
    NEED_PLT = 1 << 1,
    /* Code takes the function's address in a way that the loader cannot relocate, so a canonical PLT entry
     * serves as its address everywhere. */
    NEED_CANONICAL_PLT = 1 << 2,
    /* Code does so with a DSO's variable, so a copy relocation moves it into the program. */
    NEED_COPY = 1 << 3,
    NEED_TLSGD = 1 << 4,
    NEED_TLSDESC = 1 << 5,
    NEED_GOTTPOFF = 1 << 6,
    NEED_NEGATED_GOTTPOFF = 1 << 7,
    NEED_DYNAMIC_SYMBOL = 1 << 8,
    NEED_VARIANT_CALL = 1 << 9, /* A caller's own symbol has the target's `variant_call_flag`. */
};

/* Dynamic relocations are written in the order of these classes. */
enum relocation_class {
    CLASS_PACKABLE, /* Relative, and aligned as DT_RELR demands. */
    CLASS_RELATIVE,
    CLASS_SYMBOLIC,
    CLASS_INDIRECT, /* IRELATIVE comes last, because an IFUNC resolver may rely on all the others. */
    CLASS_COUNT,
};

struct dynamic_relocation {
    uint64_t offset : 56;
    uint64_t class : 2; /* enum relocation_class */
    /* An enum term: what the linker adds to the addend, unless the loader looks the symbol up. */
    uint64_t term : 6;
    int64_t addend;
    uint32_t symbol;
    uint32_t type;
};

/* Consecutive dynamic relocations of one class, in one section. */
struct relocation_run {
    /* NULL for plain pointers, as in a vtable. Those are most of all, and their input relocations say all
     * there is to know: they are the section's, from number `first` on. */
    const struct dynamic_relocation *items;
    uint64_t offset; /* Of the first one. */
    uint32_t section;
    uint32_t first; /* With `items`, it only tells apart the batches in which a section was scanned. */
    uint32_t count;
    enum relocation_class class;
};

typedef VECTOR(struct relocation_run) run_vector;

/* The requests that one thread has gathered. */
struct request_list {
    id_vector symbols; /* The symbols for which this thread was the first to note a need. */
    run_vector runs;
    VECTOR(struct dynamic_relocation) pending;
    bool tlsld;
    bool got_base;
    bool static_tls;
    bool text_relocations;
    bool branches_to_absolute; /* So a branch may need a thunk however small the output is. */
    char separation[CACHE_LINE];
};

/* One need of one symbol, which gets a GOT slot, a PLT entry or a copy. Symbol 0 stands for the module. */
struct allocation {
    uint32_t symbol;
    enum need need;
};

typedef VECTOR(struct allocation) allocation_vector;

struct requests {
    atomic_ushort *needs; /* By symbol id: a mask of enum need. */
    struct request_list *lists;
    /* In an update, the slots of the old output. They are allocated first and in this order, so they stay in
     * place. */
    allocation_vector inherited;
    /* In an update, the relative relocations that the old .rela.dyn supplies. The others follow them. */
    uint64_t settled_relocation_count;
};

static inline struct requests create_requests(const struct program *program)
{
    return (struct requests){ .needs = NEW_ARRAY(atomic_ushort, program->symbol_count),
                              .lists = NEW_ARRAY(struct request_list, MAX_THREADS) };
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

/* Returns a new relocation for the caller to fill. `most` bounds how many, with this one, may be added before
 * the next file_pending_relocations. */
static inline struct dynamic_relocation *add_pending_relocation(struct request_list *list, size_t most)
{
    const size_t smallest_reserve = 1024;
    if (list->pending.count == list->pending.capacity)
        RESERVE(&list->pending, list->pending.count + MAX(most, smallest_reserve));
    return EXTEND(&list->pending, 1);
}

/* Records that the relocations belong to `section`. They are not copied. */
static inline void file_relocations(struct request_list *list, const struct dynamic_relocation *items,
                                    size_t count, uint32_t section, uint32_t batch)
{
    for (size_t begin = 0, end = 0; begin < count; begin = end) {
        while (end < count && items[end].class == items[begin].class)
            end++;
        PUSH(&list->runs, (struct relocation_run){ items + begin, items[begin].offset, section, batch,
                                                   end - begin, items[begin].class });
    }
}

static inline void file_pending_relocations(struct request_list *list, uint32_t section, uint32_t batch)
{
    if (list->pending.count == 0)
        return;
    file_relocations(list, list->pending.items, list->pending.count, section, batch);
    list->pending.items += list->pending.count;
    list->pending.capacity -= list->pending.count;
    list->pending.count = 0;
}

/* A packed (RELR) relocation keeps its addend in the field, which rules out targets whose fields must start
 * as zero. */
static inline bool packs_relocations(const struct program *program)
{
    return program->options->pack_relative_relocations && !program->target->loader_adds_to_field;
}

static inline enum relocation_class relative_class(const struct program *program, bool is_aligned)
{
    return packs_relocations(program) && is_aligned ? CLASS_PACKABLE : CLASS_RELATIVE;
}
