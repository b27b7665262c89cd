/* Both orders come from balanced partitioning, and differ only in the traits that sections get.
 *
 * For start-up, there is a trait for the first 1, 2, 4, 8... functions of each trace. So functions that the
 * same runs need at about the same time share many traits, and end up on the same pages.
 *
 * For compression, a trait is a short string of bytes. A compressor finds the repeats of a string only within
 * a limited distance. */
#include "layout/order/balanced_order.h"

#include "base/hash.h"
#include "base/scheduler.h"
#include "base/sort.h"
#include "layout/order/partition.h"
#include "layout/order/requested_order.h"
#include "layout/order/temporal_profile.h"

#include <stdlib.h>

enum {
    WINDOW_SIZE = 4,
    SAMPLING =
        4, /* One window in this many counts. Its bytes decide, so all sections choose the same ones. */
    FEWEST_CONTENT_TRAITS = 1 << 12,
    MOST_CONTENT_TRAITS = 1 << 24,
};

struct section_set {
    const struct program *program;
    VECTOR(struct partitioned_item) items;
    uint32_t trait_count;
    uint32_t first_content_trait;
};

static bool is_movable(const struct layout *layout, uint32_t id)
{
    const struct input_section *section = &layout->program->sections[id];
    return section->kind == SECTION_PLAIN && section->contents && section->size
           && section->object != INTERNAL_OBJECT && is_live(layout->liveness, id)
           && !order_has_meaning(section);
}

/* By name, the sections of the functions that have it. ThinLTO adds a suffix to the static functions that it
 * exports. */
static struct string_map list_functions(const struct layout *layout)
{
    const struct program *program = layout->program;
    struct string_map functions = { 0 };
    for (size_t rank = INTERNAL_OBJECT + 1; rank < program->objects.count; rank++) {
        const struct object *object = program->objects.items[rank].source;
        for (uint32_t i = 1; i < object->table.count; i++) {
            const struct symbol *symbol = &program->symbols[object->symbol_ids[i]];
            if (symbol->type != STT_FUNC || !object_owns(symbol, rank, i)
                || !is_movable(layout, symbol->section))
                continue;
            const char *name = object_symbol_name(object, i);
            const char *suffix = strstr(name, ".llvm.");
            void **sections =
                string_map_slot(&functions, name, suffix ? (size_t)(suffix - name) : strlen(name));
            *sections = *sections ? *sections : NEW(id_vector);
            PUSH((id_vector *)*sections, symbol->section);
        }
    }
    return functions;
}

struct startup_section {
    id_vector traits;
    uint32_t last_trace; /* Counting from 1. Zero if it is in no trace. */
    uint32_t earliest;   /* Its lowest place in any trace. */
};

static void add_trace(struct section_set *set, struct startup_section *sections,
                      const struct string_map *functions, const string_vector *trace, uint32_t number)
{
    id_vector called = { 0 };
    FOR_EACH(name, trace) {
        const id_vector *ids = string_map_find(functions, *name, strlen(*name));
        for (size_t i = 0; ids && i < ids->count; i++) {
            struct startup_section *section = &sections[ids->items[i]];
            if (section->last_trace == number)
                continue;
            section->earliest = section->last_trace ? MIN(section->earliest, called.count) : called.count;
            section->last_trace = number;
            PUSH(&called, ids->items[i]);
        }
    }
    for (size_t length = 1; length < 2 * called.count; length *= 2, set->trait_count++) {
        for (size_t i = 0; i < MIN(length, called.count); i++)
            PUSH(&sections[called.items[i]].traits, set->trait_count);
    }
}

static void gather_startup(struct section_set *set, const struct layout *layout,
                           struct startup_section *sections)
{
    trace_vector traces = read_temporal_profile(layout->program->options->placement.temporal_profile);
    struct string_map functions = list_functions(layout);
    for (size_t i = 0; i < traces.count; i++)
        add_trace(set, sections, &functions, &traces.items[i], i + 1);
    VECTOR(struct keyed) found = { 0 };
    for (uint32_t id = 1; id < layout->program->section_count; id++) {
        if (sections[id].last_trace)
            PUSH(&found, (struct keyed){ sections[id].earliest, id });
    }
    const struct keyed *order = sort_by_key(found.items, found.count);
    for (size_t i = 0; i < found.count; i++)
        PUSH(&set->items, (struct partitioned_item){ order[i].value, sections[order[i].value].traits });
}

static int compare_traits(const void *left, const void *right)
{
    return compare_numbers(*(const unsigned *)left, *(const unsigned *)right);
}

static void add_content_traits(void *context, size_t index)
{
    const struct section_set *set = context;
    id_vector *traits = &set->items.items[index].traits;
    const struct input_section *section = &set->program->sections[set->items.items[index].value];
    for (uint64_t offset = 0; offset + WINDOW_SIZE <= section->size; offset++) {
        uint64_t hash = XXH3_64bits(section->contents + offset, WINDOW_SIZE);
        if (hash % SAMPLING == 0)
            PUSH(traits,
                 set->first_content_trait + hash / SAMPLING % (set->trait_count - set->first_content_trait));
    }
    if (traits->count == 0)
        return;
    qsort(traits->items, traits->count, sizeof *traits->items, compare_traits);
    size_t kept = 0;
    FOR_EACH(trait, traits) {
        if (kept == 0 || *trait != traits->items[kept - 1])
            traits->items[kept++] = *trait;
    }
    traits->count = kept;
}

static void append_in_order(id_vector *order, struct section_set *set, bool by_contents)
{
    uint64_t size = 0;
    FOR_EACH(item, &set->items)
        size += set->program->sections[item->value].size;
    if (by_contents) {
        set->first_content_trait = set->trait_count;
        set->trait_count += MIN(MAX(size, FEWEST_CONTENT_TRAITS), MOST_CONTENT_TRAITS);
        parallel_for(set->items.count, add_content_traits, set);
    }
    order_by_partitioning(set->items.items, set->items.count, set->trait_count);
    FOR_EACH(item, &set->items)
        PUSH(order, item->value);
}

id_vector order_by_balance(const struct layout *layout)
{
    const struct program *program = layout->program;
    const struct placement_options *options = &program->options->placement;
    struct section_set startup = { .program = program };
    struct section_set functions = { .program = program };
    struct section_set data = { .program = program };
    struct startup_section *traced = NEW_ARRAY(struct startup_section, program->section_count);
    if (options->startup_sorting)
        gather_startup(&startup, layout, traced);
    for (uint32_t id = 1; id < program->section_count; id++) {
        bool is_code = program->sections[id].flags & SHF_EXECINSTR;
        if ((options->compression_sorting & (is_code ? SORTS_FUNCTIONS : SORTS_DATA))
            && !traced[id].last_trace && is_movable(layout, id))
            PUSH(is_code ? &functions.items : &data.items, (struct partitioned_item){ .value = id });
    }
    id_vector order = { 0 };
    append_in_order(&order, &startup, options->compresses_startup);
    append_in_order(&order, &functions, true);
    append_in_order(&order, &data, true);
    if (options->describes_balance)
        report(SEVERITY_NOTE,
               "ordered %zu sections for start-up, and %zu of code and %zu of data for compression",
               startup.items.count, functions.items.count, data.items.count);
    return order;
}
