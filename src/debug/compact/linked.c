#include "debug/compact/linked.h"

#include "base/diagnostics.h"
#include "base/scheduler.h"
#include "layout/outputs.h"
#include "sections/relocations.h"

struct render_job {
    struct linked_dwarf *dwarf;
    struct section_renderer renderer;
    struct scratch *scratches; /* By thread. */
};

bool is_rewritten(enum dwarf_kind kind)
{
    return kind != DWARF_ADDR && kind != DWARF_LINE_STR && kind != DWARF_MACINFO && kind != DWARF_CU_INDEX
           && kind != DWARF_TU_INDEX && kind != DWARF_KIND_COUNT;
}

static enum dwarf_kind kind_of_output(const struct linked_dwarf *dwarf, const struct output_section *output)
{
    enum dwarf_kind kind = 0;
    while (kind < DWARF_KIND_COUNT && dwarf->sections[kind].output != output)
        kind++;
    return kind;
}

/* NULL if the symbol does not exist, which has been reported by now. */
static const struct symbol *symbol_of(const struct program *program, const struct input_section *section,
                                      const struct elf_relocation *relocation)
{
    const struct object *source = object_of(program, section)->source;
    uint32_t index = relocation_symbol(relocation);
    return index < source->table.count ? &program->symbols[source->symbol_ids[index]] : NULL;
}

/* The size of the field if it holds an address or an offset, and not a difference; otherwise zero. */
static unsigned pointer_size(const struct program *program, const struct input_section *section,
                             const struct elf_relocation *relocation)
{
    const struct howto *howto = howto_of(program->target, relocation->info);
    bool is_pointer = howto->term != TERM_NONE && operation_of_row(howto) == OPERATION_STORE
                      && howto->size >= 4 && range_fits(relocation->offset, howto->size, section->size);
    return is_pointer ? howto->size : 0;
}

static bool is_gone(const struct layout *layout, const struct symbol *symbol)
{
    return (symbol->flags & SYMBOL_DISCARDED)
           || (symbol->section && !is_live(layout->liveness, symbol->section));
}

/* The kind of section that the symbol lies in, or DWARF_KIND_COUNT. */
static enum dwarf_kind kind_of_symbol(const struct linked_dwarf *dwarf, const struct symbol *symbol)
{
    const struct layout *layout = dwarf->layout;
    if (!symbol->section || is_gone(layout, symbol)
        || is_allocated(&layout->program->sections[symbol->section]))
        return DWARF_KIND_COUNT;
    return kind_of_output(dwarf, output_of(layout, symbol->section));
}

static enum fate fate_of(const struct linked_dwarf *dwarf, const struct input_section *from,
                         const struct symbol *symbol)
{
    const struct layout *layout = dwarf->layout;
    const struct input_section *section = &layout->program->sections[symbol->section];
    if (is_gone(layout, symbol))
        return FATE_GONE;
    if (symbol->flags & SYMBOL_FOLDED)
        return section->flags & SHF_EXECINSTR ? FATE_GONE : FATE_PRESENT;
    /* See kept_comdat.h. */
    bool is_redirected = symbol->type == STT_SECTION && symbol->section && section->object != from->object;
    bool is_described = dwarf->objects[section->object].detail >= dwarf->objects[from->object].detail;
    return is_redirected && is_described ? FATE_DUPLICATE : FATE_PRESENT;
}

/* Strings can be found from anywhere, and macro tables are always carried over. */
static void note_offset(struct linked_dwarf *dwarf, const struct contribution *from, enum dwarf_kind kind,
                        uint32_t target)
{
    const struct program *program = dwarf->layout->program;
    const struct input_section *section = &program->sections[from->id];
    struct object_sections *object = &dwarf->objects[section->object];
    struct object_sections *other = &dwarf->objects[program->sections[target].object];
    if (!is_rewritten(from->kind))
        object->obstacle = section_name(object_of(program, section), section);
    else if (kind == DWARF_STR || kind == DWARF_MACRO)
        return;
    if (other != object || (from->kind == DWARF_MACRO && kind != DWARF_LINE))
        object->is_entangled = other->is_entangled = true;
}

static void examine_relocations(struct linked_dwarf *dwarf, const struct contribution *contribution,
                                struct scratch *scratch)
{
    const struct program *program = dwarf->layout->program;
    const struct input_section *section = &program->sections[contribution->id];
    const struct elf_relocation *relocations = relocations_of(section, program->target, scratch);
    uint8_t *fates =
        contribution->kind == DWARF_KIND_COUNT ? NULL : dwarf->sections[contribution->kind].fates;
    uint64_t last_offset_info = 0; /* Most relocations are alike, and lead to .debug_str. */
    for (const struct elf_relocation *next = relocations; next < relocations + section->relocation_count;
         next++) {
        if (next->info == last_offset_info)
            continue;
        const struct symbol *symbol = symbol_of(program, section, next);
        if (!symbol || !pointer_size(program, section, next))
            continue;
        enum dwarf_kind kind = kind_of_symbol(dwarf, symbol);
        if (is_rewritten(kind)) {
            note_offset(dwarf, contribution, kind, symbol->section);
            last_offset_info = next->info;
        } else if (fates) {
            fates[(contribution->start + next->offset) / 4] = fate_of(dwarf, section, symbol);
        }
    }
}

static void render_object(void *context, size_t rank)
{
    const struct render_job *job = context;
    FOR_EACH(contribution, &job->dwarf->objects[rank].contributions) {
        if (contribution->kind != DWARF_KIND_COUNT)
            job->renderer.render(job->renderer.context, contribution->id,
                                 job->dwarf->sections[contribution->kind].bytes + contribution->start);
        examine_relocations(job->dwarf, contribution, &job->scratches[thread_number()]);
    }
}

static bool holds_addresses(enum dwarf_kind kind)
{
    return kind != DWARF_STR && kind != DWARF_LINE_STR && kind != DWARF_ABBREV && kind != DWARF_STR_OFFSETS;
}

static bool find_section(struct linked_dwarf *dwarf, enum dwarf_kind kind)
{
    struct linked_section *section = &dwarf->sections[kind];
    const struct output_section *output = find_output(dwarf->layout, dwarf_section_name(kind, false));
    if (output && !output->omitted && output->type == SHT_PROGBITS) {
        const char *problem = NULL;
        if (output->size > UINT32_MAX)
            problem = "is larger than 4 GiB";
        else if ((output->flags & SHF_ALLOC) || output->address || output->literals.count)
            problem = "has an address or data from a script";
        if (problem) {
            report_warning("--compact-debug-info: %s %s; nothing is compacted", output->name, problem);
            return false;
        }
        section->output = output;
        section->size = output->size;
    }
    /* The spare byte ends a string that lacks its terminator. */
    section->bytes = NEW_ARRAY(uint8_t, (size_t)section->size + 1);
    if (holds_addresses(kind))
        section->fates = NEW_ARRAY(uint8_t, section->size / 4 + 1);
    return true;
}

static void list_contributions(struct linked_dwarf *dwarf, const struct output_section *output)
{
    enum dwarf_kind kind = kind_of_output(dwarf, output);
    for (uint32_t i = 0; i < output->member_count; i++) {
        uint32_t id = output->members[i];
        const struct input_section *section = &dwarf->layout->program->sections[id];
        uint32_t start = dwarf->layout->section_addresses[id];
        if (section->size && (kind != DWARF_KIND_COUNT || section->relocation_count))
            PUSH(&dwarf->objects[section->object].contributions,
                 (struct contribution){ kind, id, start, start + section->size });
    }
}

static bool warn_of_obstacle(const struct linked_dwarf *dwarf)
{
    const struct program *program = dwarf->layout->program;
    for (size_t rank = 0; rank < program->objects.count; rank++) {
        if (dwarf->objects[rank].obstacle) {
            report_warning(
                "--compact-debug-info: %s: %s refers to the debug information; nothing is compacted",
                object_name(program->objects.items[rank].source), dwarf->objects[rank].obstacle);
            return true;
        }
    }
    return false;
}

bool render_linked_dwarf(struct linked_dwarf *dwarf, const struct layout *layout,
                         struct section_renderer renderer)
{
    const struct program *program = layout->program;
    dwarf->layout = layout;
    dwarf->big_endian = program->target->format->big_endian;
    for (enum dwarf_kind kind = 0; kind < DWARF_KIND_COUNT; kind++) {
        if (!find_section(dwarf, kind) || !dwarf->sections[DWARF_INFO].size)
            return false;
    }
    dwarf->objects = NEW_ARRAY(struct object_sections, program->objects.count);
    FOR_EACH(output, &layout->outputs) {
        if (!((*output)->flags & SHF_ALLOC) && !(*output)->omitted)
            list_contributions(dwarf, *output);
    }
    struct render_job job = { dwarf, renderer, NEW_ARRAY(struct scratch, scheduler_thread_count()) };
    parallel_for(program->objects.count, render_object, &job);
    return !errors_reported() && !warn_of_obstacle(dwarf);
}

static void examine_object_again(void *context, size_t rank)
{
    const struct render_job *job = context;
    FOR_EACH(contribution, &job->dwarf->objects[rank].contributions)
        examine_relocations(job->dwarf, contribution, &job->scratches[thread_number()]);
}

void reconsider_duplicates(struct linked_dwarf *dwarf)
{
    const struct program *program = dwarf->layout->program;
    bool is_needed = false;
    FOR_EACH(object, &program->objects)
        is_needed = is_needed
                    || (dwarf->objects[object->rank].detail != DETAIL_FULL && is_compiled_object(object)
                        && object->source->groups.count);
    struct render_job job = { .dwarf = dwarf,
                              .scratches = NEW_ARRAY(struct scratch, scheduler_thread_count()) };
    if (is_needed)
        parallel_for(program->objects.count, examine_object_again, &job);
}

void open_linked_dwarf(struct dwarf_file *file, const struct linked_dwarf *dwarf, size_t rank)
{
    struct dwarf_section sections[DWARF_KIND_COUNT];
    for (enum dwarf_kind kind = 0; kind < DWARF_KIND_COUNT; kind++)
        sections[kind] = (struct dwarf_section){ .kind = kind,
                                                 .is_loaded = true,
                                                 .bytes = dwarf->sections[kind].bytes,
                                                 .size = dwarf->sections[kind].size };
    const struct program *program = dwarf->layout->program;
    open_dwarf_in_memory(file, program, &program->objects.items[rank], sections, DWARF_KIND_COUNT);
}

struct fragment *carry_over(const struct linked_dwarf *dwarf, const struct contribution *contribution,
                            struct scratch *scratch)
{
    const struct program *program = dwarf->layout->program;
    const struct input_section *section = &program->sections[contribution->id];
    struct fragment *fragment = NEW(struct fragment);
    *fragment = (struct fragment){ .kind = contribution->kind, .origin = { true, contribution->start } };
    fragment->bytes.items = dwarf->sections[contribution->kind].bytes + contribution->start;
    fragment->bytes.count = section->size;
    const struct elf_relocation *relocations = relocations_of(section, program->target, scratch);
    for (const struct elf_relocation *next = relocations; next < relocations + section->relocation_count;
         next++) {
        const struct symbol *symbol = symbol_of(program, section, next);
        unsigned size = pointer_size(program, section, next);
        enum dwarf_kind kind = symbol && size ? kind_of_symbol(dwarf, symbol) : DWARF_KIND_COUNT;
        /* No section reaches 4 GiB, so only the low half of a 64-bit offset changes. */
        uint32_t position = next->offset + (dwarf->big_endian ? size - OFFSET_SIZE : 0);
        if (kind == DWARF_STR)
            PUSH(&fragment->strings, position);
        else if (is_rewritten(kind))
            PUSH(&fragment->fixups, (struct fixup_record){ position, FIX_CARRIED, .kind = kind });
    }
    return fragment;
}
