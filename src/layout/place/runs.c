/* Measures runs of members once, and moves them as whole stretches. */
#include "base/range_sums.h"
#include "layout/outputs.h"
#include "layout/place/islands.h"
#include "layout/place/padding.h"
#include "layout/place/spare_padding.h"

enum {
    MEMBERS_PER_RUN = 4096,
    PREFETCH_DISTANCE = 8,
};

static void add_to_summary(struct member_summary *summary, const struct input_section *section, uint32_t id)
{
    summary->any_flags |= section->flags;
    summary->absent_flags |= ~(uint64_t)section->flags;
    summary->alignment = MAX(summary->alignment, section_alignment(section));
    summary->has_bytes |= section->size != 0;
    summary->has_huge_member |= section->size > LARGEST_ZEROS_IN_FILE;
    summary->first = summary->first ? summary->first : id;
    if (!summary->first_with_contents && section->contents)
        summary->first_with_contents = id;
}

/* True if the run's member has an island on that side. */
static bool add_island_stretch(struct run *run, uint32_t index, bool precedes)
{
    struct island *island = find_island(run->output, run->members + index - run->output->members, precedes);
    if (island)
        PUSH(&run->stretches, (struct stretch){ .island = island });
    return island;
}

static void measure_run(void *context, size_t number)
{
    struct layout *layout = context;
    const struct input_section *sections = layout->program->sections;
    struct run *run = &layout->runs.items[number];
    uint64_t forced_alignment = run->output->forced_alignment;
    bool is_padded = gets_random_padding(layout, run->output);
    struct member_summary summary = { 0 };
    struct stretch *stretch = NULL;
    run->stretches.count = 0;
    /* With -r most runs have one member, so allocate no spare room. */
    if (run->count == 1 && !run->stretches.capacity) {
        run->stretches.items = NEW(struct stretch);
        run->stretches.capacity = 1;
    }
    for (uint32_t i = 0; i < run->count; i++) {
        if (i + PREFETCH_DISTANCE < run->count)
            __builtin_prefetch(&sections[run->members[i + PREFETCH_DISTANCE]].size);
        uint32_t id = run->members[i];
        const struct input_section *section = &sections[id];
        bool is_synthetic = section->object == INTERNAL_OBJECT && section->kind != SECTION_MERGED;
        uint64_t alignment = forced_alignment ? forced_alignment : section_alignment(section);
        uint32_t spare_padding = spare_padding_before(layout, id);
        alignment -= spare_padding; /* What remains is the alignment of an instruction. */
        if (UNLIKELY(section->has_island) && add_island_stretch(run, i, true))
            stretch = NULL;
        if (!stretch || alignment > stretch->alignment || is_synthetic || stretch->is_synthetic) {
            PUSH(&run->stretches, (struct stretch){ .members = run->members + i,
                                                    .is_synthetic = is_synthetic,
                                                    .alignment = alignment });
            stretch = &run->stretches.items[run->stretches.count - 1];
        }
        if (UNLIKELY(is_padded))
            stretch->size += random_padding(layout, run->output, id);
        WRITABLE_AT(layout->section_addresses, id) = align_up(stretch->size, alignment) + spare_padding;
        stretch->size = layout->section_addresses[id] + section->size;
        stretch->count++;
        if (!is_synthetic || section->size)
            add_to_summary(&summary, section, id);
        if (UNLIKELY(section->has_island) && add_island_stretch(run, i, false))
            stretch = NULL;
    }
    run->summary = summary;
    run->is_stale = false;
}

static uint64_t count_runs(void *context, size_t begin, size_t end)
{
    const struct layout *layout = context;
    uint64_t count = 0;
    for (size_t i = begin; i < end; i++)
        count += divide_rounding_up(layout->rules.items[i].member_count, MEMBERS_PER_RUN);
    return count;
}

static void cut_runs(void *context, size_t begin, size_t end, uint64_t next)
{
    struct layout *layout = context;
    for (size_t i = begin; i < end; i++) {
        struct rule *rule = &WRITABLE(layout->rules.items)[i];
        rule->first_run = next;
        for (uint32_t done = 0; done < rule->member_count; done += MEMBERS_PER_RUN) {
            layout->runs.items[next++] =
                (struct run){ .output = rule->output,
                              .members = rule->output->members + rule->first_member + done,
                              .count = MIN(rule->member_count - done, MEMBERS_PER_RUN) };
        }
        rule->run_count = next - rule->first_run;
    }
}

void measure_runs(struct layout *layout)
{
    layout->section_addresses = NEW_ARRAY(uint64_t, layout->program->section_count);
    plan_spare_padding(layout);
    struct range_sums runs = sum_ranges(layout->rules.count, OUTPUTS_PER_TASK, count_runs, layout);
    layout->runs.count = 0;
    EXTEND(&layout->runs, runs.total);
    fill_ranges(runs, cut_runs, layout);
    parallel_for(layout->runs.count, measure_run, layout);
}

void remeasure_runs(struct layout *layout, const struct output_section *output)
{
    FOR_EACH(number, &output->rules) {
        const struct rule *rule = &layout->rules.items[*number];
        for (uint32_t i = 0; i < rule->run_count; i++)
            measure_run(layout, rule->first_run + i);
    }
}

void note_new_island(struct layout *layout, uint32_t section, uint32_t member)
{
    const struct rule *rule = &layout->rules.items[layout->section_rules[section]];
    layout->runs.items[rule->first_run + (member - rule->first_member) / MEMBERS_PER_RUN].is_stale = true;
}

void note_resized_code(struct layout *layout)
{
    FOR_EACH(run, &layout->runs)
        run->is_stale |= (run->summary.any_flags & SHF_EXECINSTR) != 0;
}

static void measure_run_if_stale(void *context, size_t number)
{
    const struct layout *layout = context;
    if (layout->runs.items[number].is_stale)
        measure_run(context, number);
}

void measure_stale_runs(struct layout *layout)
{
    parallel_for(layout->runs.count, measure_run_if_stale, layout);
}

struct member_summary summarize_members(const struct layout *layout, const struct output_section *output)
{
    struct member_summary all = { .alignment = 1 };
    FOR_EACH(number, &output->rules) {
        const struct rule *rule = &layout->rules.items[*number];
        for (uint32_t i = 0; i < rule->run_count; i++) {
            const struct member_summary *part = &layout->runs.items[rule->first_run + i].summary;
            all.any_flags |= part->any_flags;
            all.absent_flags |= part->absent_flags;
            all.alignment = MAX(all.alignment, part->alignment);
            all.has_bytes |= part->has_bytes;
            all.has_huge_member |= part->has_huge_member;
            all.first = all.first ? all.first : part->first;
            all.first_with_contents =
                all.first_with_contents ? all.first_with_contents : part->first_with_contents;
        }
    }
    return all;
}

uint64_t place_run(struct layout *layout, uint32_t number, uint64_t address, id_vector *moved)
{
    struct run *run = &layout->runs.items[number];
    FOR_EACH(stretch, &run->stretches) {
        if (UNLIKELY(stretch->island)) {
            stretch->island->address = align_up(address, stretch->island->alignment);
            address = stretch->island->address + room_for_island(stretch->island);
            continue;
        }
        if (stretch->is_synthetic)
            stretch->size = layout->program->sections[stretch->members[0]].size;
        bool leaves_no_trace = run->output->omitted || (stretch->is_synthetic && stretch->size == 0);
        stretch->address = leaves_no_trace ? address : align_up(address, stretch->alignment);
        address = stretch->address + stretch->size;
        if (stretch->address != stretch->members_address && !run->has_moved) {
            run->has_moved = true;
            PUSH(moved, number);
        }
    }
    return address;
}

struct mover {
    struct layout *layout;
    const id_vector *moved;
};

static void move_run(void *context, size_t index)
{
    const struct mover *mover = context;
    uint64_t *addresses = WRITABLE(mover->layout->section_addresses);
    struct run *run = &mover->layout->runs.items[mover->moved->items[index]];
    FOR_EACH(stretch, &run->stretches) {
        uint64_t distance = stretch->address - stretch->members_address;
        for (uint32_t i = 0; i < stretch->count; i++)
            addresses[stretch->members[i]] += distance;
        stretch->members_address = stretch->address;
    }
    run->has_moved = false;
}

void move_members(struct layout *layout, id_vector *moved)
{
    parallel_for(moved->count, move_run, &(struct mover){ layout, moved });
    moved->count = 0;
}
