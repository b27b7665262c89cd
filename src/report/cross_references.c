#include "report/cross_references.h"

#include "symbols/describe.h"

#include <stdlib.h>

enum {
    FILE_COLUMN = 50,
    SYMBOLS_PER_TASK = 256,
};

struct named_symbol {
    const char *name;
    uint32_t id;
};

/* One item in a symbol's list of the files that mention it. Objects are numbered by rank, and then
 * libraries. */
struct mention_link {
    uint32_t file;
    uint32_t next;
};

struct cross_references {
    const struct program *program;
    const char **file_names;
    VECTOR(struct named_symbol) symbols;
    uint32_t *first_mentions; /* By symbol id. */
    VECTOR(struct mention_link) mentions;
};

static void note_mentions(struct cross_references *table, uint32_t file, const struct symbol_table *symbols,
                          const uint32_t *ids)
{
    for (uint32_t i = symbols->first_global; i < symbols->count; i++) {
        uint32_t *first = &table->first_mentions[ids[i]];
        if (!ids[i] || !(table->program->symbols[ids[i]].flags & SYMBOL_IN_OBJECT))
            continue;
        if (!*first)
            PUSH(&table->symbols, (struct named_symbol){ symbol_name(table->program, ids[i]), ids[i] });
        else if (table->mentions.items[*first].file == file)
            continue;
        PUSH(&table->mentions, (struct mention_link){ file, *first });
        *first = table->mentions.count - 1;
    }
}

/* Goes through the files backwards, so that each list ends up in order. */
static void gather_mentions(struct cross_references *table)
{
    const struct program *program = table->program;
    PUSH(&table->mentions, (struct mention_link){ 0 });
    for (size_t rank = program->libraries.count; rank-- > 0;) {
        const struct library *library = program->libraries.items[rank];
        table->file_names[program->objects.count + rank] = library->path;
        note_mentions(table, program->objects.count + rank, &library->table, library->symbol_ids);
    }
    for (size_t rank = program->objects.count; rank-- > 0;) {
        const struct object *object = program->objects.items[rank].source;
        table->file_names[rank] = object_name(object);
        note_mentions(table, rank, &object->table, object->symbol_ids);
    }
}

static int compare_symbols(const void *left, const void *right)
{
    return strcmp(((const struct named_symbol *)left)->name, ((const struct named_symbol *)right)->name);
}

static void print_symbol(const void *context, size_t item, text_buffer *text)
{
    const struct cross_references *table = context;
    const struct program *program = table->program;
    uint32_t id = table->symbols.items[item].id;
    const struct symbol *symbol = &program->symbols[id];
    uint32_t owner = symbol->file + (symbol->strength == STRENGTH_SHARED ? program->objects.count : 0);
    const char *name = readable_name(program, id);
    print_text(text, name);
    print_spaces(text, FILE_COLUMN - MIN(strlen(name), FILE_COLUMN - 1));
    print_line(text, table->file_names[owner]);
    for (uint32_t next = table->first_mentions[id]; next; next = table->mentions.items[next].next) {
        if (table->mentions.items[next].file == owner)
            continue;
        print_spaces(text, FILE_COLUMN);
        print_line(text, table->file_names[table->mentions.items[next].file]);
    }
}

void print_cross_references(struct printer *printer, const struct program *program)
{
    struct cross_references table = {
        .program = program,
        .file_names = NEW_ARRAY(const char *, program->objects.count + program->libraries.count),
        .first_mentions = NEW_ARRAY(uint32_t, program->global_count),
    };
    gather_mentions(&table);
    if (table.symbols.count)
        qsort(table.symbols.items, table.symbols.count, sizeof *table.symbols.items, compare_symbols);
    print_format(&printer->text, "\nCross Reference Table\n\n%-*sFile\n", FILE_COLUMN, "Symbol");
    print_in_parallel(printer, table.symbols.count, SYMBOLS_PER_TASK, print_symbol, &table);
}
