/* -Map. Tools parse it, so the headings and columns are GNU ld's. "Memory map" is gold's heading. */
#include "report/kinds.h"
#include "report/residents.h"

#include <inttypes.h>

enum {
    NAME_COLUMN = 16,
    SIZE_COLUMN = 11,
    SYMBOL_INDENT = 16,
    MEMBER_COLUMN = 30,
    COMMON_COLUMN = 20,
    SECTIONS_PER_TASK = 256,
    OBJECTS_PER_TASK = 2,
};

struct map {
    const struct program *program;
    const struct layout *layout;
    unsigned address_digits;
    const char **object_names; /* By rank. */
    struct residents residents;
    const struct output_section *output; /* The one being printed. */
};

static void print_extent(const struct map *map, text_buffer *text, uint64_t address, uint64_t size)
{
    print_hexadecimal(text, address & address_mask(map->program->target->format), map->address_digits, 0);
    print_spaces(text, 1);
    print_hexadecimal(text, size, 1, SIZE_COLUMN - 1);
}

static void print_input_line(const struct map *map, text_buffer *text, const char *name, uint64_t address,
                             uint64_t size, const char *file)
{
    print_spaces(text, 1);
    print_column(text, name, NAME_COLUMN - 1);
    print_spaces(text, strlen(name) >= NAME_COLUMN - 1);
    print_extent(map, text, address, size);
    print_spaces(text, 1);
    print_line(text, file);
}

static void print_archive_members(const struct program *program, text_buffer *text)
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
    const char *heading = "\nAllocating common symbols\nCommon symbol       size              file\n\n";
    FOR_EACH(object, &program->objects) {
        for (size_t i = 0; object->source->common_count && i < object->owned_globals.count; i++) {
            uint32_t id = object->source->symbol_ids[object->owned_globals.items[i]];
            const struct symbol *symbol = &program->symbols[id];
            if (symbol->strength != STRENGTH_COMMON || !symbol->section)
                continue;
            print_text(text, heading);
            heading = "";
            print_column(text, readable_name(program, id), COMMON_COLUMN);
            print_format(text, "0x%-16" PRIx64 "%s\n", size_of_symbol(program, symbol),
                         map->object_names[object->rank]);
        }
    }
}

/* Collected, folded, dropped by a script, or in a group of which another copy is linked. */
static void print_discarded(const void *context, size_t rank, text_buffer *text)
{
    const struct map *map = context;
    const struct linked_object *object = &map->program->objects.items[rank];
    const struct elf_file *file = &object->source->file;
    if (rank == INTERNAL_OBJECT || object->source->only_symbols)
        return;
    for (uint32_t i = 1; i < file->section_count; i++) {
        uint32_t id = object->section_ids[i];
        if (id ? !is_live(map->layout->liveness, id) : file->sections[i].flags & SHF_ALLOC)
            print_input_line(map, text, elf_section_name(file, i), 0, file->sections[i].size,
                             map->object_names[rank]);
    }
}

static void print_region(const struct map *map, text_buffer *text, const char *name, uint64_t origin,
                         uint64_t length)
{
    int digits = map->address_digits;
    print_format(text, "%-16s 0x%0*" PRIx64 "%*s 0x%0*" PRIx64 "\n", name, digits, origin, 16 - digits, "",
                 digits, length);
}

static void print_regions(const struct map *map, text_buffer *text)
{
    print_text(text, "\nMemory Configuration\n\nName             Origin             Length             "
                     "Attributes\n");
    print_region(map, text, "*default*", 0, address_mask(map->program->target->format));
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

static void print_symbol(const struct map *map, text_buffer *text, uint32_t id)
{
    const struct program *program = map->program;
    uint64_t address = map->layout->symbol_addresses[id] & address_mask(program->target->format);
    print_spaces(text, NAME_COLUMN);
    print_hexadecimal(text, address, map->address_digits, 0);
    print_spaces(text, SYMBOL_INDENT);
    print_text(text, readable_name(program, id));
    if (program->symbols[id].strength == STRENGTH_LINKER && !program->symbols[id].section) {
        print_text(text, " = ");
        print_hexadecimal(text, address, 1, 0);
    }
    print_text(text, "\n");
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

/* Padding, or what a script put there. */
static void print_gap(const struct map *map, text_buffer *text, size_t next_member)
{
    const struct output_section *output = map->output;
    const uint64_t *addresses = map->layout->section_addresses;
    uint32_t previous = next_member ? output->members[next_member - 1] : 0;
    uint64_t start = previous ? addresses[previous] + map->program->sections[previous].size : output->address;
    uint64_t end = next_member < output->member_count ? addresses[output->members[next_member]]
                                                      : output->address + output->size;
    if (start < end)
        print_input_line(map, text, "*fill*", start, end - start, "");
}

static void print_member(const void *context, size_t member, text_buffer *text)
{
    const struct map *map = context;
    uint32_t id = map->output->members[member];
    const struct input_section *section = &map->program->sections[id];
    print_gap(map, text, member);
    if (section->size || map->residents.first[id] < map->residents.first[id + 1])
        print_input_line(map, text, section_name(object_of(map->program, section), section),
                         map->layout->section_addresses[id], section->size,
                         map->object_names[section->object]);
    FOR_EACH_RESIDENT(resident, &map->residents, id)
    print_symbol(map, text, resident->value);
}

static void print_output(struct map *map, struct printer *printer, const struct output_section *output)
{
    text_buffer *text = &printer->text;
    map->output = output;
    print_text(text, "\n");
    print_column(text, output->name, NAME_COLUMN);
    print_extent(map, text, output->address, output->size);
    if ((output->flags & SHF_ALLOC) && output->load_address != output->address) {
        print_text(text, " load address ");
        print_hexadecimal(text, output->load_address, map->address_digits, 0);
    }
    print_text(text, "\n");
    print_in_parallel(printer, output->member_count, SECTIONS_PER_TASK, print_member, map);
    if (!output->generator)
        print_gap(map, text, output->member_count);
}

void print_map(struct printer *printer, const struct layout *layout)
{
    const struct program *program = layout->program;
    text_buffer *text = &printer->text;
    struct map map = {
        .program = program,
        .layout = layout,
        .address_digits = 2 * program->target->format->word_size,
        .object_names = NEW_ARRAY(const char *, program->objects.count),
        .residents = list_residents(layout, false),
    };
    FOR_EACH(object, &program->objects)
        map.object_names[object->rank] = object_name(object->source);
    print_archive_members(program, text);
    print_commons(&map, text);
    print_text(text, "\nDiscarded input sections\n\n");
    print_in_parallel(printer, program->objects.count, OBJECTS_PER_TASK, print_discarded, &map);
    print_text(text, "\nMemory map\n");
    print_regions(&map, text);
    print_text(text, "\nLinker script and memory map\n\n");
    print_inputs(program->inputs, text);
    print_loose_symbols(&map, text);
    FOR_EACH(output, &layout->outputs) {
        if (!(*output)->omitted)
            print_output(&map, printer, *output);
    }
    print_format(text, "OUTPUT(%s %s)\n", output_path(program->inputs), program->target->format_name);
}
