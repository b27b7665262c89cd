#include "debug/compact/nodes.h"

#include "debug/dwarf/scopes.h"

static bool is_aggregate_tag(unsigned tag)
{
    return is_class_tag(tag) || tag == DW_TAG_enumeration_type;
}

static bool is_type_tag(unsigned tag)
{
    switch (tag) {
    case DW_TAG_array_type:
    case DW_TAG_atomic_type:
    case DW_TAG_base_type:
    case DW_TAG_const_type:
    case DW_TAG_pointer_type:
    case DW_TAG_ptr_to_member_type:
    case DW_TAG_reference_type:
    case DW_TAG_restrict_type:
    case DW_TAG_rvalue_reference_type:
    case DW_TAG_subroutine_type:
    case DW_TAG_typedef:
    case DW_TAG_unspecified_type:
    case DW_TAG_volatile_type:
        return true;
    default:
        return is_aggregate_tag(tag);
    }
}

bool starts_node(unsigned tag, const struct facts *facts, const struct node *around, bool is_child)
{
    if ((is_child && is_scope(around)) || tag == DW_TAG_subprogram || is_type_tag(tag))
        return true;
    /* A class lists these only in the units that use them. */
    if (is_child && around->kind == NODE_AGGREGATE)
        return tag == DW_TAG_variable || tag == DW_TAG_imported_declaration
               || (tag == DW_TAG_member && facts->is_declaration);
    return tag == DW_TAG_variable && facts->has_address;
}

/* Other languages find their types by conventions about names, so that any of them may be needed. */
static bool is_understood(unsigned language)
{
    switch (language) {
    case DW_LANG_C89:
    case DW_LANG_C:
    case DW_LANG_C99:
    case DW_LANG_C11:
    case DW_LANG_C17:
    case DW_LANG_C_plus_plus:
    case DW_LANG_C_plus_plus_03:
    case DW_LANG_C_plus_plus_11:
    case DW_LANG_C_plus_plus_14:
    case DW_LANG_C_plus_plus_17:
    case DW_LANG_C_plus_plus_20:
    case DW_LANG_Rust:
        return true;
    default:
        return false;
    }
}

static unsigned flags_by_address(const struct source_unit *unit, unsigned tag, const struct facts *facts)
{
    /* A function's static variable stays with the function, lest its name be taken for an outer one's. */
    return NODE_PINNED | (is_present(unit, facts->fate) ? NODE_PRESENT : NODE_HOLLOW)
           | (tag == DW_TAG_variable ? 0 : NODE_STANDS_ALONE);
}

static unsigned flags_by_tag(unsigned tag, const struct facts *facts, const struct node *around)
{
    if (tag == DW_TAG_subprogram)
        return facts->is_declaration ? 0 : NODE_PINNED | NODE_STANDS_ALONE;
    if (tag == DW_TAG_namespace)
        return facts->name ? 0 : NODE_PINNED;
    /* Code that uses only an enumerator does not refer to its type. */
    if (tag == DW_TAG_enumeration_type && !facts->is_declaration && !(around->flags & NODE_PINNED))
        return NODE_NAMED_VALUE;
    if (tag == DW_TAG_enumeration_type && is_scope(around))
        return NODE_NAMED_VALUE;
    /* A class that completes a declaration has no name by which other units could ask for it. */
    if (is_aggregate_tag(tag))
        return facts->is_pinned && is_scope(around) ? NODE_NAMED_VALUE : 0;
    if (is_type_tag(tag))
        return facts->name ? 0 : NODE_STANDS_ALONE;
    if (!is_scope(around))
        return 0;
    if (tag == DW_TAG_variable)
        return NODE_NAMED_VALUE;
    return tag == DW_TAG_dwarf_procedure ? NODE_PINNED : NODE_PINNED | NODE_NAMED_VALUE;
}

static enum node_kind kind_of_tag(unsigned tag)
{
    if (tag == DW_TAG_namespace)
        return NODE_NAMESPACE;
    return is_aggregate_tag(tag) ? NODE_AGGREGATE : NODE_OTHER;
}

void classify_node(struct node *node, const struct source_unit *unit, unsigned tag, const struct facts *facts,
                   const struct node *around)
{
    node->kind = kind_of_tag(tag);
    if (facts->has_address)
        node->flags = flags_by_address(unit, tag, facts);
    else if (is_understood(unit->language))
        node->flags = flags_by_tag(tag, facts, around);
    else
        node->flags = NODE_PINNED | (is_scope(around) ? NODE_NAMED_VALUE : 0);
    if (facts->is_pinned || (around->flags & NODE_PINNED) || !unit->has_line_table)
        node->flags |= NODE_PINNED;
    if (facts->is_declaration)
        node->flags |= NODE_DECLARATION;
    if (node->kind == NODE_AGGREGATE && !facts->name)
        node->flags |= NODE_VAGUE_NAME;
    node->is_importable = tag == DW_TAG_enumeration_type || (facts->name && tag != DW_TAG_subprogram);
    node->is_duplicate = (node->flags & NODE_HOLLOW) && facts->fate == FATE_DUPLICATE;
    node->is_in_declaration = node->kind == NODE_OTHER && (around->flags & NODE_DECLARATION);
    /* In the unit that defines a member, gcc may give its declaration the definition's place and inlining. */
    bool is_member = around->kind == NODE_AGGREGATE && facts->is_declaration;
    node->has_value = is_member && node->kind == NODE_OTHER && !is_blank_digest(facts->value);
    node->shape = is_member ? facts->shape : join_digests(facts->shape, facts->place);
}
