/* Chooses or creates the island that a new thunk or erratum patch goes into. */
#include "layout/place/islands.h"

#include "layout/place/placer.h"

#include <stdlib.h>

enum {
    /* This share of a branch's reach is left for the islands that grow between it and its stub. */
    MARGIN_DIVISOR = 16,
    /* An island is padded to an erratum's period only if so many periods of code follow it. */
    PERIODS_WORTH_PADDING = 256,
};

struct territory territory_of(const struct layout *layout, uint32_t section)
{
    const struct rule *rule = &layout->rules.items[layout->section_rules[section]];
    if (!rule->output->description)
        return (struct territory){ rule->output, 0, rule->output->member_count };
    return (struct territory){ rule->output, rule->first_member, rule->first_member + rule->member_count };
}

static uint64_t member_start(const struct layout *layout, const struct output_section *output,
                             uint32_t member)
{
    return layout->section_addresses[output->members[member]];
}

static uint64_t member_end(const struct layout *layout, const struct output_section *output, uint32_t member)
{
    return member_start(layout, output, member) + layout->program->sections[output->members[member]].size;
}

uint32_t member_at(const struct layout *layout, const struct output_section *output, uint64_t address)
{
    return FIRST_NOT_BEFORE(i, 1, output->member_count, member_start(layout, output, i) <= address) - 1;
}

struct island *find_island(const struct output_section *output, uint32_t member, bool precedes)
{
    FOR_EACH(island, &output->islands) {
        if ((*island)->member == member && (*island)->precedes == precedes)
            return *island;
    }
    return NULL;
}

static int compare_islands(const void *left, const void *right)
{
    return compare_numbers((*(struct island *const *)left)->address,
                           (*(struct island *const *)right)->address);
}

void sort_islands(struct output_section *output)
{
    if (output->islands.count)
        qsort(output->islands.items, output->islands.count, sizeof(struct island *), compare_islands);
}

/* Padding keeps the code after the island where it was within its pages, so that it needs no new patches. */
static uint64_t choose_granule(const struct layout *layout, const struct output_section *output,
                               uint64_t address)
{
    const struct program *program = layout->program;
    uint64_t following = member_end(layout, output, output->member_count - 1) - address;
    uint64_t granule = 1;
    for (const struct erratum *erratum = program->target->errata; erratum && erratum->flag; erratum++) {
        if ((program->processor->errata & erratum->flag)
            && following / erratum->period >= PERIODS_WORTH_PADDING)
            granule = MAX(granule, erratum->period);
    }
    return granule;
}

static const struct stub_kind *bypass_kind(const struct layout *layout)
{
    const struct thunk_rules *thunks = layout->program->target->thunks;
    return thunks ? thunks->bypass : NULL;
}

/* The letter after the dollar sign of the section's last mapping symbol, or zero. */
static char last_mapping_letter(const struct program *program, uint32_t id)
{
    if (program->sections[id].object == INTERNAL_OBJECT)
        return 0;
    const struct object *object = object_of(program, &program->sections[id])->source;
    uint64_t last_offset = 0;
    char letter = 0;
    for (uint32_t i = 1; i < object->table.first_global; i++) {
        const struct symbol *symbol = &program->symbols[object->symbol_ids[i]];
        if (symbol->section != id || (symbol->flags & SYMBOL_FOLDED)
            || symbol_offset(program, symbol) < last_offset
            || !is_mapping_name(object_symbol_name(object, i)))
            continue;
        last_offset = symbol_offset(program, symbol);
        letter = object_symbol_name(object, i)[1];
    }
    return letter;
}

/* For an island that has `members_before` members of its output section before it. NULL if it needs none. */
static const struct stub_kind *choose_bypass(const struct layout *layout, const struct output_section *output,
                                             uint32_t members_before)
{
    const struct program *program = layout->program;
    if (!bypass_kind(layout) || !program->target->thunks->bypass_after)
        return bypass_kind(layout);
    while (members_before && program->sections[output->members[members_before - 1]].size == 0)
        members_before--;
    char letter = members_before ? last_mapping_letter(program, output->members[members_before - 1]) : 0;
    return program->target->thunks->bypass_after(program->processor, letter);
}

static struct island *add_island(struct layout *layout, const struct output_section *output, uint32_t member,
                                 bool precedes)
{
    uint64_t address = precedes ? member_start(layout, output, member) : member_end(layout, output, member);
    struct island *island = NEW(struct island);
    *island = (struct island){ .member = member,
                               .precedes = precedes,
                               .address = address,
                               .alignment = 1,
                               .granule = choose_granule(layout, output, address) };
    const struct stub_kind *bypass = choose_bypass(layout, output, member + !precedes);
    if (bypass)
        island->bypass = add_stub(island, bypass);
    PUSH(&writable_output(layout, output)->islands, island);
    WRITABLE_AT(layout->placer->program->sections, output->members[member]).has_island = true;
    note_new_island(layout, output->members[member], member);
    return island;
}

struct island_search {
    struct layout *layout;
    struct territory territory;
    uint32_t own_member;
    uint64_t place;
    uint64_t stub_room;
    uint64_t lowest_shared; /* An island before this address is not shared. */
};

static struct island *old_island_within(const struct island_search *search, uint64_t reach)
{
    const struct territory *territory = &search->territory;
    for (size_t i = territory->output->islands.count; i-- > 0;) {
        struct island *island = territory->output->islands.items[i];
        if (island->member >= territory->first_member && island->member < territory->end_member
            && island->address >= search->lowest_shared
            && distance_between(island->address + island->size, search->place) + search->stub_room <= reach)
            return island;
    }
    return NULL;
}

/* Creates an island as far ahead as the branch reaches, so that it also serves later branches and little code
 * moves. */
static struct island *new_island_within(const struct island_search *search, uint64_t reach)
{
    struct layout *layout = search->layout;
    const struct output_section *output = search->territory.output;
    uint32_t end =
        FIRST_NOT_BEFORE(i, search->own_member, search->territory.end_member,
                         member_end(layout, output, i) - search->place + search->stub_room <= reach);
    while (end > search->own_member && find_island(output, end - 1, false))
        end--;
    if (end > search->own_member)
        return add_island(layout, output, end - 1, false);
    if (search->place - member_start(layout, output, search->own_member) + search->stub_room > reach
        || find_island(output, search->own_member, true))
        return NULL;
    return add_island(layout, output, search->own_member, true);
}

struct island *choose_island(struct layout *layout, uint32_t section, uint64_t place,
                             const struct howto *branch, const struct stub_kind *kind)
{
    struct territory territory = territory_of(layout, section);
    struct island_search search = {
        layout, territory, 0, place, kind->size + kind->alignment, kind->follows_branch ? place : 0
    };
    if (bypass_kind(layout))
        search.stub_room += bypass_kind(layout)->size;
    uint64_t reach = reach_of(branch);
    uint64_t margin = reach / MARGIN_DIVISOR;
    struct island *island = old_island_within(&search, reach - margin / 2);
    if (!island) {
        search.own_member = member_at(layout, territory.output, layout->section_addresses[section]);
        island = new_island_within(&search, reach - margin);
    }
    /* Within a section that is nearly too large, there is no room for a margin. */
    island = island ? island : old_island_within(&search, reach);
    island = island ? island : new_island_within(&search, reach);
    if (island)
        writable_output(layout, territory.output)->member_alignment =
            MAX(territory.output->member_alignment, kind->alignment);
    return island;
}

struct stub *add_stub(struct island *island, const struct stub_kind *kind)
{
    struct stub *stub = NEW(struct stub);
    *stub =
        (struct stub){ .kind = kind, .island = island, .offset = align_up(island->size, kind->alignment) };
    island->size = stub->offset + kind->size;
    island->alignment = MAX(island->alignment, kind->alignment);
    PUSH(&island->stubs, stub);
    return stub;
}

struct patch *first_patch_from(const struct layout *layout, uint32_t section, uint64_t offset)
{
    struct patch *patches = layout->patches.items;
    return patches
           + FIRST_NOT_BEFORE(i, 0, layout->patches.count,
                              patches[i].section < section
                                  || (patches[i].section == section && patches[i].offset < offset));
}

const struct patch *find_patch(const struct layout *layout, uint32_t section, uint64_t offset)
{
    if (!layout->program->sections[section].is_patched)
        return NULL;
    const struct patch *patch = first_patch_from(layout, section, offset);
    bool is_found = patch < layout->patches.items + layout->patches.count && patch->section == section
                    && patch->offset == offset;
    return is_found ? patch : NULL;
}
