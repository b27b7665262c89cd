#include "relocate/overreach.h"

#include "base/scheduler.h"
#include "prune/gc.h"

static void find_overreached_sections(void *context, const struct live_relocations *batch)
{
    const struct overreach *overreach = context;
    const struct program *program = overreach->program;
    const uint32_t *ids = object_of(program, &program->sections[batch->section])->source->symbol_ids;
    for (size_t i = 0; i < batch->count; i++) {
        const struct symbol *symbol = &program->symbols[ids[relocation_symbol(&batch->items[i])]];
        const struct input_section *section = &program->sections[symbol->section];
        if (symbol->type == STT_SECTION && (section->flags & SHF_MERGE)
            && (uint64_t)batch->items[i].addend >= section->size)
            PUSH(&overreach->sections[thread_number()], symbol->section);
    }
}

struct section_visitor start_overreach_search(struct overreach *overreach, const struct program *program)
{
    *overreach = (struct overreach){ program, NEW_ARRAY(id_vector, MAX_THREADS) };
    return (struct section_visitor){ find_overreached_sections, overreach };
}

void keep_overreached_sections_whole(const struct overreach *overreach, struct program *program)
{
    for (unsigned thread = 0; overreach->sections && thread < scheduler_thread_count(); thread++) {
        FOR_EACH(id, &overreach->sections[thread])
            WRITABLE_AT(program->sections, *id).flags &= ~(uint32_t)SHF_MERGE;
    }
}
