/* A pass usually moves code by a few bytes, and most branches have megabytes to spare. So each section keeps
 * the least spare reach of its branches, and is searched again only when code has drifted that far.
 *
 * A branch that lacks a thunk has no spare reach yet. Either it asks for a thunk, or a neighbour on the same
 * route has. So the next pass has only to look at the few that asked, to know what all of them can spare. */
#include "relocate/adjust/thunk_search.h"

#include "base/sort.h"
#include "relocate/adjust/code.h"
#include "relocate/interworking.h"
#include "sections/relocations.h"

enum {
    RECENT_ROUTES = 256,
    /* A branch this close to one with the same route leaves it to that one to ask for a thunk. */
    NEIGHBOURHOOD = 128 << 10,
    ISLAND_PADDING = 64, /* An island may drift this much further than the sections around it. */
    PREFETCH_DISTANCE = 2,
};

static const uint64_t ample_reach = UINT32_MAX;

/* One task's branches that ask for thunks. */
struct thunk_requests {
    far_branch_vector branches;
    VECTOR(uint64_t) offsets; /* Parallel to them: where each is in its section. */
};

/* The addresses between which all destinations lie. */
struct extent {
    uint64_t low;
    uint64_t high;
};

/* What one task has lately found out about a route, to spare the next branch on it the search. */
struct recent_route {
    struct stub_route route;
    const struct stub *stub;
    /* Without a stub, these are of the branch which has asked for one. */
    uint64_t place;
    const struct howto *howto;
};

/* How far sections have moved since the last pass. */
struct moves {
    int64_t lowest;
    int64_t highest;
};

struct workspace {
    struct scratch relocations;
    struct branch_memory branches;
    char separation[CACHE_LINE];
};

struct thunk_search {
    const struct placement *placement;
    struct thunk_history *history;
    struct extent extent;
    struct moves *moves;             /* By task. */
    uint64_t drift;                  /* No distance has changed by more since the last pass. */
    const struct howto **reach_rows; /* By type. */
    struct workspace *workspaces;    /* By thread. */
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

/* The distance must be within reach. */
static uint64_t spare_reach_of(const struct program *program, const struct howto *howto, uint64_t distance)
{
    uint64_t position =
        (uint64_t)(sign_extend(distance, 8 * program->target->format->word_size) >> howto->shift)
        + howto->bias;
    return MIN(position, howto->span - position) << howto->shift;
}

/* Steps over the relocations that plainly need no thunk, which are most. Returns their least spare reach. */
static uint64_t skip_near(const struct thunk_search *search, struct relocation_cursor *cursor,
                          uint64_t address)
{
    const struct program *program = search->placement->program;
    uint64_t spare = ample_reach;
    for (; relocations_left(cursor); cursor->next++) {
        const struct elf_relocation *next = cursor->next;
        const struct howto *howto = howto_of(program->target, next->info);
        if (!howto->may_use_thunk && !howto->sequence && howto->term != TERM_PAIRED)
            continue;
        uint32_t id = cursor->symbol_ids[relocation_symbol(next)];
        const struct symbol *symbol = &program->symbols[id];
        const struct howto *row = search->reach_rows[howto->type];
        uint64_t destination;
        if (!symbol->section || usual_action(cursor->rules, howto, symbol) != ACTION_NONE
            || (symbol->flags & SYMBOL_IN_PIECES) || shrunk_of(program, symbol->section)
            || symbol_address(search->placement->layout, id, 0, &destination) != REACHED)
            break;
        uint64_t distance = destination + next->addend - (address + next->offset);
        if ((program->target->interwork && !needs_no_interworking(howto, symbol, destination, next->addend))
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

/* Returns the spare reach to its thunk, as far as that is known. */
static uint64_t look_for_stub(const struct layout *layout, const struct far_branch *far,
                              struct recent_route *routes, struct thunk_requests *requests)
{
    /* Which routes displace each other decides who asks, so it must not depend on the symbols' ids. */
    const struct symbol *symbol = &layout->program->symbols[far->route.symbol];
    struct recent_route *recent = &routes[(symbol->file * 31U + symbol->index) % RECENT_ROUTES];
    bool is_same = memcmp(&recent->route, &far->route, sizeof far->route) == 0;
    if (!is_same || !recent->stub
        || !reaches(layout->program, far->howto, distance_to(recent->stub, far->place))) {
        const struct stub *stub = find_stub(layout, far);
        if (!stub && is_same && !recent->stub && distance_between(recent->place, far->place) < NEIGHBOURHOOD)
            return recent->howto == far->howto ? ample_reach : 0;
        *recent = (struct recent_route){ far->route, stub, far->place, far->howto };
    }
    if (recent->stub)
        return spare_reach_of(layout->program, far->howto, distance_to(recent->stub, far->place));
    PUSH(&requests->branches, *far);
    PUSH(&requests->offsets, far->place - layout->section_addresses[far->section]);
    return ample_reach;
}

/* The least spare reach of the branches that asked in the last pass, and of their neighbours. */
static uint64_t spare_reach_of_requests(const struct thunk_search *search,
                                        const struct thunk_requests *requests)
{
    const struct layout *layout = search->placement->layout;
    uint64_t least = ample_reach;
    for (size_t i = 0; i < requests->branches.count; i++) {
        struct far_branch far = requests->branches.items[i];
        far.place = layout->section_addresses[far.section] + requests->offsets.items[i];
        const struct stub *stub = find_stub(layout, &far);
        uint64_t spare = stub ? spare_reach_of(layout->program, far.howto, distance_to(stub, far.place)) : 0;
        spare -= MIN(spare, NEIGHBOURHOOD);
        least = MIN(least, spare - MIN(spare, search->drift));
    }
    return least;
}

/* Takes the cursor's next relocation, and returns its spare reach. */
static uint64_t examine_next(const struct thunk_search *search, struct relocation_cursor *cursor, uint32_t id,
                             struct recent_route *routes)
{
    const struct layout *layout = search->placement->layout;
    struct branch_memory *memory = &search->workspaces[thread_number()].branches;
    struct far_branch far;
    uint64_t place = layout->section_addresses[id] + cursor->next->offset;
    const struct remembered_branch *known = recall_branch(memory, layout, cursor, place);
    if (known) {
        far = (struct far_branch){ known->far.route, known->far.howto, place, id };
        cursor->next++;
    } else {
        struct relaxed_relocation relocation;
        take_relocation(cursor, &relocation);
        follow_shortening(cursor, &relocation);
        if (!relocation.fixup.howto->may_use_thunk || relocation.fixup.offset >= cursor->site.size)
            return ample_reach;
        if (layout->program->target->interwork)
            follow_interworking(search->placement->slots, cursor, &relocation);
        place = address_at(layout, id, relocation.fixup.offset);
        if (!describe_far_branch(search->placement->slots, cursor, &relocation, place, memory, &far))
            return spare_reach_of_direct(search, &relocation, place);
    }
    WRITABLE_AT(search->placement->program->sections, id).uses_thunks = true;
    return look_for_stub(layout, &far, routes, &search->history->requests[id / CODE_SECTIONS_PER_TASK]);
}

static void search_section(const struct thunk_search *search, uint32_t id, struct recent_route *routes)
{
    const struct layout *layout = search->placement->layout;
    struct input_section *section = &WRITABLE(search->placement->program->sections)[id];
    struct relocation_cursor cursor;
    start_cursor(&cursor, search->placement->rules, section);
    struct scratch *scratch = &search->workspaces[thread_number()].relocations;
    aim_cursor(&cursor, relocations_of(section, layout->program->target, scratch), section->relocation_count);
    prefetch_symbols_of(layout, cursor.symbol_ids, cursor.next, relocations_left(&cursor));
    uint64_t least_spare = ample_reach;
    section->uses_thunks = false;
    while (relocations_left(&cursor)) {
        uint64_t spare = section->is_shrunk ? 0 : skip_near(search, &cursor, layout->section_addresses[id]);
        least_spare = MIN(least_spare, spare);
        if (!relocations_left(&cursor))
            break;
        spare = examine_next(search, &cursor, id, routes);
        least_spare = MIN(least_spare, spare);
    }
    search->history->spare_reach[id] = least_spare;
}

static void search_sections(void *context, size_t begin, size_t end)
{
    const struct thunk_search *search = context;
    const struct layout *layout = search->placement->layout;
    const struct input_section *sections = layout->program->sections;
    struct thunk_requests *requests = &search->history->requests[begin / CODE_SECTIONS_PER_TASK];
    uint64_t spare_of_requests = spare_reach_of_requests(search, requests);
    requests->branches.count = requests->offsets.count = 0;
    uint32_t due[CODE_SECTIONS_PER_TASK];
    size_t count = 0;
    for (uint32_t id = begin; id < end; id++) {
        if (!is_live(layout->liveness, id))
            continue;
        uint32_t *spare = &search->history->spare_reach[id];
        *spare -= MIN(*spare, search->drift);
        if (spare_of_requests < *spare && sections[id].uses_thunks)
            *spare = spare_of_requests;
        if (*spare)
            continue;
        uint64_t address = layout->section_addresses[id];
        if (!sections[id].relocation_count || !is_placed_code(layout, id))
            *spare = ample_reach;
        else if (!reaches_all(layout->program->target, search->extent, address, address + sections[id].size))
            due[count++] = id;
    }
    struct recent_route routes[RECENT_ROUTES] = { 0 };
    for (size_t i = 0; i < count; i++) {
        prefetch_encoded_relocations(&sections[due[MIN(i + PREFETCH_DISTANCE, count - 1)]]);
        search_section(search, due[i], routes);
    }
}

static const struct howto **list_reach_rows(const struct program *program)
{
    const struct howto **rows = NEW_ARRAY(const struct howto *, program->target->howto_count);
    for (uint32_t type = 0; type < program->target->howto_count; type++)
        rows[type] = row_for_reach(program, howto_of(program->target, type));
    return rows;
}

static void measure_moves(void *context, size_t begin, size_t end)
{
    const struct thunk_search *search = context;
    const uint64_t *addresses = search->placement->layout->section_addresses;
    struct moves moves = { 0 };
    for (size_t id = begin; id < end; id++) {
        int64_t move = (int64_t)(addresses[id] - search->history->addresses[id]);
        search->history->addresses[id] = addresses[id];
        moves = (struct moves){ MIN(moves.lowest, move), MAX(moves.highest, move) };
    }
    search->moves[begin / CODE_SECTIONS_PER_TASK] = moves;
}

/* Only a target that interworks is trusted to choose the same kind of thunk at any distance. */
static uint64_t measure_drift(struct thunk_search *search)
{
    const struct layout *layout = search->placement->layout;
    if (!layout->program->target->interwork || layout->program->shrunk_sections)
        return UINT64_MAX;
    if (!search->history->addresses)
        search->history->addresses = NEW_ARRAY(uint64_t, layout->program->section_count);
    search->moves = NEW_ARRAY(struct moves, code_task_count(layout));
    parallel_for_code(layout, measure_moves, search);
    struct moves all = { 0 };
    for (const struct moves *part = search->moves; part < search->moves + code_task_count(layout); part++)
        all = (struct moves){ MIN(all.lowest, part->lowest), MAX(all.highest, part->highest) };
    return (uint64_t)all.highest - (uint64_t)all.lowest + ISLAND_PADDING;
}

far_branch_vector find_unserved(const struct placement *placement, struct thunk_history *history)
{
    const struct layout *layout = placement->layout;
    if (!history->requests) {
        history->spare_reach = NEW_ARRAY(uint32_t, layout->program->section_count);
        history->requests = NEW_ARRAY(struct thunk_requests, code_task_count(layout));
    }
    struct thunk_search search = { .placement = placement,
                                   .history = history,
                                   .extent = extent_of_destinations(placement->slots),
                                   .reach_rows = list_reach_rows(layout->program),
                                   .workspaces = NEW_ARRAY(struct workspace, scheduler_thread_count()) };
    search.drift = measure_drift(&search);
    parallel_for_code(layout, search_sections, &search);
    VECTOR(struct keyed) order = { 0 };
    for (size_t task = 0; task < code_task_count(layout); task++) {
        const far_branch_vector *branches = &history->requests[task].branches;
        for (size_t i = 0; i < branches->count; i++)
            PUSH(&order, (struct keyed){ branches->items[i].place, (uint64_t)task << 32 | i });
    }
    order.items = sort_by_key(order.items, order.count);
    far_branch_vector unserved = { 0 };
    RESERVE(&unserved, order.count);
    FOR_EACH(item, &order)
        PUSH(&unserved, history->requests[item->value >> 32].branches.items[(uint32_t)item->value]);
    return unserved;
}
