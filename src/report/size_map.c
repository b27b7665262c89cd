#include "report/size_map.h"

#include "layout/place/islands.h"
#include "layout/place/regions.h"
#include "report/section_symbols.h"
#include "report/sizes.h"
#include "symbols/describe.h"

#include <inttypes.h>

enum {
    SECTIONS_PER_TASK = 256
};

/* The build makes these from the files of the same names. */
extern const char size_map_html[], size_map_css[], size_map_js[], size_map_names_js[];

struct size_map {
    const struct layout *layout;
    struct section_symbols symbols;
    const struct output_section *output; /* The one being printed. */
};

/* Within a script element, only "</" and "<!" mean anything to the HTML parser. */
static void print_string(text_buffer *text, const char *content)
{
    print_text(text, "\"");
    const char *plain = content;
    for (; *content; content++) {
        bool is_markup = *content == '<' && (content[1] == '/' || content[1] == '!');
        if ((unsigned char)*content >= ' ' && *content != '"' && *content != '\\' && !is_markup)
            continue;
        print_bytes(text, plain, content - plain);
        print_format(text, "\\u%04x", *content);
        plain = content + 1;
    }
    print_bytes(text, plain, content - plain);
    print_text(text, "\"");
}

/* Prints [object, size, symbol]. The symbol is left out for bytes that no symbol covers. */
static void print_piece(text_buffer *text, uint32_t rank, uint64_t size, const char *symbol)
{
    print_format(text, "[%u,%" PRIu64 "%s", rank, size, symbol ? "," : "");
    if (symbol)
        print_string(text, symbol);
    print_text(text, "],\n");
}

/* Bytes that several symbols cover count for the first. */
static void print_member(const void *context, size_t member, text_buffer *text)
{
    const struct size_map *map = context;
    const struct program *program = map->layout->program;
    uint32_t id = map->output->members[member];
    const struct input_section *section = &program->sections[id];
    uint64_t covered_to = 0;
    uint64_t unnamed = section->size;
    FOR_EACH_SECTION_SYMBOL(item, &map->symbols, id) {
        const struct symbol *symbol = &program->symbols[item->value];
        uint64_t offset =
            without_mode_bit(program->target, symbol->type, map->layout->symbol_addresses[item->value])
            - map->layout->section_addresses[id];
        if (offset >= section->size || (symbol->flags & SYMBOL_FOLDED))
            continue;
        uint64_t start = MAX(offset, covered_to);
        uint64_t end = offset + MIN(size_of_symbol(program, symbol), section->size - offset);
        if (start >= end)
            continue;
        print_piece(text, section->object, end - start, readable_name(program, item->value));
        unnamed -= end - start;
        covered_to = end;
    }
    if (unnamed)
        print_piece(text, section->object, unnamed, NULL);
}

static void print_regions_of(text_buffer *text, const struct layout *layout,
                             const struct output_section *output)
{
    const char *separator = "";
    print_text(text, ",\"regions\":[");
    for (size_t i = 0; i < layout->regions.count; i++) {
        if (occupies_region(output, &layout->regions.items[i])) {
            print_format(text, "%s%zu", separator, i);
            separator = ",";
        }
    }
    print_text(text, "]");
}

static void print_output(struct size_map *map, struct printer *printer, const struct output_section *output)
{
    text_buffer *text = &printer->text;
    map->output = output;
    print_text(text, "{\"name\":");
    print_string(text, output->name);
    print_regions_of(text, map->layout, output);
    print_format(text, ",\"use\":%d,\"pieces\":[\n", use_of_bytes(output->flags, output->type));
    print_in_parallel(printer, output->member_count, SECTIONS_PER_TASK, print_member, map);
    uint64_t unnamed = bytes_outside_members(map->layout, output);
    FOR_EACH(island, &output->islands) {
        FOR_EACH(stub, &(*island)->stubs) {
            print_piece(text, INTERNAL_OBJECT, (*stub)->kind->size,
                        readable_text(map->layout->program->options, (*stub)->name));
            unnamed -= (*stub)->kind->size;
        }
    }
    print_format(text, "[%d,%" PRIu64 "]]}", INTERNAL_OBJECT, unnamed);
}

static void print_data(struct printer *printer, const struct layout *layout)
{
    const struct program *program = layout->program;
    text_buffer *text = &printer->text;
    print_text(text, "{\"output\":");
    print_string(text, output_path(program->inputs));
    print_text(text, ",\n\"objects\":[");
    FOR_EACH(object, &program->objects) {
        print_text(text, object->rank ? ",\n[" : "\n[");
        print_string(text, library_name_of(object));
        print_text(text, ",");
        print_string(text, object->source->member_name ? object->source->member_name : object->source->path);
        print_text(text, "]");
    }
    print_text(text, "],\n\"regions\":[");
    FOR_EACH(region, &layout->regions) {
        print_text(text, region == layout->regions.items ? "\n{\"name\":" : ",\n{\"name\":");
        print_string(text, region->description->name);
        print_format(text, ",\"used\":%" PRIu64 ",\"length\":%" PRIu64 "}", region->next - region->origin,
                     region->length);
    }
    print_text(text, "],\n\"sections\":[");
    struct size_map map = { layout, list_section_symbols(layout, true), NULL };
    FOR_EACH(output, &layout->outputs) {
        if ((*output)->omitted)
            continue;
        print_text(text, map.output ? ",\n" : "\n");
        print_output(&map, printer, *output);
    }
    print_text(text, "]}");
}

/* Prints the page up to the mark, and returns what follows that. */
static const char *print_until(text_buffer *text, const char *page, const char *mark)
{
    const char *found = strstr(page, mark);
    print_bytes(text, page, found - page);
    return found + strlen(mark);
}

void print_size_map(struct printer *printer, const struct layout *layout)
{
    text_buffer *text = &printer->text;
    const char *page = print_until(text, size_map_html, "@STYLE@");
    print_text(text, size_map_css);
    page = print_until(text, page, "@DATA@");
    print_data(printer, layout);
    page = print_until(text, page, "@SCRIPT@");
    print_text(text, size_map_names_js);
    print_text(text, size_map_js);
    print_text(text, page);
}
