/* One thread serves the branches that lack a thunk, in order of address. */
#include "relocate/adjust/thunks.h"

#include "relocate/adjust/code.h"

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
