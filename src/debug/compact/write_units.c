#include "debug/compact/write_units.h"

#include "debug/compact/callees.h"
#include "debug/compact/graph.h"
#include "debug/compact/placement.h"
#include "debug/compact/write_entry.h"
#include "debug/compact/write_lists.h"
#include "debug/compact/write_tables.h"

/* A walk through the plain DIEs of one node. */
struct node_walk {
    struct unit_writer *writer;
    const struct source_unit *from;
    struct node *node;
    struct node *next_child; /* The first node within it that the cursor has not passed. */
    struct cursor cursor;
    uint32_t ordinal; /* That of the latest DIE, in a shared aggregate. */
};

static void write_node(struct unit_writer *writer, struct node *node);

static bool is_written(const struct unit_writer *writer, const struct node *parent, const struct node *node)
{
    if (!writer->is_shared)
        return node->placement && !(node->flags & NODE_OPERAND);
    if (!is_scope(parent))
        return is_hosted(node);
    return node->hosts & 1 << (writer->written - writer->unit->hosts);
}

static bool is_at_child(const struct node_walk *walk)
{
    return walk->next_child < walk->from->object->nodes + walk->node->after
           && walk->next_child->offset == entry_offset(walk->from, &walk->cursor);
}

static struct node *pass_child(struct node_walk *walk)
{
    struct node *child = walk->next_child;
    walk->cursor.next += child->end - child->offset;
    walk->next_child = &walk->from->object->nodes[child->after];
    return child;
}

/* Skips nodes that are not written. Returns whether the current list of DIEs goes on after them. */
static bool has_more_entries(struct node_walk *walk)
{
    while (is_at_child(walk) && !is_written(walk->writer, walk->node, walk->next_child))
        pass_child(walk);
    struct cursor ahead = walk->cursor;
    return cursor_unsigned(&ahead);
}

static enum entry_treatment treatment_of(const struct unit_writer *writer, const struct node *node)
{
    if (writer->is_shared)
        return node->kind == NODE_UNIT ? COPY_AS_SHARED_ROOT : COPY_ALL;
    if (node->placement == PLACED_AS_STUB)
        return COPY_AS_STUB;
    return node->flags & NODE_HOLLOW ? COPY_HOLLOW : COPY_ALL;
}

/* lldb needs a stub's template parameters, or else it takes the class for an ordinary one. */
static bool keeps_only_signature(const struct node_walk *walk)
{
    return treatment_of(walk->writer, walk->node) == COPY_AS_STUB
           || loses_body(walk->from->object, walk->node);
}

static void end_children(struct unit_writer *writer)
{
    PUSH(&writer->parts[PART_INFO].bytes, 0);
}

static void note_inner_entry(struct node_walk *walk, uint32_t offset)
{
    const struct source_object *object = walk->from->object;
    const struct unit_writer *writer = walk->writer;
    uint32_t copy = writer->parts[PART_INFO].bytes.count;
    if (writer->is_shared && walk->node->kind == NODE_AGGREGATE)
        *shared_offset_of(writer->compaction, walk->node, ++walk->ordinal) = copy;
    if (object->inner_targets.words && is_member(&object->inner_targets, offset)) {
        struct inner_entry *inner = inner_entry_at(object, offset);
        *(writer->is_shared ? &inner->shared_offset : &inner->local_offset) = copy;
    }
}

/* Goes through a list of children and its end. The nodes within a DIE that is cut move up in its place. */
static void write_children(struct node_walk *walk, bool is_top, bool is_cut)
{
    while (has_more_entries(walk)) {
        if (is_at_child(walk)) {
            write_node(walk->writer, pass_child(walk));
            continue;
        }
        uint32_t offset = entry_offset(walk->from, &walk->cursor);
        const struct field_list *list = read_entry_code(walk->from, &walk->cursor);
        if (is_cut || (is_top && keeps_only_signature(walk) && !is_part_of_signature(list->tag))) {
            read_entry_name(walk->from, list, &walk->cursor);
            if (list->has_children)
                write_children(walk, false, true);
            continue;
        }
        uint32_t callee = declare_callee(walk->writer, walk->from, list, walk->cursor);
        note_inner_entry(walk, offset);
        plan_entry(walk->writer, walk->from, list, &walk->cursor,
                   walk->node->flags & NODE_HOLLOW ? COPY_HOLLOW : COPY_ALL);
        if (callee)
            redirect_call_site(walk->writer, &callee);
        bool has_children = list->has_children && has_more_entries(walk);
        write_planned_entry(walk->writer, walk->from, has_children);
        if (list->has_children)
            write_children(walk, false, false);
        if (has_children)
            end_children(walk->writer);
    }
    cursor_unsigned(&walk->cursor);
}

static bool has_written_child(const struct node_walk *walk)
{
    FOR_EACH_CHILD(child, walk->from->object, walk->node) {
        if (is_written(walk->writer, walk->node, child))
            return true;
    }
    return false;
}

/* The walk is a copy, which is left behind. */
static bool has_signature(struct node_walk walk)
{
    for (size_t depth = 1; depth;) {
        has_more_entries(&walk);
        const struct field_list *list = read_entry_code(walk.from, &walk.cursor);
        if (list && depth == 1 && is_part_of_signature(list->tag))
            return true;
        if (list)
            read_entry_name(walk.from, list, &walk.cursor);
        depth = list ? depth + list->has_children : depth - 1;
    }
    return false;
}

static bool keeps_children(struct node_walk *walk)
{
    if (keeps_only_signature(walk))
        return has_written_child(walk) || has_signature(*walk);
    return has_more_entries(walk);
}

/* The types of operands come first, so that their offsets fit where the expressions have room for them. */
static void write_preamble(struct unit_writer *writer, const struct node *root)
{
    const struct source_unit *unit = writer->unit;
    if (unit->operand_count) {
        FOR_EACH_CHILD(child, unit->object, root) {
            if (child->placement && (child->flags & NODE_OPERAND))
                write_node(writer, child);
        }
    }
    write_imports(writer);
}

static bool has_preamble(const struct unit_writer *writer, const struct node *node)
{
    if (node->kind != NODE_UNIT || writer->is_shared)
        return false;
    FOR_EACH_CHILD(child, writer->unit->object, node) {
        if (child->placement)
            return true;
    }
    return writer->unit->imports.count;
}

static const struct keyed *first_guest(const struct compaction *compaction, uint32_t offset)
{
    return compaction->guests
           + FIRST_NOT_BEFORE(i, 0, compaction->guest_count, compaction->guests[i].key < offset);
}

static void write_node(struct unit_writer *writer, struct node *node)
{
    const struct source_unit *from = writer->compaction->units.items[node->unit];
    struct node_walk walk = { writer, from, node, node + 1, entry_cursor(from, node->offset), 0 };
    const struct field_list *list = read_entry_code(from, &walk.cursor);
    enum entry_treatment treatment = treatment_of(writer, node);
    *(writer->is_shared ? &node->shared_offset : &node->local_offset) = writer->parts[PART_INFO].bytes.count;
    plan_entry(writer, from, list, &walk.cursor, treatment);

    bool may_have_guests = writer->is_shared && node->kind == NODE_AGGREGATE;
    const struct keyed *guest = may_have_guests ? first_guest(writer->compaction, node->offset) : NULL;
    const struct keyed *end = may_have_guests ? first_guest(writer->compaction, node->offset + 1) : NULL;
    bool has_imports = has_preamble(writer, node);
    bool has_children = guest != end || has_imports || (list->has_children && keeps_children(&walk));
    write_planned_entry(writer, from, has_children);
    if (!has_children)
        return;
    if (has_imports)
        write_preamble(writer, node);
    if (list->has_children)
        write_children(&walk, true, false);
    for (; guest != end; guest++)
        write_node(writer, (struct node *)(uintptr_t)guest->value);
    end_children(writer);
}

static void put_unit_header(struct unit_writer *writer)
{
    struct dwarf_format format = writer->unit->format;
    struct fragment *to = &writer->parts[PART_INFO];
    put_number(&to->bytes, OFFSET_SIZE, writer->big_endian, 0);
    put_number(&to->bytes, 2, writer->big_endian, format.version);
    if (format.version == 5) {
        PUSH(&to->bytes, DW_UT_compile);
        PUSH(&to->bytes, format.address_size);
    }
    put_offset(to, writer->big_endian, &writer->written->parts[PART_ABBREVIATIONS], 0);
    if (format.version < 5)
        PUSH(&to->bytes, format.address_size);
}

static void write_unit(struct unit_writer *writer, struct source_unit *unit, struct written_unit *written)
{
    struct node *root = &unit->object->nodes[unit->root];
    start_written_unit(writer, unit, written);
    put_unit_header(writer);
    write_node(writer, root);
    close_length(&writer->parts[PART_INFO].bytes, 0, writer->big_endian);
    if (writer->is_shared) {
        write_file_list(writer);
    } else {
        write_line_table(writer);
        write_address_ranges(writer);
        finish_lists(writer);
    }
    finish_written_unit(writer);
}

void write_units(struct unit_writer *writer, struct source_object *object)
{
    FOR_EACH(unit, &object->units) {
        const struct node *root = &object->nodes[unit->root];
        for (enum host host = 0; host < HOST_COUNT; host++) {
            if (root->hosts & 1 << host)
                write_unit(writer, unit, &unit->hosts[host]);
        }
        if (root->is_live)
            write_unit(writer, unit, &unit->written);
    }
    close_references(writer);
}
