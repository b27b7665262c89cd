/* A branch whose destination is itself a jump can go straight to where that one goes:
 *
 *     call f      f: jmp g        becomes    call g
 *
 * And a jump to the very next instruction, as between the sections of -fbasic-block-sections, becomes a
 * no-op. Both work on final addresses and change no size, so a shortcut that would not reach is simply not
 * taken. */
#include "relocate/shortcuts.h"

#include "relocate/evaluate.h"
#include "sections/relocations.h"

enum {
    LONGEST_CHAIN = 16 /* Jumps may form a loop. */
};

struct direct_branch {
    struct relaxed_relocation relocation;
    uint64_t origin; /* The address from which the field counts. */
    uint64_t destination;
    bool is_jump;
    uint64_t start; /* Of a jump: its offset in the section. */
};

struct jump_finder {
    const struct relocation_rules *rules;
    const struct slots *slots;
    struct scratch *scratches;   /* By thread. */
    VECTOR(struct keyed) *lists; /* By object. */
};

/* Takes the next relocation. True if it is a direct branch to a function that the linker has placed. */
static bool take_branch(const struct slots *slots, struct relocation_cursor *cursor,
                        struct direct_branch *branch)
{
    const struct program *program = cursor->rules->program;
    const struct target *target = program->target;
    struct relaxed_relocation *relocation = &branch->relocation;
    take_relocation(cursor, relocation);
    cursor->site.relocation = relocation->record;
    const struct symbol *symbol = &program->symbols[relocation->symbol];
    uint64_t address = slots->layout->section_addresses[cursor->section - program->sections];
    uint64_t value;
    if (relocation->fixup.consumed != 1 || relocation->fixup.howto->origin != FROM_PLACE
        || relocation->record->offset >= cursor->section->size || !target->is_branch(&cursor->site)
        || !is_defined_here(symbol) || !is_computed_by_linker(cursor, relocation)
        || !evaluate_relocation(slots, cursor, relocation, address, &value))
        return false;
    branch->origin = address + relocation->fixup.offset + target->distance_bias;
    branch->destination = (branch->origin + value) & address_mask(target->format);
    branch->start = relocation->fixup.offset - target->jumps->field_offset;
    branch->is_jump =
        target->jumps->is_jump(&cursor->site) && branch->start + target->jumps->size <= cursor->section->size;
    return true;
}

/* An address in an overlay does not tell which code is meant. Code that is out of order counts as overlaid.
 */
static bool has_overlaid_code(const struct layout *layout)
{
    uint64_t end = 0;
    FOR_EACH(output, &layout->outputs) {
        if (!takes_memory(*output) || !((*output)->flags & SHF_EXECINSTR))
            continue;
        if ((*output)->address < end)
            return true;
        end = (*output)->address + (*output)->size;
    }
    return false;
}

static void find_in_object(void *context, size_t rank)
{
    const struct jump_finder *finder = context;
    const struct layout *layout = finder->slots->layout;
    const struct linked_object *object = &layout->program->objects.items[rank];
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        const struct input_section *section = &layout->program->sections[id];
        if (!is_code_with_contents(section) || !is_live(layout->liveness, id))
            continue;
        struct relocation_cursor cursor;
        start_cursor(&cursor, finder->rules, section);
        aim_cursor(&cursor,
                   relocations_of(section, layout->program->target, &finder->scratches[thread_number()]),
                   section->relocation_count);
        for (struct direct_branch branch; relocations_left(&cursor);) {
            if (take_branch(finder->slots, &cursor, &branch) && branch.is_jump)
                PUSH(&finder->lists[rank],
                     (struct keyed){ layout->section_addresses[id] + branch.start, branch.destination });
        }
    }
}

const struct jumps *list_jumps(const struct relocation_rules *rules, const struct slots *slots)
{
    const struct program *program = rules->program;
    if (!program->target->jumps || rules->is_relocatable
        || (!program->options->shortens_branch_chains && !program->options->drops_idle_jumps))
        return NULL;
    /* Kept relocations would name the old destinations. */
    if (program->options->emit_relocations) {
        report_warning("--branch-to-branch and --optimize-bb-jumps have no effect with --emit-relocs");
        return NULL;
    }
    struct jump_finder finder = { rules, slots, NEW_ARRAY(struct scratch, scheduler_thread_count()), NULL };
    finder.lists = allocate_array(program->objects.count, sizeof *finder.lists);
    if (program->options->shortens_branch_chains && !has_overlaid_code(slots->layout))
        parallel_for(program->objects.count, find_in_object, &finder);
    VECTOR(struct keyed) all = { 0 };
    for (size_t rank = 0; rank < program->objects.count; rank++) {
        FOR_EACH(jump, &finder.lists[rank])
            PUSH(&all, *jump);
    }
    return copy_of(&(struct jumps){ sort_by_key(all.items, all.count), all.count }, sizeof(struct jumps));
}

static uint64_t follow_jumps(const struct jumps *jumps, uint64_t address)
{
    for (unsigned step = 0; step < LONGEST_CHAIN; step++) {
        size_t count = count_keys_up_to(jumps->items, jumps->count, address);
        if (count == 0 || jumps->items[count - 1].key != address)
            break;
        address = jumps->items[count - 1].value;
    }
    return address;
}

void take_shortcuts(const struct jumps *jumps, const struct slots *slots, struct relocation_cursor cursor,
                    uint8_t *bytes)
{
    const struct program *program = cursor.rules->program;
    const struct target *target = program->target;
    uint64_t address = slots->layout->section_addresses[cursor.section - program->sections];
    struct field_writer writer = make_field_writer(target->format->word_size);
    cursor.site.output = NULL;
    for (struct direct_branch branch; relocations_left(&cursor);) {
        if (!take_branch(slots, &cursor, &branch))
            continue;
        const struct fixup *fixup = &branch.relocation.fixup;
        uint64_t distance = follow_jumps(jumps, branch.destination) - branch.origin;
        bool ends_section = branch.is_jump && branch.start + target->jumps->size == cursor.section->size;
        if (program->options->drops_idle_jumps && ends_section
            && branch.destination == address + cursor.section->size)
            memcpy(bytes + branch.start, target->jumps->no_op, target->jumps->size);
        else if (distance != branch.destination - branch.origin
                 && is_in_range(fixup->howto, (int64_t)distance))
            write_field(&writer, fixup->howto, branch.relocation.record->info, bytes, fixup->offset,
                        cursor.section->size, distance, target->format->big_endian);
    }
}
