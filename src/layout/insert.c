#include "layout/insert.h"

#include "layout/outputs.h"
#include "layout/zones.h"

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
    if (zone_by_name(name) != ZONE_COUNT)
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

/* A section and the orphans that follow it stay together. */
static struct step *skip_orphans(const struct program *program, struct step *step)
{
    enum zone zone = zone_of(program, step->output);
    if (position_in_zone(zone, step->output->name) < 0)
        return step;
    for (; step->next; step = step->next) {
        const struct output_section *next = step->next->output;
        if (!next || next->description || zone_of(program, next) != zone
            || position_in_zone(zone, next->name) >= 0)
            break;
    }
    return step;
}

struct insertion_point {
    struct step *previous;             /* NULL if there is no such place. */
    const struct output_section *host; /* The section whose segment the inserted ones join, or NULL. */
    enum beyond beyond;
};

static enum beyond beyond_of(const struct program *program, const struct output_section *neighbour,
                             bool after)
{
    if (neighbour->description)
        return neighbour->beyond;
    enum zone zone = zone_of(program, neighbour);
    if (zone > ZONE_LARGE_DATA)
        return BEYOND_END;
    if (zone >= ZONE_ZEROS && (after || !text_equals(neighbour->name, ".bss")))
        return BEYOND_DATA;
    return zone > ZONE_CODE ? BEYOND_TEXT : BEYOND_NOTHING;
}

/* In GNU ld's default script these two start a page, and what is inserted before them stays on the last. */
static bool starts_page(const struct output_section *output)
{
    return text_equals(output->name, ".init") || text_equals(output->name, ".rodata");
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

/* GNU ld would also make a segment that is both writable and executable. */
static bool can_host(const struct options *options, const struct output_section *host,
                     const struct output_section *guest)
{
    if (!host || !host->leading_member || !takes_memory(guest) || !(host->flags & SHF_ALLOC)
        || is_thread_zeros(host))
        return false;
    bool is_with_code = !options->separate_code && !(host->flags & SHF_WRITE);
    uint64_t flags = host->flags | guest->flags | (is_with_code ? SHF_EXECINSTR : 0);
    return !(flags & SHF_WRITE) || !(flags & SHF_EXECINSTR);
}

/* An empty section takes any turn of the page, so that "start = ." comes after it. */
static struct step *add_page_marker(struct layout *layout, struct step *previous, bool is_relro)
{
    struct output_section *marker = create_empty_output(layout, "", SHF_ALLOC);
    marker->is_relro = is_relro;
    return add_step_after(previous, marker, NULL);
}

/* They are read-only after loading if the sections on both sides are. `hosts` is by output number. */
static void insert_steps(struct layout *layout, struct insertion_point point, struct step *first,
                         struct step *end, const struct output_section **hosts)
{
    struct step *previous = point.previous ? point.previous : last_step(&layout->plan);
    bool is_relro = previous->output && previous->output->is_relro && previous->next && previous->next->output
                    && previous->next->output->is_relro;
    if (point.previous && first != end && !first->output)
        previous = add_page_marker(layout, previous, is_relro);
    for (; first != end; first = first->next) {
        previous = add_step_after(previous, first->output, first->statement);
        if (!first->output)
            continue;
        first->output->is_relro = is_relro;
        first->output->beyond = point.beyond;
        if (can_host(layout->program->options, point.host, first->output))
            hosts[first->output->number] = point.host;
    }
}

void insert_script_steps(struct layout *layout, struct step *first, const struct output_section **hosts)
{
    for (struct step *step = first; step; step = step->next) {
        if (step->statement->kind != STATEMENT_INSERT)
            continue;
        struct insertion_point point = find_insertion_point(layout, &step->statement->insertion);
        if (!point.previous)
            report_script_error(step->statement->location, "there is no output section %s to insert next to",
                                step->statement->insertion.section);
        insert_steps(layout, point, first, step, hosts);
        first = step->next;
    }
    insert_steps(layout, (struct insertion_point){ 0 }, first, NULL, hosts);
}
