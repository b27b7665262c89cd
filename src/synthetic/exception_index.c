/* Code that has no entry must not be taken for part of the function before it, and an entry that repeats the
 * one before is not needed. Say that f and g unwind alike, and that a is assembly without an entry:
 *
 *     code    | f | g | a | h |          table    f: pop {r4, lr}
 *                                                 end of g: cannot unwind
 *                                                 h: see .ARM.extab
 *                                                 end of h: cannot unwind */
#include "synthetic/exception_index.h"

#include "base/scheduler.h"
#include "base/sort.h"
#include "layout/addresses.h"
#include "sections/relocations.h"

enum {
    CANNOT_UNWIND = 1,
    DISTANCE_BITS = 31, /* A word whose highest bit is set holds instructions instead. */
    MEMBERS_PER_STRIP = 2048,
};

struct collector {
    struct exception_index *index;
    struct program *program;
    const struct output_section *output;
    struct scratch *scratches; /* By thread. */
    atomic_size_t entry_count;
};

/* The object's own record counts, because its entries describe its own code even if another's is used. */
static void find_code(struct exception_entry *entry, const struct linked_object *object,
                      const struct elf_relocation *relocation)
{
    const struct object *source = object->source;
    uint32_t symbol = relocation_symbol(relocation);
    uint32_t section = elf_symbol_section(&source->file, &source->table, symbol);
    entry->code = section < source->file.section_count ? object->section_ids[section] : 0;
    entry->offset = (source->table.symbols[symbol].value + relocation->addend) & ~1U;
}

/* The scan has checked the indexes of the symbols. */
static const char *read_entries(struct collector *collector, const struct linked_object *object,
                                const struct input_section *section, exception_entry_vector *all)
{
    const struct target *target = collector->program->target;
    if (section->size % EXCEPTION_ENTRY_SIZE || !section->contents)
        return "its size is impossible for an exception index";
    size_t count = section->size / EXCEPTION_ENTRY_SIZE;
    struct exception_entry *entries = count ? EXTEND(all, count) : NULL;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *word = section->contents + i * EXCEPTION_ENTRY_SIZE + EXCEPTION_WORD_SIZE;
        entries[i] =
            (struct exception_entry){ .word = read_number(target->format, word, EXCEPTION_WORD_SIZE) };
    }
    const struct elf_relocation *first =
        relocations_of(section, target, &collector->scratches[thread_number()]);
    for (const struct elf_relocation *next = first; next < first + section->relocation_count; next++) {
        const struct howto *howto = howto_of(target, next->info);
        if (howto->term == TERM_NONE)
            continue;
        if (howto->mask != INT32_MAX || next->offset % EXCEPTION_WORD_SIZE
            || next->offset / EXCEPTION_ENTRY_SIZE >= count)
            return "it has a relocation that does not belong in an exception index";
        struct exception_entry *entry = &entries[next->offset / EXCEPTION_ENTRY_SIZE];
        if (next->offset % EXCEPTION_ENTRY_SIZE == 0) {
            find_code(entry, object, next);
        } else {
            entry->table = object->source->symbol_ids[relocation_symbol(next)];
            entry->word = next->addend;
        }
    }
    return NULL;
}

static uint64_t key_of(const struct exception_entry *entry)
{
    return place_key(entry->code, entry->offset);
}

static void sort_entries(exception_entry_vector *entries)
{
    size_t in_order = 1;
    while (in_order < entries->count
           && key_of(&entries->items[in_order - 1]) <= key_of(&entries->items[in_order]))
        in_order++;
    if (in_order >= entries->count)
        return;
    struct keyed *order = NEW_ARRAY(struct keyed, entries->count);
    for (size_t i = 0; i < entries->count; i++)
        order[i] = (struct keyed){ key_of(&entries->items[i]), i };
    order = sort_by_key(order, entries->count);
    const struct exception_entry *unsorted = copy_of(entries->items, entries->count * sizeof *unsorted);
    for (size_t i = 0; i < entries->count; i++)
        entries->items[i] = unsorted[order[i].value];
}

static bool is_live_code(const struct layout *layout, uint32_t id)
{
    const struct input_section *section = &layout->program->sections[id];
    return id && is_live(layout->liveness, id) && section->size && is_allocated(section)
           && ((section->flags & SHF_EXECINSTR) || section->first_dependent) && output_of(layout, id);
}

/* If so, the start of the section must not fall under the entry before it. */
static bool starts_without_entry(const struct exception_index *index, uint32_t id)
{
    const struct exception_entry *first = index->first_entries[id];
    return first ? first->offset : index->layout->program->sections[id].flags & SHF_EXECINSTR;
}

static void collect_object(void *context, size_t rank)
{
    struct collector *collector = context;
    struct exception_index *index = collector->index;
    const struct layout *layout = index->layout;
    const struct linked_object *object = &collector->program->objects.items[rank];
    exception_entry_vector entries = { 0 };
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        if (collector->program->sections[id].is_exception_index && is_live(layout->liveness, id))
            prefetch_encoded_relocations(&collector->program->sections[id]);
    }
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        struct input_section *section = &WRITABLE(collector->program->sections)[id];
        if (!section->is_exception_index || !is_live(layout->liveness, id)
            || output_of(layout, id) != collector->output)
            continue;
        const char *problem = read_entries(collector, object, section, &entries);
        if (problem)
            report_error("%s: %s", describe_section(object, section), problem);
        section->kind = SECTION_UNUSED;
        atomic_store_explicit(&layout->liveness->marks[id], 0, memory_order_relaxed);
    }
    sort_entries(&entries);
    PUSH(&entries, (struct exception_entry){ 0 }); /* It ends the last section's list. */
    size_t count = 0;
    FOR_EACH(entry, &entries) {
        if (!is_live_code(layout, entry->code))
            continue;
        count++;
        if (!index->first_entries[entry->code])
            index->first_entries[entry->code] = entry;
        if (!(layout->program->sections[entry->code].flags & SHF_EXECINSTR))
            index->has_code_among_data = true;
    }
    for (uint32_t id = object->first_section; rank != INTERNAL_OBJECT && id < object->end_section; id++)
        count += is_live_code(layout, id) && starts_without_entry(index, id);
    collector->entry_count += count;
}

static uint32_t first_live_piece(const struct layout *layout)
{
    for (uint32_t id = 1; id < layout->program->section_count; id++) {
        if (layout->program->sections[id].is_exception_index && is_live(layout->liveness, id))
            return id;
    }
    return 0;
}

/* The table goes where a script puts the first piece. Pieces that it sends to other output sections stay as
 * they are. */
void collect_exception_index(struct layout *layout, bool keeps_sections_apart, struct program *program)
{
    if (!program->target->exception_index_type || program->options->kind == OUTPUT_RELOCATABLE)
        return;
    uint32_t id = synthetic_id(SYNTHETIC_EXCEPTION_INDEX);
    uint32_t piece = first_live_piece(layout);
    if (!piece && !keeps_sections_apart)
        return;
    if (piece)
        WRITABLE_AT(layout->section_rules, id) = layout->section_rules[piece];
    struct exception_index *index = layout->exception_index = NEW(struct exception_index);
    index->layout = layout;
    index->keeps_sections_apart = keeps_sections_apart;
    index->first_entries = NEW_ARRAY(const struct exception_entry *, program->section_count);
    struct collector collector = { index, program, output_of(layout, id),
                                   NEW_ARRAY(struct scratch, scheduler_thread_count()), 0 };
    parallel_for(program->objects.count, collect_object, &collector);
    layout->liveness->marks[id] = 1;
    struct input_section *table = writable_synthetic_section(program, SYNTHETIC_EXCEPTION_INDEX);
    table->kind = SECTION_PLAIN;
    table->size = collector.entry_count * EXCEPTION_ENTRY_SIZE;
}

/* Some consecutive sections of code, whose entries one task lists as if no others came before them. */
struct strip {
    const struct exception_index *index;
    const uint32_t *members;
    uint32_t member_count;
    uint32_t latest;    /* The last section with entries, or zero. */
    bool ends_previous; /* Before its first entry, it has code that the one before must not cover. */
    bool repeats_first; /* Its first entry repeats the one before, and is left out. */
    exception_entry_vector entries;
    struct exception_entry *destination;
};

static bool last_entry_holds(const struct strip *strip, uint32_t word)
{
    if (strip->entries.count == 0)
        return false;
    struct exception_entry last = strip->entries.items[strip->entries.count - 1];
    return !last.table && last.word == word;
}

static bool is_needless_after(const struct strip *strip, struct exception_entry entry)
{
    const struct exception_index *index = strip->index;
    bool merges =
        !index->keeps_sections_apart && !index->layout->program->options->processor.keeps_equal_index_entries;
    return merges && !entry.table && last_entry_holds(strip, entry.word);
}

static void append(struct strip *strip, struct exception_entry entry)
{
    if (!is_needless_after(strip, entry))
        PUSH(&strip->entries, entry);
}

static void append_own_entries(struct strip *strip, uint32_t id)
{
    for (const struct exception_entry *entry = strip->index->first_entries[id]; entry && entry->code == id;
         entry++)
        append(strip, *entry);
}

static void append_independent_entries(struct strip *strip, uint32_t id)
{
    const struct layout *layout = strip->index->layout;
    if (!is_live_code(layout, id) || layout->program->sections[id].object == INTERNAL_OBJECT)
        return;
    if (starts_without_entry(strip->index, id))
        append(strip, (struct exception_entry){ .code = id, .word = CANNOT_UNWIND });
    append_own_entries(strip, id);
}

/* The new entry is at the end of the code that has entries, since other code may be out of the table's reach.
 */
static void end_entries(struct strip *strip)
{
    const struct input_section *latest = &strip->index->layout->program->sections[strip->latest];
    if (strip->latest && !last_entry_holds(strip, CANNOT_UNWIND))
        append(strip, (struct exception_entry){ strip->latest, latest->size, 0, CANNOT_UNWIND });
}

static void list_strip(void *strips, size_t number)
{
    struct strip strip = ((struct strip *)strips)[number];
    const struct exception_index *index = strip.index;
    RESERVE(&strip.entries, strip.member_count);
    for (uint32_t i = 0; i < strip.member_count; i++) {
        uint32_t id = strip.members[i];
        if (index->keeps_sections_apart) {
            append_independent_entries(&strip, id);
            continue;
        }
        if (starts_without_entry(index, id) && index->layout->program->sections[id].size) {
            strip.ends_previous |= !strip.latest;
            end_entries(&strip);
        }
        append_own_entries(&strip, id);
        strip.latest = index->first_entries[id] ? id : strip.latest;
    }
    ((struct strip *)strips)[number] = strip;
}

/* Returns how many entries they have together. */
static size_t join_strips(struct strip *strips, size_t count)
{
    struct strip *previous = NULL; /* The last one with entries. */
    for (struct strip *strip = strips; strip < strips + count; strip++) {
        if (previous && strip->ends_previous)
            end_entries(previous);
        if (strip->entries.count == 0)
            continue;
        strip->repeats_first = previous && is_needless_after(previous, strip->entries.items[0]);
        previous = strip;
    }
    if (previous)
        end_entries(previous);
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += strips[i].entries.count - strips[i].repeats_first;
    return total;
}

static void copy_strip(void *strips, size_t number)
{
    const struct strip *strip = (struct strip *)strips + number;
    for (size_t i = strip->repeats_first; i < strip->entries.count; i++)
        strip->destination[i - strip->repeats_first] = strip->entries.items[i];
}

static void list_entries(struct exception_index *index)
{
    VECTOR(struct strip) strips = { 0 };
    FOR_EACH(output, &index->code_outputs) {
        for (uint32_t done = 0; done < (*output)->member_count; done += MEMBERS_PER_STRIP)
            PUSH(&strips,
                 (struct strip){ .index = index,
                                 .members = (*output)->members + done,
                                 .member_count = MIN((*output)->member_count - done, MEMBERS_PER_STRIP) });
    }
    parallel_for(strips.count, list_strip, strips.items);
    index->entries.count = 0;
    RESERVE(&index->entries, join_strips(strips.items, strips.count) + 1);
    FOR_EACH(strip, &strips)
        strip->destination = EXTEND(&index->entries, strip->entries.count - strip->repeats_first);
    parallel_for(strips.count, copy_strip, strips.items);
}

/* True if the order differs from that of the last call. */
static bool sort_code_outputs(struct exception_index *index)
{
    const struct layout *layout = index->layout;
    VECTOR(struct keyed) order = { 0 };
    for (size_t i = 0; i < layout->outputs.count; i++) {
        const struct output_section *output = layout->outputs.items[i];
        if (takes_memory(output) && ((output->flags & SHF_EXECINSTR) || index->has_code_among_data))
            PUSH(&order, (struct keyed){ output->address, i });
    }
    order.items = sort_by_key(order.items, order.count);
    bool has_changed = index->code_outputs.count != order.count;
    RESERVE(&index->code_outputs, order.count);
    index->code_outputs.count = order.count;
    for (size_t i = 0; i < order.count; i++) {
        has_changed =
            has_changed || index->code_outputs.items[i] != layout->outputs.items[order.items[i].value];
        index->code_outputs.items[i] = layout->outputs.items[order.items[i].value];
    }
    return has_changed;
}

struct located_entry locate_exception_entry(const struct layout *layout, const struct exception_entry *entry)
{
    struct located_entry located = { layout->section_addresses[entry->code] + entry->offset, entry->word,
                                     entry->table };
    if (entry->table)
        symbol_address(layout, entry->table, (int32_t)entry->word, &located.word);
    return located;
}

struct located_entry read_exception_entry(const struct elf_format *format, const uint8_t *bytes,
                                          uint64_t place)
{
    uint64_t function = read_number(format, bytes, EXCEPTION_WORD_SIZE);
    uint64_t word = read_number(format, bytes + EXCEPTION_WORD_SIZE, EXCEPTION_WORD_SIZE);
    bool has_table = word != CANNOT_UNWIND && word <= INT32_MAX;
    return (struct located_entry){ (place + sign_extend(function, DISTANCE_BITS)) & address_mask(format),
                                   has_table ? place + EXCEPTION_WORD_SIZE + sign_extend(word, DISTANCE_BITS)
                                             : word,
                                   has_table };
}

static bool write_distance(const struct elf_format *format, uint8_t *bytes, uint32_t distance)
{
    write_number(format, bytes, EXCEPTION_WORD_SIZE, distance & INT32_MAX);
    return sign_extend(distance & INT32_MAX, DISTANCE_BITS) == (int32_t)distance;
}

bool write_exception_entry(const struct elf_format *format, uint8_t *bytes, uint64_t place,
                           struct located_entry entry)
{
    write_number(format, bytes + EXCEPTION_WORD_SIZE, EXCEPTION_WORD_SIZE, entry.word);
    return write_distance(format, bytes, entry.function - place)
           && (!entry.has_table
               || write_distance(format, bytes + EXCEPTION_WORD_SIZE,
                                 entry.word - (place + EXCEPTION_WORD_SIZE)));
}

static void write_entries(const void *context, size_t part, uint8_t *to)
{
    const struct exception_index *index = context;
    const struct program *program = index->layout->program;
    uint64_t table = synthetic_address(index->layout, SYNTHETIC_EXCEPTION_INDEX);
    FOR_EACH_RECORD(i, part, index->entries.count) {
        const struct exception_entry *entry = &index->entries.items[i];
        const struct input_section *code = &program->sections[entry->code];
        if (!write_exception_entry(program->target->format, to, table + i * EXCEPTION_ENTRY_SIZE,
                                   locate_exception_entry(index->layout, entry)))
            report_error("%s, or its exception table, is more than 1 GiB from the exception index",
                         describe_section(object_of(program, code), code));
        to += EXCEPTION_ENTRY_SIZE;
    }
}

bool order_exception_index(struct layout *layout, struct program *program)
{
    struct exception_index *index = layout->exception_index;
    if (!index || !sort_code_outputs(index))
        return false;
    uint64_t old_size = synthetic_size(layout, SYNTHETIC_EXCEPTION_INDEX);
    list_entries(index);
    fill_with_generator(program, SYNTHETIC_EXCEPTION_INDEX,
                        generate_records(write_entries, index, index->entries.count, EXCEPTION_ENTRY_SIZE));
    struct output_section *output =
        writable_output(layout, output_of(layout, synthetic_id(SYNTHETIC_EXCEPTION_INDEX)));
    if (output->type == program->target->exception_index_type && index->entries.count) {
        output->flags |= SHF_LINK_ORDER;
        output->link = output_of(layout, index->entries.items[index->entries.count / 2].code);
    }
    return synthetic_size(layout, SYNTHETIC_EXCEPTION_INDEX) != old_size;
}

void list_scattered_entries(struct exception_index *index)
{
    const struct layout *layout = index->layout;
    VECTOR(struct keyed) order = { 0 };
    for (uint32_t id = 1; id < layout->program->section_count; id++) {
        if (is_live_code(layout, id))
            PUSH(&order, (struct keyed){ layout->section_addresses[id], id });
    }
    order.items = sort_by_key(order.items, order.count);
    struct strip all = { .index = index };
    FOR_EACH(item, &order)
        append_independent_entries(&all, item->value);
    index->entries = all.entries;
}
