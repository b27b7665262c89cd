#include "symbols/commons.h"

#include "symbols/describe.h"
#include "symbols/mentions.h"

static void enlarge_common(struct program *program, uint32_t id, struct common_shape least)
{
    const struct interned *name = global_name(program, id);
    void **slot = string_map_slot(&program->common_shapes, name->text, name->length);
    struct common_shape *shape = *slot = *slot ? *slot : NEW(struct common_shape);
    *shape = (struct common_shape){ MAX(shape->size, least.size), MAX(shape->alignment, least.alignment),
                                    shape->is_near || least.is_near };
}

void make_room_for_library(struct program *program, uint32_t id, const struct library *library,
                           uint32_t index)
{
    const struct elf_symbol *record = &library->table.symbols[index];
    if (library->roles[index] == ROLE_DEFINITION && symbol_type(record) == STT_OBJECT)
        enlarge_common(program, id, (struct common_shape){ .size = record->size });
}

/* Common symbols of one name become one, with the largest size and the largest alignment. */
static void merge_commons(struct program *program, uint32_t id, uint32_t rank, uint32_t index)
{
    struct symbol *symbol = &WRITABLE(program->symbols)[id];
    const struct elf_symbol *old = symbol_record(program, symbol);
    const struct elf_symbol *new = &program->objects.items[rank].source->table.symbols[index];
    if (old->value != new->value)
        enlarge_common(program, id, (struct common_shape){ .alignment = MAX(old->value, new->value) });
    if (old->section != new->section)
        enlarge_common(program, id, (struct common_shape){ .is_near = true });
    if (new->size > old->size)
        take_ownership(symbol, STRENGTH_COMMON, rank, index);
}

bool yields_common_to(const struct program *program, const struct symbol *symbol, enum library_role role)
{
    return role == ROLE_INITIALIZED_DATA && symbol->visibility == STV_DEFAULT
           && !follows_gold(program->options, GOLD_KEEPS_COMMON);
}

void resolve_with_common(struct resolver *resolver, uint32_t id, struct mention mention, uint32_t rank,
                         uint32_t index)
{
    struct program *program = resolver->program;
    struct symbol *symbol = &WRITABLE(program->symbols)[id];
    enum strength strength = mention.strength;
    symbol->visibility = stricter_visibility(symbol->visibility, mention.visibility);
    if (program->options->warn_common && is_defined_here(symbol))
        report_warning("%s: multiple definitions of common symbol %s; the other is in %s",
                       object_name(program->objects.items[rank].source), readable_name(program, id),
                       owner_name(program, symbol));
    symbol->flags |= SYMBOL_REQUIRED | SYMBOL_IN_OBJECT;
    /* The name may yet pass to a library, and then a weak definition counts again. */
    resolver->marks.items[id] &= ~MARK_WEAK_DEFINITION;
    if (symbol->strength == STRENGTH_SHARED
        && yields_common_to(program, symbol, program->libraries.items[symbol->file]->roles[symbol->index]))
        return;
    if (symbol->strength == STRENGTH_SHARED)
        make_room_for_library(program, id, program->libraries.items[symbol->file], symbol->index);
    if (symbol->strength == strength) {
        merge_commons(program, id, rank, index);
    } else if (is_stronger(strength, symbol->strength)) {
        take_ownership(symbol, strength, rank, index);
        if (strength == STRENGTH_COMMON)
            want_offers(resolver, id);
    }
}
