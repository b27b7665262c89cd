/* gdb looks for a name in the current unit first, then in the shared units that it imports, and only then in
 * the rest of the program. A shared unit holds more than each of its importers had, so it could hide what a
 * name used to mean:
 *
 *     a.c, b.c:  typedef int id;      struct s { int x; };
 *     c.c, d.c:  typedef long id;     struct s { int x; };
 *
 * c.c imports the shared unit of a.c for the sake of `s`, and would get the wrong `id` with it. So among the
 * types and constants of one name, only the most common wins a place in an imported unit. Each unit that has
 * a loser keeps a copy of its own, which gdb finds first. The loser's shared copy, which other shared nodes
 * may need, goes into a shared unit that nobody imports. All lose against a function or variable that is
 * defined with their name. */
#include "debug/compact/rivals.h"

#include "base/scheduler.h"
#include "debug/compact/fields.h"

struct bearer {
    struct digest name; /* Of the scope and the name. */
    struct node *node;
};

typedef VECTOR(struct bearer) bearer_vector;

struct rival_search {
    struct compaction *compaction;
    bearer_vector *bearers; /* By rank. */
    struct claims names;
};

/* The names of aggregates are apart from all others, and definitions are claimed apart from what they hide.
 */
enum name_space {
    ORDINARY_NAMES,
    TAG_NAMES,
    DEFINED_NAMES,
};

static struct digest key_of_name(struct digest scope, const char *name, enum name_space space)
{
    return label_digest(join_digests(scope, digest_of_bytes(name, strlen(name))), space);
}

static void add_enumerators(bearer_vector *bearers, const struct source_unit *unit, struct cursor cursor,
                            struct digest scope, struct node *node)
{
    for (const struct field_list *list;
         (list = read_entry_code(unit, &cursor)) && list->tag == DW_TAG_enumerator;) {
        const char *name = read_entry_name(unit, list, &cursor);
        if (name)
            PUSH(bearers, (struct bearer){ key_of_name(scope, name, ORDINARY_NAMES), node });
    }
}

static bool has_field(const struct source_unit *unit, const struct field_list *list, unsigned name)
{
    FOR_EACH_FIELD(field, unit, list) {
        if (field->name == name)
            return true;
    }
    return false;
}

static void add_names(bearer_vector *bearers, const struct source_unit *unit, struct node *node)
{
    struct digest scope = unit->object->nodes[node->parent].identity;
    struct cursor cursor = entry_cursor(unit, node->offset);
    const struct field_list *list = read_entry_code(unit, &cursor);
    const char *name = read_entry_name(unit, list, &cursor);
    enum name_space space = node->kind == NODE_AGGREGATE ? TAG_NAMES : ORDINARY_NAMES;
    if (name)
        PUSH(bearers, (struct bearer){ key_of_name(scope, name, node->owner ? space : DEFINED_NAMES), node });
    if (list->tag == DW_TAG_enumeration_type && list->has_children
        && !has_field(unit, list, DW_AT_enum_class))
        add_enumerators(bearers, unit, cursor, scope, node);
}

static bool bears_name(const struct source_object *object, const struct node *node)
{
    bool is_in_scope = is_scope(&object->nodes[node->parent]);
    if (node->flags & NODE_PRESENT)
        return node->kind == NODE_OTHER && is_in_scope;
    if (node->owner != node || !node->is_importable)
        return false;
    return !(node->flags & NODE_DECLARATION) || (node->kind == NODE_OTHER && is_in_scope);
}

static void list_bearers(void *context, size_t rank)
{
    const struct rival_search *search = context;
    const struct source_object *object = &search->compaction->objects[rank];
    FOR_EACH_NODE(node, object) {
        if (bears_name(object, node))
            add_names(&search->bearers[rank], search->compaction->units.items[node->unit], node);
    }
}

static bool bearer_precedes(const void *record, const void *other_record)
{
    const struct node *node = ((const struct bearer *)record)->node;
    const struct node *other = ((const struct bearer *)other_record)->node;
    return node->copies != other->copies ? node->copies > other->copies : node->offset < other->offset;
}

static void offer_bearers(void *context, size_t rank)
{
    const struct rival_search *search = context;
    FOR_EACH(bearer, &search->bearers[rank])
        offer_claim(&search->names, bearer, bearer_precedes);
}

static void judge_bearers(void *context, size_t rank)
{
    const struct rival_search *search = context;
    FOR_EACH(bearer, &search->bearers[rank]) {
        struct node *node = bearer->node;
        if (!node->owner)
            continue;
        struct node *winner = ((const struct bearer *)find_claim(&search->names, bearer->name))->node;
        if (winner != node) {
            winner->rivalry |= RIVALS_WON;
            node->rivalry |= RIVALS_LOST;
        }
        /* A variable's declaration does not hide its definition. */
        if (!(node->flags & NODE_DECLARATION)
            && find_claim(&search->names, label_digest(bearer->name, DEFINED_NAMES)))
            node->rivalry |= RIVALS_LOST;
    }
}

void find_rivals(struct compaction *compaction)
{
    size_t object_count = compaction->object_count;
    struct rival_search search = { compaction, .bearers = NEW_ARRAY(bearer_vector, object_count) };
    parallel_for(object_count, list_bearers, &search);
    size_t count = 0;
    for (size_t rank = 0; rank < object_count; rank++)
        count += search.bearers[rank].count;
    search.names = create_claims(count);
    parallel_for(object_count, offer_bearers, &search);
    parallel_for(object_count, judge_bearers, &search);
}
