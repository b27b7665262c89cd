#include "relink/incremental/update/moves.h"

#include "relink/incremental/record/symbols.h"
#include "relink/incremental/update/objects.h"
#include "relink/incremental/update/relocation_table.h"
#include "relocate/evaluate.h"

struct mover {
    struct round *round;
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

static void follow_mention(struct mover *mover, const struct mention_record *mention, uint32_t id)
{
    struct update *update = mover->round->update;
    struct span all = update->state.objects.items[mention->object].references;
    const struct reference_record *references = store_read_items(
        &update->state.store, all, mention->first_reference, mention->reference_count, sizeof *references);
    for (uint32_t i = 0; i < mention->reference_count; i++) {
        if (references[i].kind == REFERENCE_NEEDS_RELINK)
            relink_object(update, mention->object);
        else
            apply_again(mover, &references[i], id);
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
    struct mover mover = { .round = round };
    FOR_EACH(id, &round->involved) {
        const struct name_record *old = record_of(round, *id);
        if (!has_moved(round, *id, old))
            continue;
        FOR_EACH_MENTION(mention, &round->update->state, old) {
            if (mention->reference_count && is_unchanged(round->update, mention->object))
                follow_mention(&mover, mention, *id);
        }
    }
    change_addends(round, mover.addends.items, mover.addends.count);
}
