/* Builds the segments that a script declares with PHDRS. */
#include "layout/place/declared_segments.h"

#include "base/sort.h"
#include "layout/outputs.h"
#include "layout/place/segments.h"

static void join_named(struct placer *placer, const struct string_map *segments,
                       struct output_section *output, const string_vector *names)
{
    FOR_EACH(name, names) {
        struct segment *segment = string_map_find(segments, *name, strlen(*name));
        if (!segment && !text_equals(*name, "NONE") && placer->evaluation.final_pass && output->description
            && names == output->segment_names)
            report_about_output(SEVERITY_ERROR, output,
                                "section %s is assigned to the segment %s, which PHDRS lacks", output->name,
                                *name);
        bool is_named = output->description && names == output->segment_names;
        if (!segment || output->omitted || !(output->flags & SHF_ALLOC)
            || (segment->header.type == PT_INTERP && !is_named))
            continue;
        add_to_segment(segment, output);
        segment->header.flags |= permissions_of(output);
    }
}

/* A section that names no segments goes where the one before it went. */
static void assign_to_segments(struct placer *placer)
{
    struct layout *layout = placer->layout;
    struct string_map segments = { 0 };
    FOR_EACH_WRITABLE(segment, &layout->segments)
        *string_map_slot(&segments, segment->description->name, strlen(segment->description->name)) = segment;
    const string_vector *names = NULL;
    FOR_EACH(output, &layout->outputs)
        names = names ? names : (*output)->segment_names;
    FOR_EACH(place, &layout->outputs) {
        struct output_section *output = writable_output(layout, *place);
        names = output->segment_names ? output->segment_names : names;
        if (names && (output->segment_names || !description_of(output)->no_load))
            join_named(placer, &segments, output, names);
        else if (!names && occupies_memory(output) && placer->evaluation.final_pass)
            report_about_output(SEVERITY_ERROR, output, "section %s is assigned to no segment of PHDRS",
                                output->name);
    }
}

/* .tbss takes no memory in a PT_LOAD, so it must not determine the segment's address. */
static void drop_leading_tbss(struct segment *segment)
{
    while (segment->sections.count > 1 && is_tbss(segment->sections.items[0])) {
        segment->sections.items++;
        segment->sections.count--;
        segment->sections.capacity--;
    }
}

static bool is_below_start(const struct segment *segment, const struct output_section *output)
{
    return occupies_memory(output) && output->address < segment->sections.items[0]->address;
}

/* Whether the sections are in order of LMA. An SHT_NOBITS section need only lie above the segment's start, as
 * its LMA often means nothing. */
static bool is_in_order(const struct segment *segment)
{
    uint64_t latest = segment->sections.count ? segment->sections.items[0]->load_address : 0;
    FOR_EACH(place, &segment->sections) {
        const struct output_section *output = *place;
        if (has_loaded_contents(output) ? output->load_address < latest : is_below_start(segment, output))
            return false;
        latest = has_loaded_contents(output) ? output->load_address : latest;
    }
    return true;
}

static void sort_by_load_address(struct segment *segment)
{
    size_t count = segment->sections.count;
    const struct output_section **unsorted = NEW_ARRAY(const struct output_section *, count);
    struct keyed *order = NEW_ARRAY(struct keyed, count);
    for (size_t i = 0; i < count; i++) {
        unsorted[i] = segment->sections.items[i];
        order[i] = (struct keyed){ unsorted[i]->load_address, i };
    }
    order = sort_by_key(order, count);
    for (size_t i = 0; i < count; i++)
        segment->sections.items[i] = unsorted[order[i].value];
}

/* A segment that is loaded from ROM cannot reach down to a stack that lies below its contents in RAM. */
static void drop_zeros_below_start(const struct placer *placer, struct segment *segment)
{
    size_t count = 0;
    FOR_EACH(output, &segment->sections) {
        if (has_loaded_contents(*output) || !is_below_start(segment, *output))
            segment->sections.items[count++] = *output;
        else if (placer->evaluation.final_pass && !placer->layout->raw_image)
            report_about_output(
                SEVERITY_WARNING, *output,
                "section %s lies below the start of the segment %s, so no loader will clear it",
                (*output)->name, segment->description->name);
    }
    segment->sections.count = count;
}

/* The headers lie before the first section, at the start of a page. */
static void place_headers(struct placer *placer, struct segment *segment)
{
    const struct layout *layout = placer->layout;
    struct elf_segment *header = &segment->header;
    header->offset = segment->holds_file_header ? 0 : layout->program->target->format->header.size;
    if (segment->sections.count == 0)
        return;
    const struct output_section *first = segment->sections.items[0];
    uint64_t size = size_of_headers(layout);
    if (first->address < size && placer->evaluation.final_pass)
        report_script_error(segment->description->location,
                            "there is no room for the headers before section %s\n"
                            "  hint: add SIZEOF_HEADERS to its address",
                            first->name);
    uint64_t start =
        (first->address - size) & -(is_paged(layout) ? layout->max_page_size : header->alignment);
    header->address = start + header->offset;
    header->load_address = first->load_address - (first->address - header->address);
}

/* As in GNU ld, it is added to those of PHDRS. objcopy would otherwise add it, and find no room. */
static void supply_exception_index_segment(struct layout *layout)
{
    const struct known_section *row = exception_index_row(layout->program->target);
    const struct output_section *index = row ? find_output(layout, row->name) : NULL;
    if (!index || !occupies_memory(index))
        return;
    FOR_EACH(segment, &layout->segments) {
        if (segment->header.type == row->segment_type)
            return;
    }
    add_to_segment(add_segment(layout, row->segment_type, PF_R), index);
}

void plan_declared_segments(struct placer *placer)
{
    struct layout *layout = placer->layout;
    FOR_EACH(description, &layout->program->inputs->script.segments) {
        struct segment *segment =
            add_segment(layout, evaluate_to_integer(&placer->evaluation, description->type), 0);
        segment->description = description;
        segment->holds_file_header = description->has_file_header;
        segment->holds_program_headers = description->has_file_header || description->has_program_headers
                                         || segment->header.type == PT_PHDR;
        segment->header.flags = segment->holds_program_headers ? PF_R : 0;
    }
    assign_to_segments(placer);
    FOR_EACH_WRITABLE(segment, &layout->segments) {
        const struct segment_description *description = segment->description;
        if (segment->header.type == PT_LOAD)
            drop_leading_tbss(segment);
        if (!is_in_order(segment)) {
            sort_by_load_address(segment);
            drop_zeros_below_start(placer, segment);
        }
        if (description->flags)
            segment->header.flags = evaluate_to_integer(&placer->evaluation, description->flags);
        if (description->load_address)
            segment->given_load_address =
                (struct optional_number){ true, evaluate_to_integer(&placer->evaluation,
                                                                    description->load_address) };
        if (segment->header.type == PT_LOAD && segment->holds_program_headers)
            place_headers(placer, segment);
    }
    supply_exception_index_segment(layout);
}
