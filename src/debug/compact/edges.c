#include "debug/compact/edges.h"

/* A list of the nodes that refer to one. Entries count from 1. */
struct user {
    uint32_t node;
    uint32_t next;
};

static struct source_unit *unit_of(const struct source_object *object, const struct node *node)
{
    return &object->units.items[node->unit - object->units.items->number];
}

static bool suits_expression(const struct source_object *object, const struct reference_record *reference,
                             const struct node *target)
{
    if (reference->kind != REFERS_IN_UNIT && reference->kind != REFERS_TO_OPERAND)
        return true;
    if (target->unit != object->nodes[reference->source].unit)
        return false;
    if (reference->kind == REFERS_IN_UNIT)
        return true;
    /* An operand's type is written before all else, so it may not depend on anything. */
    const struct source_unit *unit = unit_of(object, target);
    struct cursor cursor = entry_cursor(unit, reference->target);
    const struct field_list *list = read_entry_code(unit, &cursor);
    FOR_EACH_FIELD(field, unit, list) {
        if (field->role == ROLE_ENTRY_REFERENCE || describes_code(field->role))
            return false;
    }
    return list->tag == DW_TAG_base_type && !list->has_children && target->parent == unit->root;
}

static void note_inner_target(struct source_object *object, uint32_t offset)
{
    if (!object->inner_targets.words)
        object->inner_targets = create_ranked_set(object->info->start, object->info->end);
    add_member(&object->inner_targets, offset);
}

static void note_all_inner_entries(struct source_object *object, const struct graph_reader *reader)
{
    object->inner_targets = create_ranked_set(object->info->start, object->info->end);
    for (uint32_t i = 0; i < object->inner_targets.word_count; i++)
        object->inner_targets.words[i] = reader->entry_starts.words[i] & ~object->node_starts.words[i];
}

/* Replaces the reference's target by an edge. */
static bool resolve(struct source_object *object, struct graph_reader *reader,
                    struct reference_record *reference)
{
    if (!is_member(&reader->entry_starts, reference->target))
        return false;
    struct entry_record entry =
        reader->entries.items[members_before(&reader->entry_starts, reference->target)];
    struct node *source = &object->nodes[reference->source];
    struct node *target = &object->nodes[entry.node];
    if (!suits_expression(object, reference, target))
        return false;
    reader->needs_caution |= entry.ordinal == CUT_ENTRY;
    if (entry.ordinal) {
        note_inner_target(object, reference->target);
        source->shape = extend_digest(label_digest(source->shape, source->first_edge), entry.ordinal);
    }
    if (entry.ordinal && (source != target || target->kind == NODE_AGGREGATE)) {
        PUSH(&reader->inner_targets, (struct keyed){ reference->target, entry.ordinal });
        if (target->kind != NODE_AGGREGATE || (target->flags & NODE_DECLARATION))
            target->flags |= NODE_PINNED;
    }
    if (is_scope(source) || is_scope(target))
        source->flags |= NODE_PINNED;
    if (reference->kind == REFERS_TO_OPERAND && !(target->flags & NODE_OPERAND)) {
        target->flags |= NODE_OPERAND;
        if (++unit_of(object, target)->operand_count > MAX_OPERAND_TYPES)
            return false;
    }
    /* The declaration of a variable goes if the definition does. */
    if (reference->kind == REFERS_TO_ORIGIN && (target->flags & NODE_DECLARATION))
        target->flags &= ~NODE_NAMED_VALUE;
    bool is_local = reference->kind != REFERS_ANYWHERE || is_scope(target);
    reference->target = entry.node | (is_local ? EDGE_IS_LOCAL : 0);
    source->first_edge++;
    return true;
}

/* Until now, `first_edge` holds the node's number of edges. They keep their order. */
static void sort_edges(struct source_object *object, const struct fact_finder *finder)
{
    uint32_t end = 0;
    for (uint32_t i = 0; i <= object->node_count; i++)
        object->nodes[i].first_edge = end += object->nodes[i].first_edge;
    object->edges = allocate_array(end, sizeof *object->edges);
    for (size_t i = finder->references.count; i-- > 0;) {
        const struct reference_record *reference = &finder->references.items[i];
        object->edges[--object->nodes[reference->source].first_edge] = reference->target;
    }
}

static void pin(struct graph_reader *reader, const struct source_object *object, struct node *node)
{
    if (!(node->flags & NODE_PINNED)) {
        node->flags |= NODE_PINNED;
        PUSH(&reader->newly_pinned, node - object->nodes);
    }
}

/* What refers to a pinned node, or lies within one, is pinned too. Otherwise a shared unit would depend on
 * a compilation unit, and gdb would read all of that one's functions along with a type. */
static void spread_pins(struct source_object *object, struct graph_reader *reader)
{
    size_t edge_count = reader->finder.references.count;
    size_t heads_size = align_up(object->node_count * sizeof(uint32_t), sizeof(struct user));
    uint32_t *heads = scratch_reserve(&reader->users, heads_size + (edge_count + 1) * sizeof(struct user));
    struct user *users = (struct user *)((char *)memset(heads, 0, heads_size) + heads_size);
    uint32_t user_count = 0;
    FOR_EACH_NODE(node, object) {
        if (node->flags & NODE_PINNED) {
            PUSH(&reader->newly_pinned, node - object->nodes);
            continue;
        }
        FOR_EACH_EDGE(edge, object, node) {
            users[++user_count] = (struct user){ node - object->nodes, heads[*edge & MAX_NODES] };
            heads[*edge & MAX_NODES] = user_count;
        }
    }
    while (reader->newly_pinned.count) {
        uint32_t index = reader->newly_pinned.items[--reader->newly_pinned.count];
        for (uint32_t user = heads[index]; user; user = users[user].next)
            pin(reader, object, &object->nodes[users[user].node]);
        FOR_EACH_CHILD(child, object, &object->nodes[index])
            pin(reader, object, child);
    }
}

bool connect_nodes(struct source_object *object, struct graph_reader *reader)
{
    object->inner_targets = (struct ranked_set){ 0 };
    reader->inner_targets.count = 0;
    if (object->units.items->dwarf->layout->program->options->debug.name_index)
        note_all_inner_entries(object, reader);
    FOR_EACH(reference, &reader->finder.references) {
        if (!resolve(object, reader, reference))
            return false;
    }
    object->inner_entries =
        allocate_array(rank_members(&object->inner_targets), sizeof *object->inner_entries);
    FOR_EACH(target, &reader->inner_targets)
        inner_entry_at(object, target->key)->ordinal = target->value;
    sort_edges(object, &reader->finder);
    spread_pins(object, reader);
    return true;
}
