/* Call-chain clustering, the method of hfsort (Ottoni and Maher, 2017). Each section starts as a chain of its
 * own, whose density is its incoming calls for each byte. Densest first, each chain is appended to the chain
 * of its first section's most frequent caller. The chains are then laid out, densest first.
 *
 *     a calls c 100 times, b calls c 5 times, c calls d 50 times
 *
 * gives the chain "a c d", and then "b". */
#include "layout/order/call_chains.h"

#include <stdlib.h>

enum {
    LONGEST_CHAIN = MIB,
    /* A chain takes no part in a merge that would dilute it by more than this factor. */
    WORST_DILUTION = 8,
};

/* A section. The first of a chain also stands for the whole chain. */
struct node {
    uint32_t section;
    struct node *leader; /* Leads towards the first of its chain; NULL for that one. */
    struct node *next;
    struct node *last;
    struct node *best_caller;
    uint64_t best_count;
    double calls;
    double size;
};

struct graph {
    const struct program *program;
    struct node **by_section;
    VECTOR(struct node *) nodes;
};

static struct node *node_for(struct graph *graph, uint32_t section)
{
    if (!graph->by_section[section]) {
        struct node *node = graph->by_section[section] = NEW(struct node);
        *node = (struct node){ .section = section,
                               .last = node,
                               .size = (double)MAX(graph->program->sections[section].size, 1) };
        PUSH(&graph->nodes, node);
    }
    return graph->by_section[section];
}

static int compare_densities(const void *left_pointer, const void *right_pointer)
{
    const struct node *left = *(struct node *const *)left_pointer;
    const struct node *right = *(struct node *const *)right_pointer;
    double left_density = left->calls / left->size;
    double right_density = right->calls / right->size;
    if (left_density != right_density)
        return left_density > right_density ? -1 : 1;
    return compare_numbers(left->section, right->section);
}

static void sort_densest_first(struct graph *graph)
{
    if (graph->nodes.count)
        qsort((void *)graph->nodes.items, graph->nodes.count, sizeof(struct node *), compare_densities);
}

/* It shortens the way as it goes, so that later searches are quick. */
static struct node *chain_of(struct node *node)
{
    for (; node->leader; node = node->leader) {
        if (node->leader->leader)
            node->leader = node->leader->leader;
    }
    return node;
}

static void follow_best_caller(struct node *node)
{
    struct node *chain = node->best_caller ? chain_of(node->best_caller) : node;
    double size = chain->size + node->size;
    double calls = chain->calls + node->calls;
    if (chain == node || size > LONGEST_CHAIN || calls / size < chain->calls / chain->size / WORST_DILUTION)
        return;
    node->leader = chain;
    chain->last->next = node;
    chain->last = node->last;
    chain->size = size;
    chain->calls = calls;
}

id_vector order_by_calls(const struct program *program, call_vector calls)
{
    struct graph graph = { .program = program,
                           .by_section = NEW_ARRAY(struct node *, program->section_count) };
    FOR_EACH(call, &calls) {
        struct node *caller = node_for(&graph, call->caller);
        struct node *callee = node_for(&graph, call->callee);
        callee->calls += (double)call->count;
        if (caller != callee && call->count > callee->best_count) {
            callee->best_caller = caller;
            callee->best_count = call->count;
        }
    }
    sort_densest_first(&graph);
    FOR_EACH(node, &graph.nodes)
        follow_best_caller(*node);
    sort_densest_first(&graph);
    id_vector order = { 0 };
    FOR_EACH(first, &graph.nodes) {
        for (const struct node *node = *first; node && !(*first)->leader; node = node->next)
            PUSH(&order, node->section);
    }
    return order;
}
