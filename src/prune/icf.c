/* Two sections are identical if they have the same bytes and their relocations point at identical sections.
 * That definition is circular, so we assume that sections are equal until something tells them apart.
 * Starting from "equal" lets cycles fold, such as two copies of a recursive function.
 *
 *     f calls p    p calls x       f, g and h have the same bytes, and so have p, q and r;
 *     g calls q    q calls x       x and y differ
 *     h calls r    r calls y
 *
 * The first two rounds sort the sections into classes, by their bytes and then by their signatures
 * (signature.h). That gives {f g h} and {p q r}. Each later round splits the classes by the classes of the
 * sections that their members point at. The third round splits off r, the fourth therefore splits off h, and
 * the fifth changes nothing. So g is folded into f, and q into p.
 *
 * In a round, each section makes a key, and sections with equal keys form a class. Keys are compared in full,
 * never by hash alone. A class is named after its lowest section id, so timing does not affect the result.
 * Each round has less to do: a section that is alone in its class drops out, and a class is "settled", and
 * skipped, once none of its targets can change class. */
#include "prune/icf.h"

#include "base/scheduler.h"
#include "prune/signature.h"
#include "prune/significance.h"
#include "sections/load.h"

enum {
    /* A call chain of similar functions takes one round for each function, which would be quadratic. So the
     * number of keys is capped, far above what real programs need. Once the budget is spent, two relocations
     * are equal only if they point at the very same section. */
    BASE_BUDGET = 1000000,
    BUDGET_PER_SECTION = 16,
    COST_OF_ROUND = 1000,
};

struct candidate {
    uint32_t section;
    uint32_t key_id;
    uint32_t target_count;
    bool points_at_settled; /* When the latest key was made, no target could change class any more. */
    uint32_t *key;          /* Room for its class, then its targets' classes. */
    const unsigned *targets;
};

typedef VECTOR(struct candidate) candidate_vector;

/* Each thread has one, to build signatures in. */
struct icf_workspace {
    struct signature signature;
    id_vector fdes;
    char separation[CACHE_LINE];
};

struct icf {
    struct program *program;
    struct liveness *liveness;
    struct destinations destinations;
    const atomic_uchar *significance;
    candidate_vector *candidates; /* By rank. */
    struct icf_workspace *workspaces;
    uint32_t *classes;      /* By section id; zero if the section is alone in its class. */
    atomic_uint *shared_in; /* By class: the last round in which it had two members. */
    bool *is_settled;       /* By section id. */
    struct intern_table *keys;
    unsigned round;
    int64_t budget;
    atomic_size_t remaining;
    atomic_size_t unsettled;
    atomic_bool changed;
};

/* Collects keys and looks them up together, so that their cache misses overlap. */
struct key_batch {
    struct icf *icf;
    size_t count;
    uint32_t kind;
    struct intern_key keys[INTERN_BATCH];
    struct candidate *candidates[INTERN_BATCH];
};

static void flush_keys(struct key_batch *batch)
{
    uint32_t ids[INTERN_BATCH];
    intern_batch(batch->icf->keys, batch->keys, batch->count, batch->kind, ids);
    for (size_t i = 0; i < batch->count; i++) {
        batch->candidates[i]->key_id = ids[i];
        offer_owner(interned_at(batch->icf->keys, ids[i]), batch->candidates[i]->section);
    }
    batch->count = 0;
}

static void add_key(struct key_batch *batch, struct candidate *candidate, const void *key, size_t size,
                    uint32_t kind)
{
    if (batch->count == INTERN_BATCH || batch->kind != kind)
        flush_keys(batch);
    batch->kind = kind;
    batch->keys[batch->count] = (struct intern_key){ key, size };
    batch->candidates[batch->count++] = candidate;
}

/* A section's signature includes its exception index, but no other dependent. */
static bool has_only_index(const struct program *program, const struct input_section *section)
{
    for (uint32_t id = section->first_dependent; id; id = program->sections[id].next_dependent) {
        if (!program->sections[id].is_exception_index)
            return false;
    }
    return true;
}

static bool can_fold(const struct icf *icf, uint32_t id)
{
    const struct input_section *section = &icf->program->sections[id];
    if (!is_live(icf->liveness, id) || (icf->significance[id] & KEPT_APART) || section->kind != SECTION_PLAIN
        || section->object == INTERNAL_OBJECT)
        return false;
    if (!section->contents || !section->size || section->size > INT32_MAX
        || !has_only_index(icf->program, section))
        return false;
    if ((section->flags & (SHF_ALLOC | SHF_TLS | SHF_LINK_ORDER | SHF_GNU_RETAIN)) != SHF_ALLOC)
        return false;
    /* Only the standard families fold. Any other section may be an entry in a table that the program walks
     * through, and then every copy counts. */
    enum family family = section->family;
    if (section->flags & SHF_WRITE)
        return family == FAMILY_DATA_RELRO;
    return is_text_family(family) || family == FAMILY_RODATA || is_exception_table(icf->program, section)
           || family == FAMILY_LARGE_TEXT;
}

static void key_by_bytes(void *context, size_t rank)
{
    struct icf *icf = context;
    const struct linked_object *object = &icf->program->objects.items[rank];
    candidate_vector *candidates = &icf->candidates[rank];
    struct key_batch batch = { .icf = icf };
    RESERVE(candidates, object->end_section - object->first_section);
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        if (!can_fold(icf, id))
            continue;
        uint32_t destination = icf->destinations.number_of(icf->destinations.context, id);
        if (destination == NO_DESTINATION)
            continue;
        const struct input_section *section = &icf->program->sections[id];
        PUSH(candidates, (struct candidate){ .section = id });
        add_key(&batch, &candidates->items[candidates->count - 1], section->contents, section->size,
                destination);
    }
    flush_keys(&batch);
}

/* Chains the FDEs of each function. Returns, for each section of the object, the index of its last FDE plus
 * one, or zero. `previous` leads from an FDE to the one before it in the same way. */
static uint32_t *chain_fdes(const struct icf *icf, const struct linked_object *object, uint32_t *previous)
{
    uint32_t *last = NEW_ARRAY(uint32_t, object->end_section - object->first_section);
    for (uint32_t i = 0; i < object->frames.count; i++) {
        uint32_t function = object->frames.items[i].function;
        if (icf->classes[function]) {
            previous[i] = last[function - object->first_section];
            last[function - object->first_section] = i + 1;
        }
    }
    return last;
}

static void key_by_signature(void *context, size_t rank)
{
    struct icf *icf = context;
    const struct linked_object *object = &icf->program->objects.items[rank];
    if (icf->candidates[rank].count == 0)
        return;
    struct icf_workspace *workspace = &icf->workspaces[thread_number()];
    struct signature *signature = &workspace->signature;
    uint32_t *previous_fdes = NEW_ARRAY(uint32_t, object->frames.count);
    const uint32_t *last_fdes = chain_fdes(icf, object, previous_fdes);
    struct key_batch batch = { .icf = icf };
    FOR_EACH(candidate, &icf->candidates[rank]) {
        signature->words.count = signature->targets.count = workspace->fdes.count = 0;
        for (uint32_t fde = last_fdes[candidate->section - object->first_section]; fde;
             fde = previous_fdes[fde - 1])
            PUSH(&workspace->fdes, fde - 1);
        PUSH(&signature->words, icf->classes[candidate->section]);
        describe_for_folding(signature, icf->program, candidate->section, &workspace->fdes);
        candidate->target_count = signature->targets.count;
        candidate->targets = copy_of(signature->targets.items, signature->targets.count * sizeof(unsigned));
        candidate->key = NEW_ARRAY(uint32_t, 1 + signature->targets.count);
        size_t size = signature->words.count * sizeof(uint64_t);
        add_key(&batch, candidate, copy_of(signature->words.items, size), size, 0);
    }
    flush_keys(&batch);
}

static void key_by_targets(void *context, size_t rank)
{
    struct icf *icf = context;
    struct key_batch batch = { .icf = icf };
    FOR_EACH(candidate, &icf->candidates[rank]) {
        if (candidate->points_at_settled)
            continue;
        candidate->points_at_settled = true;
        candidate->key[0] = icf->classes[candidate->section];
        for (uint32_t i = 0; i < candidate->target_count; i++) {
            bool may_move = icf->budget > 0 && icf->significance[candidate->targets[i]] == INSIGNIFICANT;
            uint32_t class = may_move ? icf->classes[candidate->targets[i]] : 0;
            uint32_t target = candidate->key[1 + i] = class ? class : candidate->targets[i];
            /* This depends only on the key, so that all members of a class agree. */
            candidate->points_at_settled &= !icf->classes[target] || icf->is_settled[target];
        }
        add_key(&batch, candidate, candidate->key, (1 + (size_t)candidate->target_count) * sizeof(uint32_t),
                0);
    }
    flush_keys(&batch);
}

static void join_classes(void *context, size_t rank)
{
    struct icf *icf = context;
    bool changed = false;
    FOR_EACH(candidate, &icf->candidates[rank]) {
        if (icf->is_settled[candidate->section])
            continue;
        uint32_t class = lowest_owner(interned_at(icf->keys, candidate->key_id));
        changed |= class != icf->classes[candidate->section];
        icf->classes[candidate->section] = class;
        if (class != candidate->section
            && atomic_load_explicit(&icf->shared_in[class], memory_order_relaxed) != icf->round)
            atomic_store_explicit(&icf->shared_in[class], icf->round, memory_order_relaxed);
    }
    if (changed)
        icf->changed = true;
}

static void drop_lone_sections(void *context, size_t rank)
{
    struct icf *icf = context;
    candidate_vector *candidates = &icf->candidates[rank];
    size_t kept = 0;
    size_t unsettled = 0;
    FOR_EACH(candidate, candidates) {
        if (!icf->is_settled[candidate->section]
            && icf->shared_in[icf->classes[candidate->section]] != icf->round) {
            icf->classes[candidate->section] = 0;
            continue;
        }
        icf->is_settled[candidate->section] = candidate->points_at_settled;
        unsettled += !candidate->points_at_settled;
        candidates->items[kept++] = *candidate;
    }
    if (unsettled)
        icf->unsettled += unsettled;
    candidates->count = kept;
    if (kept)
        icf->remaining += kept;
}

/* Runs one round. Returns true if any class was split. */
static bool split_classes(struct icf *icf, task_function *make_keys)
{
    size_t object_count = icf->program->objects.count;
    icf->keys = intern_table_create(icf->unsettled, icf->unsettled);
    icf->round++;
    icf->budget -= (int64_t)(icf->remaining + object_count + COST_OF_ROUND);
    icf->remaining = icf->unsettled = 0;
    icf->changed = false;
    parallel_for(object_count, make_keys, icf);
    parallel_for(object_count, join_classes, icf);
    parallel_for(object_count, drop_lone_sections, icf);
    return icf->changed;
}

/* Returns, by class, the first member whose address is significant, or zero. That member is the one kept. */
static const uint32_t *find_significant_members(const struct icf *icf)
{
    uint32_t *members = NEW_ARRAY(uint32_t, icf->program->section_count);
    for (size_t rank = 0; rank < icf->program->objects.count; rank++) {
        FOR_EACH(candidate, &icf->candidates[rank]) {
            uint32_t *first = &members[icf->classes[candidate->section]];
            if (!*first && icf->significance[candidate->section])
                *first = candidate->section;
        }
    }
    return members;
}

static void fold_classes(const struct icf *icf)
{
    struct program *program = icf->program;
    const uint32_t *significant_members = find_significant_members(icf);
    for (size_t rank = 0; rank < program->objects.count; rank++) {
        FOR_EACH(candidate, &icf->candidates[rank]) {
            uint32_t id = candidate->section;
            struct input_section *section = &WRITABLE(program->sections)[id];
            if (significant_members[icf->classes[id]])
                icf->classes[id] = significant_members[icf->classes[id]];
            struct input_section *kept = &WRITABLE(program->sections)[icf->classes[id]];
            if (kept == section || icf->significance[id]) {
                icf->classes[id] = 0;
                continue;
            }
            kept->alignment_log2 = MAX(kept->alignment_log2, section->alignment_log2);
            atomic_store_explicit(&icf->liveness->marks[id], 0, memory_order_relaxed);
            if (program->options->print_folded_sections)
                report(SEVERITY_NOTE, "ICF folding section '%s' in file '%s' into '%s' in file '%s'",
                       section_name(object_of(program, section), section),
                       object_name(object_of(program, section)->source),
                       section_name(object_of(program, kept), kept),
                       object_name(object_of(program, kept)->source));
        }
    }
    icf->liveness->folded_into = icf->classes;
}

static void move_symbol(const struct icf *icf, struct symbol *symbol)
{
    if (icf->classes[symbol->section]) {
        symbol->section = icf->classes[symbol->section];
        symbol->flags |= SYMBOL_FOLDED;
    }
}

static void move_symbols(void *context, size_t begin, size_t end)
{
    const struct icf *icf = context;
    for (size_t id = begin; id < end; id++)
        move_symbol(icf, &WRITABLE(icf->program->symbols)[id]);
}

void fold_identical_sections(struct liveness *liveness, struct program *program,
                             struct destinations destinations)
{
    const size_t symbols_per_task = 16384;
    struct icf icf = {
        .program = program,
        .liveness = liveness,
        .destinations = destinations,
        .significance = find_significant_sections(program, liveness),
        .candidates = NEW_ARRAY(candidate_vector, program->objects.count),
        .workspaces = NEW_ARRAY(struct icf_workspace, scheduler_thread_count()),
        .classes = NEW_ARRAY(uint32_t, program->section_count),
        .shared_in = NEW_ARRAY(atomic_uint, program->section_count),
        .is_settled = NEW_ARRAY(bool, program->section_count),
        .budget = BASE_BUDGET + (int64_t)BUDGET_PER_SECTION * program->section_count,
        .remaining = program->section_count,
        .unsettled = program->section_count,
    };
    split_classes(&icf, key_by_bytes);
    split_classes(&icf, key_by_signature);
    while (split_classes(&icf, key_by_targets))
        continue;
    fold_classes(&icf);
    parallel_for_ranges(program->symbol_count, symbols_per_task, move_symbols, &icf);
    FOR_EACH_WRITABLE(anchor, &program->anchors)
        move_symbol(&icf, &anchor->overridden);
}
