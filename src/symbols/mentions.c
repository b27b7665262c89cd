/* A symbol belongs to its strongest mention, and among equals to the first. It has the strictest of their
 * visibilities. Neither depends on the order in which mentions are applied, so many threads can apply them at
 * once. The few cases that do depend on it are left to one thread. */
#include "symbols/mentions.h"

#include "symbols/commons.h"

enum {
    PREFETCH_DISTANCE = 16,
    MENTIONS_PER_BATCH = 64,
};

static inline uint64_t place_of_owner(struct symbol symbol)
{
    return (uint64_t)symbol.file << 32 | symbol.index;
}

static inline bool beats(struct symbol claim, struct symbol holder)
{
    if (claim.strength != holder.strength)
        return is_stronger(claim.strength, holder.strength);
    return !holder.ownership || place_of_owner(claim) < place_of_owner(holder);
}

static inline bool takes_name_from_library(struct mention mention, struct symbol holder)
{
    return holder.strength == STRENGTH_SHARED && mention.visibility != STV_DEFAULT;
}

static inline bool meets_common(struct mention mention, struct symbol holder)
{
    return mention.strength == STRENGTH_COMMON
           || (holder.strength == STRENGTH_COMMON && mention.strength != STRENGTH_UNDEFINED);
}

static inline bool depends_on_order(struct mention mention, struct symbol holder)
{
    return mention.strength == STRENGTH_UNDEFINED ? takes_name_from_library(mention, holder)
                                                  : meets_common(mention, holder);
}

/* Returns whether this call has made the symbol sought. */
SPECIALIZED bool add_flags(struct symbol *symbol, struct mention mention, bool is_alone)
{
    struct symbol old = { .flags_and_type = __atomic_load_n(&symbol->flags_and_type, __ATOMIC_RELAXED) };
    bool seeks = mention.strength == STRENGTH_UNDEFINED && !mention.weak && !(old.flags & SYMBOL_REQUIRED);
    struct symbol added = { .flags = SYMBOL_IN_OBJECT | (seeks ? SYMBOL_REQUIRED | SYMBOL_SOUGHT : 0) };
    if (is_alone)
        symbol->flags_and_type |= added.flags_and_type;
    else if (added.flags & ~old.flags)
        __atomic_fetch_or(&symbol->flags_and_type, added.flags_and_type, __ATOMIC_RELAXED);
    return seeks && !(old.flags & SYMBOL_SOUGHT);
}

/* Returns zero, or the place of a mention that needs more: this one if it depends on the order, or the later
 * of two strong definitions. `is_alone` says that the caller has dealt with the first, and is the only
 * thread. */
SPECIALIZED uint64_t merge_mention(struct resolver *resolver, uint32_t id, struct mention mention,
                                   uint32_t rank, uint32_t index, bool is_alone)
{
    struct symbol *symbol = &WRITABLE(resolver->program->symbols)[id];
    struct symbol claim = { .file = rank, .index = index, .strength = mention.strength };
    struct symbol holder = { .ownership = __atomic_load_n(&symbol->ownership, __ATOMIC_RELAXED) };
    struct symbol merged;
    do {
        if (!is_alone && UNLIKELY(depends_on_order(mention, holder)))
            return place_of_owner(claim);
        merged.ownership = beats(claim, holder) ? claim.ownership : holder.ownership;
        merged.visibility = stricter_visibility(holder.visibility, mention.visibility);
        if (is_alone)
            symbol->ownership = merged.ownership;
    } while (!is_alone && merged.ownership != holder.ownership
             && !__atomic_compare_exchange_n(&symbol->ownership, &holder.ownership, merged.ownership, true,
                                             __ATOMIC_RELAXED, __ATOMIC_RELAXED));
    if (add_flags(symbol, mention, is_alone) && holder.strength == STRENGTH_UNDEFINED) {
        FOR_EACH_OFFER(offer, resolver->program->inputs, id)
            (is_alone ? bitset_add : bitset_add_atomically)(&resolver->wanted_offers, offer);
    }
    if (UNLIKELY(claim.strength == STRENGTH_STRONG && holder.strength == STRENGTH_STRONG))
        return MAX(place_of_owner(claim), place_of_owner(holder));
    return 0;
}

void merge_mentions(struct resolver *resolver, uint32_t rank, uint32_t begin, uint32_t end,
                    place_vector *left_over)
{
    const struct object *object = resolver->program->objects.items[rank].source;
    const struct symbol *symbols = resolver->program->symbols;
    const uint32_t *ids = object->symbol_ids;
    prefetch_mentions(object, begin, end);
    for (uint32_t i = begin; i < MIN(begin + PREFETCH_DISTANCE, end); i++)
        __builtin_prefetch(&symbols[ids[i]]);
    for (uint32_t i = begin; i < end; i++) {
        if (i + PREFETCH_DISTANCE < end)
            __builtin_prefetch(&symbols[ids[i + PREFETCH_DISTANCE]]);
        struct mention mention = mention_of(object, i);
        uint64_t place = mention.ignored ? 0 : merge_mention(resolver, ids[i], mention, rank, i, false);
        if (place)
            PUSH(left_over, (struct keyed){ .key = place });
    }
}

static COLD void meet_second_definition(struct program *program, uint32_t id, uint32_t rank, uint32_t index)
{
    const struct symbol *symbol = &program->symbols[id];
    const struct object *first = program->objects.items[symbol->file].source;
    const struct object *second = program->objects.items[rank].source;
    const struct elf_symbol *old = &first->table.symbols[symbol->index];
    const struct elf_symbol *new = &second->table.symbols[index];
    bool same_place = old->section == new->section && old->value == new->value
                      && (first == second || new->section == SHN_ABS);
    if (same_place || second->only_symbols || program->options->allow_multiple_definitions)
        return;
    PUSH(&program->duplicates, (struct duplicate){ id, rank, index });
}

SPECIALIZED void apply_mention(struct resolver *resolver, const struct object *object, uint32_t rank,
                               uint32_t index)
{
    struct mention mention = mention_of(object, index);
    uint32_t id = object->symbol_ids[index];
    struct symbol *symbol = &WRITABLE(resolver->program->symbols)[id];
    if (mention.ignored)
        return;
    /* Any visibility but the default rules out a library's definition. */
    if (UNLIKELY(takes_name_from_library(mention, *symbol))) {
        take_ownership(symbol, STRENGTH_UNDEFINED, rank, index);
        if (symbol->flags & SYMBOL_SOUGHT)
            want_offers(resolver, id);
    }
    if (UNLIKELY(meets_common(mention, *symbol)))
        resolve_with_common(resolver, id, mention, rank, index);
    else if (merge_mention(resolver, id, mention, rank, index, true))
        meet_second_definition(resolver->program, id, rank, index);
}

void resolve_mention(struct resolver *resolver, uint32_t rank, uint32_t index)
{
    apply_mention(resolver, resolver->program->objects.items[rank].source, rank, index);
}

static unsigned marks_of(struct mention mention)
{
    unsigned marks = MARK_VISIBILITY << mention.visibility;
    if (mention.strength == STRENGTH_UNDEFINED)
        marks |= mention.weak ? 0 : MARK_REQUIREMENT;
    else
        marks |= mention.strength == STRENGTH_WEAK ? MARK_WEAK_DEFINITION : MARK_STRONG_DEFINITION;
    return mention.ignored ? 0 : marks;
}

void prepare_marks(struct resolver *resolver)
{
    for (unsigned kind = 0; kind < MENTION_KIND_COUNT; kind++) {
        struct mention mention = { .kind = kind };
        resolver->marks_by_kind[false][kind] = marks_of(mention);
        mention.strength = STRENGTH_UNDEFINED;
        resolver->marks_by_kind[true][kind] = marks_of(mention);
    }
}

/* The mentions of a batch that may change their symbols, as one bit each. */
struct news {
    uint64_t definitions;
    uint64_t references;
};

/* About half of all mentions only repeat an earlier one. This finds them without a branch that could be
 * mispredicted, and without reading the symbols. */
static struct news find_news(const struct resolver *resolver, const struct object *object, uint32_t begin)
{
    static const struct group no_groups;
    const struct group *groups = object->groups.count ? object->groups.items : &no_groups;
    const struct mention *mentions = &object->mentions[begin - object->table.first_global];
    const uint32_t *ids = object->symbol_ids + begin;
    size_t count = MIN(MENTIONS_PER_BATCH, object->table.count - begin);
    uint8_t marks[MENTIONS_PER_BATCH];
    for (size_t i = 0; i < count; i++)
        marks[i] = resolver->marks_by_kind[is_in_discarded_group(groups, mentions[i])][mentions[i].kind];

    uint8_t *known = resolver->marks.items;
    uint64_t fresh = 0;
    uint64_t definitions = 0;
    for (size_t i = count; i-- > 0;) {
        fresh = 2 * fresh + ((marks[i] & ~known[ids[i]]) != 0);
        definitions = 2 * definitions + ((marks[i] & (MARK_WEAK_DEFINITION | MARK_STRONG_DEFINITION)) != 0);
    }
    FOR_EACH_BIT(i, fresh)
        known[ids[i]] |= marks[i] & ~MARK_STRONG_DEFINITION;
    return (struct news){ fresh & definitions, fresh & ~definitions };
}

void resolve_new_mentions(struct resolver *resolver, uint32_t rank)
{
    const struct program *program = resolver->program;
    const struct object *object = program->objects.items[rank].source;
    for (uint32_t begin = object->table.first_global; begin < object->table.count;
         begin += MENTIONS_PER_BATCH) {
        const uint32_t *ids = object->symbol_ids + begin;
        struct news news = find_news(resolver, object, begin);
        FOR_EACH_BIT(i, news.references) {
            __builtin_prefetch(&program->symbols[ids[i]]);
            __builtin_prefetch(&global_name(program, ids[i])->note);
        }
        FOR_EACH_BIT(i, news.definitions)
            apply_mention(resolver, object, rank, begin + i);
        FOR_EACH_BIT(i, news.references)
            __builtin_prefetch(&program->inputs->offers[first_offer_of(program->inputs, ids[i])]);
        FOR_EACH_BIT(i, news.references)
            apply_mention(resolver, object, rank, begin + i);
    }
}
