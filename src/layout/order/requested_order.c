/* Reorders members as the ordering files and plugins ask. */
#include "layout/order/requested_order.h"

#include "base/scheduler.h"
#include "base/sort.h"
#include "base/text_file.h"
#include "layout/order/balanced_order.h"
#include "layout/order/call_chains.h"
#include "layout/order/shuffle.h"
#include "sections/load.h"

/* The sections of listed symbols come before unlisted sections, as in lld. Listed sections come after them,
 * as in gold. */
enum {
    UNLISTED = 0,
    FIRST_SYMBOL = INT32_MIN,
    FIRST_SECTION = 1,
};

struct orderer {
    const struct layout *layout;
    atomic_int *places; /* By section id. */
    struct pattern_set sections;
    struct pattern_set symbols;
    atomic_bool *is_found; /* Parallel to the patterns in `symbols`. */
};

static void read_names(struct pattern_set *set, const char *path, const char *role,
                       unsigned (*add)(struct pattern_set *, const char *))
{
    const char *text = path ? read_text_file(path, role) : NULL;
    string_vector lines = text ? list_lines(text) : (string_vector){ 0 };
    FOR_EACH(line, &lines)
        add(set, *line);
}

/* Gives the section this place, unless it has an earlier one. It is atomic because ICF can leave symbols of
 * several objects in one section. */
static void move_up(const struct orderer *orderer, uint32_t section, int place)
{
    int current = orderer->places[section];
    while ((current == UNLISTED || place < current)
           && !atomic_compare_exchange_weak(&orderer->places[section], &current, place))
        continue;
}

static void find_symbols(const struct orderer *orderer, const struct linked_object *object)
{
    const struct object *source = object->source;
    for (uint32_t i = 1; i < source->table.count; i++) {
        const struct symbol *symbol = &orderer->layout->program->symbols[source->symbol_ids[i]];
        if (!symbol->section || !object_owns(symbol, object->rank, i))
            continue;
        const char *name = object_symbol_name(source, i);
        FOR_EACH_MATCH(number, &orderer->symbols, name, strlen(name)) {
            orderer->is_found[number] = true;
            move_up(orderer, symbol->section, FIRST_SYMBOL + (int)number);
        }
    }
}

static void find_sections(const struct orderer *orderer, const struct linked_object *object)
{
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        const struct input_section *section = &orderer->layout->program->sections[id];
        const struct plugin_placement *placement = plugin_placement_of(object, section);
        const char *name = section_name(object, section);
        unsigned number = pattern_set_find(&orderer->sections, name, strlen(name));
        if (number == NO_PATTERN && placement && placement->order)
            number = orderer->sections.patterns.count + placement->order;
        if (number != NO_PATTERN)
            move_up(orderer, id, FIRST_SECTION + (int)number);
    }
}

static void find_places(void *context, size_t rank)
{
    const struct orderer *orderer = context;
    const struct linked_object *object = &orderer->layout->program->objects.items[rank];
    if (orderer->symbols.patterns.count && rank != INTERNAL_OBJECT)
        find_symbols(orderer, object);
    if (orderer->sections.patterns.count || object->source->plugin_placements)
        find_sections(orderer, object);
}

/* They follow the sections of listed symbols. As in lld, balanced partitioning overrides the call graph. */
static void place_by_profile(const struct orderer *orderer, struct layout *layout)
{
    const struct placement_options *options = &layout->program->options->placement;
    id_vector order = { 0 };
    if (sorts_by_balance(options))
        order = order_by_balance(layout);
    else if (options->sorts_by_calls)
        order = order_by_calls(layout->program, read_call_graph(layout));
    for (size_t i = 0; i < order.count; i++)
        move_up(orderer, order.items[i], FIRST_SYMBOL + (int)(orderer->symbols.patterns.count + i));
    layout->profile_order = order;
}

bool order_has_meaning(const struct input_section *section)
{
    return family_has(section->family, NAME_ALWAYS_KEPT) || section->kind == SECTION_FRAMES
           || (section->flags & SHF_LINK_ORDER) || !is_allocated(section);
}

static void reorder(const struct orderer *orderer, uint32_t *members, uint32_t count)
{
    if (count < 2 || order_has_meaning(&orderer->layout->program->sections[members[0]]))
        return;
    shuffle_members(orderer->layout->program, members, count);
    struct keyed *order = NEW_ARRAY(struct keyed, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = (struct keyed){ (int64_t)orderer->places[members[i]] - FIRST_SYMBOL, members[i] };
    order = sort_by_key(order, count);
    for (uint32_t i = 0; i < count; i++)
        members[i] = order[i].value;
}

static void reorder_output(void *context, size_t index)
{
    const struct orderer *orderer = context;
    const struct output_section *output = orderer->layout->outputs.items[index];
    uint32_t *members = (uint32_t *)output->members;
    if (!output->description) {
        reorder(orderer, members, output->member_count);
        return;
    }
    FOR_EACH(number, &output->rules) {
        const struct rule *rule = &orderer->layout->rules.items[*number];
        reorder(orderer, members + rule->first_member, rule->member_count);
    }
}

void apply_requested_order(struct layout *layout)
{
    const struct program *program = layout->program;
    const struct placement_options *options = &program->options->placement;
    bool is_wanted = options->symbol_order || options->section_order || options->shuffles.count
                     || options->sorts_by_calls || sorts_by_balance(options) || layout->has_plugin_placements;
    if (!is_wanted)
        return;
    struct orderer orderer = { .layout = layout, .places = NEW_ARRAY(atomic_int, program->section_count) };
    read_names(&orderer.symbols, options->symbol_order, "symbol ordering file", pattern_set_add_literal);
    read_names(&orderer.sections, options->section_order, "section ordering file", pattern_set_add);
    orderer.is_found = NEW_ARRAY(atomic_bool, orderer.symbols.patterns.count);
    parallel_for(program->objects.count, find_places, &orderer);
    place_by_profile(&orderer, layout);
    parallel_for(layout->outputs.count, reorder_output, &orderer);
    for (size_t i = 0; i < orderer.symbols.patterns.count && !options->allow_unknown_in_order; i++) {
        if (!orderer.is_found[i])
            report_warning("%s: no section of the link defines '%s'", options->symbol_order,
                           orderer.symbols.patterns.items[i]);
    }
}
