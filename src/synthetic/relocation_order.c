/* Whole runs are sorted, so that a large program's many pointers are not touched until they are written. */
#include "synthetic/relocation_order.h"

#include "sections/relocations.h"

enum {
    DECODED_AT_ONCE = 64
};

/* Returns the numbers of the runs. */
static const struct keyed *sort_by_address(const run_vector *runs, const struct layout *layout)
{
    struct keyed *sorted = NEW_ARRAY(struct keyed, runs->count);
    /* Threads added the runs in any order. Sort by id first, so that timing cannot decide between equal
     * addresses. */
    for (size_t i = 0; i < runs->count; i++)
        sorted[i] = (struct keyed){ place_key(runs->items[i].section, runs->items[i].first), i };
    sorted = sort_by_key(sorted, runs->count);
    for (size_t i = 0; i < runs->count; i++) {
        const struct relocation_run *run = &runs->items[sorted[i].value];
        sorted[i].key = layout->section_addresses[run->section] + run->offset;
    }
    return sort_by_key(sorted, runs->count);
}

/* The loader caches its last symbol look-up, so relocations against the same symbol are put together. Each
 * becomes a run of its own. */
static void append_by_symbol(run_vector *to, const run_vector *runs, size_t count,
                             const struct dynamic_symbols *symbols)
{
    struct keyed *sorted = NEW_ARRAY(struct keyed, count);
    struct keyed *next = sorted;
    FOR_EACH(run, runs) {
        for (uint32_t i = 0; i < run->count; i++)
            *next++ =
                (struct keyed){ loader_index(symbols, &run->items[i]), place_key(run - runs->items, i) };
    }
    sorted = sort_by_key(sorted, count);
    for (size_t i = 0; i < count; i++) {
        struct relocation_run run = runs->items[sorted[i].value >> 32];
        run.items += (uint32_t)sorted[i].value;
        run.count = 1;
        PUSH(to, run);
    }
}

struct relocation_order order_runs(const run_vector *runs, const struct dynamic_symbols *symbols)
{
    const struct layout *layout = symbols->slots->layout;
    size_t run_counts[CLASS_COUNT] = { 0 };
    size_t symbolic_count = 0;
    FOR_EACH(run, runs) {
        run_counts[run->class]++;
        symbolic_count += run->class == CLASS_SYMBOLIC ? run->count : 0;
    }
    struct relocation_order order = { .program = layout->program };
    run_vector symbolic = { 0 };
    RESERVE(&order.runs, runs->count - run_counts[CLASS_SYMBOLIC] + symbolic_count);
    RESERVE(&symbolic, run_counts[CLASS_SYMBOLIC]);

    const struct keyed *sorted = sort_by_address(runs, layout);
    for (enum relocation_class class = 0; class < CLASS_COUNT; class ++) {
        for (size_t i = 0; run_counts[class] && i < runs->count; i++) {
            const struct relocation_run *run = &runs->items[sorted[i].value];
            if (run->class == class)
                PUSH(class == CLASS_SYMBOLIC ? &symbolic : &order.runs, *run);
        }
        if (class == CLASS_SYMBOLIC)
            append_by_symbol(&order.runs, &symbolic, symbolic_count, symbols);
    }
    order.ends = NEW_ARRAY(uint64_t, order.runs.count);
    for (size_t i = 0; i < order.runs.count; i++)
        order.ends[i] = (i ? order.ends[i - 1] : 0) + order.runs.items[i].count;
    return order;
}

static void list_pointers(const struct program *program, const struct relocation_run *run, size_t skipped,
                          size_t count, struct placed_relocation *to)
{
    const struct input_section *section = &program->sections[run->section];
    const uint32_t *ids = object_of(program, section)->source->symbol_ids;
    struct elf_relocation inputs[DECODED_AT_ONCE];
    for (size_t i = 0; i < count; i++) {
        if (i % DECODED_AT_ONCE == 0)
            decode_relocations(section, program->target, run->first + skipped + i,
                               MIN(count - i, DECODED_AT_ONCE), inputs);
        const struct elf_relocation *input = &inputs[i % DECODED_AT_ONCE];
        to[i].section = run->section;
        to[i].relocation = (struct dynamic_relocation){ .offset = input->offset,
                                                        .class = run->class,
                                                        .term = TERM_SYMBOL,
                                                        .addend = input->addend,
                                                        .symbol = ids[relocation_symbol(input)],
                                                        .type = program->target->dynamic.relative };
    }
}

void list_in_order(const struct relocation_order *order, uint64_t first, size_t count,
                   struct placed_relocation *to)
{
    size_t number = FIRST_NOT_BEFORE(i, 0, order->runs.count, order->ends[i] <= first);
    for (uint64_t next = first, end = first + count; next < end; next = order->ends[number++]) {
        const struct relocation_run *run = &order->runs.items[number];
        size_t skipped = run->count - (order->ends[number] - next);
        size_t taken = MIN(order->ends[number], end) - next;
        if (!run->items)
            list_pointers(order->program, run, skipped, taken, to);
        for (size_t i = 0; run->items && i < taken; i++)
            to[i] = (struct placed_relocation){ run->items[skipped + i], run->section };
        to += taken;
    }
}
