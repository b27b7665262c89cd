#include "relink/incremental/uses.h"

#include "relink/incremental/growth.h"
#include "sections/relocations.h"

struct found_reference {
    uint32_t global;
    struct reference_record record;
};

/* One thread's. */
struct workspace {
    struct scratch relocations;
    VECTOR(struct found_reference) found;
    char separation[CACHE_LINE];
};

struct search {
    const struct link *link;
    struct uses *uses;
    struct workspace *workspaces;
};

struct section_search {
    const struct relocation_rules *rules;
    const struct linked_object *object;
    const struct input_section *section;
    const struct output_section *output;
    struct workspace *workspace;
    bool *is_used;
    uint64_t start; /* Where input offset zero is in the output section. */
};

static bool depends_on_definition(const struct howto *howto, const struct symbol *symbol, bool is_loaded)
{
    if (howto->term == TERM_PLT)
        return !is_loaded || !(symbol->flags & (SYMBOL_PREEMPTIBLE | SYMBOL_IFUNC));
    return howto->term == TERM_SYMBOL || howto->term == TERM_SIZE || howto->term >= TERM_THREAD_OFFSET;
}

static void note_reference(const struct section_search *search, const struct elf_relocation *relocation,
                           const struct fixup *fixup, const struct symbol *symbol)
{
    const struct target *target = search->rules->target;
    bool is_loaded = is_allocated(search->section);
    uint32_t global = relocation_symbol(relocation) - search->object->source->table.first_global;
    search->is_used[global] |= is_loaded;
    if (!is_defined_here(symbol) || symbol->file == search->object->rank
        || !depends_on_definition(fixup->howto, symbol, is_loaded))
        return;
    enum action action =
        is_loaded ? choose_action(search->rules, fixup->howto, symbol, search->section->flags & SHF_WRITE)
                  : ACTION_NONE;
    if (action == ACTION_LOADER && (symbol->flags & SYMBOL_PREEMPTIBLE))
        return;
    uint64_t offset = search->start + fixup->offset;
    bool fits_record = offset <= UINT32_MAX && fixup->addend == (int32_t)fixup->addend
                       && !(ELF64_R_TYPE(relocation->info) & ~target->relocation_type_mask);
    enum reference_kind kind = action == ACTION_NONE       ? REFERENCE_DIRECT
                               : action == ACTION_RELATIVE ? REFERENCE_RELATIVE
                                                           : REFERENCE_INTRICATE;
    struct reference_record record = {
        .offset = offset,
        .output = search->output->index,
        .kind = fits_record ? kind : REFERENCE_INTRICATE,
        .addend = (int32_t)fixup->addend,
        .howto = (int32_t)((uintptr_t)fixup->howto - (uintptr_t)target->howtos),
    };
    PUSH(&search->workspace->found, (struct found_reference){ global, record });
}

static void search_relocations(const struct section_search *search, const struct elf_relocation *next,
                               size_t count)
{
    const struct program *program = search->rules->program;
    const struct object *source = search->object->source;
    bool is_loaded = is_allocated(search->section);
    struct code_site site = make_code_site(search->rules, search->section);
    for (site.relocations_end = next + count; next < site.relocations_end;) {
        uint32_t index = relocation_symbol(next);
        bool is_global = index >= source->table.first_global;
        if (index >= source->table.count || (!is_global && !is_loaded)) {
            next++;
            continue;
        }
        const struct symbol *symbol = &program->symbols[source->symbol_ids[index]];
        struct fixup fixup = { howto_of(program->target, next->info), next->offset, next->addend, 1 };
        site.relocation = next;
        if (is_loaded && fixup.howto->sequence && !is_plain_distance(fixup.howto, symbol))
            relax_fixup(search->rules, &site, symbol, &fixup);
        if (is_global)
            note_reference(search, next, &fixup, symbol);
        next += fixup.consumed;
    }
}

static void search_frames(struct section_search search, const struct record_place *places)
{
    const struct frame_section *frames = search.section->frames;
    uint64_t start = search.start;
    for (uint32_t i = frames->first_record; i < frames->first_record + frames->record_count; i++) {
        const struct frame_record *record = &search.object->frames.items[i];
        uint32_t skipped = record->points_by_distance;
        if (places[i].offset == RECORD_DROPPED || skipped == record->relocation_count)
            continue;
        search.start = start + places[i].offset - record->offset;
        search_relocations(&search, frame_relocations(search.rules->program->sections, record) + skipped,
                           record->relocation_count - skipped);
    }
}

static void group_by_symbol(struct uses *uses, const struct workspace *workspace, uint32_t global_count)
{
    uint32_t *firsts = uses->first_references = NEW_ARRAY(uint32_t, global_count + 2);
    FOR_EACH(found, &workspace->found)
        firsts[found->global + 2]++;
    for (uint32_t i = 2; i < global_count + 2; i++)
        firsts[i] += firsts[i - 1];
    RESERVE(&uses->references, workspace->found.count);
    uses->references.count = workspace->found.count;
    FOR_EACH(found, &workspace->found)
        uses->references.items[firsts[found->global + 1]++] = found->record;
}

static void search_object(void *context, size_t rank)
{
    const struct search *search = context;
    const struct link *link = search->link;
    const struct linked_object *object = &link->program.objects.items[rank];
    struct workspace *workspace = &search->workspaces[thread_number()];
    struct uses *uses = &search->uses[rank];
    uses->is_used = NEW_ARRAY(bool, global_count(object->source));
    workspace->found.count = 0;
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        const struct input_section *section = &link->program.sections[id];
        if (!section->relocation_count || !is_live(&link->liveness, id))
            continue;
        const struct output_section *output = output_of(&link->layout, id);
        if (!is_allocated(section) && growth_of(output->name)->kind == GROWTH_BY_SETS)
            continue;
        struct section_search one = { &link->scanner.rules,
                                      object,
                                      section,
                                      output,
                                      workspace,
                                      uses->is_used,
                                      link->layout.section_addresses[id] - output->address };
        if (section->kind == SECTION_FRAMES)
            search_frames(one, link->unwind.objects[rank].places);
        else
            search_relocations(&one, relocations_of(section, link->program.target, &workspace->relocations),
                               section->relocation_count);
    }
    group_by_symbol(uses, workspace, global_count(object->source));
}

const struct uses *find_uses(const struct link *link)
{
    struct search search = { link, NEW_ARRAY(struct uses, link->program.objects.count),
                             NEW_ARRAY(struct workspace, scheduler_thread_count()) };
    parallel_for(link->program.objects.count, search_object, &search);
    return search.uses;
}
