/* Each list loses the words of the relinked objects' old units, and gains those of their new ones. A list
 * that grows goes to the end of the pool. A name that no unit has any more keeps its slot, with an empty
 * list.
 *
 * For a type or a constant, gdb needs only one unit, though a thousand may have it. An index that can be
 * updated lists two, from different objects, and so a list of one word proves that no other object has the
 * name:
 *
 *     struct s is in    a.o, b.o, c.o    the list is  a, b
 *     a.o drops it      b.o, c.o                      b, b     Others may still have it.
 *     b.o drops it      c.o                                    Nothing says who has it: the update gives up.
 */
#include "relink/incremental/update/gdb_names.h"

#include "relink/incremental/refusal.h"
#include "relink/incremental/store/records.h"

enum {
    UNIT_MASK = (1 << INDEX_UNIT_BITS) - 1,
    FLAG_VALUES = 256 / NAMES_TYPE,
};

/* A name in the relinked objects. */
struct addition {
    struct intern_key text;
    uint32_t hash;
    id_vector words;
};

struct reviser {
    const struct old_names *old;
    struct new_names *names;
    VECTOR(struct addition) additions;
    VECTOR(struct keyed) known; /* The old slots of those that have one, and their indexes. */
    id_vector unknown;          /* The indexes of the others. */
    id_vector words;            /* The list that is being made. */
};

static uint32_t word_at(const uint8_t *words, size_t index)
{
    return get_index_number(words + index * INDEX_WORD_SIZE, INDEX_WORD_SIZE);
}

static bool is_used(const uint8_t *slots, size_t slot)
{
    return get_index_number(slots + slot * INDEX_SLOT_SIZE, INDEX_SLOT_SIZE) != 0;
}

static const char *old_text(const struct old_names *old, const uint8_t *slot)
{
    return (const char *)old->pool + word_at(slot, 0);
}

static void list_additions(struct reviser *reviser, const struct index_contents *added, size_t object_count)
{
    uint32_t *by_id = NEW_ARRAY(uint32_t, added->texts.id_limit); /* From 1. */
    for (const struct object_index *object = added->objects; object < added->objects + object_count;
         object++) {
        for (const struct indexed_name *name = object->names; name < object->names + object->name_count;
             name++) {
            if (!by_id[name->id]) {
                PUSH(&reviser->additions,
                     (struct addition){ .text = { join_index_text(name->text), name->text->length },
                                        .hash = name->text->hash });
                by_id[name->id] = reviser->additions.count;
            }
            id_vector *words = &reviser->additions.items[by_id[name->id] - 1].words;
            uint32_t word = (uint32_t)name->flags << INDEX_UNIT_BITS | object->units.items[name->unit].number;
            if (name->needs_one_unit || words->count == 0 || words->items[words->count - 1] != word)
                PUSH(words, word);
        }
    }
}

static void look_up_additions(struct reviser *reviser)
{
    const struct old_names *old = reviser->old;
    for (size_t i = 0; i < reviser->additions.count; i++) {
        const struct addition *addition = &reviser->additions.items[i];
        size_t slot = addition->hash & (old->slot_count - 1);
        while (is_used(old->slots, slot)
               && !text_equals(old_text(old, old->slots + slot * INDEX_SLOT_SIZE), addition->text.text))
            slot = next_index_slot(slot, addition->hash, old->slot_count);
        if (is_used(old->slots, slot))
            PUSH(&reviser->known, (struct keyed){ slot, i });
        else
            PUSH(&reviser->unknown, i);
    }
    reviser->known.items = sort_by_key(reviser->known.items, reviser->known.count);
}

/* Returns its offset in the pool. */
static uint32_t append_list(const struct reviser *reviser, const id_vector *words)
{
    byte_vector *appended = &reviser->names->appended;
    uint64_t offset = align_up(reviser->old->pool_size + appended->count, INDEX_WORD_SIZE);
    size_t padding = offset - reviser->old->pool_size - appended->count;
    uint8_t *to = EXTEND(appended, padding + (1 + words->count) * INDEX_WORD_SIZE);
    to = put_index_number(to + padding, INDEX_WORD_SIZE, words->count);
    FOR_EACH(word, words)
        to = put_index_number(to, INDEX_WORD_SIZE, *word);
    return offset;
}

static unsigned flags_of(uint32_t word)
{
    return word >> INDEX_UNIT_BITS;
}

/* See the top of the file. */
static void keep_doubts(struct reviser *reviser, const uint8_t *slot, const uint8_t *old_list)
{
    uint32_t before[FLAG_VALUES] = { 0 };
    uint32_t after[FLAG_VALUES] = { 0 };
    uint32_t last[FLAG_VALUES] = { 0 };
    for (uint32_t i = 1; i <= word_at(old_list, 0); i++)
        before[flags_of(word_at(old_list, i)) / NAMES_TYPE]++;
    FOR_EACH(word, &reviser->words) {
        after[flags_of(*word) / NAMES_TYPE]++;
        last[flags_of(*word) / NAMES_TYPE] = *word;
    }
    for (unsigned value = 0; value < FLAG_VALUES; value++) {
        if (before[value] < 2 || ((value * NAMES_TYPE) & NAME_KINDS) == NAMES_FUNCTION)
            continue;
        if (after[value] == 0)
            give_up("the gdb index does not say which other units have %s", old_text(reviser->old, slot));
        if (after[value] == 1)
            PUSH(&reviser->words, last[value]);
    }
}

static void change_word(const struct reviser *reviser, const uint8_t *list, size_t index, uint32_t word)
{
    if (word_at(list, index) != word)
        PUSH(&reviser->names->changed_words,
             (struct keyed){ list + index * INDEX_WORD_SIZE - reviser->old->pool, word });
}

static void revise_list(struct reviser *reviser, uint8_t *slot, const struct addition *addition)
{
    const uint8_t *list = reviser->old->pool + word_at(slot, 1);
    uint32_t old_count = word_at(list, 0);
    id_vector *words = &reviser->words;
    words->count = 0;
    for (uint32_t i = 1; i <= old_count; i++) {
        uint32_t unit = reviser->old->new_numbers[word_at(list, i) & UNIT_MASK];
        if (unit != NONE)
            PUSH(words, (word_at(list, i) & ~UNIT_MASK) | unit);
    }
    bool has_same_units = words->count == old_count && !addition;
    for (size_t i = 0; addition && i < addition->words.count; i++)
        PUSH(words, addition->words.items[i]);
    if (!has_same_units && old_count > 1)
        keep_doubts(reviser, slot, list);
    /* Several names may share a list of one word. */
    bool is_as_before = old_count == 1 && words->count == 1 && words->items[0] == word_at(list, 1)
                        && reviser->old->new_numbers[word_at(list, 1) & UNIT_MASK] == NONE;
    if (!has_same_units && !is_as_before && (old_count == 1 || words->count > old_count)) {
        put_index_number(slot + INDEX_WORD_SIZE, INDEX_WORD_SIZE, append_list(reviser, words));
        return;
    }
    change_word(reviser, list, 0, words->count);
    for (size_t i = 0; i < words->count; i++)
        change_word(reviser, list, 1 + i, words->items[i]);
}

/* Returns how many slots are in use. */
static size_t revise_lists(struct reviser *reviser)
{
    struct new_names *names = reviser->names;
    size_t used_count = 0;
    size_t next = 0;
    for (size_t slot = 0; slot < names->slot_count; slot++) {
        if (!is_used(names->slots, slot))
            continue;
        bool has_addition = next < reviser->known.count && reviser->known.items[next].key == slot;
        revise_list(reviser, names->slots + slot * INDEX_SLOT_SIZE,
                    has_addition ? &reviser->additions.items[reviser->known.items[next++].value] : NULL);
        used_count++;
    }
    return used_count;
}

static uint8_t *free_slot(const struct new_names *names, uint32_t hash)
{
    size_t slot = hash & (names->slot_count - 1);
    while (is_used(names->slots, slot))
        slot = next_index_slot(slot, hash, names->slot_count);
    return names->slots + slot * INDEX_SLOT_SIZE;
}

static void enlarge_table(const struct reviser *reviser, size_t name_count)
{
    struct new_names *names = reviser->names;
    const uint8_t *slots = names->slots;
    names->slot_count = (size_t)1 << log2_ceiling(2 * name_count);
    names->slots = allocate_array(names->slot_count, INDEX_SLOT_SIZE);
    for (size_t i = 0; i < reviser->old->slot_count; i++) {
        if (!is_used(slots, i))
            continue;
        const char *text = old_text(reviser->old, slots + i * INDEX_SLOT_SIZE);
        uint32_t hash = continue_index_hash(0, (struct intern_key){ text, strlen(text) });
        memcpy(free_slot(names, hash), slots + i * INDEX_SLOT_SIZE, INDEX_SLOT_SIZE);
    }
}

static void add_name(const struct reviser *reviser, const struct addition *addition)
{
    byte_vector *appended = &reviser->names->appended;
    uint32_t list = append_list(reviser, &addition->words);
    uint8_t *slot = free_slot(reviser->names, addition->hash);
    slot = put_index_number(slot, INDEX_WORD_SIZE, reviser->old->pool_size + appended->count);
    put_index_number(slot, INDEX_WORD_SIZE, list);
    memcpy(EXTEND(appended, addition->text.length + 1), addition->text.text, addition->text.length);
}

const struct new_names *revise_names(const struct old_names *old, const struct index_contents *added,
                                     size_t object_count)
{
    struct reviser reviser = { .old = old, .names = NEW(struct new_names) };
    reviser.names->slots = copy_of(old->slots, old->slot_count * INDEX_SLOT_SIZE);
    reviser.names->slot_count = old->slot_count;
    list_additions(&reviser, added, object_count);
    look_up_additions(&reviser);
    size_t name_count = revise_lists(&reviser) + reviser.unknown.count;
    if (10 * name_count > 9 * old->slot_count)
        enlarge_table(&reviser, name_count);
    FOR_EACH(index, &reviser.unknown)
        add_name(&reviser, &reviser.additions.items[*index]);
    return reviser.names;
}
