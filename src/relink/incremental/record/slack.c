#include "relink/incremental/record/slack.h"

#include "layout/outputs.h"
#include "relink/incremental/record/lists.h"
#include "relink/incremental/rules/growth.h"
#include "relink/incremental/rules/synthetic_sections.h"
#include "symbols/internal.h"

enum {
    ROOM_FOR_COPIES = 2 * KIB,
    ALIGNMENT_LOG2_OF_COPIES = 5,
    LEAST_FOR_TABLES = 2 * KIB,
    LEAST_FOR_CONTENTS = 16 * KIB,
    /* It takes only address space, and one new buffer may need this much. */
    LEAST_FOR_ZEROS = 2 * MIB,
    /* A library exports each template that it uses, and calls it through the PLT. Without optimization, the
     * first std::map adds over a hundred long names. */
    LEAST_FOR_LIBRARY_TABLES = 32 * KIB,
    /* One new call may bring this much out of a language's library. The first use of iostream brings over
     * 1 MiB of code. */
    CODE_FROM_RUNTIME = 2 * MIB,
    DATA_FROM_RUNTIME = 256 * KIB,
    TABLES_FROM_RUNTIME = 128 * KIB,
    SLOTS_FROM_RUNTIME = 8 * KIB,
    /* An output section cannot move, so it starts out aligned for the variables that edits usually add. */
    ALIGNMENT_FOR_CONTENTS = 64,
    /* Every thread pays for this slack. */
    SLACK_FOR_THREADS = KIB,
    ALIGNMENT_FOR_THREADS = 64,
    /* These limits keep 32-bit offsets within their range. */
    MOST_IN_MEMORY = 24 * MIB,
    MOST_IN_FILE = 256 * MIB,
};

static void add_placeholder(struct program *program, const char *name, uint32_t type, uint32_t flags)
{
    uint32_t id = add_internal_section(program, (struct section_shape){ name, type, flags, 1, 0 });
    WRITABLE_AT(program->sections, id).size = 1;
}

void add_placeholder_sections(struct program *program)
{
    const uint32_t writable = SHF_ALLOC | SHF_WRITE;
    if (program->options->incremental.slack_percent == 0)
        return;
    add_placeholder(program, ".rodata", SHT_PROGBITS, SHF_ALLOC);
    add_placeholder(program, ".gcc_except_table", SHT_PROGBITS, SHF_ALLOC);
    FOR_EACH_TARGET_ROW(row, program->target) {
        if (row->traits & NAME_EXCEPTION_TABLE)
            add_placeholder(program, row->name, SHT_PROGBITS, SHF_ALLOC);
    }
    add_placeholder(program, ".data.rel.ro", SHT_PROGBITS, writable);
    add_placeholder(program, ".data", SHT_PROGBITS, writable);
    add_placeholder(program, ".bss", SHT_NOBITS, writable);
    if (is_executable(program->options) && program->has_loader) {
        add_placeholder(program, ".tdata", SHT_PROGBITS, writable | SHF_TLS);
        add_placeholder(program, ".tbss", SHT_NOBITS, writable | SHF_TLS);
    }
}

void reserve_room_for_copies(struct link *link)
{
    const struct options *options = link->options;
    if (!is_executable(options) || !link->program.libraries.count || options->incremental.slack_percent == 0)
        return;
    for (enum synthetic_section which = 0; which < SYNTHETIC_SECTION_COUNT; which++) {
        struct input_section *section = writable_synthetic_section(&link->program, which);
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

/* An edited object may move to the slack, with room to grow by a quarter. If the file stays small enough,
 * there is room for the largest to do that twice. */
static double choose_factor(const struct sizes *sizes, const struct layout *layout)
{
    const double least = 1.4;
    const double most = 3;
    uint64_t total = 0;
    uint64_t largest_shares = 1;
    FOR_EACH(output, &layout->outputs) {
        if ((*output)->omitted || (*output)->type == SHT_NOBITS)
            continue;
        total += sizes[(*output)->index].total;
        largest_shares += (*output)->flags & SHF_ALLOC ? sizes[(*output)->index].largest_share : 0;
    }
    return MIN(MAX((double)total / 4 / (double)largest_shares, least), most);
}

/* A section that is not loaded can also grow by moving, which costs little unless it is large. */
static void give_slack(const struct options *options, struct output_section *output, struct sizes sizes,
                       double factor, uint64_t least)
{
    double percentage = (double)sizes.total * options->incremental.slack_percent / 100;
    double for_largest = factor * (double)sizes.largest_share;
    double slack = output->flags & SHF_ALLOC ? MIN(percentage + for_largest, MOST_IN_MEMORY)
                                             : MIN(percentage + MIN(for_largest, percentage), MOST_IN_FILE);
    output->slack = align_up((uint64_t)slack + least, 8);
}

static void give_slack_to_contents(const struct options *options, struct output_section *output,
                                   struct sizes sizes, double factor, bool is_list)
{
    /* A program's TLS block cannot grow, since offsets count from its end. A library's has no slack. */
    if ((output->flags & SHF_TLS) && is_executable(options)) {
        output->slack = SLACK_FOR_THREADS;
        output->member_alignment = MAX(output->member_alignment, ALIGNMENT_FOR_THREADS);
    }
    if (output->flags & SHF_TLS)
        return;
    bool is_loaded = output->flags & SHF_ALLOC;
    if (is_loaded && !growth_of(output->name)->fill)
        output->member_alignment = MAX(output->member_alignment, ALIGNMENT_FOR_CONTENTS);
    uint64_t least = is_loaded && !is_list ? LEAST_FOR_CONTENTS : LEAST_FOR_TABLES;
    give_slack(options, output, sizes, factor, is_named_for(output, FAMILY_BSS) ? LEAST_FOR_ZEROS : least);
}

static void leave_slack_for_contents(struct link *link)
{
    struct layout *layout = &link->layout;
    const bool *is_list = find_lists(layout);
    struct sizes *sizes = NEW_ARRAY(struct sizes, layout->header_count);
    VECTOR(struct output_section *) growing = { 0 };
    FOR_EACH(place, &layout->outputs) {
        struct output_section *output = writable_output(layout, *place);
        enum growth_kind kind = growth_of(output->name)->kind;
        if (output->omitted
            || (kind != GROWTH_FREE && kind != GROWTH_BY_SETS && !is_list[output->index]
                && output != link->symbol_table.output))
            continue;
        PUSH(&growing, output);
        sizes[output->index] = output->generator ? sizes_of_symbols(link, output->generator)
                                                 : sizes_of_members(&link->program, output);
    }
    double factor = choose_factor(sizes, layout);
    FOR_EACH(output, &growing)
        give_slack_to_contents(link->options, *output, sizes[(*output)->index], factor,
                               is_list[(*output)->index]);
}

static void leave_slack_for_tables(struct link *link)
{
    struct layout *layout = &link->layout;
    for (enum synthetic_section which = 0; which < SYNTHETIC_SECTION_COUNT; which++) {
        uint64_t size = synthetic_size(layout, which);
        if (size == 0 || treatment_of(which) != SYNTHETIC_IS_REMADE)
            continue;
        /* This table gets its size only with the addresses. */
        if (which == SYNTHETIC_RELR)
            size = link->dynamic_relocations.counts[CLASS_PACKABLE];
        bool grows_with_exports = which == SYNTHETIC_DYNAMIC_SYMBOLS || which == SYNTHETIC_DYNAMIC_STRINGS
                                  || which == SYNTHETIC_PLT_RELOCATIONS || which == SYNTHETIC_PLT;
        give_slack(link->options, writable_output(layout, output_of(layout, synthetic_id(which))),
                   (struct sizes){ .total = size }, 0,
                   grows_with_exports && !is_executable(link->options) ? LEAST_FOR_LIBRARY_TABLES
                                                                       : LEAST_FOR_TABLES);
    }
}

bool is_runtime_archive(const char *path)
{
    const char *name = file_name_of(path);
    return text_equals(name, "libc.a") || text_equals(name, "libstdc++.a") || text_equals(name, "libc++.a");
}

static bool has_static_runtime(const struct inputs *inputs)
{
    FOR_EACH(archive, &inputs->archives) {
        if ((*archive)->file && is_runtime_archive((*archive)->file->path))
            return true;
    }
    return false;
}

static bool has_offsets_from_got(const struct target *target)
{
    for (uint32_t type = 0; type < target->howto_count; type++) {
        if (howto_of(target, type)->origin == FROM_GOT)
            return true;
    }
    return false;
}

static void leave_slack_for_runtime(struct layout *layout)
{
    FOR_EACH(place, &layout->outputs) {
        struct output_section *output = writable_output(layout, *place);
        if (output->slack && (output->flags & (SHF_ALLOC | SHF_TLS)) == SHF_ALLOC
            && growth_of(output->name)->kind == GROWTH_FREE)
            output->slack += output->flags & SHF_EXECINSTR ? CODE_FROM_RUNTIME : DATA_FROM_RUNTIME;
    }
    for (enum synthetic_section which = 0; which < SYNTHETIC_SECTION_COUNT; which++) {
        if (synthetic_size(layout, which) == 0 || treatment_of(which) != SYNTHETIC_IS_REMADE)
            continue;
        struct output_section *table = writable_output(layout, output_of(layout, synthetic_id(which)));
        /* Some code reaches the GOT only with short offsets, so that gets no more. */
        if (!(table->flags & SHF_WRITE))
            table->slack += table->flags & SHF_EXECINSTR ? SLOTS_FROM_RUNTIME : TABLES_FROM_RUNTIME;
        else if (which == SYNTHETIC_GOT && !has_offsets_from_got(layout->program->target))
            table->slack += TABLES_FROM_RUNTIME;
    }
}

void leave_slack(struct link *link)
{
    if (link->options->incremental.slack_percent == 0)
        return;
    leave_slack_for_contents(link);
    leave_slack_for_tables(link);
    if (has_static_runtime(&link->inputs))
        leave_slack_for_runtime(&link->layout);
    struct output_section *index = writable_output(&link->layout, find_output(&link->layout, ".gdb_index"));
    if (index && index->generator)
        give_slack(link->options, index, (struct sizes){ .total = generated_size(index->generator) }, 0,
                   LEAST_FOR_TABLES);
    link->layout.has_spare_segment = !is_executable(link->options);
    FOR_EACH(output, &link->layout.outputs)
        link->layout.has_spare_segment &= !is_thread_local(*output);
}
