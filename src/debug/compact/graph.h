/* Turns an object's DIEs into nodes and edges. */
#pragma once

#include "debug/compact/facts.h"

enum {
    MAX_ENTRY_DEPTH = 200,
    CUT_ENTRY = INT32_MAX,
};

struct entry_record {
    uint32_t node;
    uint32_t ordinal; /* Its number among the node's own DIEs, or CUT_ENTRY. */
};

struct named_node {
    struct digest name;
    uint32_t node;
};

/* The state of one thread. It starts zeroed. */
struct graph_reader {
    struct fact_finder finder;
    VECTOR(struct node) nodes;
    VECTOR(uint32_t) entry_counts; /* By node. */
    VECTOR(struct entry_record) entries;
    VECTOR(struct named_node) aggregates;
    struct ranked_set entry_starts;
    struct scratch words;
    struct scratch counts;
    struct scratch users;
    id_vector newly_pinned;
    VECTOR(struct keyed) inner_targets; /* The offset and ordinal of each. */
    bool needs_caution;
    char separation[CACHE_LINE];
};

/* The object's units must have been read. Returns false if it has to stay whole. */
bool read_graph(struct source_object *object, const struct object_sections *sections,
                struct graph_reader *reader);

/* Whether a hollow function or a stub keeps this child. The others go, apart from the nodes within them. */
static inline bool is_part_of_signature(unsigned tag)
{
    return tag == DW_TAG_formal_parameter || tag == DW_TAG_unspecified_parameters
           || tag == DW_TAG_template_type_parameter || tag == DW_TAG_template_value_parameter
           || (tag >= DW_TAG_GNU_template_template_param && tag <= DW_TAG_GNU_formal_parameter_pack);
}

static inline bool loses_body(const struct source_object *object, const struct node *node)
{
    return (node->flags & NODE_HOLLOW) && node->kind == NODE_OTHER && !object->is_cautious;
}
