/* Within one section, code can take an address without a relocation. So only a function at the start of its
 * section is considered, and it keeps its pad if anything but a direct branch refers to any part of that
 * section. ICF's test will not do, as it passes over addresses that are called but never compared. */
#include "prune/landing_pads.h"

#include "base/scheduler.h"
#include "sections/relocations.h"
#include "symbols/internal.h"

struct pad_survey {
    struct program *program;
    const struct liveness *liveness;
    atomic_bool *keeps_pad;    /* By section id. */
    struct scratch *scratches; /* By thread. */
};

static void mark_symbol(const struct pad_survey *survey, uint32_t id)
{
    survey->keeps_pad[survey->program->symbols[id].section] = true;
}

static void mark_uses(const struct pad_survey *survey, const struct object *object,
                      const struct input_section *section)
{
    const struct program *program = survey->program;
    const struct elf_relocation *relocations =
        relocations_of(section, program->target, &survey->scratches[thread_number()]);
    struct code_site site = { .input = section->contents,
                              .size = section->size,
                              .is_code = is_code_with_contents(section) };
    for (size_t i = 0; i < section->relocation_count; i++) {
        site.relocation = &relocations[i];
        if (relocation_symbol(site.relocation) >= object->table.count)
            continue;
        uint32_t id = object->symbol_ids[relocation_symbol(site.relocation)];
        /* An FDE finds its code by a section symbol, whereas a CIE names the personality function that is
         * called. */
        bool only_describes = section->kind == SECTION_FRAMES && program->symbols[id].type == STT_SECTION;
        if (!only_describes && !(site.is_code && program->target->is_branch(&site)))
            mark_symbol(survey, id);
    }
}

static void survey_object(void *context, size_t rank)
{
    const struct pad_survey *survey = context;
    const struct program *program = survey->program;
    const struct linked_object *object = &program->objects.items[rank];
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        if (is_allocated(&program->sections[id]) && is_live(survey->liveness, id))
            mark_uses(survey, object->source, &program->sections[id]);
    }
    /* The internal object has the symbols that scripts and options name. */
    for (uint32_t i = 1; i < object->source->table.count; i++) {
        uint32_t id = object->source->symbol_ids[i];
        if (rank == INTERNAL_OBJECT || (program->symbols[id].flags & (SYMBOL_EXPORTED | SYMBOL_IFUNC)))
            mark_symbol(survey, id);
    }
}

static void remove_pad(const struct target *target, struct input_section *section)
{
    uint8_t start[LANDING_PAD_SIZE];
    if (!is_code_with_contents(section) || section->size < sizeof start)
        return;
    memcpy(start, section->contents, sizeof start);
    if (!target->remove_landing_pad(start)
        || (target->takes_own_address && target->takes_own_address(section->contents, section->size)))
        return;
    uint8_t *copy = copy_of(section->contents, section->size);
    memcpy(copy, start, sizeof start);
    section->contents = copy;
}

static void remove_in_object(void *context, size_t rank)
{
    const struct pad_survey *survey = context;
    struct program *program = survey->program;
    const struct linked_object *object = &program->objects.items[rank];
    FOR_EACH(index, &object->owned_globals) {
        const struct symbol *symbol = &program->symbols[object->source->symbol_ids[*index]];
        bool is_own = symbol->section >= object->first_section && symbol->section < object->end_section;
        if (is_own && symbol->type == STT_FUNC && !survey->keeps_pad[symbol->section]
            && symbol_offset(program, symbol) == 0)
            remove_pad(program->target, &WRITABLE(program->sections)[symbol->section]);
    }
}

void remove_unused_landing_pads(struct program *program, const struct liveness *liveness)
{
    const struct options *options = program->options;
    if (!options->removes_landing_pads || !program->target->remove_landing_pad
        || options->kind == OUTPUT_RELOCATABLE)
        return;
    struct pad_survey survey = { program, liveness, NEW_ARRAY(atomic_bool, program->section_count),
                                 NEW_ARRAY(struct scratch, scheduler_thread_count()) };
    parallel_for(program->objects.count, survey_object, &survey);
    const char *called_by_loader[] = { entry_name(program) ? entry_name(program) : "_start", options->init,
                                       options->fini };
    for (size_t i = 0; i < ARRAY_LENGTH(called_by_loader); i++)
        mark_symbol(&survey, find_symbol(program, called_by_loader[i]));
    parallel_for(program->objects.count, remove_in_object, &survey);
}
