/* All threads look for branches that lack a thunk. One thread then serves those in order of address.
 *
 * A pass usually moves code by a few bytes, and most branches have megabytes to spare. So each section keeps
 * the least spare reach of its branches, and is searched again only when code has drifted that far. */
#include "relocate/adjust/thunks.h"

#include "base/sort.h"
#include "relocate/adjust/code.h"
#include "relocate/interworking.h"
#include "sections/relocations.h"
#include "targets/fields.h"

enum {
    RECENT_ROUTES = 256,
    /* A branch this close to one with the same route leaves it to that one to ask for a thunk. */
    NEIGHBOURHOOD = 128 << 10,
    ISLAND_PADDING = 64, /* An island may drift this much further than the sections around it. */
};

struct far_branch {
    struct stub_route route;
    const struct howto *howto;
    uint64_t place;
    uint32_t section;
};

typedef VECTOR(struct far_branch) far_branch_vector;

/* The addresses between which all destinations lie. */
struct extent {
    uint64_t low;
    uint64_t high;
};

/* What one task has lately found out about a route, to spare the next branch on it the search. */
struct recent_route {
    struct stub_route route;
    const struct stub *stub;
    uint64_t place; /* Without a stub: that of the branch which has asked for one. */
};

struct thunk_search {
    const struct placement *placement;
    struct extent extent;
    uint32_t *spare_reach;
    uint64_t drift;                  /* No distance has changed by more since the last pass. */
    const struct howto **reach_rows; /* By type. */
    far_branch_vector *unserved;     /* By task. */
    struct scratch *scratches;       /* By thread. */
};

static void extend(struct extent *extent, uint64_t low, uint64_t high)
{
    *extent = (struct extent){ MIN(extent->low, low), MAX(extent->high, high) };
}

static struct extent extent_of_destinations(const struct slots *slots)
{
    const struct program *program = slots->layout->program;
    struct extent extent = { UINT64_MAX, 0 };
    FOR_EACH(output, &slots->layout->outputs) {
        if ((*output)->flags & SHF_ALLOC)
            extend(&extent, (*output)->address, (*output)->address + (*output)->size);
    }
    for (size_t i = 0; i < program->anchors.count; i++) {
        if (program->anchors.items[i].kind == ANCHOR_ASSIGNMENT)
            extend(&extent, program->internal_symbols.items[i].value,
                   program->internal_symbols.items[i].value);
    }
    for (unsigned thread = 0; thread < scheduler_thread_count(); thread++) {
        if (slots->requests->lists[thread].branches_to_absolute)
            extend(&extent, 0, UINT64_MAX);
    }
    return extent;
}

static bool reaches_all(const struct target *target, struct extent extent, uint64_t start, uint64_t end)
{
    return MAX(extent.high - start, end - extent.low) < target->thunks->shortest_reach;
}

bool may_need_thunks(const struct slots *slots)
{
    const struct program *program = slots->layout->program;
    if (!program->target->thunks || program->options->kind == OUTPUT_RELOCATABLE)
        return false;
    struct extent extent = extent_of_destinations(slots);
    FOR_EACH(place, &slots->layout->outputs) {
        const struct output_section *output = *place;
        if ((output->flags & SHF_EXECINSTR)
            && !reaches_all(program->target, extent, output->address, output->address + output->size))
            return true;
    }
    return false;
}

static bool reaches(const struct program *program, const struct howto *howto, uint64_t distance)
{
    return is_in_range(howto, sign_extend(distance, 8 * program->target->format->word_size));
}

/* The distance must be within reach. */
static uint64_t spare_reach_of(const struct program *program, const struct howto *howto, uint64_t distance)
{
    uint64_t position =
        (uint64_t)(sign_extend(distance, 8 * program->target->format->word_size) >> howto->shift)
        + howto->bias;
    return MIN(position, howto->span - position) << howto->shift;
}

static uint64_t entry_of(const struct stub *stub)
{
    return stub_address(stub) + stub->kind->entry_bits;
}

/* The value of a relocation at `place` that goes to the thunk. */
static uint64_t distance_to(const struct stub *thunk, uint64_t place)
{
    return entry_of(thunk) - thunk->kind->branch_bias - place;
}

static uint64_t end_of_route(const struct slots *slots, const struct stub_route *route)
{
    return term_value(slots, route->term, route->symbol, route->addend);
}

uint64_t destination_of_stub(const struct slots *slots, const struct stub *stub)
{
    return stub->landing_pad ? entry_of(stub->landing_pad) : end_of_route(slots, stub->route);
}

static void confine_route(const struct layout *layout, struct stub_route *route, uint32_t section)
{
    struct territory territory = territory_of(layout, section);
    route->output = territory.output;
    route->first_member = territory.first_member;
}

static const struct howto *row_for_reach(const struct program *program, const struct howto *howto)
{
    const struct thunk_rules *thunks = program->target->thunks;
    return thunks->row_for_reach ? thunks->row_for_reach(program->processor, howto) : howto;
}

bool is_within_reach(const struct program *program, const struct howto *howto, uint64_t distance)
{
    return reaches(program, row_for_reach(program, howto), distance);
}

const struct stub_kind *choose_thunk(const struct program *program, const struct howto *howto, uint64_t place,
                                     uint64_t destination, uint32_t section_flags)
{
    howto = row_for_reach(program, howto);
    return program->target->thunks->choose(&(struct branch){
        howto, place, destination, program->processor, section_flags,
        reaches(program, howto, destination - place), is_position_independent(program->options) });
}

/* False if the relocation needs no thunk. */
static bool describe_far_branch(const struct slots *slots, const struct relocation_cursor *cursor,
                                const struct relaxed_relocation *relocation, uint64_t place,
                                struct far_branch *far)
{
    const struct program *program = slots->layout->program;
    const struct howto *howto = relocation->fixup.howto;
    const struct symbol *symbol = &program->symbols[relocation->symbol];
    if (!howto->may_use_thunk)
        return false;
    uint64_t destination = term_value(slots, howto->term, relocation->symbol, relocation->fixup.addend);
    const struct stub_kind *kind = choose_thunk(program, howto, place, destination, cursor->section->flags);
    bool leads_to_symbol = term_has(howto->term, TERM_FOLLOWS_DEFINITION);
    if (!kind || !is_computed_by_linker(cursor, relocation)
        || (leads_to_symbol && symbol->strength == STRENGTH_UNDEFINED
            && !(needs_of(slots->requests, relocation->symbol) & NEED_PLT)))
        return false;
    *far = (struct far_branch){ .route = { .kind = kind,
                                           .addend = relocation->fixup.addend + kind->branch_bias,
                                           .symbol = leads_to_symbol ? relocation->symbol : 0,
                                           .term = howto->term },
                                .howto = row_for_reach(program, howto),
                                .place = place,
                                .section = cursor->section - program->sections };
    confine_route(slots->layout, &far->route, far->section);
    return true;
}

/* NULL if the branch reaches none. */
static const struct stub *find_stub(const struct layout *layout, const struct far_branch *far)
{
    const struct stub *stub = string_map_find(&layout->stubs_by_route, &far->route, sizeof far->route);
    while (stub && !reaches(layout->program, far->howto, distance_to(stub, far->place)))
        stub = stub->next_on_route;
    return stub;
}

void redirect_to_thunk(const struct slots *slots, const struct relocation_cursor *cursor,
                       const struct relaxed_relocation *relocation, uint64_t place, uint64_t *value)
{
    struct far_branch far;
    if (!describe_far_branch(slots, cursor, relocation, place, &far))
        return;
    const struct stub *thunk = find_stub(slots->layout, &far);
    if (thunk)
        *value = distance_to(thunk, place);
    else if (reaches(slots->layout->program, relocation->fixup.howto, *value))
        report_error("%s is too large for this branch to reach the thunk that it needs",
                     describe_place(object_of(slots->layout->program, cursor->section), cursor->section,
                                    relocation->record->offset));
}

/* Steps over the relocations that plainly need no thunk, which are most. Returns their least spare reach. */
static uint64_t skip_near(const struct thunk_search *search, struct relocation_cursor *cursor,
                          uint64_t address)
{
    const struct program *program = search->placement->program;
    const uint64_t *addresses = search->placement->layout->symbol_addresses;
    uint64_t spare = UINT32_MAX;
    for (; relocations_left(cursor); cursor->next++) {
        const struct elf_relocation *next = cursor->next;
        const struct howto *howto = howto_of(program->target, next->info);
        if (!howto->may_use_thunk && !howto->sequence && howto->term != TERM_PAIRED)
            continue;
        uint32_t id = cursor->symbol_ids[relocation_symbol(next)];
        const struct symbol *symbol = &program->symbols[id];
        const struct howto *row = search->reach_rows[howto->type];
        uint64_t distance = addresses[id] + next->addend - (address + next->offset);
        if (!symbol->section || usual_action(cursor->rules, howto, symbol) != ACTION_NONE
            || addresses[id] == NO_FIXED_ADDRESS
            || (program->target->interwork
                && !needs_no_interworking(howto, symbol, addresses[id], next->addend))
            || !reaches(program, row, distance))
            break;
        spare = MIN(spare, spare_reach_of(program, row, distance));
    }
    return spare;
}

/* Zero unless the branch leads to a section or to the PLT, since only those drift by a known amount. */
static uint64_t spare_reach_of_direct(const struct thunk_search *search,
                                      const struct relaxed_relocation *relocation, uint64_t place)
{
    const struct program *program = search->placement->program;
    const struct howto *howto = relocation->fixup.howto;
    const struct symbol *symbol = &program->symbols[relocation->symbol];
    const struct howto *row = row_for_reach(program, howto);
    const struct slots *slots = search->placement->slots;
    uint64_t distance = term_value(slots, howto->term, relocation->symbol, relocation->fixup.addend) - place;
    bool drifts = (symbol->section && !(symbol->flags & SYMBOL_IN_PIECES))
                  || (needs_of(slots->requests, relocation->symbol) & NEED_PLT);
    return drifts && reaches(program, row, distance) ? spare_reach_of(program, row, distance) : 0;
}

/* Returns the spare reach to its thunk, or zero if it has none yet. */
static uint64_t look_for_stub(const struct layout *layout, const struct far_branch *far,
                              struct recent_route *routes, far_branch_vector *unserved)
{
    /* Which routes displace each other decides who asks, so it must not depend on the symbols' ids. */
    const struct symbol *symbol = &layout->program->symbols[far->route.symbol];
    struct recent_route *recent = &routes[(symbol->file * 31U + symbol->index) % RECENT_ROUTES];
    bool is_same = memcmp(&recent->route, &far->route, sizeof far->route) == 0;
    if (!is_same || !recent->stub
        || !reaches(layout->program, far->howto, distance_to(recent->stub, far->place))) {
        const struct stub *stub = find_stub(layout, far);
        if (!stub && is_same && !recent->stub && distance_between(recent->place, far->place) < NEIGHBOURHOOD)
            return 0;
        *recent = (struct recent_route){ far->route, stub, far->place };
    }
    if (recent->stub)
        return spare_reach_of(layout->program, far->howto, distance_to(recent->stub, far->place));
    PUSH(unserved, *far);
    return 0;
}

static void search_section(const struct thunk_search *search, uint32_t id, struct recent_route *routes)
{
    const struct layout *layout = search->placement->layout;
    struct input_section *section = &WRITABLE(search->placement->program->sections)[id];
    struct relocation_cursor cursor;
    start_cursor(&cursor, search->placement->rules, section);
    aim_cursor(&cursor, relocations_of(section, layout->program->target, &search->scratches[thread_number()]),
               section->relocation_count);
    prefetch_symbols_of(layout, cursor.symbol_ids, cursor.next, relocations_left(&cursor));
    uint64_t least_spare = UINT32_MAX;
    section->uses_thunks = false;
    while (relocations_left(&cursor)) {
        uint64_t spare = section->is_shrunk ? 0 : skip_near(search, &cursor, layout->section_addresses[id]);
        least_spare = MIN(least_spare, spare);
        if (!relocations_left(&cursor))
            break;
        struct relaxed_relocation relocation;
        take_relocation(&cursor, &relocation);
        follow_shortening(&cursor, &relocation);
        if (!relocation.fixup.howto->may_use_thunk || relocation.fixup.offset >= cursor.site.size)
            continue;
        if (layout->program->target->interwork)
            follow_interworking(search->placement->slots, &cursor, &relocation);
        uint64_t place = address_at(layout, id, relocation.fixup.offset);
        struct far_branch far;
        if (describe_far_branch(search->placement->slots, &cursor, &relocation, place, &far)) {
            section->uses_thunks = true;
            spare = look_for_stub(layout, &far, routes, &search->unserved[id / CODE_SECTIONS_PER_TASK]);
        } else {
            spare = spare_reach_of_direct(search, &relocation, place);
        }
        least_spare = MIN(least_spare, spare);
    }
    search->spare_reach[id] = least_spare;
}

static void search_sections(void *context, size_t begin, size_t end)
{
    const struct thunk_search *search = context;
    const struct layout *layout = search->placement->layout;
    struct recent_route routes[RECENT_ROUTES] = { 0 };
    const struct input_section *sections = layout->program->sections;
    uint32_t due[CODE_SECTIONS_PER_TASK];
    size_t count = 0;
    for (uint32_t id = begin; id < end; id++) {
        search->spare_reach[id] -= MIN(search->spare_reach[id], search->drift);
        uint64_t address = layout->section_addresses[id];
        if (!search->spare_reach[id] && sections[id].relocation_count && is_placed_code(layout, id)
            && !reaches_all(layout->program->target, search->extent, address, address + sections[id].size))
            due[count++] = id;
    }
    for (size_t i = 0; i < count; i++) {
        prefetch_encoded_relocations(&sections[due[MIN(i + 2, count - 1)]]);
        search_section(search, due[i], routes);
    }
}

static struct stub *add_routed_stub(struct layout *layout, struct island *island,
                                    const struct stub_route *route)
{
    struct stub *stub = add_stub(island, route->kind);
    stub->route = copy_of(route, sizeof *route);
    void **latest = string_map_slot(&layout->stubs_by_route, stub->route, sizeof *stub->route);
    stub->next_on_route = *latest;
    return *latest = stub;
}

/* A stub that the branch reaches, which is added if need be. NULL if there is no room for one. */
static const struct stub *serve(struct layout *layout, const struct far_branch *far, bool *has_added)
{
    const struct stub *shared = find_stub(layout, far);
    if (shared)
        return shared;
    struct island *island = choose_island(layout, far->section, far->place, far->howto, far->route.kind);
    if (!island)
        return NULL;
    *has_added = true;
    return add_routed_stub(layout, island, &far->route);
}

/* The input section or PLT in which the route ends, or zero. */
static uint32_t section_at_end(const struct slots *slots, const struct stub_route *route, uint64_t address)
{
    const struct layout *layout = slots->layout;
    const struct symbol *symbol = &layout->program->symbols[route->symbol];
    unsigned through_plt = route->term == TERM_PLT ? NEED_PLT : NEED_CANONICAL_PLT;
    if (needs_of(slots->requests, route->symbol) & through_plt)
        return called_plt(layout);
    if (symbol->section)
        return is_placed_code(layout, symbol->section) ? symbol->section : 0;
    const struct output_section *output = output_of_symbol(layout, symbol);
    uint32_t id = output && output->member_count ? output->members[member_at(layout, output, address)] : 0;
    return is_placed_code(layout, id) ? id : 0;
}

/* A landing pad lies near the destination, as if a branch from there were looking for a thunk. */
static void give_landing_pad(const struct placement *placement, struct stub *thunk, bool *has_added)
{
    struct layout *layout = placement->layout;
    const struct program *program = layout->program;
    struct far_branch far = { .route = *thunk->route, .place = end_of_route(placement->slots, thunk->route) };
    far.section = section_at_end(placement->slots, &far.route, far.place);
    const struct input_section *section = &program->sections[far.section];
    uint64_t offset = far.place - layout->section_addresses[far.section];
    if (!far.section || offset >= section->size)
        return;
    const uint8_t *code = section->object == INTERNAL_OBJECT ? NULL : section->contents + offset;
    far.route.kind =
        program->target->thunks->landing_pad(code, section->size - offset, placement->slots->plt.features);
    if (!far.route.kind)
        return;
    far.howto = far.route.kind->jump;
    confine_route(layout, &far.route, far.section);
    thunk->landing_pad = serve(layout, &far, has_added);
    if (!thunk->landing_pad)
        report_error("%s is too far within its section to get the landing pad that a thunk needs",
                     describe_place(object_of(program, section), section, offset));
}

/* In each pass, since a pad may have drifted out of its destination's reach. */
static void give_landing_pads(const struct placement *placement, bool *has_added)
{
    FOR_EACH(output, &placement->layout->outputs) {
        for (size_t i = 0; i < (*output)->islands.count; i++) {
            const struct island *island = (*output)->islands.items[i];
            for (size_t j = 0; j < island->stubs.count; j++) {
                if (!island->stubs.items[j]->kind->jump)
                    give_landing_pad(placement, island->stubs.items[j], has_added);
            }
        }
    }
}

static const struct howto **list_reach_rows(const struct program *program)
{
    const struct howto **rows = NEW_ARRAY(const struct howto *, program->target->howto_count);
    for (uint32_t type = 0; type < program->target->howto_count; type++)
        rows[type] = row_for_reach(program, howto_of(program->target, type));
    return rows;
}

/* Only a target that interworks is trusted to choose the same kind of thunk at any distance. */
static uint64_t measure_drift(const struct layout *layout, struct thunk_history *history)
{
    const struct program *program = layout->program;
    if (!history->addresses)
        *history = (struct thunk_history){ NEW_ARRAY(uint64_t, program->section_count),
                                           NEW_ARRAY(uint32_t, program->section_count) };
    if (!program->target->interwork || program->shrunk_sections)
        return UINT64_MAX;
    int64_t lowest = 0;
    int64_t highest = 0;
    for (uint32_t id = 1; id < program->section_count; id++) {
        int64_t move = (int64_t)(layout->section_addresses[id] - history->addresses[id]);
        history->addresses[id] = layout->section_addresses[id];
        lowest = MIN(lowest, move);
        highest = MAX(highest, move);
    }
    return (uint64_t)highest - (uint64_t)lowest + ISLAND_PADDING;
}

/* In order of address. */
static far_branch_vector find_unserved(const struct placement *placement, struct thunk_history *history)
{
    const struct layout *layout = placement->layout;
    uint64_t drift = measure_drift(layout, history);
    struct thunk_search search = { placement,
                                   extent_of_destinations(placement->slots),
                                   history->spare_reach,
                                   drift,
                                   list_reach_rows(layout->program),
                                   NEW_ARRAY(far_branch_vector, code_task_count(layout)),
                                   NEW_ARRAY(struct scratch, scheduler_thread_count()) };
    parallel_for_code(layout, search_sections, &search);
    VECTOR(struct keyed) order = { 0 };
    for (size_t task = 0; task < code_task_count(layout); task++) {
        for (size_t i = 0; i < search.unserved[task].count; i++)
            PUSH(&order, (struct keyed){ search.unserved[task].items[i].place, (uint64_t)task << 32 | i });
    }
    order.items = sort_by_key(order.items, order.count);
    far_branch_vector unserved = { 0 };
    RESERVE(&unserved, order.count);
    FOR_EACH(item, &order)
        PUSH(&unserved, search.unserved[item->value >> 32].items[(uint32_t)item->value]);
    return unserved;
}

void add_thunks_to(struct island *islands, const struct placement *placement)
{
    far_branch_vector unserved = find_unserved(placement, &(struct thunk_history){ 0 });
    FOR_EACH(far, &unserved) {
        if (!find_stub(placement->layout, far))
            add_routed_stub(placement->layout, &islands[far->route.output->index], &far->route);
    }
}

bool add_thunks(const struct placement *placement, struct thunk_history *history)
{
    struct layout *layout = placement->layout;
    far_branch_vector unserved = find_unserved(placement, history);
    bool has_added = false;
    FOR_EACH(far, &unserved)
        serve(layout, far, &has_added);
    if (layout->program->target->thunks->landing_pad)
        give_landing_pads(placement, &has_added);
    return has_added;
}
