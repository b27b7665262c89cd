/* Drops discarded sections, and marks the symbols in them. */
#include "layout/assign/discard.h"

#include "sections/load.h"

void discard_section(struct program *program, uint32_t id)
{
    id_vector pending = { 0 };
    for (;; id = pending.items[--pending.count]) {
        struct input_section *section = &WRITABLE(program->sections)[id];
        section->kind = SECTION_UNUSED;
        for (uint32_t next = section->first_dependent; next; next = program->sections[next].next_dependent) {
            if (program->sections[next].kind != SECTION_UNUSED)
                PUSH(&pending, next);
        }
        if (pending.count == 0)
            return;
    }
}

static void forget_symbol(struct program *program, struct symbol *symbol)
{
    if (symbol->section && program->sections[symbol->section].kind == SECTION_UNUSED) {
        /* Error messages find the section's name through the symbol's record. */
        if (symbol->file == INTERNAL_OBJECT)
            WRITABLE_AT(program->internal_symbols.items, symbol->index).section =
                program->sections[symbol->section].index;
        symbol->section = 0;
        symbol->flags =
            (symbol->flags & ~(SYMBOL_MERGED | SYMBOL_IFUNC | SYMBOL_EXPORTED)) | SYMBOL_DISCARDED;
    }
}

static void remove_unused(const struct program *program, id_vector *sections)
{
    size_t count = 0;
    FOR_EACH(id, sections) {
        if (program->sections[*id].kind != SECTION_UNUSED)
            sections->items[count++] = *id;
    }
    sections->count = count;
}

void forget_discarded_sections(struct program *program, struct linked_object *object)
{
    const uint32_t *ids = object->source->symbol_ids;
    for (uint32_t i = 1; i < object->source->table.first_global; i++)
        forget_symbol(program, &WRITABLE(program->symbols)[ids[i]]);
    FOR_EACH(index, &object->owned_globals) {
        if (object_owns(&program->symbols[ids[*index]], object->rank, *index))
            forget_symbol(program, &WRITABLE(program->symbols)[ids[*index]]);
    }
    remove_unused(program, &object->frame_sections);
}

void check_discarded_synthetic_sections(const struct layout *layout)
{
    const struct program *program = layout->program;
    const struct linked_object *object = &program->objects.items[INTERNAL_OBJECT];
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        const struct input_section *section = &program->sections[id];
        bool code_uses_it = (section->flags & (SHF_WRITE | SHF_EXECINSTR))
                            && section_header(object, section)->type != SHT_DYNAMIC;
        if (code_uses_it && section->size && !is_live(layout->liveness, id))
            report_error("the program needs %s, which is discarded", section_name(object, section));
    }
}
