#include "relink/incremental/update/moves.h"

#include "relink/incremental/record/symbols.h"
#include "relink/incremental/update/objects.h"
#include "relink/incremental/update/relocation_table.h"
#include "relocate/adjust/thunks.h"
#include "relocate/evaluate.h"
#include "relocate/interworking.h"

enum {
    FILTER_SIZE = 16 * KIB
};

struct mover {
    struct round *round;
    struct string_map moved; /* By the handle of a name's record: where its id is. */
    bool *may_have_moved;    /* By handle, modulo FILTER_SIZE. It spares most fields the search of `moved`. */
    bool *is_affected;       /* By object number. */
    VECTOR(struct keyed) addends; /* For the loader's relocations at these addresses. */
};

static void apply_again(struct mover *mover, const struct reference_record *reference, uint32_t id)
{
    struct round *round = mover->round;
    const struct target *target = round->link.program.target;
    const struct howto *howto = howto_of_reference(target, reference);
    const struct elf_section *output = &round->headers[reference->output];
    uint64_t address = output->address + reference->offset;
    uint64_t value = evaluate_row(&round->link.slots, howto, id, reference->addend, address);
    if (reference->kind == REFERENCE_RELATIVE) {
        PUSH(&mover->addends, (struct keyed){ address, value });
        if (target->loader_adds_to_field)
            return;
    }
    uint8_t field[sizeof value];
    read_patched(&round->update->output, output->offset + reference->offset, field, howto->size);
    struct field_writer writer = make_field_writer(target->format->word_size);
    if (write_field(&writer, howto, howto->type, field, 0, howto->size, value, target->format->big_endian)
        != FIELD_WRITTEN)
        give_up("%s would be out of reach", name_of(round, id));
    patch_bytes(&round->update->output, output->offset + reference->offset, field, howto->size);
}

/* If not, only the object can tell what its instruction needs. A branch that went through a thunk and no
 * longer needs one leaves that behind. */
static bool is_plain_sum(const struct round *round, const struct reference_record *reference, uint32_t id)
{
    const struct program *program = &round->link.program;
    if (!program->target->interwork)
        return true;
    const struct howto *howto = howto_of_reference(program->target, reference);
    uint64_t address = term_value(&round->link.slots, howto->term, id, 0);
    uint64_t place = round->headers[reference->output].address + reference->offset;
    return needs_no_interworking(howto, &program->symbols[id], address, reference->addend)
           && !(howto->may_use_thunk && choose_thunk(program, howto, place, address + reference->addend, 0));
}

static void patch_run(struct mover *mover, uint32_t number, const struct reference_run *run)
{
    const struct packed_field *fields = fields_of_run(run);
    for (const struct packed_field *field = fields; field < fields + run->field_count; field++) {
        const uint32_t *id = mover->may_have_moved[field->name % FILTER_SIZE]
                                 ? string_map_find(&mover->moved, &field->name, sizeof field->name)
                                 : NULL;
        if (!id)
            continue;
        struct reference_record reference = unpack_field(run, *field);
        if (reference.kind == REFERENCE_NEEDS_RELINK || !is_plain_sum(mover->round, &reference, *id))
            relink_object(mover->round->update, number);
        else
            apply_again(mover, &reference, *id);
    }
}

static void patch_object(struct mover *mover, uint32_t number)
{
    struct state *state = &mover->round->update->state;
    struct span span = state->objects.items[number].references;
    const uint8_t *runs = span_contents(&state->store, span);
    for (size_t offset = 0; offset < span.size;) {
        const struct reference_run *run = (const struct reference_run *)(runs + offset);
        patch_run(mover, number, run);
        offset += size_of_run(run);
    }
}

static bool has_moved(const struct round *round, uint32_t id, const struct name_record *old)
{
    const struct symbol *symbol = &round->link.program.symbols[id];
    if (!is_stronger(old->strength, STRENGTH_SHARED) || (is_defined_here(symbol) && symbol->file == STAND_IN))
        return false;
    struct name_record now = *old;
    describe_resolution(&round->link, id, &now);
    return now.address != old->address || now.size != old->size || now.needs != old->needs;
}

void follow_moved_symbols(struct round *round)
{
    struct state *state = &round->update->state;
    struct mover mover = { .round = round,
                           .may_have_moved = NEW_ARRAY(bool, FILTER_SIZE),
                           .is_affected = NEW_ARRAY(bool, state->objects.count) };
    FOR_EACH(id, &round->involved) {
        const struct name_record *old = record_of(round, *id);
        if (!has_moved(round, *id, old))
            continue;
        const handle *record = &round->names.items[*id].record;
        *string_map_slot(&mover.moved, record, sizeof *record) = id;
        mover.may_have_moved[*record % FILTER_SIZE] = true;
        FOR_EACH_MENTION(mention, state, old)
            mover.is_affected[mention->object] |= mention->has_references;
    }
    for (uint32_t number = 0; number < state->objects.count; number++) {
        if (mover.is_affected[number] && is_unchanged(round->update, number))
            patch_object(&mover, number);
    }
    change_addends(round, mover.addends.items, mover.addends.count);
}
