/* .symtab has a run of local symbols for each object, and then a run of global ones for each. When a run
 * changes its length, all that follows would have to move. The objects that people edit come before the
 * libraries, though, so in a large table we move what precedes the run instead, into padding:
 *
 *     null  padding  locals of a.o  locals of the rest  padding  globals of a.o  globals of the rest
 *
 * The padding consists of nameless STT_FILE symbols, which tools pass over. The first update that needs it
 * makes it. */
#include "relink/incremental/update/symbol_table.h"

#include "layout/outputs.h"
#include "relink/incremental/record/recording.h"
#include "relink/incremental/update/placement.h"
#include "relink/incremental/update/room.h"

enum {
    FRESH_PADDING = 1000, /* In symbols, as is the next. */
    SYMBOLS_WORTH_PADDING = 10 * FRESH_PADDING,
};

struct splicer {
    struct round *round;
    const struct symbol_table_plan *plan;
    uint32_t symbols; /* The outputs. */
    uint32_t names;
    uint64_t from; /* Offsets in the old table and in the new. */
    uint64_t to;
};

static void put(struct splicer *splicer, const void *bytes, uint64_t size, bool is_there_already)
{
    struct round *round = splicer->round;
    resize_output(round, splicer->symbols, splicer->to + size);
    if (!is_there_already)
        patch_bytes(&round->update->output, round->headers[splicer->symbols].offset + splicer->to, bytes,
                    size);
    splicer->to += size;
}

static void keep(struct splicer *splicer, uint64_t count)
{
    const struct elf_file *old = &splicer->round->update->old;
    uint64_t size = count * splicer->plan->output->entry_size;
    put(splicer, elf_section_contents(old, splicer->symbols) + splicer->from, size,
        splicer->from == splicer->to);
    splicer->from += size;
}

static const uint8_t *generate(const struct generator *generator, struct part_range parts,
                               const uint64_t *offsets)
{
    uint8_t *bytes = allocate(offsets[parts.end] - offsets[parts.first]);
    for (size_t part = parts.first; part < parts.end; part++)
        generator->write(generator->context, part, bytes + (offsets[part] - offsets[parts.first]));
    return bytes;
}

static void replace(struct splicer *splicer, struct run_record *run, struct part_range parts)
{
    struct round *round = splicer->round;
    const struct symbol_table_plan *plan = splicer->plan;
    uint64_t *name_offsets = plan->name_offsets;
    uint64_t names_start = name_offsets[parts.first];
    uint64_t names_size = name_offsets[parts.end] - names_start;
    run->names = find_place(round, splicer->names, &run->names, names_size, 1);
    patch_bytes(&round->update->output, round->headers[splicer->names].offset + run->names.offset,
                generate(plan->output->link->generator, parts, name_offsets), names_size);

    for (size_t part = parts.first; part < parts.end; part++)
        name_offsets[part] += run->names.offset - names_start;
    uint64_t size = plan->record_offsets[parts.end] - plan->record_offsets[parts.first];
    put(splicer, generate(plan->output->generator, parts, plan->record_offsets), size, false);
    splicer->from += run->count * plan->output->entry_size;
    run->count = size / plan->output->entry_size;
}

/* The padding that keeps the runs after the last changed one in place, if that saves work. */
static uint64_t choose_padding(const struct splicer *splicer, enum run_side side)
{
    const struct update *update = splicer->round->update;
    const uint64_t *offsets = splicer->plan->record_offsets;
    uint64_t old_padding = update->state.root.symbol_padding[side];
    int64_t growth = 0;
    uint64_t before = 0; /* The symbols before the last changed run, and after it. */
    uint64_t after = 0;
    uint32_t rank = INTERNAL_OBJECT;
    FOR_EACH(number, &update->state.order) {
        const struct object_record *object = &update->state.objects.items[*number];
        uint64_t count = object->is_removed ? 0 : object->runs[side].count;
        if (!is_unchanged(update, *number) && !object->is_removed) {
            struct part_range parts = parts_of_object(splicer->plan, rank, side == GLOBAL_RUN);
            count = (offsets[parts.end] - offsets[parts.first]) / splicer->plan->output->entry_size;
            rank = rank == INTERNAL_OBJECT ? FIRST_RELINKED : rank + 1;
        }
        after += count;
        if (count != object->runs[side].count) {
            growth += (int64_t)(count - object->runs[side].count);
            before += after;
            after = 0;
        }
    }
    if (after < before + SYMBOLS_WORTH_PADDING)
        return old_padding;
    return growth <= (int64_t)old_padding ? old_padding - growth : FRESH_PADDING;
}

static void put_padding(struct splicer *splicer, enum run_side side)
{
    const struct record_form *form = &splicer->round->link.program.target->format->symbol;
    uint64_t count = choose_padding(splicer, side);
    uint8_t *bytes = allocate_array(count, form->size);
    const struct elf_symbol filler = { .info = ELF64_ST_INFO(STB_LOCAL, STT_FILE), .section = SHN_ABS };
    for (uint64_t i = 0; i < count; i++)
        write_record(form, bytes + i * form->size, &filler);
    put(splicer, bytes, count * form->size, false);
    uint64_t *recorded = &splicer->round->update->state.root.symbol_padding[side];
    splicer->from += *recorded * form->size;
    *recorded = count;
}

static void splice_side(struct splicer *splicer, enum run_side side)
{
    const struct round *round = splicer->round;
    const struct state *state = &round->update->state;
    uint32_t rank = INTERNAL_OBJECT;
    FOR_EACH(number, &state->order) {
        struct run_record *run = &state->objects.items[*number].runs[side];
        if (is_unchanged(round->update, *number)) {
            keep(splicer, run->count);
            continue;
        }
        if (state->objects.items[*number].is_removed) {
            splicer->from += run->count * splicer->plan->output->entry_size;
            continue;
        }
        replace(splicer, run, parts_of_object(splicer->plan, rank, side == GLOBAL_RUN));
        rank = rank == INTERNAL_OBJECT ? FIRST_RELINKED : rank + 1;
    }
}

void patch_symbol_table(struct round *round)
{
    struct link *link = &round->link;
    const struct output_section *symbols = find_output(&link->layout, ".symtab");
    plan_symbol_table(&link->symbol_table, &link->layout, &link->slots, &link->processor);
    if (!link->symbol_table.output)
        return;
    struct splicer splicer = {
        round, &link->symbol_table, symbols->index, round->headers[symbols->index].link, 0, 0
    };
    keep(&splicer, 1);
    put_padding(&splicer, LOCAL_RUN);
    splice_side(&splicer, LOCAL_RUN);
    put_padding(&splicer, GLOBAL_RUN);
    round->headers[symbols->index].info = splicer.to / link->symbol_table.output->entry_size;
    splice_side(&splicer, GLOBAL_RUN);
    replace(&splicer, &round->update->state.root.last_run, parts_after_objects(splicer.plan));
    if (round->headers[splicer.names].size > UINT32_MAX)
        give_up(".strtab would be too large");
}
