#include "debug/compact/graph.h"

#include "debug/compact/edges.h"
#include "debug/compact/nodes.h"

enum {
    /* How many times over the DIEs of an object may use its lists. */
    MAX_LIST_REUSE = 16,
};

/* A DIE whose children are being read. */
struct level {
    uint32_t node;
    bool is_node;         /* The DIE is the first of `node`. */
    bool is_cut;          /* It is in the body of a dead function. */
    bool lacks_arguments; /* It is an aggregate, and its name has no template arguments. */
    struct digest scope;  /* Of the qualified name of the innermost namespace or aggregate. */
};

/* Nodes of different languages or versions are never equal, so that each shared unit has just one. */
static struct digest digest_of_dialect(const struct source_unit *unit)
{
    return extend_digest(extend_digest(digest_of_number(unit->language), unit->format.version),
                         unit->format.address_size);
}

static struct node *add_node(struct graph_reader *reader, uint32_t offset, uint32_t parent)
{
    const struct source_unit *unit = reader->finder.unit;
    add_member(&unit->object->node_starts, offset);
    PUSH(&reader->entry_counts, 0);
    PUSH(&reader->nodes, (struct node){ .offset = offset, .parent = parent, .unit = unit->number });
    return &reader->nodes.items[reader->nodes.count - 1];
}

static void add_root(struct graph_reader *reader, uint32_t offset, const struct facts *facts)
{
    struct source_unit *unit = reader->finder.unit;
    unit->root = reader->nodes.count;
    struct node *root = add_node(reader, offset, unit->root);
    root->kind = NODE_UNIT;
    root->identity = digest_of_dialect(unit);
    if (facts->has_address)
        root->flags = is_present(unit, facts->fate) ? NODE_PRESENT : NODE_HOLLOW;
}

/* A declaration may say "struct" where the definition says "class". */
static void name_scope(struct graph_reader *reader, struct node *node, unsigned tag, const char *name,
                       struct level *level)
{
    size_t length = name ? strlen(name) : 0;
    level->scope = join_digests(level->scope, digest_of_bytes(name ? name : "", length));
    level->lacks_arguments = !length || name[length - 1] != '>';
    node->identity = extend_digest(join_digests(digest_of_dialect(reader->finder.unit), level->scope),
                                   tag == DW_TAG_class_type ? DW_TAG_structure_type : tag);
    if (node->kind == NODE_AGGREGATE)
        PUSH(&reader->aggregates, (struct named_node){ level->scope, level->node });
}

/* These two fill in the DIE's level, which follows that of its parent. */
static void open_node(struct graph_reader *reader, struct level *level, uint32_t offset, unsigned tag,
                      const struct facts *facts)
{
    const struct level *outer = level - 1;
    *level = (struct level){ .node = reader->nodes.count, .is_node = true, .scope = outer->scope };
    struct node *node = add_node(reader, offset, outer->node);
    struct node *around = &reader->nodes.items[outer->node];
    classify_node(node, reader->finder.unit, tag, facts, around);
    /* Only a class can take members from its other copies, and only as its children. */
    if (around->kind == NODE_OTHER || !outer->is_node) {
        around->flags |= NODE_PINNED;
        node->flags |= NODE_PINNED;
    }
    /* A namespace within a function or class is nothing that the later steps expect. */
    reader->finder.is_refused |= node->kind == NODE_NAMESPACE && !is_scope(around);
    if (node->has_value)
        PUSH(&reader->finder.unit->object->constants,
             (struct class_constant){ .name = join_digests(outer->scope, facts->shape),
                                      .value = facts->value,
                                      .node = level->node });
    if (node->kind == NODE_OTHER)
        level->scope = digest_of_number(offset); /* No other unit can name what is local to a function. */
    else
        name_scope(reader, node, tag, facts->name, level);
}

static void extend_node(struct graph_reader *reader, struct level *level, unsigned tag,
                        const struct facts *facts, size_t depth)
{
    const struct level *outer = level - 1;
    struct node *node = &reader->nodes.items[outer->node];
    node->shape =
        join_digests(join_digests(label_digest(node->shape, (int64_t)depth), facts->shape), facts->place);
    node->flags |= facts->is_pinned ? NODE_PINNED : 0;
    /* clang can leave the arguments out of a template's name. */
    if (outer->lacks_arguments && node->kind == NODE_AGGREGATE && is_part_of_signature(tag))
        node->flags |= NODE_VAGUE_NAME;
    bool is_cut =
        outer->is_cut
        || (outer->is_node && loses_body(reader->finder.unit->object, node) && !is_part_of_signature(tag));
    *level = (struct level){ .node = outer->node, .is_cut = is_cut, .scope = outer->scope };
}

static void close_level(struct graph_reader *reader, const struct level *level, uint32_t end)
{
    if (level->is_node) {
        reader->nodes.items[level->node].end = end;
        reader->nodes.items[level->node].after = reader->nodes.count;
    }
}

static void record_entry(struct graph_reader *reader, const struct level *level, uint32_t offset,
                         size_t first_reference)
{
    struct fact_finder *finder = &reader->finder;
    add_member(&reader->entry_starts, offset);
    uint32_t ordinal = level->is_cut ? CUT_ENTRY : reader->entry_counts.items[level->node]++;
    PUSH(&reader->entries, (struct entry_record){ level->node, ordinal });
    if (level->is_cut)
        finder->references.count = first_reference;
    for (size_t i = first_reference; i < finder->references.count; i++)
        finder->references.items[i].source = level->node;
}

/* lldb ignores the vtable slots that the DIEs give, and counts the virtual functions that a class lists. If
 * one were missing, added or moved, it would call the wrong functions. So a definition gets an edge to each,
 * which makes them part of its content, and those that a mere declaration lists stay in their unit. */
static void bind_virtual_function(struct graph_reader *reader, uint32_t index)
{
    struct node *function = &reader->nodes.items[index];
    if (reader->nodes.items[function->parent].kind != NODE_AGGREGATE)
        return;
    if (function->is_in_declaration)
        function->flags |= NODE_PINNED;
    else
        PUSH(&reader->finder.references, (struct reference_record){ .source = function->parent,
                                                                    .target = function->offset,
                                                                    .kind = REFERS_ANYWHERE });
}

/* gdb sees a function within another only if the outer one has an address. So a duplicate has to stay if
 * some code within it does. `duplicate_depth` is the depth of the outermost one, or zero. */
static void watch_duplicates(struct graph_reader *reader, size_t *duplicate_depth, size_t depth, unsigned tag,
                             const struct facts *facts)
{
    if (depth <= *duplicate_depth)
        *duplicate_depth = 0;
    if (tag != DW_TAG_subprogram || !facts->has_address)
        return;
    if (facts->fate == FATE_DUPLICATE && !*duplicate_depth)
        *duplicate_depth = depth;
    reader->needs_caution |= facts->fate == FATE_PRESENT && *duplicate_depth;
}

static bool read_entries(struct graph_reader *reader, struct source_unit *unit)
{
    struct fact_finder *finder = &reader->finder;
    struct level levels[MAX_ENTRY_DEPTH];
    size_t depth = 0;
    size_t duplicate_depth = 0;
    struct cursor cursor = entry_cursor(unit, unit->first_entry);
    finder->unit = unit;
    unit->operand_count = 0;
    do {
        uint32_t offset = entry_offset(unit, &cursor);
        const struct field_list *list = read_entry_code(unit, &cursor);
        if (!list && !depth)
            return false;
        if (!list) {
            close_level(reader, &levels[--depth], entry_offset(unit, &cursor));
            continue;
        }
        const struct level *outer = depth ? &levels[depth - 1] : NULL;
        const struct node *around = outer ? &reader->nodes.items[outer->node] : NULL;
        size_t first_reference = finder->references.count;
        struct facts facts;
        find_facts(finder, list, &cursor, &facts);
        watch_duplicates(reader, &duplicate_depth, depth, list->tag, &facts);
        struct level *level = &levels[depth];
        if (!outer) {
            *level = (struct level){ .node = reader->nodes.count, .is_node = true };
            add_root(reader, offset, &facts);
            finder->is_refused |= finder->references.count > first_reference;
        } else if (starts_node(list->tag, &facts, around, outer->is_node)) {
            open_node(reader, level, offset, list->tag, &facts);
        } else {
            extend_node(reader, level, list->tag, &facts, depth);
        }
        record_entry(reader, level, offset, first_reference);
        if (level->is_node && facts.is_virtual && !facts.is_artificial)
            bind_virtual_function(reader, level->node);
        if (!list->has_children)
            close_level(reader, level, entry_offset(unit, &cursor));
        depth += list->has_children;
        finder->is_refused |= depth == MAX_ENTRY_DEPTH || (outer && list->tag == DW_TAG_compile_unit);
    } while (depth && !cursor.overrun && !finder->is_refused);
    /* Only padding may follow. */
    while (cursor_remaining(&cursor) && !finder->is_refused)
        finder->is_refused = cursor_number(&cursor, 1);
    return !cursor.overrun && !finder->is_refused;
}

static void start_graph(struct source_object *object, const struct object_sections *sections,
                        struct graph_reader *reader)
{
    object->node_starts = create_ranked_set(object->info->start, object->info->end);
    struct ranked_set *starts = &reader->entry_starts;
    *starts = object->node_starts;
    size_t size = starts->word_count * sizeof *starts->words;
    starts->words = memset(scratch_reserve(&reader->words, size), 0, size);
    starts->counts = scratch_reserve(&reader->counts, starts->word_count * sizeof *starts->counts);
    reader->nodes.count = reader->entry_counts.count = reader->entries.count = 0;
    reader->aggregates.count = object->constants.count = 0;
    reader->needs_caution = false;
    reader->finder.references.count = 0;
    reader->finder.is_refused = false;
    reader->finder.list_budget = 0;
    FOR_EACH(contribution, &sections->contributions)
        reader->finder.list_budget += (int64_t)MAX_LIST_REUSE * (contribution->end - contribution->start);
}

static bool read_all_entries(struct source_object *object, const struct object_sections *sections,
                             struct graph_reader *reader)
{
    start_graph(object, sections, reader);
    FOR_EACH(unit, &object->units) {
        if (!read_entries(reader, unit))
            return false;
    }
    if (reader->nodes.count >= MAX_NODES)
        return false;
    rank_members(&object->node_starts);
    rank_members(&reader->entry_starts);
    object->node_count = reader->nodes.count;
    PUSH(&reader->nodes, (struct node){ 0 });
    object->nodes = copy_of(reader->nodes.items, reader->nodes.count * sizeof *object->nodes);
    return connect_nodes(object, reader);
}

/* An aggregate starts out with the identity of its name. If that says too little, its shape is added. */
static void list_aggregates(struct source_object *object, const struct graph_reader *reader)
{
    RESERVE(&object->aggregates, reader->aggregates.count);
    FOR_EACH(listed, &reader->aggregates) {
        struct node *node = &object->nodes[listed->node];
        node->flags |= object->nodes[node->parent].flags & NODE_VAGUE_NAME;
        if (node->flags & NODE_VAGUE_NAME)
            node->identity = join_digests(node->identity, node->shape);
        PUSH(&object->aggregates,
             (struct aggregate){ .identity = node->identity,
                                 .name = listed->name,
                                 .node = node,
                                 .entry_count = reader->entry_counts.items[listed->node] });
    }
}

bool read_graph(struct source_object *object, const struct object_sections *sections,
                struct graph_reader *reader)
{
    if (!read_all_entries(object, sections, reader))
        return false;
    object->is_cautious = reader->needs_caution;
    if (object->is_cautious && !read_all_entries(object, sections, reader))
        return false;
    list_aggregates(object, reader);
    return true;
}
