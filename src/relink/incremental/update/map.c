#include "relink/incremental/update/map.h"

#include "read/destinations.h"
#include "read/open.h"
#include "read/read.h"
#include "relink/incremental/record/map_entries.h"
#include "report/map.h"
#include "report/map_lines.h"
#include "symbols/resolve.h"

struct map_line {
    const struct map_entry *entry;
    const char *name;
    const char *file;
    uint64_t offset; /* In the output section. */
};

struct map_writer {
    struct update *update;
    const struct elf_format *format;
    text_buffer *text;
    VECTOR(struct map_line) lines;
    VECTOR(struct keyed) *by_output; /* Indexes of lines, keyed by their order in that section. */
};

/* The state does not say why each member was linked, so the search is made again on the real files. */
static const struct program *choose_inputs_again(const struct update *update)
{
    struct options *options = copy_of(&update->options, sizeof *options);
    options->warn_common = false; /* The round warns. */
    struct inputs *inputs = NEW(struct inputs);
    struct program *program = NEW(struct program);
    open_inputs(inputs, options, NULL);
    if (!errors_reported())
        read_inputs(inputs);
    if (!errors_reported())
        choose_inputs(program, inputs);
    if (errors_reported() || program->objects.count != update->state.order.count)
        give_up("the map cannot be written");
    return program;
}

static void gather_lines(struct map_writer *writer, const struct object_record *object, const char *file)
{
    struct store *store = &writer->update->state.store;
    const struct map_entry *entries = span_contents(store, object->map_entries);
    const struct place_record *places = span_contents(store, object->places);
    const char *names = span_contents(store, object->map_names);
    for (size_t i = 0; i < object->map_entries.size / sizeof *entries; i++) {
        const struct map_entry *entry = &entries[i];
        bool has_place = entry->output && entry->place != NONE;
        uint64_t offset = entry->offset + (has_place ? places[entry->place].offset : 0);
        if (entry->output)
            PUSH(&writer->by_output[entry->output],
                 (struct keyed){ offset * 2 + (entry->kind == MAP_SYMBOL), writer->lines.count });
        PUSH(&writer->lines, (struct map_line){ entry, names + entry->name, file, offset });
    }
}

static void print_commons_and_discarded(const struct map_writer *writer)
{
    const char *heading = COMMONS_HEADING;
    FOR_EACH(line, &writer->lines) {
        if (line->entry->kind != MAP_COMMON)
            continue;
        print_text(writer->text, heading);
        heading = "";
        print_common_line(writer->text, line->name, line->entry->size, line->file);
    }
    print_text(writer->text, DISCARDED_HEADING);
    FOR_EACH(line, &writer->lines) {
        if (line->entry->kind == MAP_DISCARDED)
            print_input_line(writer->text, writer->format, line->name,
                             (struct map_extent){ 0, line->entry->size }, line->file);
    }
}

static void print_output(const struct map_writer *writer, uint32_t index, const struct elf_section *header)
{
    text_buffer *text = writer->text;
    print_text(text, "\n");
    start_output_line(text, writer->format, elf_section_name(&writer->update->old, index),
                      (struct map_extent){ header->address, header->size });
    print_text(text, "\n");
    size_t count = writer->by_output[index].count;
    const struct keyed *order = sort_by_key(writer->by_output[index].items, count);
    uint64_t end = header->address;
    for (size_t i = 0; i < count; i++) {
        const struct map_line *line = &writer->lines.items[order[i].value];
        struct map_extent extent = { header->address + line->offset, line->entry->size };
        if (line->entry->kind == MAP_SYMBOL) {
            print_symbol_line(text, writer->format, line->name, extent.address, false);
            continue;
        }
        print_fill_line(text, writer->format, end, extent.address);
        print_input_line(text, writer->format, line->name, extent, line->file);
        end = MAX(end, extent.address + extent.size);
    }
    if (count)
        print_fill_line(text, writer->format, end, header->address + header->size);
}

struct printer *compose_map(struct update *update, const struct elf_section *headers)
{
    if (!update->options.reports.map_file)
        return NULL;
    const struct state *state = &update->state;
    const struct program *program = choose_inputs_again(update);
    struct printer *printer = open_printer(map_path(program->inputs));
    struct map_writer writer = { .update = update,
                                 .format = program->target->format,
                                 .text = &printer->text };
    RESERVE(&writer.lines, state->order.count + 1);
    writer.by_output = allocate_array(state->outputs.count, sizeof *writer.by_output);
    for (uint32_t turn = 0; turn < state->order.count; turn++)
        gather_lines(&writer, object_at_turn(state, turn), object_name(program->objects.items[turn].source));
    print_archive_members(writer.text, program);
    print_commons_and_discarded(&writer);
    print_regions_and_inputs(writer.text, &(struct layout){ .program = program });
    FOR_EACH(line, &writer.lines) {
        if (line->entry->kind == MAP_ASSIGNED_SYMBOL)
            print_symbol_line(writer.text, writer.format, line->name, line->offset, true);
    }
    for (uint32_t index = 1; index < state->outputs.count; index++)
        print_output(&writer, index, &headers[index]);
    print_end_of_map(writer.text, program);
    return printer;
}
