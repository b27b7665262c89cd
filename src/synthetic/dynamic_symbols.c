/* Chooses the symbols of .dynsym, puts them in hash order, and writes them and their names. */
#include "synthetic/dynamic_symbols.h"

#include "base/sort.h"
#include "symbols/describe.h"
#include "symbols/shares.h"
#include "synthetic/hash_tables.h"
#include "synthetic/symbol_records.h"
#include "synthetic/version_tables.h"

enum {
    SYMBOLS_PER_BUCKET = 2,
    SYMBOLS_PER_TASK = 4096,
};

/* The dynamic symbols that one task finds, in one share of an object's symbols or in one library. */
struct share {
    VECTOR(struct dynamic_symbol) symbols;
    uint64_t names_size;
    uint32_t hashed_count;
    bool has_gnu_extensions;
    uint32_t first_symbol;
    uint32_t first_name_offset;
};

struct lister {
    struct dynamic_symbols *table;
    const struct program *program;
    struct share *shares;
    struct keyed *order;
};

static void add_symbol(const struct lister *lister, struct share *share, uint32_t id, const char *name,
                       bool is_hashed)
{
    uint32_t length = strchrnul(name, '@') - name;
    PUSH(&share->symbols, (struct dynamic_symbol){ .name = name,
                                                   .length = length,
                                                   .id = id,
                                                   .hash = is_hashed ? gnu_hash(name, length) : 0,
                                                   .is_hashed = is_hashed });
    share->names_size += length + 1;
    share->hashed_count += is_hashed;
    share->has_gnu_extensions |= is_gnu_extension(lister->program, &lister->program->symbols[id]);
}

static void list_object(const struct lister *lister, struct share *share, struct symbol_share owned)
{
    const struct linked_object *object = owned.object;
    const struct program *program = lister->program;
    const struct slots *slots = lister->table->slots;
    FOR_EACH(index, &owned.globals) {
        uint32_t id = object->source->symbol_ids[*index];
        const struct symbol *symbol = &program->symbols[id];
        if (!(symbol->flags & (SYMBOL_EXPORTED | SYMBOL_PREEMPTIBLE))
            || !object_owns(symbol, object->rank, *index))
            continue;
        if (symbol->flags & SYMBOL_EXPORTED) {
            if (symbol_survives(slots->layout, symbol))
                add_symbol(lister, share, id, spelled_name(program, id), true);
        } else if (program->options->kind == OUTPUT_SHARED ? is_imported(slots, id)
                                                           : needs_of(slots->requests, id)) {
            add_symbol(lister, share, id, symbol_name(program, id), false);
        }
    }
}

static void list_library(const struct lister *lister, struct share *share, uint32_t rank)
{
    const struct library *library = lister->program->libraries.items[rank];
    const struct slots *slots = lister->table->slots;
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        uint32_t id = library->symbol_ids[i];
        if (library_owns(&lister->program->symbols[id], rank, i) && is_imported(slots, id))
            add_symbol(lister, share, id, library->table.names.text + library->table.symbols[i].name,
                       needs_of(slots->requests, id) & (NEED_COPY | NEED_CANONICAL_PLT));
    }
}

static void list_share(void *context, size_t number)
{
    const struct lister *lister = context;
    size_t first_library = share_count(lister->program);
    if (number < first_library)
        list_object(lister, &lister->shares[number], symbol_share(lister->program, number));
    else
        list_library(lister, &lister->shares[number], number - first_library);
}

static void join_share(void *context, size_t number)
{
    const struct lister *lister = context;
    const struct share *share = &lister->shares[number];
    uint32_t place = share->first_symbol;
    uint32_t name_offset = share->first_name_offset;
    FOR_EACH(symbol, &share->symbols) {
        symbol->name_offset = name_offset;
        name_offset += symbol->length + 1;
        lister->table->by_name[place] = *symbol;
        lister->order[place] =
            (struct keyed){ symbol->is_hashed ? 1 + symbol->hash % lister->table->bucket_count : 0, place };
        place++;
    }
}

static void number_range(void *context, size_t begin, size_t end)
{
    const struct lister *lister = context;
    const struct dynamic_symbols *table = lister->table;
    for (size_t i = begin; i < end; i++) {
        const struct dynamic_symbol *symbol = &table->by_name[lister->order[i].value];
        table->by_index[table->first_named + i] = symbol;
        table->indexes[symbol->id] = table->first_named + i;
    }
}

static uint32_t other_string_offset(const struct dynamic_symbols *table, const char *text)
{
    return (uintptr_t)string_map_find(&table->other_offsets, text, strlen(text));
}

static void write_symbols(const void *context, size_t part, uint8_t *to)
{
    const struct dynamic_symbols *table = context;
    const struct record_form *form = &table->slots->layout->program->target->format->symbol;
    FOR_EACH_RECORD(i, part, (size_t)table->count) {
        struct elf_symbol record = { 0 };
        if (i >= table->first_named) {
            record = describe_symbol(table->slots, table->by_index[i]->id, true).record;
            record.name = table->by_index[i]->name_offset;
            /* .dynsym has no extended section indexes. Any index will do, as the loader asks only whether a
             * symbol is defined. */
            record.section = record.section == SHN_XINDEX ? SHN_LORESERVE - 1 : record.section;
        } else if (i > 0) {
            record = table->processor->symbols.items[i - 1].record;
            record.name = other_string_offset(table, table->processor->symbols.items[i - 1].name);
        }
        to = write_record(form, to, &record);
    }
}

static void count_shares(struct lister *lister, size_t count)
{
    struct dynamic_symbols *table = lister->table;
    uint64_t names_size = 1;
    uint32_t hashed_count = 0;
    for (size_t i = 0; i < count; i++) {
        struct share *share = &lister->shares[i];
        share->first_symbol = table->named_count;
        share->first_name_offset = names_size;
        table->named_count += share->symbols.count;
        table->has_gnu_extensions |= share->has_gnu_extensions;
        names_size += share->names_size;
        hashed_count += share->hashed_count;
    }
    if (names_size > INT32_MAX)
        fatal("the names of the dynamic symbols take more than 2 GiB");
    table->names_size = names_size;
    table->first_named = 1 + table->processor->symbols.count;
    table->count = table->first_named + table->named_count;
    table->first_hashed = table->count - hashed_count;
    table->bucket_count = hashed_count / SYMBOLS_PER_BUCKET | 1;
    if (lister->program->target->format->word_size == 4 && table->count > 1 << 24)
        fatal("a 32-bit file cannot have more than %d dynamic symbols", 1 << 24);
}

void list_dynamic_symbols(struct dynamic_symbols *table, const struct slots *slots,
                          const struct processor_needs *processor, struct program *program)
{
    *table = (struct dynamic_symbols){ .slots = slots, .processor = processor };
    if (!program->is_dynamic)
        return;
    size_t count = share_count(program) + program->libraries.count;
    struct lister lister = { table, program, NEW_ARRAY(struct share, count), NULL };
    parallel_for(count, list_share, &lister);
    count_shares(&lister, count);

    table->by_name = NEW_ARRAY(struct dynamic_symbol, table->named_count);
    table->by_index = NEW_ARRAY(const struct dynamic_symbol *, table->count);
    table->indexes = NEW_ARRAY(uint32_t, program->global_count);
    lister.order = NEW_ARRAY(struct keyed, table->named_count);
    parallel_for(count, join_share, &lister);
    lister.order = sort_by_key(lister.order, table->named_count);
    parallel_for_ranges(table->named_count, SYMBOLS_PER_TASK, number_range, &lister);

    FOR_EACH(symbol, &processor->symbols)
        dynamic_string(table, symbol->name);
    fill_with_generator(
        program, SYNTHETIC_DYNAMIC_SYMBOLS,
        generate_records(write_symbols, table, table->count, program->target->format->symbol.size));
    size_hash_tables(table, program);
    build_version_tables(table, program);
}

uint32_t dynamic_string(struct dynamic_symbols *table, const char *text)
{
    if (*text && !other_string_offset(table, text)) {
        uintptr_t offset = table->names_size + table->other_strings.count;
        *string_map_slot(&table->other_offsets, text, strlen(text)) = (void *)offset;
        append_string(&table->other_strings, text);
    }
    return other_string_offset(table, text);
}

/* Part 0 is the empty string, the middle parts are the symbols' names, and the last part is
 * `other_strings`. */
static void write_strings(const void *context, size_t part, uint8_t *to)
{
    const struct dynamic_symbols *table = context;
    if (part == 0)
        return;
    FOR_EACH_RECORD(i, part - 1, (size_t)table->named_count)
        to = (uint8_t *)mempcpy(to, table->by_name[i].name, table->by_name[i].length) + 1;
    if ((part - 1) * RECORDS_PER_PART >= table->named_count && table->other_strings.count)
        memcpy(to, table->other_strings.items, table->other_strings.count);
}

void size_dynamic_strings(struct dynamic_symbols *table, struct program *program)
{
    size_t name_parts = divide_rounding_up(table->named_count, RECORDS_PER_PART);
    uint64_t *offsets = NEW_ARRAY(uint64_t, name_parts + 3);
    for (size_t i = 0; i < name_parts; i++)
        offsets[i + 1] = table->by_name[i * RECORDS_PER_PART].name_offset;
    offsets[name_parts + 1] = table->names_size;
    offsets[name_parts + 2] = table->names_size + table->other_strings.count;
    fill_with_generator(program, SYNTHETIC_DYNAMIC_STRINGS,
                        generate_parts(write_strings, table, name_parts + 2, offsets));
}
