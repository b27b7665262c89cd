#include "debug/index/qualify.h"

#include "debug/index/format.h"
#include "debug/index/spelling.h"

enum {
    FEWEST_KNOWN_BITS = 10
};

struct known_name *find_known_name(struct qualifier *qualifier, uint64_t key)
{
    size_t mask = ((size_t)1 << qualifier->known_bits) - 1;
    size_t slot = first_slot_of_key(qualifier, key);
    while (qualifier->known[slot].key != key && qualifier->known[slot].key)
        slot = (slot + 1) & mask;
    struct known_name *known = &qualifier->known[slot];
    qualifier->known_count += !known->key;
    known->key = key;
    return known;
}

static void reserve_known_names(struct qualifier *qualifier, size_t count)
{
    const struct known_name *old = qualifier->known;
    size_t old_size = old ? (size_t)1 << qualifier->known_bits : 0;
    if (count < old_size / 4 * 3)
        return;
    qualifier->known_bits = MAX(log2_ceiling(3 * count), FEWEST_KNOWN_BITS);
    qualifier->known = NEW_ARRAY(struct known_name, (size_t)1 << qualifier->known_bits);
    qualifier->known_count = 0;
    for (size_t i = 0; i < old_size; i++) {
        if (old[i].key)
            *find_known_name(qualifier, old[i].key) = old[i];
    }
}

void start_qualifying(struct qualifier *qualifier, const struct walk *walk, size_t name_count)
{
    size_t scope_count = walk ? walk->scopes.count : 0;
    reserve_known_names(qualifier, qualifier->known_count + name_count + scope_count);
    qualifier->by_scope.count = 0;
    if (scope_count)
        memset(EXTEND(&qualifier->by_scope, scope_count), 0, scope_count * sizeof(struct qualified_name *));
}

/* Returns NULL if no scope around it has a name. */
static struct qualified_name *name_of_scope(struct qualifier *qualifier, struct walk *walk, uint32_t scope)
{
    if (scope == TOP_SCOPE)
        return NULL;
    struct qualified_name **name = &qualifier->by_scope.items[scope];
    if (*name)
        return *name;
    const char *tail = scope_name(walk, scope);
    uint32_t owner = walk->scopes.items[scope].owner;
    if (!tail)
        return *name = name_of_scope(qualifier, walk, owner);
    /* With these flags, a class or namespace shares the name under which it is listed itself. */
    struct known_name *known =
        find_known_name(qualifier, key_of_name(qualifier, scope_hash(walk, scope), NAMES_TYPE));
    const struct dwarf_file *file = walk->unit->file;
    if (!known->name)
        known->name =
            make_name(qualifier, walk, owner, nearest_copy(file, tail, merged_string_id(file, tail)));
    return *name = known->name;
}

struct qualified_name *make_name(struct qualifier *qualifier, struct walk *walk, uint32_t scope,
                                 const char *tail)
{
    const struct qualified_name *outer = name_of_scope(qualifier, walk, scope);
    struct intern_key spelled = { tail, strlen(tail) };
    if (qualifier->respells)
        spelled = spell_as_gdb(spelled, &qualifier->spelling);
    if (spelled.text != tail)
        spelled.text = copy_of(spelled.text, spelled.length);
    struct qualified_name *name = NEW(struct qualified_name);
    name->text = make_index_text(outer ? &outer->text : NULL, spelled);
    name->original_tail = tail;
    if (spelled.text == tail && (!outer || outer->original == &outer->text))
        name->original = &name->text;
    name->may_defeat_gdb = qualifier->respells && ((outer && outer->may_defeat_gdb) || may_defeat_gdb(tail));
    return name;
}

const struct index_text *original_text(struct qualified_name *name)
{
    if (!name->original) {
        /* A name starts with its text. */
        struct qualified_name *outer = (struct qualified_name *)name->text.outer;
        struct intern_key tail = { name->original_tail, strlen(name->original_tail) };
        struct index_text text = make_index_text(outer ? original_text(outer) : NULL, tail);
        name->original = copy_of(&text, sizeof text);
    }
    return name->original;
}
