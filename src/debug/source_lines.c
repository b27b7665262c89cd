#include "debug/source_lines.h"

#include "debug/dwarf/reader.h"

#include <pthread.h>
#include <stdlib.h>

struct source_place {
    const char *path;
    uint32_t line;
};

struct code_place {
    uint64_t start;
    uint64_t end;
    uint32_t section;
    struct source_place source;
};

struct object_sources {
    pthread_mutex_t lock;
    bool has_code;
    bool has_definitions;
    VECTOR(struct code_place) code; /* Sorted by section, and then by start. */
    struct string_map
        definitions; /* From a symbol's name, or its section and value, to its struct source_place. */
};

/* What one thread needs while it fills in an object_sources. */
struct source_reader {
    struct dwarf_reader dwarf;
    struct object_sources *sources;
    string_vector paths; /* By file number. */
};

static _Thread_local struct source_reader *thread_reader;

static struct source_reader *reader_for(struct object_sources *sources)
{
    if (!thread_reader)
        thread_reader = NEW(struct source_reader);
    thread_reader->sources = sources;
    return thread_reader;
}

static struct object_sources *sources_of(const struct program *program, uint32_t rank)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static VECTOR(struct object_sources *) by_rank;
    pthread_mutex_lock(&lock);
    while (by_rank.count < program->objects.count)
        PUSH(&by_rank, NULL);
    if (!by_rank.items[rank]) {
        by_rank.items[rank] = NEW(struct object_sources);
        pthread_mutex_init(&by_rank.items[rank]->lock, NULL);
    }
    struct object_sources *sources = by_rank.items[rank];
    pthread_mutex_unlock(&lock);
    return sources;
}

static bool read_paths(struct source_reader *reader, const struct unit *unit)
{
    reader->paths.count = 0;
    if (is_type_unit(unit) || !read_line_table(&reader->dwarf.lines, unit))
        return false;
    for (size_t i = 0; i < reader->dwarf.lines.files.count; i++)
        PUSH(&reader->paths, source_path(&reader->dwarf.lines, i));
    return true;
}

static struct source_place place_in_file(const struct source_reader *reader, uint64_t file, uint32_t line)
{
    return (struct source_place){ file < reader->paths.count ? reader->paths.items[file] : NULL, line };
}

static const char *describe_source(const struct source_place *place)
{
    return place && place->path && place->line ? format_text("%s:%u", place->path, place->line) : NULL;
}

static void add_code(void *context, const struct line_span *span)
{
    struct source_reader *reader = context;
    PUSH(&reader->sources->code, (struct code_place){ span->start, span->end, span->section,
                                                      place_in_file(reader, span->file, span->line) });
}

static int compare_code(const void *left_item, const void *right_item)
{
    const struct code_place *left = left_item;
    const struct code_place *right = right_item;
    return left->section != right->section ? compare_numbers(left->section, right->section)
                                           : compare_numbers(left->start, right->start);
}

static void read_code(struct object_sources *sources, const struct program *program, uint32_t rank)
{
    struct source_reader *reader = reader_for(sources);
    start_reading(&reader->dwarf, program, &program->objects.items[rank], AS_COMPILED);
    while (next_unit(&reader->dwarf.unit)) {
        if (read_paths(reader, &reader->dwarf.unit))
            run_line_program(&reader->dwarf.lines, add_code, reader);
    }
    if (reader->dwarf.file.damage)
        sources->code.count = 0;
    /* We avoid the parallel sort: while waiting for it, this thread might run a task that needs the lock we
     * hold. */
    if (sources->code.count)
        qsort(sources->code.items, sources->code.count, sizeof(struct code_place), compare_code);
    sources->has_code = true;
}

static const char *find_code(const struct program *program, uint32_t rank, uint32_t section, uint64_t offset)
{
    struct object_sources *sources = sources_of(program, rank);
    pthread_mutex_lock(&sources->lock);
    if (!sources->has_code)
        read_code(sources, program, rank);
    pthread_mutex_unlock(&sources->lock);
    for (size_t low = 0, high = sources->code.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        const struct code_place *code = &sources->code.items[middle];
        if (code->section < section || (code->section == section && code->end <= offset))
            low = middle + 1;
        else if (code->section > section || code->start > offset)
            high = middle;
        else
            return describe_source(&code->source);
    }
    return NULL;
}

const char *source_of_code(const struct program *program, uint32_t section, uint64_t offset)
{
    const struct input_section *input = &program->sections[section];
    return input->flags & SHF_EXECINSTR ? find_code(program, input->object, input->index, offset) : NULL;
}

static void add_definition(struct object_sources *sources, const void *key, size_t size,
                           struct source_place place)
{
    void **slot = string_map_slot(&sources->definitions, key, size);
    struct source_place *earlier = *slot;
    /* A key that two things share, such as the name of overloads without linkage, is of no use. */
    if (!earlier)
        *slot = copy_of(&place, sizeof place);
    else if (earlier->line != place.line)
        earlier->line = 0;
}

/* gcc records no linkage name for a static variable in C++, so we also file variables by address. */
static void add_by_address(struct object_sources *sources, const struct unit *unit, const struct die *die,
                           struct source_place place)
{
    struct value location = find_value(unit, die, AT_LOCATION);
    if (!is_block_form(location.form))
        return;
    struct cursor expression = read_block(&location.cursor, location.form);
    if (cursor_number(&expression, 1) != DW_OP_addr)
        return;
    struct dwarf_pointer address =
        read_pointer(unit->file, unit->section, &expression, unit->format.address_size);
    const uint64_t key[] = { address.section, address.offset };
    if (address.section)
        add_definition(sources, copy_of(key, sizeof key), sizeof key, place);
}

static void add_definitions(void *context, const struct unit *unit)
{
    struct source_reader *reader = context;
    struct walk *walk = &reader->dwarf.walk;
    if (!read_paths(reader, unit))
        return;
    start_walk(walk, unit);
    for (struct declaration declaration; next_declaration(walk, &declaration);)
        continue;
    FOR_EACH(die, &walk->definitions) {
        struct source_place place = place_in_file(reader, inherited_number(unit, die, AT_DECL_FILE),
                                                  inherited_number(unit, die, AT_DECL_LINE));
        const char *name = inherited_string(unit, die, AT_LINKAGE_NAME);
        if (name || (name = inherited_string(unit, die, AT_NAME)))
            add_definition(reader->sources, name, strlen(name), place);
        add_by_address(reader->sources, unit, die, place);
    }
}

const char *source_of_definition(const struct program *program, uint32_t rank, uint32_t index)
{
    const struct linked_object *object = &program->objects.items[rank];
    if (!is_compiled_object(object))
        return NULL;
    struct object_sources *sources = sources_of(program, rank);
    pthread_mutex_lock(&sources->lock);
    if (!sources->has_definitions) {
        struct source_reader *reader = reader_for(sources);
        visit_all_units(&reader->dwarf, program, object, add_definitions, reader);
        if (reader->dwarf.file.damage)
            sources->definitions = (struct string_map){ 0 };
        sources->has_definitions = true;
    }
    pthread_mutex_unlock(&sources->lock);

    const struct object *source = object->source;
    const char *name = object_symbol_name(source, index);
    const uint64_t address[] = { elf_symbol_section(&source->file, &source->table, index),
                                 source->table.symbols[index].value };
    const char *declared = describe_source(string_map_find(&sources->definitions, name, strlen(name)));
    if (!declared)
        declared = describe_source(string_map_find(&sources->definitions, address, sizeof address));
    /* Assembly language, an alias or a part of a function has no DIE, but its code has lines. */
    return declared ? declared : find_code(program, rank, address[0], address[1]);
}
