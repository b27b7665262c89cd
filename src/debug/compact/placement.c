/* A node that several units have goes into a shared unit, written just before the first of them, which the
 * others import. One shared unit for all would be simpler, but gdb reads a whole unit to follow a reference
 * into it. A node that only one unit has stays there, unless a shared node needs it.
 *
 * A shared unit has the tag of a compilation unit. LLVM rejects DW_TAG_partial_unit in DWARF 4, and takes it
 * for a scope in DWARF 5.
 *
 * Tools expect a function's declaration in the unit of its definition. So that unit gets a stub of the shared
 * class, with only the members that it defines:
 *
 *     shared unit                     compilation unit
 *       class S   size 4                class S   declaration
 *         x  int                          f()     <--+
 *         f()                           subprogram --+  specification, low_pc
 *         g()                             this  -->  S *, in the shared unit */
#include "debug/compact/placement.h"

#include "base/scheduler.h"

enum {
    /* Room for the end of a scope's children, or for a unit's header and name. */
    MAX_OVERHEAD = 8
};

/* The state of one thread. */
struct placer_thread {
    node_vector pending;
    uint32_t *last_importers; /* By unit: one more than the number of the last unit to import its host. */
    char separation[CACHE_LINE];
};

struct placement_job {
    struct compaction *compaction;
    struct placer_thread *threads;
    node_vector *guests; /* By rank. */
};

static struct node *parent_of(const struct compaction *compaction, const struct node *node)
{
    return &compaction->units.items[node->unit]->object->nodes[node->parent];
}

const struct node *outermost_owner(const struct compaction *compaction, const struct node *owner)
{
    for (const struct node *parent; !is_scope(parent = parent_of(compaction, owner));)
        owner = parent->owner;
    return owner;
}

static enum host host_index(const struct node *outermost)
{
    return outermost->rivalry & RIVALS_LOST ? HOST_HIDDEN : HOST_IMPORTED;
}

const struct written_unit *host_of(const struct compaction *compaction, const struct node *owner)
{
    owner = outermost_owner(compaction, owner);
    return &compaction->units.items[owner->unit]->hosts[host_index(owner)];
}

uint32_t *shared_offset_of(const struct compaction *compaction, struct node *owner, uint32_t ordinal)
{
    if (ordinal == 0)
        return &owner->shared_offset;
    const struct source_object *object = compaction->units.items[owner->unit]->object;
    const struct aggregate *aggregates = object->aggregates.items;
    size_t index = FIRST_NOT_BEFORE(i, 0, object->aggregates.count, aggregates[i].node < owner);
    return &aggregates[index].shared_offsets[ordinal];
}

static void share(node_vector *pending, struct node *node)
{
    if (node->owner == node && !node->hosts) {
        node->hosts = 1 << host_index(node);
        PUSH(pending, node);
    }
}

static void share_members(node_vector *pending, const struct source_object *object, const struct node *node)
{
    FOR_EACH_CHILD(child, object, node)
        share(pending, child);
}

static void share_pending(const struct compaction *compaction, const struct source_object *object,
                          node_vector *pending)
{
    while (pending->count) {
        struct node *node = pending->items[--pending->count];
        FOR_EACH_EDGE(edge, object, node)
            share(pending, edge_target(object, *edge));
        share_members(pending, object, node);
        struct node *parent = &object->nodes[node->parent];
        share(pending, parent);
        if (is_scope(parent))
            compaction->units.items[node->unit]->hosted_size += node->end - node->offset;
        for (; is_scope(parent) && (node->hosts & ~parent->hosts); parent = &object->nodes[parent->parent]) {
            parent->hosts |= node->hosts;
            /* A scope's own DIE ends where its first child starts. */
            compaction->units.items[node->unit]->hosted_size +=
                parent[1].offset - parent->offset + MAX_OVERHEAD;
        }
    }
}

static void choose_shared(const struct placement_job *job, size_t rank, node_vector *pending)
{
    const struct source_object *object = &job->compaction->objects[rank];
    FOR_EACH_NODE(node, object) {
        if (node->owner == node && node->copies)
            share(pending, node);
        else if (node->owner && node->owner != node)
            share_members(pending, object, node);
        share_pending(job->compaction, object, pending);
        const struct node *parent = &object->nodes[node->parent];
        if (node->owner == node && parent->owner && parent->owner != parent)
            PUSH(&job->guests[rank], node);
    }
}

static void keep_local(node_vector *pending, struct node *node)
{
    if (node->placement != PLACED_WHOLE) {
        node->placement = PLACED_WHOLE;
        PUSH(pending, node);
    }
}

/* A debugger finds the class of a stub by its name, so that has to be enough. */
static bool can_be_stub(const struct node *node)
{
    return node->kind == NODE_AGGREGATE && node->owner && !node->owner->rivalry
           && !(node->flags & NODE_VAGUE_NAME);
}

static void keep_pending(const struct source_object *object, node_vector *pending)
{
    while (pending->count) {
        struct node *node = pending->items[--pending->count];
        FOR_EACH_EDGE(edge, object, node) {
            if (*edge & EDGE_IS_LOCAL)
                keep_local(pending, edge_target(object, *edge));
        }
        struct node *parent = &object->nodes[node->parent];
        for (; !parent->placement && can_be_stub(parent); parent = &object->nodes[parent->parent])
            parent->placement = PLACED_AS_STUB;
        if (!parent->placement)
            keep_local(pending, parent);
        if (is_scope(node))
            continue;
        FOR_EACH_CHILD(child, object, node) {
            if (child->is_live)
                keep_local(pending, child);
        }
    }
}

static bool needs_local_copy(const struct node *node)
{
    if (!node->owner)
        return node->is_live && (node->kind != NODE_NAMESPACE || (node->flags & NODE_NAMED_VALUE));
    if (node->owner == node && !node->hosts)
        return true;
    bool is_mere_declaration = node->kind == NODE_AGGREGATE && (node->flags & NODE_DECLARATION);
    return (node->owner->rivalry & RIVALS_LOST) && !is_mere_declaration;
}

static void import_host(struct placer_thread *thread, struct source_unit *importer,
                        struct source_unit *exporter)
{
    if (thread->last_importers[exporter->number] != importer->number + 1) {
        thread->last_importers[exporter->number] = importer->number + 1;
        PUSH(&importer->imports, &exporter->hosts[HOST_IMPORTED].parts[PART_INFO]);
    }
}

/* References need no import. It is for finding names. */
static void choose_imports(const struct compaction *compaction, struct placer_thread *thread,
                           struct source_unit *unit)
{
    const struct node *nodes = unit->object->nodes;
    const struct node *root = &nodes[unit->root];
    if (root->hosts & 1 << HOST_IMPORTED)
        import_host(thread, unit, unit);
    for (const struct node *node = root; node < &nodes[root->after];
         node = is_scope(node) ? node + 1 : &nodes[node->after]) {
        if (!node->owner || node->owner == node || !node->is_importable || node->placement == PLACED_WHOLE)
            continue;
        const struct node *owner = outermost_owner(compaction, node->owner);
        if (host_index(owner) == HOST_IMPORTED)
            import_host(thread, unit, compaction->units.items[owner->unit]);
    }
}

static void place_object(void *context, size_t rank)
{
    const struct placement_job *job = context;
    const struct source_object *object = &job->compaction->objects[rank];
    struct placer_thread *thread = &job->threads[thread_number()];
    if (!object->is_compacted)
        return;
    if (!thread->last_importers)
        thread->last_importers = NEW_ARRAY(uint32_t, job->compaction->units.count);
    choose_shared(job, rank, &thread->pending);
    FOR_EACH_NODE(node, object) {
        node->local_offset = node->shared_offset = 0;
        if (needs_local_copy(node)) {
            keep_local(&thread->pending, node);
            keep_pending(object, &thread->pending);
        }
    }
    FOR_EACH(aggregate, &object->aggregates) {
        if (is_hosted(aggregate->node))
            aggregate->shared_offsets =
                allocate_array(aggregate->entry_count, sizeof *aggregate->shared_offsets);
    }
    FOR_EACH(unit, &object->units)
        choose_imports(job->compaction, thread, unit);
}

static void sort_guests(struct compaction *compaction, const node_vector *by_rank)
{
    size_t count = 0;
    for (size_t rank = 0; rank < compaction->object_count; rank++)
        count += by_rank[rank].count;
    struct keyed *guests = NEW_ARRAY(struct keyed, count);
    for (size_t rank = 0; rank < compaction->object_count; rank++) {
        FOR_EACH(guest, &by_rank[rank]) {
            const struct node *class = parent_of(compaction, *guest)->owner;
            guests[compaction->guest_count++] = (struct keyed){ class->offset, (uintptr_t)*guest };
            compaction->units.items[outermost_owner(compaction, class)->unit]->hosted_size +=
                (*guest)->end - (*guest)->offset;
        }
    }
    compaction->guests = sort_by_key(guests, count);
}

void place_nodes(struct compaction *compaction)
{
    struct placement_job job = { compaction, NEW_ARRAY(struct placer_thread, scheduler_thread_count()),
                                 NEW_ARRAY(node_vector, compaction->object_count) };
    parallel_for(compaction->object_count, place_object, &job);
    sort_guests(compaction, job.guests);
}
