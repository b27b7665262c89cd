/* Edges stay within an object, so each object is marked by itself. But a debugger also goes from the
 * declaration of a class to a definition in any unit, by its name:
 *
 *     a.c:  struct list;  void f(struct list *);
 *     b.c:  struct list { struct item *first; };       used only by a function that was collected
 *     c.c:  struct item { int value; };                likewise
 *
 * So the marking goes in rounds. The first finds that `list` is wanted. The second marks its definition, and
 * finds that `item` is wanted, which the third marks. */
#include "debug/compact/liveness.h"

#include "base/scheduler.h"

enum {
    /* After this many, all definitions count as wanted, lest the time grow as the square of the input. */
    MAX_ROUNDS = 32
};

struct object_marks {
    node_vector pending;
    VECTOR(struct aggregate *) unmarked;
};

struct marker {
    struct compaction *compaction;
    struct object_marks *objects;
    struct claims wanted; /* The names of live declarations. */
    unsigned round;
};

static void mark(node_vector *pending, struct node *node)
{
    if (!node->is_live) {
        node->is_live = true;
        PUSH(pending, node);
    }
}

/* A member template that is instantiated for a local type is kept only for the sake of its code. */
static bool stays_with(const struct node *child, const struct node *parent)
{
    return !(child->flags & NODE_STANDS_ALONE) && !(child->flags & ~parent->flags & NODE_PINNED);
}

static void mark_pending(const struct source_object *object, node_vector *pending)
{
    while (pending->count) {
        struct node *node = pending->items[--pending->count];
        mark(pending, &object->nodes[node->parent]);
        FOR_EACH_EDGE(edge, object, node)
            mark(pending, edge_target(object, *edge));
        if (is_scope(node) || (node->flags & NODE_HOLLOW))
            continue;
        FOR_EACH_CHILD(child, object, node) {
            if (stays_with(child, node))
                mark(pending, child);
        }
    }
}

/* A unit whose code and data are all gone loses its constants too. */
static void mark_unit(const struct source_object *object, const struct source_unit *unit,
                      node_vector *pending)
{
    struct node *root = &object->nodes[unit->root];
    struct node *end = &object->nodes[root->after];
    unsigned flags = unit->has_live_lines || unit->has_macros ? NODE_PRESENT : 0;
    for (const struct node *node = root; node < end; node++)
        flags |= node->flags;
    if ((flags & NODE_HOLLOW) && !(flags & NODE_PRESENT))
        return;
    mark(pending, root);
    for (struct node *node = root; node < end; node++) {
        if (node->flags & (NODE_PRESENT | NODE_NAMED_VALUE)) {
            mark(pending, node);
            mark_pending(object, pending);
        }
    }
}

static bool never_precedes(const void *record, const void *other)
{
    (void)record;
    (void)other;
    return false;
}

static void mark_object(void *context, size_t rank)
{
    struct marker *marker = context;
    struct source_object *object = &marker->compaction->objects[rank];
    struct object_marks *marks = &marker->objects[rank];
    if (marker->round == 0 && object->is_compacted) {
        FOR_EACH(unit, &object->units)
            mark_unit(object, unit, &marks->pending);
        RESERVE(&marks->unmarked, object->aggregates.count);
        FOR_EACH(aggregate, &object->aggregates)
            PUSH(&marks->unmarked, aggregate);
    } else if (!object->has_work) {
        return;
    }
    mark_pending(object, &marks->pending);
    size_t count = 0;
    FOR_EACH(aggregate, &marks->unmarked) {
        if (!(*aggregate)->node->is_live)
            marks->unmarked.items[count++] = *aggregate;
        else if ((*aggregate)->node->flags & NODE_DECLARATION)
            offer_claim(&marker->wanted, &(*aggregate)->name, never_precedes);
    }
    marks->unmarked.count = count;
}

static void find_wanted(void *context, size_t rank)
{
    struct marker *marker = context;
    struct object_marks *marks = &marker->objects[rank];
    bool wants_all = marker->round >= MAX_ROUNDS || marker->compaction->has_unread_types;
    FOR_EACH(aggregate, &marks->unmarked) {
        bool is_wanted = wants_all || find_claim(&marker->wanted, (*aggregate)->name);
        if (is_wanted && !((*aggregate)->node->flags & NODE_DECLARATION))
            mark(&marks->pending, (*aggregate)->node);
    }
    marker->compaction->objects[rank].has_work = marks->pending.count;
}

static void forget_dead_aggregates(void *context, size_t rank)
{
    struct source_object *object = &((struct compaction *)context)->objects[rank];
    size_t count = 0;
    FOR_EACH(aggregate, &object->aggregates) {
        if (aggregate->node->is_live)
            object->aggregates.items[count++] = *aggregate;
    }
    object->aggregates.count = count;
}

void find_live_nodes(struct compaction *compaction)
{
    struct marker marker = { compaction, NEW_ARRAY(struct object_marks, compaction->object_count),
                             create_claims(count_aggregates(compaction)), 0 };
    do {
        parallel_for(compaction->object_count, mark_object, &marker);
        parallel_for(compaction->object_count, find_wanted, &marker);
        marker.round++;
    } while (has_work_left(compaction));
    parallel_for(compaction->object_count, forget_dead_aggregates, compaction);
}
