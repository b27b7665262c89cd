/* The default order of output sections. It is GNU ld's, which some programs and tools have come to expect. */
#include "base/sort.h"
#include "layout/order.h"
#include "layout/outputs.h"

enum zone {
    ZONE_INTERPRETER,
    ZONE_NOTES,
    ZONE_LOADER_TABLES,
    ZONE_CODE,
    ZONE_READ_ONLY,
    ZONE_TLS_DATA,
    ZONE_TLS_ZEROS,
    ZONE_RELRO,
    ZONE_DATA,
    ZONE_ZEROS,
    /* Last, so that they do not push the rest out of reach of 32-bit offsets. */
    ZONE_LARGE_ZEROS,
    ZONE_LARGE_READ_ONLY,
    ZONE_LARGE_DATA,
    ZONE_APART, /* Orphans whose address an option gives. Nothing follows them there. */
    ZONE_UNALLOCATED,
    ZONE_COUNT,
};

/* The order within each zone. "*" stands for all other names, in the order in which they were met. */
static const char *const *const zone_names[ZONE_COUNT] = {
    [ZONE_NOTES] = (const char *const[]){ ".note.gnu.property", ".note.gnu.build-id", "*", NULL },
    [ZONE_LOADER_TABLES] =
        (const char *const[]){ ".hash", ".gnu.hash", ".dynsym", ".dynstr", ".gnu.version", ".gnu.version_d",
                               ".gnu.version_r", ".rela.dyn", ".rel.dyn", ".rela.plt", ".rel.plt",
                               ".rela.iplt", ".rel.iplt", ".relr.dyn", NULL },
    [ZONE_CODE] =
        (const char *const[]){ ".init", ".plt", ".plt.got", ".plt.sec", ".text.hot", ".text", ".text.startup",
                               ".text.exit", ".text.unlikely", "*", ".fini", NULL },
    [ZONE_READ_ONLY] =
        (const char *const[]){ ".rodata", "*", ".rodata1", ".eh_frame_hdr", ".eh_frame", ".sframe",
                               ".gcc_except_table", ".gnu_extab", ".exception_ranges", NULL },
    /* glibc protects its stdio tables by editing GNU ld's default script, which it cannot do with us. */
    [ZONE_RELRO] = (const char *const[]){ ".eh_frame", ".gcc_except_table", ".preinit_array", ".init_array",
                                          ".fini_array", ".ctors", ".dtors", ".jcr", ".data.rel.ro",
                                          "__libc_IO_vtables", ".bss.rel.ro", ".dynamic", ".got", NULL },
    [ZONE_DATA] = (const char *const[]){ ".got.plt", ".plt", ".data", "*", ".data1", NULL },
    [ZONE_ZEROS] = (const char *const[]){ ".bss", "*", NULL },
};

static int position_in_zone(enum zone zone, const char *name)
{
    for (int i = 0; zone_names[zone] && zone_names[zone][i]; i++) {
        if (text_equals(zone_names[zone][i], name))
            return i;
    }
    return -1;
}

/* ZONE_COUNT if no zone lists the name. */
static enum zone zone_by_name(const char *name)
{
    for (enum zone zone = 0; zone < ZONE_COUNT; zone++) {
        if (position_in_zone(zone, name) >= 0)
            return zone;
    }
    return ZONE_COUNT;
}

static enum zone zone_of(const struct program *program, const struct output_section *output)
{
    bool is_zeros = output->type == SHT_NOBITS;
    bool is_writable = output->flags & SHF_WRITE;
    if (!(output->flags & SHF_ALLOC))
        return ZONE_UNALLOCATED;
    if (output->beyond == BEYOND_END)
        return ZONE_APART;
    /* An empty section has no flags to go by, but INSERT may still name it. */
    if (output->omitted && zone_by_name(output->name) != ZONE_COUNT)
        return zone_by_name(output->name);
    if (output->flags & SHF_TLS)
        return is_zeros ? ZONE_TLS_ZEROS : ZONE_TLS_DATA;
    if (output->flags & program->target->large_section_flag)
        return is_zeros ? ZONE_LARGE_ZEROS : is_writable ? ZONE_LARGE_DATA : ZONE_LARGE_READ_ONLY;
    if (is_writable) {
        bool binds_early = program->options->bind_now && text_equals(output->name, ".got.plt");
        if (binds_early || position_in_zone(ZONE_RELRO, output->name) >= 0)
            return ZONE_RELRO;
        return is_zeros ? ZONE_ZEROS : ZONE_DATA;
    }
    if (output->flags & SHF_EXECINSTR)
        return ZONE_CODE;
    if (output->type == SHT_NOTE)
        return ZONE_NOTES;
    if (text_equals(output->name, ".interp"))
        return ZONE_INTERPRETER;
    return position_in_zone(ZONE_LOADER_TABLES, output->name) >= 0 ? ZONE_LOADER_TABLES : ZONE_READ_ONLY;
}

static bool is_in_default_layout(const struct program *program, const struct output_section *output)
{
    return zone_by_name(output->name) != ZONE_COUNT || text_equals(output->name, ".interp")
           || (output->flags & (SHF_TLS | program->target->large_section_flag));
}

static uint64_t rank_output(const struct program *program, struct output_section *output)
{
    if (program->options->kind == OUTPUT_RELOCATABLE)
        return output->member_count ? output->members[0] : 0;
    if (output->fixed_address.given && !is_in_default_layout(program, output))
        output->beyond = BEYOND_END;
    enum zone zone = zone_of(program, output);
    output->is_relro = zone >= ZONE_TLS_DATA && zone <= ZONE_RELRO && program->options->relro
                       && program->options->paging == PAGING_NORMAL;
    if (zone == ZONE_TLS_DATA || zone == ZONE_TLS_ZEROS)
        output->flags |= SHF_WRITE;
    /* Zeros can be left out of the file only at the end of a writable segment. */
    if (output->type == SHT_NOBITS && (zone == ZONE_RELRO || zone < ZONE_TLS_DATA))
        output->type = SHT_PROGBITS;
    int position = position_in_zone(zone, output->name);
    return (uint64_t)zone << 8 | (uint8_t)(position >= 0 ? position : position_in_zone(zone, "*"));
}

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

static struct string_map list_insertion_points(struct layout *layout)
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

static void plan_by_rank(struct layout *layout, const struct string_map *insertion_points)
{
    struct keyed *order = NEW_ARRAY(struct keyed, layout->outputs.count);
    size_t count = 0;
    for (size_t i = 0; i < layout->outputs.count; i++) {
        struct output_section *output = layout->outputs.items[i];
        bool is_wanted =
            output->member_count || string_map_find(insertion_points, output->name, strlen(output->name));
        if (is_wanted && !output->description)
            order[count++] = (struct keyed){ rank_output(layout->program, output), i };
    }
    order = sort_by_key(order, count);
    struct step *last = &layout->plan;
    for (size_t i = 0; i < count; i++)
        last = add_step_after(last, layout->outputs.items[order[i].value], NULL);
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

static void insert_script_steps(struct layout *layout, struct step *first,
                                const struct output_section **hosts)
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

static bool needs_new_page(const struct options *options, const struct output_section *previous,
                           const struct output_section *output)
{
    uint64_t previous_flags = previous ? previous->flags : 0;
    uint64_t flags = output->flags;
    bool follows_zeros = previous && previous->type == SHT_NOBITS && output->type != SHT_NOBITS;
    if (follows_zeros || output->own_segment || (previous && previous->own_segment))
        return true;
    if (options->paging != PAGING_NORMAL)
        return options->paging == PAGING_NMAGIC && (flags & ~previous_flags & SHF_WRITE);
    return (previous_flags ^ flags) & (options->separate_code ? SHF_WRITE | SHF_EXECINSTR : SHF_WRITE);
}

/* Sections that take no memory stand with the next one that does, and inserted ones count as their host. */
static void mark_page_turns(struct layout *layout, const struct output_section **hosts)
{
    const struct output_section *previous = NULL;
    struct output_section *leader = NULL;
    FOR_EACH_STEP(step, layout)
    {
        const struct output_section *output = step->output;
        leader = leader ? leader : step->output;
        if (!output || !takes_memory(output))
            continue;
        while (hosts[output->number])
            output = hosts[output->number];
        if (needs_new_page(layout->program->options, previous, output))
            leader->page_turn = output->flags & SHF_EXECINSTR ? TURN_TO_CODE : TURN_TO_DATA;
        previous = output;
        leader = NULL;
    }
}

static void start_zones(struct layout *layout, enum zone first, enum zone last,
                        struct optional_number address)
{
    FOR_EACH_STEP(step, layout)
    {
        if (!address.given || !step->output || !takes_memory(step->output))
            continue;
        enum zone zone = zone_of(layout->program, step->output);
        if (zone >= first && zone <= last) {
            step->output->fixed_address =
                (struct optional_number){ true, align_up(address.value, step->output->alignment) };
            return;
        }
    }
}

void plan_default_order(struct layout *layout)
{
    const struct placement_options *options = &layout->program->options->placement;
    struct string_map insertion_points = list_insertion_points(layout);
    struct step *script_steps = layout->plan.next;
    layout->plan.next = NULL;
    plan_by_rank(layout, &insertion_points);
    const struct output_section **hosts = NEW_ARRAY(const struct output_section *, layout->outputs.count);
    insert_script_steps(layout, script_steps, hosts);
    if (is_relocatable(layout))
        return;
    mark_page_turns(layout, hosts);
    start_zones(layout, ZONE_READ_ONLY, ZONE_READ_ONLY, options->rodata_segment);
    start_zones(layout, ZONE_LARGE_ZEROS, ZONE_LARGE_DATA, options->large_data_segment);
}
