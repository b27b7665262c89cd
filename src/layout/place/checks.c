/* Checks the finished layout for overlaps, overflows and impossible segments. */
#include "layout/place/checks.h"

#include "base/sort.h"
#include "layout/outputs.h"
#include "layout/place/segments.h"
#include "sections/load.h"

#include <inttypes.h>

/* A gap between contents is a hole in the file. A larger one than this is taken for a mistake. */
static const uint64_t largest_gap = 4ULL << 30;

static bool fits(const struct layout *layout, uint64_t address, uint64_t size)
{
    uint64_t highest = address_mask(layout->program->target->format);
    address = count_from_top(layout, address);
    return address <= highest && size <= INT64_MAX && (size == 0 || size - 1 <= highest - address);
}

/* Reports a member that is too large, and returns whether there was one. */
static bool check_huge_members(const struct layout *layout, const struct output_section *output)
{
    const struct program *program = layout->program;
    for (uint32_t i = 0; i < output->member_count; i++) {
        const struct input_section *section = &program->sections[output->members[i]];
        const char *problem = NULL;
        if (!fits(layout, layout->section_addresses[output->members[i]], section->size))
            problem = "bytes do not fit in the address space";
        else if (!section->contents && section->size > LARGEST_ZEROS_IN_FILE && output->type != SHT_NOBITS)
            problem = format_text(
                "zero bytes would have to be stored in the file, as part of %s; the limit is 512 MiB",
                output->name);
        if (problem) {
            report_error("%s: its %" PRIu64 " %s", describe_section(object_of(program, section), section),
                         section->size, problem);
            return true;
        }
    }
    return false;
}

static void check_extent(void *context, size_t index)
{
    const struct layout *layout = context;
    const struct output_section *output = layout->outputs.items[index];
    if (output->omitted
        || (summarize_members(layout, output).has_huge_member && check_huge_members(layout, output)))
        return;
    bool runs_outside = !fits(layout, output->address, output->size);
    if (runs_outside || (has_loaded_contents(output) && !fits(layout, output->load_address, output->size)))
        report_about_output(SEVERITY_ERROR, output,
                            "section %s, of %" PRIu64 " bytes %sat 0x%" PRIx64
                            ", does not fit in the address space",
                            output->name, output->size, runs_outside ? "" : "loaded ",
                            runs_outside ? output->address : output->load_address);
}

static const char *describe_extent(const struct output_section *output, uint64_t start)
{
    return format_text("%s [0x%" PRIx64 ", 0x%" PRIx64 ")", output->name, start, start + output->size);
}

/* Like GNU ld, this takes two sections that start at one address to share it on purpose. */
static bool are_overlaid(const struct output_section *left, const struct output_section *right)
{
    return left->address == right->address
           && ((left->description && right->description) || left->load_address != right->load_address);
}

static bool has_overlays(const struct layout *layout, const struct keyed *sorted, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        if (are_overlaid(layout->outputs.items[sorted[i - 1].value], layout->outputs.items[sorted[i].value]))
            return true;
    }
    return false;
}

static void check_neighbours(const struct layout *layout, bool as_loaded)
{
    VECTOR(struct keyed) starts = { 0 };
    for (size_t i = 0; i < layout->outputs.count; i++) {
        const struct output_section *output = layout->outputs.items[i];
        if (as_loaded ? has_loaded_contents(output) : occupies_memory(output))
            PUSH(&starts,
                 (struct keyed){ as_loaded ? output->load_address : count_from_top(layout, output->address),
                                 i });
    }
    const struct keyed *sorted = starts.count ? sort_by_key(starts.items, starts.count) : NULL;
    const struct keyed *reaching = sorted; /* The section that ends last so far. */
    /* An overlay may consist of several sections, and only the first ones start together. */
    bool may_be_meant = !as_loaded && has_overlays(layout, sorted, starts.count);
    for (size_t i = 1; i < starts.count; i++) {
        const struct output_section *earlier = layout->outputs.items[reaching->value];
        const struct output_section *output = layout->outputs.items[sorted[i].value];
        uint64_t distance = sorted[i].key - reaching->key;
        bool is_allowed = layout->program->options->placement.allow_overlaps
                          || (!as_loaded && are_overlaid(earlier, output));
        if (distance < earlier->size && !is_allowed)
            report_about_output(
                may_be_meant ? SEVERITY_WARNING : SEVERITY_ERROR, output, "sections overlap%s: %s and %s",
                as_loaded && output->address != output->load_address ? " where they are loaded" : "",
                describe_extent(earlier, reaching->key), describe_extent(output, sorted[i].key));
        if (as_loaded && layout->raw_image && distance > earlier->size
            && distance - earlier->size > largest_gap)
            report_about_output(
                SEVERITY_ERROR, output, "the image would have a gap of over 4 GiB between %s and %s",
                describe_extent(earlier, reaching->key), describe_extent(output, sorted[i].key));
        if (distance + output->size > earlier->size)
            reaching = &sorted[i];
    }
}

static void check_thread_block(const struct layout *layout)
{
    const struct output_section *latest = NULL;
    const struct output_section *intruder = NULL;
    FOR_EACH(place, &layout->outputs) {
        const struct output_section *output = *place;
        if (!is_thread_local(output)) {
            intruder = latest && !intruder && occupies_memory(output) ? output : intruder;
            continue;
        }
        if (intruder)
            report_about_output(SEVERITY_ERROR, output,
                                "%s comes between the thread-local sections %s and %s", intruder->name,
                                latest->name, output->name);
        else if (latest && latest->type == SHT_NOBITS && latest->size && has_loaded_contents(output))
            report_about_output(SEVERITY_ERROR, output,
                                "thread-local data, %s, comes after thread-local zeros, %s", output->name,
                                latest->name);
        latest = output;
        intruder = NULL;
    }
}

/* A PHDRS segment is contiguous in the file and in memory, so its sections must come in order of LMA. */
static void check_declared_segment(const struct segment *segment)
{
    uint64_t end = segment->header.load_address;
    FOR_EACH(place, &segment->sections) {
        const struct output_section *output = *place;
        if (!has_loaded_contents(output))
            continue;
        if (output->load_address < end || output->load_address - end > largest_gap) {
            report_about_output(SEVERITY_ERROR, output,
                                "section %s cannot be in the segment %s: it lies %s the section before it",
                                output->name, segment->description->name,
                                output->load_address < end ? "before the end of" : "over 4 GiB after");
            return;
        }
        end = output->load_address + output->size;
        if (output->address - segment->header.address > segment->header.memory_size - output->size)
            report_about_output(
                SEVERITY_WARNING, output,
                "section %s runs outside the segment %s, so objcopy and most loaders will misplace it\n"
                "  hint: give it a segment of its own in PHDRS",
                output->name, segment->description->name);
    }
}

static void check_segments(const struct layout *layout)
{
    const struct options *options = layout->program->options;
    /* On a target without .got.plt the PLT is writable code, so that is reported only if the warning was
     * asked for explicitly. */
    bool reports_writable_code = is_reported(
        options->warn_writable_code, options->refuse_writable_code && layout->program->target->has_got_plt);
    FOR_EACH(segment, &layout->segments) {
        if (segment->description && !layout->raw_image)
            check_declared_segment(segment);
        if (reports_writable_code && segment->header.type == PT_LOAD && (segment->header.flags & PF_W)
            && (segment->header.flags & PF_X))
            report(options->refuse_writable_code ? SEVERITY_ERROR : SEVERITY_WARNING,
                   "the segment at 0x%" PRIx64 " is both writable and executable", segment->header.address);
    }
}

static void check_header_symbol(const struct layout *layout)
{
    const struct program *program = layout->program;
    const struct symbol *symbol = &program->symbols[find_symbol(program, "__ehdr_start")];
    if (symbol->strength == STRENGTH_LINKER && (symbol->flags & SYMBOL_REQUIRED)
        && program->anchors.items[symbol->index].kind == ANCHOR_IMAGE_START
        && !segment_with_file_header(layout))
        report_error("the program uses __ehdr_start, but this layout does not load the ELF header\n"
                     "  hint: leave SIZEOF_HEADERS bytes before the first section");
}

void check_placement(const struct layout *layout)
{
    share_outputs(layout, check_extent, (void *)layout);
    if (is_relocatable(layout) || errors_reported())
        return;
    check_neighbours(layout, true);
    if (!errors_reported())
        check_neighbours(layout, false);
    check_thread_block(layout);
    check_segments(layout);
    check_header_symbol(layout);
}
