#include "relocate/kept.h"

#include "explain/undefined.h"
#include "layout/outputs.h"
#include "layout/place/islands.h"
#include "layout/place/spare_padding.h"
#include "relocate/complaints.h"
#include "relocate/evaluate.h"
#include "relocate/groups.h"
#include "sections/load.h"
#include "sections/relocations.h"
#include "synthetic/exception_index.h"
#include "synthetic/synthetic_sections.h"

/* Goes through the relocations of one input section that stay. */
struct relocation_walk {
    const struct kept_relocations *kept;
    const struct layout *layout;
    const struct input_section *section;
    uint32_t id;
    void (*visit)(struct relocation_walk *walk, const struct elf_relocation *relocations, size_t count,
                  int64_t shift);
    struct relocation_cursor cursor;
    uint8_t *to;
    uint64_t count;
};

/* Most relocations of debug information are offsets of strings. */
static void prefetch_strings(const struct layout *layout, const struct input_section *referrer)
{
    const struct program *program = layout->program;
    FOR_EACH(id, &object_of(program, referrer)->merged_sections) {
        const struct input_section *strings = &program->sections[*id];
        if (strings->family == FAMILY_DEBUG_STR && is_live_merged(layout, *id)
            && is_worth_prefetching(strings->merged, referrer->relocation_count))
            prefetch_pieces(strings->merged);
    }
}

/* `shift` leads from input offsets to offsets in what remains of the section. */
static void walk_relocations(struct relocation_walk *walk)
{
    const struct program *program = walk->layout->program;
    const struct input_section *section = walk->section = &program->sections[walk->id];
    if (section->relocation_count == 0)
        return;
    start_cursor(&walk->cursor, walk->kept->rules, section);
    if (section->family == FAMILY_DEBUG_INFO)
        prefetch_strings(walk->layout, section);
    if (section->kind != SECTION_FRAMES) {
        struct scratch *scratch = &walk->kept->scratches[thread_number()];
        walk->visit(walk, relocations_of(section, program->target, scratch), section->relocation_count, 0);
        return;
    }
    FOR_EACH_KEPT_RECORD(at, program, section, walk->kept->unwind->objects[section->object].places)
        walk->visit(walk, frame_relocations(program->sections, at.record), at.record->relocation_count,
                    record_shift(at));
}

/* A symbol of the output, and what to add to it. */
struct retarget {
    uint32_t index;
    int64_t addend;
    bool is_gone;
};

static struct retarget retarget(const struct relocation_walk *walk, const struct elf_relocation *relocation,
                                int64_t addend)
{
    const struct layout *layout = walk->layout;
    const struct program *program = layout->program;
    const struct object *object = object_of(program, walk->section)->source;
    if (relocation_symbol(relocation) >= object->table.count) {
        report_bad_symbol_index(object_of(program, walk->section), walk->section, relocation);
        return (struct retarget){ .is_gone = true };
    }
    uint32_t id = object->symbol_ids[relocation_symbol(relocation)];
    const struct symbol *symbol = &program->symbols[id];
    if (walk->kept->symbols->indexes[id] || relocation_symbol(relocation) == 0)
        return (struct retarget){ walk->kept->symbols->indexes[id], addend, false };
    uint64_t address;
    const struct howto *howto = howto_of(program->target, relocation->info);
    if (referenced_address(layout, walk->section, howto, symbol, addend, &address) != REACHED) {
        bool matters = is_allocated(walk->section) && walk->section->kind != SECTION_FRAMES
                       && walk->section->family != FAMILY_EXCEPTION_TABLE;
        if (matters && (symbol->flags & SYMBOL_DISCARDED)
            && !text_equals(output_of(layout, walk->id)->name, ".sframe"))
            report_discarded(program, (struct reference){ walk->id, id, relocation->offset });
        return (struct retarget){ .is_gone = true };
    }
    const struct output_section *output = output_of_symbol(layout, symbol);
    if (!output || output->omitted)
        return (struct retarget){ 0, (int64_t)address, false };
    return (struct retarget){ walk->kept->symbols->section_symbols[output->index],
                              (int64_t)(address - output->address), false };
}

static void count_relocations(struct relocation_walk *walk, const struct elf_relocation *relocations,
                              size_t count, int64_t shift)
{
    (void)relocations, (void)shift;
    walk->count += count;
}

static void follow_swap(const struct fixup *previous, struct fixup *fixup)
{
    const int instruction_size = 4;
    if (!previous->howto || !previous->howto->swaps_with_next
        || fixup->offset != previous->offset + instruction_size)
        return;
    fixup->offset -= instruction_size;
    fixup->addend -= fixup->howto->origin == FROM_PLACE ? (uint64_t)instruction_size : 0;
}

/* Where a field of code has ended up, as an offset from its section. It goes with its instruction to a patch.
 */
static uint64_t final_offset(const struct relocation_walk *walk, uint64_t offset)
{
    const struct patch *patch = find_patch(walk->layout, walk->id, offset);
    if (patch && patch->is_used)
        return stub_address(patch->stub) - walk->layout->section_addresses[walk->id];
    return offset_after_shrinking(walk->layout->program, walk->id, offset);
}

/* In a linked output, a relocation describes the code as it has been relaxed. A branch through a thunk still
 * names its destination, as in GNU ld. */
static struct elf_relocation describe_relaxed(const struct relocation_walk *walk,
                                              const struct relaxed_relocation *relocation, uint64_t base)
{
    const struct fixup *fixup = &relocation->fixup;
    /* One that is still paired goes on naming its label. */
    struct retarget moved = is_paired(relocation)
                                ? retarget(walk, relocation->record, relocation->record->addend)
                                : retarget(walk, relocation->formula_record, fixup->addend);
    uint32_t type =
        fixup->howto == relocation->original ? ELF64_R_TYPE(relocation->record->info) : fixup->howto->type;
    bool has_moved = walk->section->is_shrunk || walk->section->is_patched;
    uint64_t offset = UNLIKELY(has_moved) ? final_offset(walk, fixup->offset) : fixup->offset;
    return (struct elf_relocation){ base + offset, moved.is_gone ? 0 : ELF64_R_INFO(moved.index, type),
                                    moved.addend };
}

static void write_relocations(struct relocation_walk *walk, const struct elf_relocation *relocations,
                              size_t count, int64_t shift)
{
    const struct relocation_rules *rules = walk->kept->rules;
    const struct record_form *form = relocation_form(rules->target);
    uint64_t base = walk->layout->section_addresses[walk->id] + shift;
    if (rules->is_relocatable)
        base -= output_of(walk->layout, walk->id)->address;
    struct relocation_cursor *cursor = &walk->cursor;
    struct fixup previous = { 0 };
    for (aim_cursor(cursor, relocations, count); relocations_left(cursor);) {
        struct relaxed_relocation relocation;
        take_relocation(cursor, &relocation);
        if (UNLIKELY(walk->section->is_shrunk))
            follow_shortening(cursor, &relocation);
        follow_swap(&previous, &relocation.fixup);
        previous = relocation.fixup;
        struct elf_relocation record = describe_relaxed(walk, &relocation, base);
        walk->to = write_record(form, walk->to, &record);
        /* Type 0 means nothing, on every target. */
        for (uint32_t done = 1; done < relocation.fixup.consumed; done++)
            walk->to = write_record(form, walk->to, &(struct elf_relocation){ .offset = record.offset });
    }
}

static void write_addends(struct relocation_walk *walk, const struct elf_relocation *relocations,
                          size_t count, int64_t shift)
{
    const struct program *program = walk->layout->program;
    const struct target *target = program->target;
    for (const struct elf_relocation *relocation = relocations; relocation < relocations + count;
         relocation++) {
        const struct howto *howto = howto_of(target, relocation->info);
        struct retarget moved = retarget(walk, relocation, relocation->addend);
        int64_t addend = moved.is_gone ? (int64_t)tombstone(walk->section) : moved.addend;
        bool fits = howto->size && range_fits(relocation->offset + shift, howto->size, walk->section->size);
        bool is_lost = howto->term == TERM_UNSUPPORTED ? addend != relocation->addend : howto->size && !fits;
        if (fits && (target->has_implicit_addends || (moved.is_gone && is_whole_field(howto))))
            is_lost = !write_addend(howto, walk->to + (relocation->offset + shift), addend,
                                    target->format->big_endian);
        if (target->has_implicit_addends && is_lost)
            report_error("%s: a relocation's addend has changed and cannot be stored",
                         describe_reference(program, (struct reference){ walk->id, 0, relocation->offset }));
    }
}

void rebase_implicit_addends(const struct kept_relocations *kept, uint32_t section, uint8_t *to)
{
    const struct layout *layout = kept->unwind->layout;
    if (layout->program->target->has_implicit_addends || !is_allocated(&layout->program->sections[section]))
        walk_relocations(&(struct relocation_walk){
            .kept = kept, .layout = layout, .id = section, .visit = write_addends, .to = to });
}

/* The relocations of one output section; there is a part for each member. */
struct relocation_table {
    const struct kept_relocations *kept;
    const struct output_section *output;
    uint64_t *offsets;
    bool is_needed;
    uint32_t number; /* Among the tables that are needed. */
};

struct table_planner {
    struct kept_relocations *kept;
    struct layout *layout;
    struct relocation_table *tables; /* By the output section that they apply to. */
    uint32_t first_output;
};

static uint8_t *write_padding_relocation(const struct layout *layout, uint32_t id, uint8_t *to)
{
    const struct target *target = layout->program->target;
    uint32_t padding = spare_padding_before(layout, id);
    uint64_t offset = layout->section_addresses[id] - output_of(layout, id)->address - padding;
    struct elf_relocation record = { offset, target->shrinking->padding_type, padding };
    return write_record(relocation_form(target), to, &record);
}

static bool is_merged_index(const struct layout *layout, uint32_t id)
{
    return layout->exception_index && id == synthetic_id(SYNTHETIC_EXCEPTION_INDEX);
}

static size_t count_index_relocations(const struct exception_index *index)
{
    size_t count = index->entries.count;
    FOR_EACH(entry, &index->entries)
        count += entry->table != 0;
    return count;
}

/* The addends are implicit, so a record only has to name the output section that its word points into. */
static uint8_t *write_index_relocation(const struct kept_relocations *kept, uint64_t place,
                                       const struct output_section *destination, uint8_t *to)
{
    const struct target *target = kept->rules->target;
    uint32_t symbol =
        destination && !destination->omitted ? kept->symbols->section_symbols[destination->index] : 0;
    struct elf_relocation record = { place, ELF64_R_INFO(symbol, target->exception_index_relocation), 0 };
    return write_record(relocation_form(target), to, &record);
}

static void write_index_relocations(const struct kept_relocations *kept, uint8_t *to)
{
    const struct layout *layout = kept->unwind->layout;
    uint64_t place = synthetic_address(layout, SYNTHETIC_EXCEPTION_INDEX);
    FOR_EACH(entry, &layout->exception_index->entries) {
        to = write_index_relocation(kept, place, output_of(layout, entry->code), to);
        if (entry->table)
            to =
                write_index_relocation(kept, place + EXCEPTION_WORD_SIZE,
                                       output_of_symbol(layout, &layout->program->symbols[entry->table]), to);
        place += EXCEPTION_ENTRY_SIZE;
    }
}

static void write_member_relocations(const void *context, size_t part, uint8_t *to)
{
    const struct relocation_table *table = context;
    const struct layout *layout = table->kept->unwind->layout;
    uint32_t id = table->output->members[part];
    if (is_merged_index(layout, id)) {
        write_index_relocations(table->kept, to);
        return;
    }
    if (spare_padding_before(layout, id))
        to = write_padding_relocation(layout, id, to);
    walk_relocations(&(struct relocation_walk){
        .kept = table->kept, .layout = layout, .id = id, .visit = write_relocations, .to = to });
}

static void measure_members(const struct relocation_table *table)
{
    const struct layout *layout = table->kept->unwind->layout;
    for (uint32_t i = 0; i < table->output->member_count; i++) {
        struct relocation_walk walk = {
            .kept = table->kept, .layout = layout, .id = table->output->members[i], .visit = count_relocations
        };
        const struct input_section *section = &layout->program->sections[walk.id];
        if (section->kind == SECTION_FRAMES)
            walk_relocations(&walk);
        else if (is_merged_index(layout, walk.id))
            walk.count = count_index_relocations(layout->exception_index);
        else
            walk.count = section->relocation_count + (spare_padding_before(layout, walk.id) != 0);
        table->offsets[i + 1] =
            table->offsets[i] + walk.count * relocation_form(layout->program->target)->size;
    }
}

static void measure_table(void *context, size_t index)
{
    const struct table_planner *planner = context;
    const struct layout *layout = planner->layout;
    struct relocation_table *table = &planner->tables[index];
    *table = (struct relocation_table){ .kept = planner->kept, .output = layout->outputs.items[index] };
    table->offsets = NEW_ARRAY(uint64_t, table->output->member_count + 1);
    measure_members(table);
    bool holds_index = layout->exception_index
                       && table->output == output_of(layout, synthetic_id(SYNTHETIC_EXCEPTION_INDEX));
    if (holds_index)
        planner->kept->index_table = table;
    table->is_needed = (holds_index || table->offsets[table->output->member_count]) && !table->output->omitted
                       && table->output->type != SHT_NOBITS;
}

static void create_relocation_output(void *context, size_t index)
{
    const struct table_planner *planner = context;
    const struct relocation_table *table = &planner->tables[index];
    if (!table->is_needed)
        return;
    struct kept_relocations *kept = planner->kept;
    const struct target *target = kept->rules->target;
    bool rel = target->has_implicit_addends;
    struct output_section *output = create_table_at(planner->layout, planner->first_output + table->number,
                                                    join_texts(rel ? ".rel" : ".rela", table->output->name),
                                                    rel ? SHT_REL : SHT_RELA, target->format->word_size);
    output->index = planner->layout->header_count + table->number;
    output->flags = table->output->flags & SHF_GROUP;
    output->entry_size = relocation_form(target)->size;
    output->link = kept->symbols->output;
    output->info_section = table->output;
    output->generator =
        generate_parts(write_member_relocations, table, table->output->member_count, table->offsets);
    kept->sections[table->output->index] = output;
}

/* An object says what it needs of the stack by the flags of an empty section. */
static void append_stack_note(struct layout *layout)
{
    const struct program *program = layout->program;
    bool executable = program->options->executable_stack == CHOICE_YES;
    FOR_EACH(object, &program->objects)
        executable |= object->wants_executable_stack && program->options->executable_stack == CHOICE_DEFAULT;
    struct output_section *note = append_output(layout, ".note.GNU-stack", SHT_PROGBITS, 1);
    note->flags = executable ? SHF_EXECINSTR : 0;
    note->generator = generate_whole(NULL, NULL, 0);
}

void plan_kept_relocations(struct kept_relocations *kept, struct layout *layout,
                           const struct relocation_rules *rules, const struct unwind *unwind,
                           const struct symbol_table_plan *symbols)
{
    const struct options *options = layout->program->options;
    if (!keeps_relocations(options))
        return;
    *kept = (struct kept_relocations){ rules,
                                       unwind,
                                       symbols,
                                       NEW_ARRAY(struct scratch, MAX_THREADS),
                                       NEW_ARRAY(const struct output_section *, layout->header_count),
                                       NULL };
    size_t count = layout->outputs.count;
    struct table_planner planner = { kept, layout, NEW_ARRAY(struct relocation_table, count), 0 };
    parallel_for(count, measure_table, &planner);
    uint32_t needed = 0;
    for (size_t i = 0; i < count; i++) {
        planner.tables[i].number = needed;
        needed += planner.tables[i].is_needed;
    }
    RESERVE(&layout->outputs, 2 * count + layout->group_count + 1);
    planner.first_output = reserve_outputs(layout, needed);
    parallel_for(count, create_relocation_output, &planner);
    layout->header_count += needed;
    if (options->kind == OUTPUT_RELOCATABLE) {
        plan_groups(kept, layout);
        append_stack_note(layout);
    }
}

void resize_kept_relocations(const struct kept_relocations *kept)
{
    if (kept->index_table)
        measure_members(kept->index_table);
}
