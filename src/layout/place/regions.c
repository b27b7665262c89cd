/* Tracks how full each MEMORY region is, and reports overflows. */
#include "layout/place/regions.h"

#include "base/sort.h"
#include "layout/outputs.h"
#include "script/parse_memory.h"
#include "sections/load.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    LARGEST_INPUTS_SHOWN = 5
};

void create_regions(struct layout *layout)
{
    FOR_EACH(description, &layout->program->inputs->script.regions)
        PUSH(&layout->regions, (struct region){ .description = *description });
    FOR_EACH(region, &layout->regions) {
        const char *name = region->description->name;
        *string_map_slot(&layout->regions_by_name, name, strlen(name)) = region;
    }
}

struct region *find_region(const struct layout *layout, const char *name)
{
    const struct memory_region *description =
        name ? find_memory_region(&layout->program->inputs->script, name) : NULL;
    if (!description)
        return NULL;
    return string_map_find(&layout->regions_by_name, description->name, strlen(description->name));
}

struct region *region_named(const struct layout *layout, const char *name, struct script_location use)
{
    struct region *region = find_region(layout, name);
    if (name && !region)
        report_script_error(use, "MEMORY declares no region %s", name);
    return region;
}

void pass_on_load_regions(struct layout *layout)
{
    if (!layout->regions.count)
        return;
    const struct region *previous_region = NULL;
    struct region *previous_load_region = NULL;
    FOR_EACH_STEP(step, layout)
    {
        struct output_section *output = writable_output(layout, step->output);
        if (!output && step->statement->kind != STATEMENT_OUTPUT_SECTION)
            continue;
        /* A section that is left out still passes on its regions. */
        const struct section_description *said =
            output ? description_of(output) : step->statement->output_section;
        struct region *region = output ? output->region : find_region(layout, said->region);
        struct region *load_region = output ? output->load_region : find_region(layout, said->load_region);
        bool has_address = said->address || said->load_address || (output && output->fixed_address.given);
        if (!load_region && !has_address && region == previous_region)
            load_region = previous_load_region;
        if (output)
            output->load_region = load_region;
        previous_region = region;
        previous_load_region = load_region;
    }
}

/* As in GNU ld, the attribute "w" matches any data that is loaded, even if it is read-only. */
static unsigned attributes_of(const struct output_section *output)
{
    bool is_loaded = (output->flags & SHF_ALLOC) && output->type != SHT_NOBITS;
    bool is_code = output->flags & SHF_EXECINSTR;
    bool is_data = !is_code && (output->flags & SHF_ALLOC) && (is_loaded || (output->flags & SHF_WRITE));
    return (output->flags & SHF_WRITE ? 0 : REGION_READ_ONLY) | (is_data ? REGION_WRITABLE : 0)
           | (is_code ? REGION_EXECUTABLE : 0) | (output->flags & SHF_ALLOC ? REGION_ALLOCATED : 0)
           | (is_loaded ? REGION_INITIALIZED : 0);
}

struct region *region_by_attributes(const struct layout *layout, const struct output_section *output)
{
    unsigned attributes = attributes_of(output);
    FOR_EACH(region, &layout->regions) {
        if ((region->description->attributes & attributes)
            && !(region->description->negated_attributes & attributes))
            return region;
    }
    return NULL;
}

void fill_region(struct region *region, const struct output_section *output, uint64_t end)
{
    region->next = end;
    if (!region->misfit && end - region->origin > region->length) {
        region->misfit = output;
        region->misfit_end = end;
    }
}

static bool starts_in(const struct region *region, uint64_t address)
{
    return address >= region->origin && address <= region->next;
}

bool occupies_region(const struct output_section *output, const struct region *region)
{
    bool runs_there = output->region ? output->region == region : starts_in(region, output->address);
    bool is_loaded_there = output->load_region
                               ? output->load_region == region
                               : output->load_address != output->address
                                     && output->load_address - region->origin < region->length;
    return takes_memory(output) && (runs_there || (is_loaded_there && output->type != SHT_NOBITS));
}

static const char *list_largest_inputs(const struct layout *layout, const struct region *region)
{
    const struct program *program = layout->program;
    VECTOR(struct keyed) inputs = { 0 };
    FOR_EACH(place, &layout->outputs) {
        const struct output_section *output = *place;
        for (uint32_t i = 0; occupies_region(output, region) && i < output->member_count; i++)
            PUSH(&inputs, (struct keyed){ ~program->sections[output->members[i]].size, output->members[i] });
    }
    const struct keyed *sorted = inputs.count ? sort_by_key(inputs.items, inputs.count) : NULL;
    const char *list = "";
    for (size_t i = 0; i < MIN(inputs.count, LARGEST_INPUTS_SHOWN) && ~sorted[i].key; i++) {
        const struct input_section *section = &program->sections[sorted[i].value];
        list = format_text("%s\n  note: %" PRIu64 " bytes are %s", list, section->size,
                           describe_section(object_of(program, section), section));
    }
    return list;
}

static void report_misfit(const struct layout *layout, const struct region *region)
{
    const struct output_section *output = region->misfit;
    const char *name = region->description->name;
    bool has_own_address = description_of(output)->address || output->fixed_address.given;
    if (has_own_address && output->region == region && output->address - region->origin > region->length) {
        report_about_output(
            SEVERITY_ERROR, output,
            "section %s at 0x%" PRIx64 " is not within region %s, [0x%" PRIx64 ", 0x%" PRIx64 ")",
            output->name, output->address, name, region->origin, region->origin + region->length);
        return;
    }
    uint64_t excess = MAX(region->next, region->misfit_end) - region->origin - region->length;
    report_about_output(
        SEVERITY_ERROR, output,
        "region %s overflowed by %" PRIu64 " byte%s: section %s does not fit in its %" PRIu64 "%s", name,
        excess, excess == 1 ? "" : "s", output->name, region->length, list_largest_inputs(layout, region));
}

/* Prints the size in the largest unit that divides it. Build tools parse this table, so it has GNU ld's
 * format. */
static void print_size(uint64_t size)
{
    static const char *const units[] = { "KB", "MB", "GB" };
    for (unsigned power = ARRAY_LENGTH(units); power > 0; power--) {
        if (size % (1ULL << 10 * power) == 0) {
            printf("%10" PRIu64 " %s", size >> 10 * power, units[power - 1]);
            return;
        }
    }
    printf(" %10" PRIu64 " B", size);
}

static void print_usage(const struct layout *layout)
{
    printf("Memory region         Used Size  Region Size  %%age Used\n");
    FOR_EACH(region, &layout->regions) {
        uint64_t used = region->next - region->origin;
        printf("%16s: ", region->description->name);
        print_size(used);
        print_size(region->length);
        if (region->length)
            printf("    %6.2f%%", 100.0 * (double)used / (double)region->length);
        printf("\n");
    }
    fflush(stdout);
}

void check_regions(const struct layout *layout)
{
    FOR_EACH(region, &layout->regions) {
        if (region->misfit)
            report_misfit(layout, region);
    }
    if (layout->program->options->placement.print_memory_usage)
        print_usage(layout);
}
