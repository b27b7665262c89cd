#include "relink/incremental/record/slack.h"

#include "relink/incremental/rules/growth.h"
#include "relink/incremental/rules/static_tls.h"
#include "relink/incremental/rules/synthetic_sections.h"
#include "symbols/internal.h"

enum {
    ROOM_FOR_COPIES = 2 * KIB,
    ALIGNMENT_LOG2_OF_COPIES = 5,
    LEAST_FOR_TABLES = 2 * KIB,
    LEAST_FOR_CONTENTS = 16 * KIB,
    /* An output section cannot move, so it starts out aligned for the variables that edits usually add. */
    ALIGNMENT_FOR_CONTENTS = 64,
    /* Every thread pays for this slack. */
    SLACK_FOR_THREADS = 256,
    ALIGNMENT_FOR_THREADS = 32,
    /* These limits keep 32-bit offsets within their range. */
    MOST_IN_MEMORY = 24 * MIB,
    MOST_IN_FILE = 256 * MIB,
};

static void add_placeholder(struct program *program, const char *name, uint32_t type, uint32_t flags)
{
    const struct growth *growth = growth_of(name);
    struct gap gap = { .format = program->target->format, .size = MAX(growth->smallest_gap, 1) };
    gap.bytes = allocate(gap.size);
    if (growth->fill)
        growth->fill(&gap);
    struct input_section *section =
        &program->sections[add_internal_section(program, (struct section_shape){ name, type, flags, 1, 0 })];
    section->contents = type == SHT_NOBITS ? NULL : gap.bytes;
    section->size = gap.size;
}

void add_placeholder_sections(struct program *program)
{
    const uint32_t writable = SHF_ALLOC | SHF_WRITE;
    if (program->options->incremental.slack_percent == 0)
        return;
    add_placeholder(program, ".rodata", SHT_PROGBITS, SHF_ALLOC);
    add_placeholder(program, ".gcc_except_table", SHT_PROGBITS, SHF_ALLOC);
    add_placeholder(program, ".data.rel.ro", SHT_PROGBITS, writable);
    add_placeholder(program, ".data", SHT_PROGBITS, writable);
    add_placeholder(program, ".bss", SHT_NOBITS, writable);
    if (is_executable(program->options) && program->has_loader) {
        add_placeholder(program, ".tdata", SHT_PROGBITS, writable | SHF_TLS);
        add_placeholder(program, ".tbss", SHT_NOBITS, writable | SHF_TLS);
    }
    bool has_debug_information = false;
    FOR_EACH(object, &program->objects)
        has_debug_information |= object->has_debug_information;
    if (has_debug_information)
        add_placeholder(program, ".debug_rnglists", SHT_PROGBITS, 0);
}

void reserve_room_for_copies(struct link *link)
{
    const struct options *options = link->options;
    if (!is_executable(options) || !link->program.libraries.count || options->incremental.slack_percent == 0)
        return;
    for (enum synthetic_section which = 0; which < SYNTHETIC_SECTION_COUNT; which++) {
        struct input_section *section = synthetic_section(&link->layout, which);
        if (treatment_of(which) == SYNTHETIC_IS_RESERVED) {
            section->size += ROOM_FOR_COPIES;
            section->alignment_log2 = MAX(section->alignment_log2, ALIGNMENT_LOG2_OF_COPIES);
        }
    }
}

struct sizes {
    uint64_t total;
    uint64_t largest_share; /* The most that one object contributes, before strings are merged. */
};

static struct sizes sizes_of_members(const struct program *program, const struct output_section *output)
{
    struct sizes sizes = { 0 };
    uint64_t *shares = NEW_ARRAY(uint64_t, program->objects.count);
    for (uint32_t i = 0; i < output->member_count; i++) {
        const struct input_section *section = &program->sections[output->members[i]];
        sizes.total += section->size;
        shares[section->object] +=
            section->kind == SECTION_MERGED ? section->merged->input_size : section->size;
        sizes.largest_share = MAX(sizes.largest_share, shares[section->object]);
    }
    return sizes;
}

static struct sizes sizes_of_symbols(const struct link *link, const struct generator *generator)
{
    struct sizes sizes = { .total = generated_size(generator) };
    for (uint32_t rank = 0; rank < link->program.objects.count; rank++) {
        struct part_range locals = parts_of_object(&link->symbol_table, rank, false);
        struct part_range globals = parts_of_object(&link->symbol_table, rank, true);
        const uint64_t *offsets = generator->part_offsets;
        uint64_t share =
            offsets[locals.end] - offsets[locals.first] + offsets[globals.end] - offsets[globals.first];
        sizes.largest_share = MAX(sizes.largest_share, share);
    }
    return sizes;
}

/* The slack is a percentage of the size, plus enough for the largest object to move there twice. */
static void give_slack(const struct options *options, struct output_section *output, struct sizes sizes,
                       uint64_t least)
{
    double slack =
        (double)sizes.total * options->incremental.slack_percent / 100 + 3 * (double)sizes.largest_share;
    output->slack =
        align_up((uint64_t)MIN(slack, output->flags & SHF_ALLOC ? MOST_IN_MEMORY : MOST_IN_FILE) + least, 8);
}

static void give_slack_to_contents(const struct link *link, struct output_section *output)
{
    enum growth_kind kind = growth_of(output->name)->kind;
    if (kind != GROWTH_FREE && kind != GROWTH_BY_SETS && output != link->symbol_table.output)
        return;
    if ((output->flags & SHF_TLS) && !may_need_static_tls(link)) {
        output->slack = SLACK_FOR_THREADS;
        output->member_alignment = MAX(output->member_alignment, ALIGNMENT_FOR_THREADS);
    }
    if ((output->flags & (SHF_ALLOC | SHF_TLS)) == SHF_ALLOC && !growth_of(output->name)->fill)
        output->member_alignment = MAX(output->member_alignment, ALIGNMENT_FOR_CONTENTS);
    if (!(output->flags & SHF_TLS))
        give_slack(link->options, output,
                   output->generator ? sizes_of_symbols(link, output->generator)
                                     : sizes_of_members(&link->program, output),
                   LEAST_FOR_CONTENTS);
}

void leave_slack(struct link *link)
{
    const struct layout *layout = &link->layout;
    if (link->options->incremental.slack_percent == 0)
        return;
    FOR_EACH(output, &layout->outputs) {
        if (!(*output)->omitted)
            give_slack_to_contents(link, *output);
    }
    for (enum synthetic_section which = 0; which < SYNTHETIC_SECTION_COUNT; which++) {
        uint64_t size = synthetic_size(layout, which);
        if (size == 0 || treatment_of(which) != SYNTHETIC_IS_REMADE)
            continue;
        /* This table gets its size only with the addresses. */
        if (which == SYNTHETIC_RELR)
            size = link->dynamic_relocations.counts[CLASS_PACKABLE];
        give_slack(link->options, output_of(layout, synthetic_id(which)), (struct sizes){ .total = size },
                   LEAST_FOR_TABLES);
    }
}
