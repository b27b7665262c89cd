/* A node's identity is a hash of its shape, its scope's identity and those of the nodes that it refers to.
 * But types refer to each other in cycles, and where one unit has a definition another has only a
 * declaration. Both happen at aggregates. So we start by supposing that aggregates with the same qualified
 * name are equal, and then test that:
 *
 *     a.c:  struct s { int x; };     struct t { struct s *p; struct t *next; };
 *     b.c:  struct s { long x; };    struct t { struct s *p; struct t *next; };
 *     c.c:  struct s;                struct t;
 *
 * Each round hashes the content of every definition, and stops at the aggregates that it reaches, taking
 * their supposed identities. Of the definitions that have one identity the first, its keeper, keeps it, and
 * those with another content get a new one. In round 1 the two `s` part, while the two `t` still look alike.
 * In round 2 they part as well. Round 3 changes nothing, which proves that all definitions with the same
 * identity are equal at every depth.
 *
 * A declaration goes with the keeper of its name, which is a definition that a debugger might have found for
 * it. But if the name's definitions differ in themselves, and not just further down, it stays a declaration.
 * So c.c gets the `t` of a.c, and no `s`.
 *
 * Member functions and nested types are not part of a class's content, because compilers list only some of
 * them in each unit. They are compared one by one, and the shared class gets them all. Virtual functions
 * are the exception; see graph.c. */
#include "debug/compact/identity.h"

#include "base/scheduler.h"

enum {
    /* An object that is still changing after this many shares no aggregate. That keeps the time linear. */
    MAX_ROUNDS = 64,
    MAX_CHAIN_LENGTH = 256,
    MAX_COUNTED_COPIES = 200,
    PREFETCH_DISTANCE = 16,
};

struct refiner {
    struct compaction *compaction;
    struct claims keepers;
    struct claims owners;
    unsigned round;
};

/* An identity that no other node has. */
static struct digest unique_identity(const struct node *node)
{
    return extend_digest(digest_of_number(UINT64_MAX), node->offset);
}

static struct digest hash_content(const struct source_object *object, const struct node *node, unsigned round,
                                  unsigned depth);

/* A node that is met again while it is being hashed is on a cycle without an aggregate. It counts as unique,
 * and so does the end of a very long chain. */
static struct digest identity_of(const struct source_object *object, struct node *node, unsigned round,
                                 unsigned depth)
{
    if (node->kind == NODE_OTHER && node->hashed_in_round != round) {
        node->hashed_in_round = round;
        node->identity = unique_identity(node);
        if (depth < MAX_CHAIN_LENGTH)
            node->identity = hash_content(object, node, round, depth + 1);
    }
    return node->identity;
}

static struct digest hash_content(const struct source_object *object, const struct node *node, unsigned round,
                                  unsigned depth)
{
    struct digest hash = join_digests(node->shape, object->nodes[node->parent].identity);
    FOR_EACH_EDGE(edge, object, node) {
        struct node *target = edge_target(object, *edge);
        hash = join_digests(hash, target == node ? (struct digest){ 0 }
                                                 : identity_of(object, target, round, depth));
    }
    return hash;
}

static bool is_mere_name(const struct node *node)
{
    return (node->flags & (NODE_DECLARATION | NODE_VAGUE_NAME)) == NODE_DECLARATION;
}

static bool is_tested(const struct aggregate *aggregate)
{
    return !(aggregate->node->flags & NODE_PINNED) && !is_mere_name(aggregate->node);
}

static bool aggregate_precedes(const void *record, const void *other)
{
    return ((const struct aggregate *)record)->node->offset < ((const struct aggregate *)other)->node->offset;
}

static void change_identity(struct source_object *object, struct aggregate *aggregate, struct digest identity)
{
    aggregate->identity = aggregate->node->identity = identity;
    aggregate->keeper = NULL;
    object->has_work = true;
}

static void hash_aggregates(void *context, size_t rank)
{
    const struct refiner *refiner = context;
    struct source_object *object = &refiner->compaction->objects[rank];
    if (refiner->round > 1 && !object->has_work)
        return;
    object->has_work = false;
    FOR_EACH(aggregate, &object->aggregates) {
        if (!is_tested(aggregate))
            continue;
        aggregate->content = hash_content(object, aggregate->node, refiner->round, 0);
        if (!aggregate->keeper)
            offer_claim(&refiner->keepers, aggregate, aggregate_precedes);
    }
}

/* A new identity includes the round, so that it never meets an older group whose keeper is settled. */
static void test_aggregates(void *context, size_t rank)
{
    const struct refiner *refiner = context;
    struct source_object *object = &refiner->compaction->objects[rank];
    bool is_first = refiner->round == 1;
    FOR_EACH(aggregate, &object->aggregates) {
        if (!aggregate->keeper && (is_tested(aggregate) || (is_first && !is_mere_name(aggregate->node))))
            aggregate->keeper = find_claim(&refiner->keepers, aggregate->identity);
        struct aggregate *keeper = aggregate->keeper;
        if (!keeper || digests_equal(keeper->content, aggregate->content))
            continue;
        if (is_first)
            keeper->is_contested = true;
        aggregate->keeper = NULL;
        if (is_tested(aggregate))
            change_identity(
                object, aggregate,
                join_digests(label_digest(aggregate->identity, refiner->round), aggregate->content));
    }
}

static void part_declarations(void *context, size_t rank)
{
    const struct refiner *refiner = context;
    struct source_object *object = &refiner->compaction->objects[rank];
    FOR_EACH(aggregate, &object->aggregates) {
        const struct aggregate *keeper =
            is_mere_name(aggregate->node) ? find_claim(&refiner->keepers, aggregate->identity) : NULL;
        if (keeper && keeper->is_contested)
            change_identity(object, aggregate, extend_digest(aggregate->identity, 0));
    }
}

static bool node_precedes(const void *record, const void *other_record)
{
    const struct node *node = record;
    const struct node *other = other_record;
    if ((node->flags ^ other->flags) & NODE_DECLARATION)
        return other->flags & NODE_DECLARATION;
    if (node->has_value != other->has_value)
        return node->has_value;
    /* This keeps the members of a shared class in the order of its definition. */
    if (node->is_in_declaration != other->is_in_declaration)
        return other->is_in_declaration;
    return node->offset < other->offset;
}

static void offer_nodes(void *context, size_t rank)
{
    const struct refiner *refiner = context;
    struct source_object *object = &refiner->compaction->objects[rank];
    for (size_t i = 0; object->has_work && i < object->aggregates.count; i++)
        object->aggregates.items[i].node->identity = unique_identity(object->aggregates.items[i].node);
    FOR_EACH_NODE(node, object) {
        if (is_shareable(node))
            identity_of(object, node, refiner->round, 0);
    }
    const struct node *last = object->nodes + object->node_count;
    FOR_EACH_NODE(node, object) {
        if (last - node > PREFETCH_DISTANCE)
            __builtin_prefetch(first_slot(&refiner->owners, node[PREFETCH_DISTANCE].identity));
        node->slot = is_shareable(node) ? offer_claim(&refiner->owners, node, node_precedes) : NULL;
    }
}

static void count_copy(struct node *owner)
{
    unsigned char copies = atomic_load_explicit(&owner->copies, memory_order_relaxed);
    while (copies < MAX_COUNTED_COPIES && !atomic_compare_exchange_weak(&owner->copies, &copies, copies + 1))
        continue;
}

static void take_owners(void *context, size_t rank)
{
    const struct refiner *refiner = context;
    FOR_EACH_NODE(node, &refiner->compaction->objects[rank]) {
        node->owner = node->slot ? *node->slot : NULL;
        if (node->owner && node->owner != node)
            count_copy(node->owner);
    }
}

void find_compaction_owners(struct compaction *compaction)
{
    size_t count = compaction->object_count;
    struct refiner refiner = { compaction, create_claims(count_aggregates(compaction)), .round = 1 };
    do {
        parallel_for(count, hash_aggregates, &refiner);
        parallel_for(count, test_aggregates, &refiner);
        if (refiner.round == 1)
            parallel_for(count, part_declarations, &refiner);
    } while (++refiner.round <= MAX_ROUNDS && has_work_left(compaction));
    size_t node_count = 0;
    for (size_t rank = 0; rank < count; rank++)
        node_count += compaction->objects[rank].node_count;
    refiner.owners = create_claims(node_count);
    parallel_for(count, offer_nodes, &refiner);
    parallel_for(count, take_owners, &refiner);
}
