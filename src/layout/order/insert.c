/* Moves a script's statements to the place that INSERT names, and chooses their segments. */
#include "layout/order/insert.h"

#include "layout/order/orphans.h"
#include "layout/order/zones.h"
#include "layout/outputs.h"

static struct output_section *create_empty_output(struct layout *layout, const char *name, uint64_t flags)
{
    struct output_section *output = create_output(layout, name, flags);
    output->omitted = true;
    output->member_alignment = 1;
    return output;
}

/* INSERT may name any section of GNU ld's default script, even if no input has it. */
static void supply_insertion_point(struct layout *layout, const char *name)
{
    FOR_EACH(output, &layout->outputs) {
        if (text_equals((*output)->name, name))
            return;
    }
    if (usual_zone(row_named(layout->program->target, name)))
        create_empty_output(layout, name, SHF_ALLOC);
    else if (is_debug_name(name) || text_equals(name, ".gnu.build.attributes"))
        create_empty_output(layout, name, 0);
}

struct string_map list_insertion_points(struct layout *layout)
{
    struct string_map names = { 0 };
    FOR_EACH_STEP(step, layout)
    {
        if (step->statement->kind == STATEMENT_INSERT) {
            const char *name = step->statement->insertion.section;
            *string_map_slot(&names, name, strlen(name)) = step;
            supply_insertion_point(layout, name);
        }
    }
    return names;
}

/* Returns the last of the orphans that follow the step's section, so that nothing is inserted between
 * them. */
static struct step *skip_orphans(const struct program *program, struct step *step)
{
    enum zone zone = zone_of(program, step->output);
    if (rank_in_zone(zone, step->output) == RANK_OF_ORPHANS)
        return step;
    for (; step->next; step = step->next) {
        const struct output_section *next = step->next->output;
        if (!next || next->description || zone_of(program, next) != zone
            || rank_in_zone(zone, next) != RANK_OF_ORPHANS)
            break;
    }
    return step;
}

struct insertion_point {
    struct step *previous; /* The step to insert after, or NULL if the named section does not exist. */
    const struct output_section
        *segment_mate; /* The section whose segment the inserted ones join, or NULL. */
    enum beyond beyond;
};

static enum beyond beyond_of(const struct program *program, const struct output_section *neighbour,
                             bool after)
{
    if (neighbour->description)
        return neighbour->beyond;
    enum zone zone = zone_of(program, neighbour);
    if (zone == ZONE_APART || zone == ZONE_UNALLOCATED)
        return BEYOND_END;
    if (!zone_precedes(zone, ZONE_BSS) && (after || !is_named_for(neighbour, FAMILY_BSS)))
        return BEYOND_DATA;
    return zone_precedes(ZONE_CODE, zone) ? BEYOND_TEXT : BEYOND_NOTHING;
}

/* Whatever is inserted before a section that starts a page stays on the previous page. */
static bool starts_page(const struct output_section *output)
{
    return output->known->traits & NAME_STARTS_PAGE;
}

static struct insertion_point find_insertion_point(struct layout *layout, const struct insertion *insertion)
{
    const struct output_section *latest = NULL;
    for (struct step *step = &layout->plan; step->next; step = step->next) {
        const struct output_section *output = step->next->output;
        if (output && text_equals(output->name, insertion->section)) {
            enum beyond beyond = beyond_of(layout->program, output, insertion->after);
            if (insertion->after)
                return (struct insertion_point){ skip_orphans(layout->program, step->next), output, beyond };
            return (struct insertion_point){ step, starts_page(output) ? latest : output, beyond };
        }
        latest = output && takes_memory(output) ? output : latest;
    }
    return (struct insertion_point){ 0 };
}

static struct step *last_step(struct step *step)
{
    while (step->next)
        step = step->next;
    return step;
}

/* A segment must not become both writable and executable, although GNU ld would allow that. */
static bool can_share_segment(uint64_t flags, const struct output_section *inserted)
{
    flags |= inserted->flags;
    return !(flags & SHF_WRITE) || !(flags & SHF_EXECINSTR);
}

static bool can_be_joined(const struct output_section *segment_mate)
{
    return segment_mate && segment_mate->leading_member && (segment_mate->flags & SHF_ALLOC)
           && !is_tbss(segment_mate);
}

/* Adds an empty section that takes any page break, so that a following "start = ." is on the new page. */
static struct step *add_page_marker(struct layout *layout, struct step *previous, bool is_relro)
{
    struct output_section *marker = create_empty_output(layout, "", SHF_ALLOC);
    marker->is_relro = is_relro;
    return add_step_after(previous, marker, NULL);
}

static bool is_appended(const struct step *step)
{
    return step->statement->position == POSITION_APPENDED;
}

/* The inserted sections are RELRO if the sections on both sides are. */
static void insert_steps(struct layout *layout, struct insertion_point point, struct step *first,
                         struct step *end, const struct output_section **joined)
{
    struct step *previous = point.previous ? point.previous : last_step(&layout->plan);
    bool is_relro = previous->output && previous->output->is_relro && previous->next && previous->next->output
                    && previous->next->output->is_relro;
    uint64_t segment_flags = point.segment_mate ? point.segment_mate->flags : 0;
    if (!layout->separates_code && !(segment_flags & SHF_WRITE))
        segment_flags |= SHF_EXECINSTR;
    if (point.previous && first != end && !first->output)
        previous = add_page_marker(layout, previous, is_relro);
    for (; first != end; first = first->next) {
        struct output_section *output = writable_output(layout, first->output);
        previous = add_step_after(previous, output, first->statement);
        if (!output)
            continue;
        output->is_relro = is_relro;
        output->beyond = point.beyond;
        if (can_be_joined(point.segment_mate) && takes_memory(output)
            && can_share_segment(segment_flags, output)) {
            joined[output->number] = point.segment_mate;
            segment_flags |= output->flags;
        }
    }
}

static bool has_output(const struct step *step)
{
    while (step && !step->output)
        step = step->next;
    return step;
}

/* The sections of implicit scripts come after _end. They share segments where they can, so that the symbols
 * between them mark both the end of one and the start of the next. */
static void append_steps(struct layout *layout, struct step *first, const struct output_section **joined)
{
    struct step *previous = last_step(&layout->plan);
    const struct output_section *segment_mate = NULL;
    uint64_t segment_flags = 0;
    bool needs_marker = has_output(first);
    for (struct step *step = first; step; step = step->next) {
        struct output_section *output = writable_output(layout, step->output);
        /* The page break must come before the script moves the location counter, not after. */
        if (needs_marker && (step == first || moves_dot(step->statement))) {
            previous = add_page_marker(layout, previous, false);
            needs_marker = false;
        }
        previous = add_step_after(previous, output, step->statement);
        if (!output)
            continue;
        output->beyond = BEYOND_END;
        if (!takes_memory(output))
            continue;
        bool shares = segment_mate && can_share_segment(segment_flags, output);
        joined[output->number] = shares ? segment_mate : NULL;
        segment_mate = shares ? segment_mate : output;
        segment_flags = output->flags | (shares ? segment_flags : 0);
        needs_marker = true;
    }
}

/* Removes the steps for which `is_wanted` is true from the list after `head`, and returns them as a list. */
static struct step *detach_steps(struct step *head, bool (*is_wanted)(const struct step *))
{
    struct step detached = { 0 };
    struct step *last = &detached;
    while (head->next) {
        struct step *step = head->next;
        if (is_wanted(step)) {
            head->next = step->next;
            last = last->next = step;
        } else {
            head = step;
        }
    }
    last->next = NULL;
    return detached.next;
}

static void report_missing_point(const struct statement *insert)
{
    report_script_error(insert->location, "there is no output section %s to insert next to",
                        insert->insertion.section);
}

/* Whether ". += N" alone makes a section take memory is known only later. Page breaks are chosen now, so
 * assume that it does. */
static void expect_padding(struct layout *layout, struct step *first)
{
    for (struct step *step = first; step; step = step->next) {
        if (step->output && !step->output->omitted && is_only_padding(step->output))
            writable_output(layout, step->output)->flags |= SHF_ALLOC;
    }
}

void insert_script_steps(struct layout *layout, struct step *first, const struct output_section **joined)
{
    expect_padding(layout, first);
    struct step head = { .next = first };
    struct step *appended = detach_steps(&head, is_appended);
    first = head.next;
    for (struct step *step = first; step; step = step->next) {
        if (step->statement->kind != STATEMENT_INSERT)
            continue;
        struct insertion_point point = find_insertion_point(layout, &step->statement->insertion);
        if (!point.previous)
            report_missing_point(step->statement);
        insert_steps(layout, point, first, step, joined);
        first = step->next;
    }
    insert_steps(layout, (struct insertion_point){ 0 }, first, NULL, joined);
    append_steps(layout, appended, joined);
}

static bool is_inserted(const struct step *step)
{
    return step->statement->position == POSITION_INSERTED;
}

/* The step that the inserted ones are to follow, or NULL. */
static struct step *find_point_in_script(struct layout *layout, const struct insertion *insertion)
{
    struct step *before = NULL;
    FOR_EACH_STEP(step, layout)
    {
        if (step->output && text_equals(step->output->name, insertion->section))
            return place_after_section(layout, insertion->after ? step : before);
        before = step->statement->kind == STATEMENT_OUTPUT_SECTION ? step : before;
    }
    return NULL;
}

void insert_into_script(struct layout *layout)
{
    struct step *first = detach_steps(&layout->plan, is_inserted);
    for (struct step *step = first; step; step = step->next) {
        if (step->statement->kind != STATEMENT_INSERT)
            continue;
        struct step *previous = find_point_in_script(layout, &step->statement->insertion);
        if (!previous) {
            report_missing_point(step->statement);
            previous = last_step(&layout->plan);
        }
        for (; first != step; first = first->next)
            previous = add_step_after(previous, first->output, first->statement);
        first = step->next;
    }
}
