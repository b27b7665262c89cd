#include "relocate/adjust/patches.h"

#include "base/sort.h"
#include "relocate/adjust/code.h"

#include <stdlib.h>

struct patch_search {
    const struct layout *layout;
    VECTOR(const struct erratum *) errata;
    uint64_t shortest_period;
    patch_vector *by_task;
    patch_vector *by_object;
};

static int compare_patches(const void *left_pointer, const void *right_pointer)
{
    const struct patch *left = left_pointer;
    const struct patch *right = right_pointer;
    int by_section = compare_numbers(left->section, right->section);
    return by_section ? by_section : compare_numbers(left->offset, right->offset);
}

/* Whether the section is code that has the end of a period in it. */
static bool is_due(const struct patch_search *search, uint32_t id)
{
    const struct layout *layout = search->layout;
    if (!is_live(layout->liveness, id))
        return false;
    uint64_t start_in_period = layout->section_addresses[id] & (search->shortest_period - 1);
    return start_in_period + layout->program->sections[id].size > search->shortest_period
           && is_placed_code(layout, id);
}

static void search_sections(void *context, size_t begin, size_t end)
{
    const struct patch_search *search = context;
    const struct layout *layout = search->layout;
    uint32_t due[CODE_SECTIONS_PER_TASK];
    size_t count = 0;
    for (uint32_t id = begin; id < end; id++) {
        if (!is_due(search, id))
            continue;
        due[count++] = id;
        /* Each look at the end of a page misses both the cache and the TLB. */
        const struct input_section *section = &layout->program->sections[id];
        uint64_t first_end = ~layout->section_addresses[id] & (search->shortest_period - 1);
        for (uint64_t at = first_end; search->shortest_period > 1 && at < section->size;
             at += search->shortest_period)
            __builtin_prefetch(section->contents + at);
    }
    offset_vector found = { 0 };
    for (size_t i = 0; i < count; i++) {
        uint32_t id = due[i];
        const struct input_section *section = &layout->program->sections[id];
        FOR_EACH(erratum, &search->errata) {
            found.count = 0;
            (*erratum)->find(section->contents, section->size, layout->section_addresses[id], &found);
            FOR_EACH(offset, &found) {
                if (!find_patch(layout, id, *offset))
                    PUSH(&search->by_task[begin / CODE_SECTIONS_PER_TASK],
                         (struct patch){ .section = id, .offset = *offset, .erratum = *erratum });
            }
        }
    }
}

/* Keyed by place; the value is the letter after the dollar sign. */
static const struct keyed *list_mapping_symbols(const struct program *program, const struct object *object,
                                                size_t *count)
{
    VECTOR(struct keyed) marks = { 0 };
    for (uint32_t i = 1; i < object->table.first_global; i++) {
        const struct symbol *symbol = &program->symbols[object->symbol_ids[i]];
        if (symbol->type != STT_NOTYPE || !symbol->section || (symbol->flags & SYMBOL_FOLDED))
            continue;
        const char *name = object_symbol_name(object, i);
        if (is_mapping_name(name))
            PUSH(&marks,
                 (struct keyed){ place_key(symbol->section, symbol_offset(program, symbol)), name[1] });
    }
    *count = marks.count;
    return sort_by_key(marks.items, marks.count);
}

static bool is_in_code(const struct program *program, const struct patch *patch, struct keyed mark)
{
    const struct erratum *erratum = patch->erratum;
    uint32_t start = mark.key;
    return mark.key >> 32 == patch->section && (char)mark.value == erratum->patch->mapping_symbols[0].name[1]
           && (!erratum->is_instruction
               || erratum->is_instruction(program->sections[patch->section].contents + start,
                                          patch->offset - start));
}

/* A literal pool may look like anything. What no mapping symbol calls code is left alone. */
static void drop_data(void *context, size_t rank)
{
    const struct patch_search *search = context;
    const struct program *program = search->layout->program;
    patch_vector *patches = &search->by_object[rank];
    if (patches->count == 0)
        return;
    size_t mark_count;
    const struct keyed *marks =
        list_mapping_symbols(program, program->objects.items[rank].source, &mark_count);
    size_t kept = 0;
    FOR_EACH(patch, patches) {
        size_t before = count_keys_up_to(marks, mark_count, place_key(patch->section, patch->offset));
        if (before && is_in_code(program, patch, marks[before - 1]))
            patches->items[kept++] = *patch;
    }
    patches->count = kept;
}

patch_vector find_missing_patches(const struct layout *layout, bool is_first_pass)
{
    const struct program *program = layout->program;
    struct patch_search search = { .layout = layout, .shortest_period = UINT64_MAX };
    patch_vector missing = { 0 };
    for (const struct erratum *erratum = program->target->errata; erratum && erratum->flag; erratum++) {
        if ((program->processor->errata & erratum->flag) && (is_first_pass || erratum->period > 1)) {
            PUSH(&search.errata, erratum);
            search.shortest_period = MIN(search.shortest_period, erratum->period);
        }
    }
    if (search.errata.count == 0 || program->options->kind == OUTPUT_RELOCATABLE)
        return missing;
    search.by_task = NEW_ARRAY(patch_vector, code_task_count(layout));
    search.by_object = NEW_ARRAY(patch_vector, program->objects.count);
    parallel_for_code(layout, search_sections, &search);
    for (size_t task = 0; task < code_task_count(layout); task++) {
        FOR_EACH(patch, &search.by_task[task])
            PUSH(&search.by_object[program->sections[patch->section].object], *patch);
    }
    parallel_for(program->objects.count, drop_data, &search);
    for (size_t rank = 0; rank < program->objects.count; rank++) {
        FOR_EACH(patch, &search.by_object[rank])
            PUSH(&missing, *patch);
    }
    return missing;
}

void adopt_patches(struct layout *layout, const patch_vector *patches, struct program *program)
{
    FOR_EACH(patch, patches) {
        WRITABLE_AT(program->sections, patch->section).is_patched = true;
        PUSH(&layout->patches, *patch);
    }
    if (patches->count)
        qsort(layout->patches.items, layout->patches.count, sizeof(struct patch), compare_patches);
}

bool add_patches(struct layout *layout, bool is_first_pass, struct program *program)
{
    patch_vector missing = find_missing_patches(layout, is_first_pass);
    struct keyed *order = NEW_ARRAY(struct keyed, missing.count);
    for (size_t i = 0; i < missing.count; i++)
        order[i] =
            (struct keyed){ layout->section_addresses[missing.items[i].section] + missing.items[i].offset,
                            i };
    order = sort_by_key(order, missing.count);
    for (size_t i = 0; i < missing.count; i++) {
        struct patch *patch = &missing.items[order[i].value];
        const struct stub_kind *kind = patch->erratum->patch;
        const struct input_section *section = &layout->program->sections[patch->section];
        struct island *island = choose_island(layout, patch->section, order[i].key, kind->jump, kind);
        if (island)
            patch->stub = add_stub(island, kind);
        else
            report_error("%s is too far within its section to reach a patch for %s",
                         describe_place(object_of(layout->program, section), section, patch->offset),
                         kind->name);
    }
    adopt_patches(layout, &missing, program);
    return missing.count > 0;
}
