/* The loops over relocations are templates, made once for each byte order. */
#include "relocate/apply.h"

#include "explain/undefined.h"
#include "relocate/evaluate.h"
#include "relocate/interworking.h"
#include "relocate/shortcuts.h"
#include "relocate/unallocated.h"
#include "sections/load.h"
#include "sections/relocations.h"

static void remember_leader(struct patcher *patcher, uint64_t place, uint64_t value)
{
    patcher->leaders[patcher->leader_count++ % REMEMBERED_LEADERS] = (struct applied_leader){ place, value };
}

/* `is_adjusted` says that the placement loop has shortened the section or given it thunks. */
SPECIALIZED void apply_next(struct patcher *patcher, bool is_adjusted)
{
    const struct slots *slots = patcher->relocator->slots;
    struct relaxed_relocation relocation;
    take_relocation(&patcher->cursor, &relocation);
    if (UNLIKELY(relocation.fault != FAULT_NONE)) {
        report_fault(patcher->program, reference_of(patcher, relocation.record), &relocation);
        return;
    }
    uint64_t address = patcher->address;
    if (is_adjusted) {
        follow_shortening(&patcher->cursor, &relocation);
        address =
            address_at(patcher->layout, patcher->id, relocation.formula_offset) - relocation.formula_offset;
    }
    const struct fixup *fixup = &relocation.fixup;
    if (fixup->howto->term == TERM_NONE
        || (patcher->program->symbols[relocation.symbol].flags & SYMBOL_DISCARDED))
        return;
    if (UNLIKELY(patcher->program->target->interwork))
        follow_interworking(slots, &patcher->cursor, &relocation);
    uint64_t value;
    if (!evaluate_relocation(slots, &patcher->cursor, &relocation, address, &value)) {
        report_outside(patcher, relocation.record, fixup->howto);
        return;
    }
    if (is_adjusted && relocation.original->leads_pair)
        remember_leader(patcher, address + fixup->offset, value);
    if (UNLIKELY(is_paired(&relocation)) && !agrees_with_leader(&relocation, value))
        complain(patcher->program, reference_of(patcher, relocation.record), fixup->howto,
                 "has an addend that would change the upper bits, which its leader has loaded without it");
    if (is_adjusted && fixup->howto->may_use_thunk && patcher->cursor.section->uses_thunks)
        redirect_to_thunk(slots, &patcher->cursor, &relocation, address + fixup->offset,
                          &patcher->relocator->scratches[thread_number()].branches, &value);
    patch_field(patcher, relocation.record, fixup->howto, fixup->offset, value,
                patcher->program->target->format->big_endian);
}

static void apply_unusual(struct patcher *patcher)
{
    apply_next(patcher, false);
}

static void apply_next_adjusted(struct patcher *patcher)
{
    apply_next(patcher, true);
}

/* A shortcut for a branch that is like a recent one, and so goes to a thunk. */
static void apply_next_interworking(struct patcher *patcher)
{
    const struct elf_relocation *record = patcher->cursor.next;
    uint64_t place = patcher->address + record->offset;
    const struct remembered_branch *known =
        patcher->cursor.section->uses_thunks
            ? recall_branch(&patcher->relocator->scratches[thread_number()].branches, patcher->layout,
                            &patcher->cursor, place)
            : NULL;
    const struct stub *thunk =
        known ? first_in_reach(patcher->program, known->stubs, known->far.howto, place) : NULL;
    if (!thunk) {
        apply_next_adjusted(patcher);
        return;
    }
    patch_field(patcher, record, known->howto, record->offset, distance_to(thunk, place), false);
    patcher->cursor.next++;
}

static void apply_adjusted(struct patcher *patcher)
{
    while (relocations_left(&patcher->cursor))
        apply_next_adjusted(patcher);
}

SPECIALIZED void prefetch_symbols(const struct patcher *patcher)
{
    const struct relocation_cursor *cursor = &patcher->cursor;
    prefetch_symbols_of(patcher->layout, cursor->symbol_ids, cursor->next, relocations_left(cursor));
}

/* False if the relocation is out of the ordinary, or its leader is not among the latest. */
static inline bool apply_with_recent_leader(struct patcher *patcher, const struct elf_relocation *relocation,
                                            const struct howto *howto)
{
    uint32_t label = patcher->cursor.symbol_ids[relocation_symbol(relocation)];
    if (howto->sequence || relocation->addend || patcher->program->symbols[label].section != patcher->id)
        return false;
    for (size_t age = 1; age <= MIN(patcher->leader_count, REMEMBERED_LEADERS); age++) {
        struct applied_leader leader = patcher->leaders[(patcher->leader_count - age) % REMEMBERED_LEADERS];
        if (leader.place == patcher->layout->symbol_addresses[label]) {
            patch_field(patcher, relocation, howto, relocation->offset, leader.value,
                        patcher->program->target->format->big_endian);
            return true;
        }
    }
    return false;
}

/* `site` is the relocation's, or NULL. False if the relocation is out of the ordinary. */
static inline bool apply_plain_in_shrinkable(struct patcher *patcher, const struct elf_relocation *relocation,
                                             const struct howto *howto, const struct candidate_site *site,
                                             uint64_t place)
{
    const struct program *program = patcher->program;
    uint32_t id = patcher->cursor.symbol_ids[relocation_symbol(relocation)];
    uint64_t address = patcher->layout->symbol_addresses[id];
    if (usual_action(patcher->relocator->rules, howto, &program->symbols[id]) != ACTION_NONE
        || address == NO_FIXED_ADDRESS)
        return false;
    if (site)
        howto = rewrite_site(program->target, shrunk_of(program, patcher->id), site, howto, patcher->bytes);
    if (howto->term == TERM_NONE)
        return true;
    uint64_t value =
        measure_from(howto->origin, address + relocation->addend, place, patcher->relocator->slots);
    if (howto->leads_pair)
        remember_leader(patcher, place, value);
    patch_field(patcher, relocation, howto, relocation->offset, value, program->target->format->big_endian);
    return true;
}

/* For all code of a target that shrinks. The relocations are in order, so one walk keeps track of the sites.
 */
static void apply_shrinkable(struct patcher *patcher)
{
    static const struct shrunk_section whole;
    const struct input_section *section = patcher->cursor.section;
    const struct shrunk_section *shrunk =
        section->is_shrunk ? shrunk_of(patcher->program, patcher->id) : &whole;
    const struct target *target = patcher->program->target;
    const struct elf_relocation *all = section->relocations;
    const struct elf_relocation *end = patcher->cursor.site.relocations_end;
    patcher->input_size = patcher->cursor.site.size;
    prefetch_symbols(patcher);
    size_t passed = 0;
    for (const struct elf_relocation *next = patcher->cursor.next; next < end; next++) {
        while (passed < shrunk->count && shrunk->sites[passed].offset < next->offset)
            passed++;
        bool is_site = passed < shrunk->count && shrunk->sites[passed].relocation == next - all;
        const struct howto *howto = howto_of(target, next->info);
        uint64_t place = patcher->address + next->offset - removed_before(shrunk, passed);
        bool is_done = howto->term == TERM_PAIRED ? !is_site && apply_with_recent_leader(patcher, next, howto)
                       : is_mere_mark(howto)
                           ? !is_site
                           : apply_plain_in_shrinkable(patcher, next, howto,
                                                       is_site ? &shrunk->sites[passed] : NULL, place);
        if (!is_done) {
            patcher->cursor.next = next;
            apply_next_adjusted(patcher);
        }
    }
}

/* For a symbol whose addend chooses a string or constant. False if it is anything else, or out of bounds. */
static inline bool find_merged(const struct patcher *patcher, uint32_t id, int64_t addend, uint64_t *address)
{
    const struct symbol *symbol = &patcher->program->symbols[id];
    uint64_t found;
    if (!(symbol->flags & SYMBOL_MERGED)
        || compute_address(patcher->layout, symbol, addend, &found) != REACHED)
        return false;
    *address = found;
    return true;
}

/* Applies the relocations that the cursor is aimed at. Only if the target `interworks` may the section use
 * thunks. */
SPECIALIZED void apply_allocated(struct patcher *patcher, bool big_endian, bool interworks)
{
    const struct relocation_rules *rules = patcher->relocator->rules;
    const struct target *target = rules->target;
    const struct symbol *symbols = patcher->program->symbols;
    const uint64_t *addresses = patcher->layout->symbol_addresses;
    const uint32_t *ids = patcher->cursor.symbol_ids;
    const struct elf_relocation *end = patcher->cursor.site.relocations_end;
    prefetch_symbols(patcher);
    for (const struct elf_relocation *next = patcher->cursor.next; next < end;) {
        const struct howto *howto = howto_of(target, next->info);
        uint32_t id = ids[relocation_symbol(next)];
        enum action action = usual_action(rules, howto, &symbols[id]);
        bool is_plain = action == ACTION_NONE || (action == ACTION_RELATIVE && !target->loader_adds_to_field);
        if (interworks)
            is_plain =
                is_plain && needs_no_interworking(howto, &symbols[id], addresses[id], next->addend)
                && (!howto->may_use_thunk || !patcher->cursor.section->uses_thunks
                    || is_within_reach(patcher->program, howto,
                                       addresses[id] + next->addend - (patcher->address + next->offset)));
        uint64_t destination = addresses[id] + next->addend;
        if (LIKELY(is_plain)
            && (LIKELY(addresses[id] != NO_FIXED_ADDRESS)
                || find_merged(patcher, id, next->addend, &destination))) {
            uint64_t value = measure_from(howto->origin, destination, patcher->address + next->offset,
                                          patcher->relocator->slots);
            patch_field(patcher, next, howto, next->offset, value, big_endian);
            next++;
        } else {
            patcher->cursor.next = next;
            (interworks ? apply_next_interworking : apply_unusual)(patcher);
            next = patcher->cursor.next;
        }
    }
}

SPECIALIZED void apply_to_frames(struct patcher *patcher, uint8_t *to, bool big_endian)
{
    const struct program *program = patcher->program;
    const struct record_place *places =
        patcher->relocator->unwind->objects[patcher->cursor.section->object].places;
    FOR_EACH_KEPT_RECORD(at, program, patcher->cursor.section, places) {
        patcher->bytes = to + record_shift(at);
        patcher->address = patcher->layout->section_addresses[patcher->id] + record_shift(at);
        patcher->input_size = (uint64_t)at.record->offset + at.record->size;
        if (at.record->points_by_distance) {
            const struct elf_relocation *first = frame_relocations(program->sections, at.record);
            uint64_t distance =
                function_address(patcher->layout, at.record) - (patcher->address + first->offset);
            patch_field(patcher, first, howto_of(program->target, first->info), first->offset, distance,
                        big_endian);
        }
        if (aim_at_record(&patcher->cursor, at.record))
            apply_allocated(patcher, big_endian, false);
    }
}

SPECIALIZED void apply_all(struct patcher *patcher, const struct elf_relocation *relocations, size_t count,
                           bool big_endian)
{
    const struct input_section *section = patcher->cursor.section;
    aim_cursor(&patcher->cursor, relocations, count);
    if (section->kind == SECTION_FRAMES)
        apply_to_frames(patcher, patcher->bytes, big_endian);
    else if (!big_endian && patcher->program->target->interwork && is_allocated(section))
        apply_allocated(patcher, big_endian, true);
    else if (patcher->program->target->shrinking && is_code_with_contents(section))
        apply_shrinkable(patcher);
    else if (UNLIKELY(section->uses_thunks))
        apply_adjusted(patcher);
    else if (is_allocated(section))
        apply_allocated(patcher, big_endian, false);
    else
        apply_unallocated(patcher, relocations, count);
    if (UNLIKELY(patcher->relocator->jumps) && is_code_with_contents(section)) {
        aim_cursor(&patcher->cursor, relocations, count);
        take_shortcuts(patcher->relocator->jumps, patcher->relocator->slots, patcher->cursor, patcher->bytes);
    }
    if (patcher->program->target->finish_code && patcher->cursor.site.is_code && is_allocated(section)) {
        patcher->cursor.site.relocation = relocations;
        patcher->cursor.site.address = patcher->address;
        patcher->program->target->finish_code(&patcher->cursor.site);
    }
}

void relocate_section(const struct relocator *relocator, uint32_t id, struct section_slice slice, uint8_t *to)
{
    struct scratch *scratch = &relocator->scratches[thread_number()].relocations;
    const struct layout *layout = relocator->slots->layout;
    const struct program *program = layout->program;
    const struct input_section *section = &program->sections[id];
    if (relocator->rules->is_relocatable) {
        rebase_implicit_addends(relocator->kept, id, to);
        return;
    }
    if (slice.relocation_count == 0 && section->kind != SECTION_FRAMES)
        return;
    /* An initializer would clear it first, which shows when sections are small. */
    struct patcher patcher;
    patcher.relocator = relocator;
    patcher.program = program;
    patcher.layout = layout;
    patcher.id = id;
    patcher.bytes = to - slice.offset;
    patcher.address = layout->section_addresses[id];
    patcher.input_size = section->size;
    patcher.leader_count = 0;
    patcher.writer = make_field_writer(program->target->format->word_size);
    start_cursor(&patcher.cursor, relocator->rules, section);
    patcher.cursor.site.output = patcher.bytes;
    const struct elf_relocation *relocations = some_relocations_of(
        section, program->target, slice.first_relocation, slice.relocation_count, scratch);
    if (program->target->format->big_endian)
        apply_all(&patcher, relocations, slice.relocation_count, true);
    else
        apply_all(&patcher, relocations, slice.relocation_count, false);
}
