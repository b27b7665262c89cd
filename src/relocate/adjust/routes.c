#include "relocate/adjust/routes.h"

uint64_t end_of_route(const struct slots *slots, const struct stub_route *route)
{
    return term_value(slots, route->term, route->symbol, route->addend);
}

uint64_t destination_of_stub(const struct slots *slots, const struct stub *stub)
{
    return stub->landing_pad ? entry_of(stub->landing_pad) : end_of_route(slots, stub->route);
}

void confine_route(const struct layout *layout, struct stub_route *route, uint32_t section)
{
    struct territory territory = territory_of(layout, section);
    route->output = territory.output;
    route->first_member = territory.first_member;
}

const struct howto *row_for_reach(const struct program *program, const struct howto *howto)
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

static const struct stub *latest_stub(const struct layout *layout, const struct stub_route *route)
{
    return string_map_find(&layout->stubs_by_route, route, sizeof *route);
}

/* Whether the route is the same for any instruction with this relocation, at any place that is out of reach.
 * Only a target that interworks is trusted to choose the same kind of thunk at any distance. */
static bool is_worth_remembering(const struct slots *slots, const struct relaxed_relocation *relocation)
{
    const struct program *program = slots->layout->program;
    const struct symbol *symbol = &program->symbols[relocation->symbol];
    bool is_function = symbol->type == STT_FUNC && is_defined_here(symbol);
    return program->target->interwork && relocation->original->sequence == SEQUENCE_BRANCH
           && relocation->fixup.howto == relocation->original && relocation->original->term == TERM_PLT
           && (is_function || (needs_of(slots->requests, relocation->symbol) & NEED_PLT));
}

static void remember(struct branch_memory *memory, const struct layout *layout,
                     const struct relaxed_relocation *relocation, uint64_t destination,
                     const struct far_branch *far)
{
    if (!memory->entries)
        memory->entries = NEW_ARRAY(struct remembered_branch, REMEMBERED_BRANCHES);
    memory->entries[relocation->symbol % REMEMBERED_BRANCHES] = (struct remembered_branch){
        .howto = relocation->original,
        .addend = relocation->record->addend,
        .surroundings = surroundings_of(layout, &layout->program->sections[far->section]),
        .symbol = relocation->symbol,
        .destination = destination,
        .stubs = latest_stub(layout, &far->route),
        .far = *far,
    };
}

bool describe_far_branch(const struct slots *slots, const struct relocation_cursor *cursor,
                         const struct relaxed_relocation *relocation, uint64_t place,
                         struct branch_memory *memory, struct far_branch *far)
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
    if (is_worth_remembering(slots, relocation) && !reaches(program, far->howto, destination - place)
        && range_fits(relocation->fixup.offset, howto->size, cursor->site.size))
        remember(memory, slots->layout, relocation, destination, far);
    return true;
}

const struct stub *find_stub(const struct layout *layout, const struct far_branch *far)
{
    return first_in_reach(layout->program, latest_stub(layout, &far->route), far->howto, far->place);
}

void redirect_to_thunk(const struct slots *slots, const struct relocation_cursor *cursor,
                       const struct relaxed_relocation *relocation, uint64_t place,
                       struct branch_memory *memory, uint64_t *value)
{
    struct far_branch far;
    if (!describe_far_branch(slots, cursor, relocation, place, memory, &far))
        return;
    const struct stub *thunk = find_stub(slots->layout, &far);
    if (thunk)
        *value = distance_to(thunk, place);
    else if (reaches(slots->layout->program, relocation->fixup.howto, *value))
        report_error("%s is too large for this branch to reach the thunk that it needs",
                     describe_place(object_of(slots->layout->program, cursor->section), cursor->section,
                                    relocation->record->offset));
}
