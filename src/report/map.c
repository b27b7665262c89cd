#include "report/map.h"

#include "layout/addresses.h"
#include "layout/place/islands.h"
#include "report/input_tables.h"
#include "report/map_lines.h"
#include "report/section_symbols.h"
#include "sections/load.h"
#include "symbols/describe.h"

#include <inttypes.h>

enum {
    MEMBER_COLUMN = 30,
    SECTIONS_PER_TASK = 256,
    OBJECTS_PER_TASK = 2,
};

struct map {
    const struct program *program;
    const struct layout *layout;
    const struct elf_format *format;
    const char **object_names; /* By rank. */
    struct section_symbols symbols;
    const struct output_section *output; /* The one being printed. */
    const uint32_t *first_literals;      /* By gap between members: the index of its first literal. */
};

void print_archive_members(text_buffer *text, const struct program *program)
{
    extraction_vector list = list_extractions(program);
    if (list.count)
        print_text(text, "Archive member included to satisfy reference by file (symbol)\n\n");
    FOR_EACH(entry, &list) {
        print_column(text, entry->member, MEMBER_COLUMN);
        if (entry->puller)
            print_format(text, "%s (%s)\n", entry->puller, entry->symbol);
        else
            print_line(text, "(--whole-archive)");
    }
}

static void print_commons(const struct map *map, text_buffer *text)
{
    const struct program *program = map->program;
    const char *heading = COMMONS_HEADING;
    FOR_EACH(object, &program->objects) {
        for (size_t i = 0; object->source->common_count && i < object->owned_globals.count; i++) {
            uint32_t id = object->source->symbol_ids[object->owned_globals.items[i]];
            const struct symbol *symbol = &program->symbols[id];
            if (symbol->strength != STRENGTH_COMMON || !symbol->section)
                continue;
            print_text(text, heading);
            heading = "";
            print_common_line(text, readable_name(program, id), size_of_symbol(program, symbol),
                              map->object_names[object->rank]);
        }
    }
}

bool is_listed_as_discarded(const struct layout *layout, const struct linked_object *object, uint32_t index)
{
    if (object->rank == INTERNAL_OBJECT || object->source->only_symbols)
        return false;
    uint32_t id = object->section_ids[index];
    return id ? !is_live(layout->liveness, id) : object->source->file.sections[index].flags & SHF_ALLOC;
}

static void print_discarded(const void *context, size_t rank, text_buffer *text)
{
    const struct map *map = context;
    const struct linked_object *object = &map->program->objects.items[rank];
    const struct elf_file *file = &object->source->file;
    for (uint32_t i = 1; i < file->section_count; i++) {
        if (is_listed_as_discarded(map->layout, object, i))
            print_input_line(text, map->format, elf_section_name(file, i),
                             (struct map_extent){ 0, file->sections[i].size }, map->object_names[rank]);
    }
}

static void print_region(text_buffer *text, int digits, const char *name, uint64_t origin, uint64_t length)
{
    print_format(text, "%-16s 0x%0*" PRIx64 "%*s 0x%0*" PRIx64, name, digits, origin, 16 - digits, "", digits,
                 length);
}

static void print_attributes(text_buffer *text, const char *prefix, unsigned attributes)
{
    if (attributes)
        print_format(text, "%s%s%s%s%s%s", prefix, attributes & REGION_ALLOCATED ? "a" : "",
                     attributes & REGION_EXECUTABLE ? "x" : "", attributes & REGION_READ_ONLY ? "r" : "",
                     attributes & REGION_WRITABLE ? "w" : "", attributes & REGION_INITIALIZED ? "l" : "");
}

static void print_regions(text_buffer *text, const struct layout *layout)
{
    const struct elf_format *format = layout->program->target->format;
    int digits = 2 * format->word_size;
    print_text(text, "\nMemory Configuration\n\nName             Origin             Length             "
                     "Attributes\n");
    FOR_EACH(region, &layout->regions) {
        const struct memory_region *description = region->description;
        print_region(text, digits, description->name, region->origin, region->length);
        if (description->attributes || description->negated_attributes)
            print_spaces(text, 16 - digits);
        print_attributes(text, " ", description->attributes);
        print_attributes(text, description->attributes ? "!" : " !", description->negated_attributes);
        print_text(text, "\n");
    }
    print_region(text, digits, "*default*", 0, address_mask(format));
    print_text(text, "\n");
}

static void print_inputs(const struct inputs *inputs, text_buffer *text)
{
    FOR_EACH(input, &inputs->sequence) {
        if (input->kind == INPUT_OBJECT)
            print_format(text, "LOAD %s\n", input->object->path);
        else if (input->kind == INPUT_LIBRARY)
            print_format(text, "LOAD %s\n", input->library->path);
        else if (input->kind == INPUT_ARCHIVE && input->archive->file)
            print_format(text, "LOAD %s\n", input->archive->file->path);
        else if (input->kind != INPUT_ARCHIVE)
            print_line(text, input->kind == INPUT_GROUP_START ? "START GROUP" : "END GROUP");
    }
}

void print_regions_and_inputs(text_buffer *text, const struct layout *layout)
{
    print_text(text, "\nMemory map\n");
    print_regions(text, layout);
    print_text(text, "\nLinker script and memory map\n\n");
    print_inputs(layout->program->inputs, text);
}

static void print_symbol(const struct map *map, text_buffer *text, uint32_t id)
{
    const struct program *program = map->program;
    uint64_t address; /* For an IFUNC, that of its resolver and not of its PLT entry. */
    compute_address(map->layout, &program->symbols[id], 0, &address);
    address = without_mode_bit(program->target, program->symbols[id].type, address);
    bool is_assigned = program->symbols[id].strength == STRENGTH_LINKER && !program->symbols[id].section;
    print_symbol_line(text, map->format, readable_name(program, id), address, is_assigned);
}

static void print_loose_symbols(const struct map *map, text_buffer *text)
{
    const struct linked_object *linker = &map->program->objects.items[INTERNAL_OBJECT];
    FOR_EACH(index, &linker->owned_globals) {
        uint32_t id = linker->source->symbol_ids[*index];
        if (!object_owns(&map->program->symbols[id], INTERNAL_OBJECT, *index)
            || !is_defined_here(&map->program->symbols[id]))
            continue;
        uint32_t section = section_around(map->layout, id);
        if (!section || output_of(map->layout, section)->omitted)
            print_symbol(map, text, id);
    }
}

static void print_datum(const struct map *map, text_buffer *text, const struct literal *datum)
{
    static const char *const keywords[] = { [1] = "BYTE", [2] = "SHORT", [4] = "LONG", [8] = "QUAD" };
    start_output_line(text, map->format, "",
                      (struct map_extent){ map->output->address + datum->offset, datum->size });
    if (datum->size < ARRAY_LENGTH(keywords) && keywords[datum->size])
        print_format(text, " %s 0x%" PRIx64 "\n", keywords[datum->size],
                     read_number(map->program->target->format, datum->pattern, datum->size));
    else
        print_line(text, " ASCIZ");
}

static void print_islands_and_fill(const struct map *map, text_buffer *text, uint64_t start, uint64_t end)
{
    const struct output_section *output = map->output;
    for (size_t i = first_island_from(output, start); i < output->islands.count; i++) {
        const struct island *island = output->islands.items[i];
        if (island->address >= end)
            break;
        print_fill_line(text, map->format, start, island->address);
        print_input_line(text, map->format, ".stub", (struct map_extent){ island->address, island->size },
                         map->object_names[INTERNAL_OBJECT]);
        FOR_EACH(stub, &island->stubs)
            print_symbol_line(text, map->format, readable_text(map->program->options, (*stub)->name),
                              stub_address(*stub), false);
        start = island->address + island->size;
    }
    print_fill_line(text, map->format, start, end);
}

/* What lies between two members: padding, islands, and a script's data. */
static void print_gap(const struct map *map, text_buffer *text, size_t next_member)
{
    const struct output_section *output = map->output;
    const uint64_t *addresses = map->layout->section_addresses;
    uint32_t previous = next_member ? output->members[next_member - 1] : 0;
    uint64_t start = previous ? addresses[previous] + map->program->sections[previous].size : output->address;
    uint64_t end = next_member < output->member_count ? addresses[output->members[next_member]]
                                                      : output->address + output->size;
    for (size_t i = map->first_literals[next_member]; i < map->first_literals[next_member + 1]; i++) {
        const struct literal *literal = &output->literals.items[i];
        if (literal->is_fill)
            continue;
        print_islands_and_fill(map, text, start, output->address + literal->offset);
        print_datum(map, text, literal);
        start = output->address + literal->offset + literal->size;
    }
    print_islands_and_fill(map, text, start, end);
}

static const uint32_t *sort_literals_into_gaps(const struct layout *layout,
                                               const struct output_section *output)
{
    uint32_t *first = NEW_ARRAY(uint32_t, (size_t)output->member_count + 2);
    uint32_t next = 0;
    for (uint32_t member = 0; member < output->member_count; member++) {
        uint64_t offset = layout->section_addresses[output->members[member]] - output->address;
        while (next < output->literals.count && output->literals.items[next].offset < offset)
            next++;
        first[member + 1] = next;
    }
    first[output->member_count + 1] = output->literals.count;
    return first;
}

static void print_member(const void *context, size_t member, text_buffer *text)
{
    const struct map *map = context;
    uint32_t id = map->output->members[member];
    const struct input_section *section = &map->program->sections[id];
    print_gap(map, text, member);
    if (section->size || map->symbols.first[id] < map->symbols.first[id + 1])
        print_input_line(text, map->format, section_name(object_of(map->program, section), section),
                         (struct map_extent){ map->layout->section_addresses[id], section->size },
                         map->object_names[section->object]);
    FOR_EACH_SECTION_SYMBOL(item, &map->symbols, id)
        print_symbol(map, text, item->value);
}

static void print_output(struct map *map, struct printer *printer, const struct output_section *output)
{
    text_buffer *text = &printer->text;
    map->output = output;
    map->first_literals = sort_literals_into_gaps(map->layout, output);
    print_text(text, "\n");
    start_output_line(text, map->format, output->name, (struct map_extent){ output->address, output->size });
    if ((output->flags & SHF_ALLOC) && output->load_address != output->address) {
        print_text(text, " load address ");
        print_hexadecimal(text, output->load_address, 2 * map->format->word_size, 0);
    }
    print_text(text, "\n");
    print_in_parallel(printer, output->member_count, SECTIONS_PER_TASK, print_member, map);
    if (!output->generator)
        print_gap(map, text, output->member_count);
}

void print_end_of_map(text_buffer *text, const struct program *program)
{
    print_format(text, "OUTPUT(%s %s)\n", output_path(program->inputs), program->target->format_name);
}

void print_map(struct printer *printer, const struct layout *layout)
{
    const struct program *program = layout->program;
    text_buffer *text = &printer->text;
    struct map map = {
        .program = program,
        .layout = layout,
        .format = program->target->format,
        .object_names = NEW_ARRAY(const char *, program->objects.count),
        .symbols = list_section_symbols(layout, false),
    };
    for (size_t rank = 0; rank < program->objects.count; rank++)
        map.object_names[rank] = object_name(program->objects.items[rank].source);
    print_archive_members(text, program);
    print_commons(&map, text);
    if (!program->options->reports.omits_discarded) {
        print_text(text, DISCARDED_HEADING);
        print_in_parallel(printer, program->objects.count, OBJECTS_PER_TASK, print_discarded, &map);
    }
    print_regions_and_inputs(text, layout);
    print_loose_symbols(&map, text);
    FOR_EACH(output, &layout->outputs) {
        if (!(*output)->omitted)
            print_output(&map, printer, *output);
    }
    print_end_of_map(text, program);
}
