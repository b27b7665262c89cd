/* What the steps of compaction know about the debug information. compact.c gives an overview.
 *
 * A node is the smallest thing that is kept, dropped or shared as a whole: one DIE, with those of its
 * descendants that are not nodes themselves. A function is a node, with its parameters, blocks and variables.
 * So is a class with its data members, while each of its member functions and nested types is a node within
 * it. An edge is a reference from one of a node's DIEs to another node. */
#pragma once

#include "base/sort.h"
#include "debug/compact/claims.h"
#include "debug/compact/linked.h"
#include "debug/compact/ranked_set.h"
#include "debug/dwarf/lines.h"

enum node_kind {
    NODE_UNIT,
    NODE_NAMESPACE,
    NODE_AGGREGATE, /* A class, structure, union or enumeration. */
    NODE_OTHER,
};

enum node_flag {
    NODE_PINNED = 1 << 0, /* It cannot leave its unit. */
    NODE_DECLARATION = 1 << 1,
    NODE_PRESENT = 1 << 2,      /* It describes code or data that is in the output. */
    NODE_HOLLOW = 1 << 3,       /* Its code or data is gone. If it is kept at all, it loses its addresses. */
    NODE_NAMED_VALUE = 1 << 4,  /* Users may name it, though nothing refers to it: a constant, for example. */
    NODE_STANDS_ALONE = 1 << 5, /* It is not kept just because the node around it is. */
    NODE_VAGUE_NAME = 1 << 6,   /* An aggregate that its qualified name does not identify. */
    NODE_OPERAND = 1 << 7,      /* A base type that an expression computes with. */
};

/* How a node appears in its own unit. */
enum placement {
    PLACED_NOWHERE,
    PLACED_AS_STUB, /* A class that is only declared, to hold some of its members. */
    PLACED_WHOLE,
};

/* A unit has up to two shared units, which hold the shared nodes that it was the first to have. */
enum host {
    HOST_IMPORTED,
    HOST_HIDDEN, /* No unit imports this one; see rivals.c. */
    HOST_COUNT,
};

struct node {
    union {
        struct digest identity; /* The same for nodes with equal contents. */
        /* Once placement is done: the offsets of its copies in their units, or zero until they are written.
         */
        struct {
            uint32_t local_offset;
            uint32_t shared_offset;
        };
    };
    union {
        struct digest shape; /* Of its own DIEs, apart from where their references lead. */
        claim *slot;
        struct node *owner; /* The first node with this identity. NULL if it is pinned or not live. */
    };
    uint32_t offset; /* In the plain .debug_info. */
    uint32_t end;    /* Where its descendants end. */
    uint32_t parent; /* This and `after` are indexes into the object's `nodes`. */
    uint32_t after;  /* The first node that is not within it. */
    uint32_t first_edge;
    uint32_t unit; /* Units are numbered through all objects. */
    uint8_t kind : 2;
    bool is_importable : 1;     /* A debugger can look it up by name. */
    bool is_in_declaration : 1; /* It is a member of a class that its unit only declares. */
    bool has_value : 1;         /* It is a static member, and its unit gives its value. */
    bool is_duplicate : 1;      /* It is hollow, but another object's copy of its code is in the output. */
    uint8_t flags;
    bool is_live;
    uint8_t hashed_in_round;
    atomic_uchar copies; /* For an owner: how many other nodes have its identity, up to a limit. */
    /* For a namespace, a unit, or a shared owner that lies in one: a bit for each host that holds a copy of
     * it. For another shared owner, just nonzero. */
    uint8_t hosts;
    atomic_uchar rivalry; /* enum rivalry */
    uint8_t placement;
};

/* Bits that say that a node has the same name as a different one. An enumeration may get both. */
enum rivalry {
    RIVALS_WON = 1,
    RIVALS_LOST = 2,
};

enum {
    /* Set in an edge if a unit that holds its source must hold its target too. */
    EDGE_IS_LOCAL = 1 << 30,
    MAX_NODES = EDGE_IS_LOCAL - 1,
};

struct aggregate {
    struct digest identity;
    struct digest name; /* Of its qualified name. */
    struct digest content;
    struct node *node;
    struct aggregate *keeper; /* The first with this identity. NULL until it has been looked up. */
    atomic_bool is_contested;
    uint32_t entry_count;
    /* If it is a shared owner: the offsets of the copies of its own DIEs, by ordinal. A using-declaration in
     * any unit may name a member or an enumerator. */
    uint32_t *shared_offsets;
};

/* A static member with a value. */
struct class_constant {
    struct digest name; /* Of its scope, its name and its other attributes. */
    struct digest value;
    uint32_t node;
    atomic_bool is_contested;
};

/* An attribute and its form, as an abbreviation lists them. */
struct field {
    uint16_t name;
    uint16_t form;
    uint8_t role; /* enum role */
    int8_t size;  /* 0, 1, 2, 4 or 8 if the value is `constant` plus a number of that size. Otherwise -1. */
    bool is_relative; /* The number counts from the start of the unit. */
    int64_t constant;
};

struct field_list {
    uint32_t first;
    uint16_t tag; /* Zero if the code is not defined. */
    uint8_t count;
    bool has_children;
};

struct extent {
    uint64_t start;
    uint64_t size;
};

typedef VECTOR(struct extent) extent_vector;

/* The fragments that make up one unit of the output. */
enum part {
    PART_INFO,
    PART_ABBREVIATIONS,
    PART_LINES,
    PART_ADDRESS_RANGES,
    PART_RANGES,
    PART_LOCATIONS,
    PART_COUNT,
};

struct written_unit {
    struct fragment parts[PART_COUNT];
};

struct source_unit {
    struct source_object *object;
    const struct linked_dwarf *dwarf;
    uint32_t number;
    uint32_t start; /* These three are offsets in the plain .debug_info. */
    uint32_t first_entry;
    uint32_t end;
    uint32_t root; /* The index of its node. */
    struct dwarf_format format;
    uint16_t language;
    enum fate base_fate; /* That of the address which its lists count from. */
    uint64_t string_offsets_base;
    uint64_t addresses_base;
    uint64_t range_lists_base;
    uint64_t location_lists_base;
    uint64_t abbreviations_offset;
    const struct field_list *abbreviations; /* By code. */
    size_t abbreviation_count;
    const struct field *fields;

    uint32_t operand_count; /* How many of its nodes have NODE_OPERAND. */
    bool has_expression_references;

    bool has_line_table;
    struct line_table lines;
    const struct digest *file_digests; /* By file number: that of the whole path. */
    extent_vector line_extents; /* The header, and the sequences that stay, in the plain .debug_line. */
    bool has_live_lines;
    bool has_address_table;
    extent_vector address_ranges; /* What stays of its part of .debug_aranges. */

    bool has_macros;
    uint64_t hosted_size;                    /* The plain size of the nodes that its hosts hold. */
    VECTOR(const struct fragment *) imports; /* The shared units that it imports. */
    struct written_unit hosts[HOST_COUNT];
    struct written_unit written;
};

struct inner_entry {
    /* Its number among its node's own DIEs, if that is needed to find its shared copy; otherwise zero. */
    uint32_t ordinal;
    uint32_t local_offset;
    uint32_t shared_offset;
};

struct source_object {
    bool is_compacted; /* Otherwise its sections are carried over whole. */
    /* Dead functions keep their bodies, and duplicates count as present, because live ones depend on them. */
    bool is_cautious;
    bool has_work; /* For the next round of the current step. */
    const struct contribution *info;
    VECTOR(struct source_unit) units;
    struct node *nodes; /* In the order of their DIEs. One more at the end closes the last list of edges. */
    uint32_t node_count;
    uint32_t *edges;
    struct ranked_set node_starts;
    /* The DIEs that are not the first of their nodes, if a DIE or --debug-names may refer to them. */
    struct ranked_set inner_targets;
    struct inner_entry *inner_entries; /* One for each of those. */
    VECTOR(struct aggregate) aggregates;
    VECTOR(struct class_constant) constants;
    VECTOR(struct fragment *) fragments;
};

struct compaction {
    struct linked_dwarf dwarf;
    struct source_object *objects; /* By rank. */
    size_t object_count;
    atomic_bool has_unread_types; /* An object that is kept whole may declare classes. */
    VECTOR(struct source_unit *) units;
    /* The members that shared classes get from other copies of themselves. Each key is the offset of a
     * class's owner, and each value points to a node. They are sorted. */
    const struct keyed *guests;
    size_t guest_count;
    const struct kept_strings *strings;
};

typedef VECTOR(struct node *) node_vector;

#define FOR_EACH_NODE(item, object) \
    for (struct node *item = (object)->nodes; item < (object)->nodes + (object)->node_count; item++)

#define FOR_EACH_CHILD(child, object, parent) \
    for (struct node *child = (object)->nodes + ((parent) - (object)->nodes) + 1; \
         child < (object)->nodes + (parent)->after; child = (object)->nodes + child->after)

#define FOR_EACH_EDGE(edge, object, node) \
    for (const uint32_t *edge = (object)->edges + (node)->first_edge; \
         edge < (object)->edges + (node)[1].first_edge; edge++)

static inline struct node *edge_target(const struct source_object *object, uint32_t edge)
{
    return &object->nodes[edge & MAX_NODES];
}

static inline bool is_scope(const struct node *node)
{
    return node->kind == NODE_UNIT || node->kind == NODE_NAMESPACE;
}

static inline bool is_shareable(const struct node *node)
{
    return node->is_live && !(node->flags & NODE_PINNED) && !is_scope(node);
}

/* The innermost node that holds the DIE. */
static inline struct node *node_around(const struct source_object *object, uint32_t offset)
{
    struct node *node = &object->nodes[members_before(&object->node_starts, offset + 1) - 1];
    while (node->end <= offset)
        node = &object->nodes[node->parent];
    return node;
}

static inline struct inner_entry *inner_entry_at(const struct source_object *object, uint32_t offset)
{
    return &object->inner_entries[members_before(&object->inner_targets, offset)];
}

static inline bool is_present(const struct source_unit *unit, enum fate fate)
{
    return fate == FATE_PRESENT || (fate == FATE_DUPLICATE && unit->object->is_cautious);
}

/* Whether any object has work for another round. */
static inline bool has_work_left(const struct compaction *compaction)
{
    for (size_t rank = 0; rank < compaction->object_count; rank++) {
        if (compaction->objects[rank].has_work)
            return true;
    }
    return false;
}

static inline size_t count_aggregates(const struct compaction *compaction)
{
    size_t count = 0;
    for (size_t rank = 0; rank < compaction->object_count; rank++)
        count += compaction->objects[rank].aggregates.count;
    return count;
}
