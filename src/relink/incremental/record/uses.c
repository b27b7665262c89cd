#include "relink/incremental/record/uses.h"

#include "layout/place/islands.h"
#include "relink/incremental/rules/growth.h"
#include "relocate/cursor.h"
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
    const struct layout *layout;
    struct relocation_cursor cursor;
    const struct linked_object *object;
    const struct output_section *output;
    struct workspace *workspace;
    bool *is_used;
    uint64_t start; /* Where input offset zero is in the output section. */
};

static bool depends_on_definition(const struct howto *howto, const struct symbol *symbol, bool is_loaded)
{
    if (howto->term == TERM_PLT)
        return !is_loaded || !(symbol->flags & (SYMBOL_PREEMPTIBLE | SYMBOL_IFUNC));
    return term_has(howto->term, TERM_FOLLOWS_DEFINITION);
}

/* Whether a record says all that it takes to compute the field again. */
static bool fits_record(const struct target *target, const struct relaxed_relocation *relocation,
                        uint64_t offset)
{
    const struct fixup *fixup = &relocation->fixup;
    return offset <= UINT32_MAX && fixup->addend == (int32_t)fixup->addend
           && !(ELF64_R_TYPE(relocation->record->info) & ~target->relocation_type_mask)
           && !is_paired(relocation) && operation_of_row(fixup->howto) == OPERATION_STORE;
}

static void note_reference(const struct section_search *search, const struct relaxed_relocation *relocation)
{
    const struct program *program = search->cursor.rules->program;
    const struct target *target = program->target;
    const struct fixup *fixup = &relocation->fixup;
    uint32_t index = relocation_symbol(relocation->formula_record);
    const struct symbol *symbol = &program->symbols[search->cursor.symbol_ids[index]];
    bool is_loaded = is_allocated(search->cursor.section);
    uint32_t global = index - search->object->source->table.first_global;
    search->is_used[global] |= is_loaded;
    if (!is_defined_here(symbol) || symbol->file == search->object->rank
        || !depends_on_definition(relocation->formula, symbol, is_loaded))
        return;
    enum action action = is_loaded ? action_of(&search->cursor, relocation) : ACTION_NONE;
    if (action == ACTION_LOADER && (symbol->flags & SYMBOL_PREEMPTIBLE))
        return;
    uint64_t offset = search->start + fixup->offset;
    enum reference_kind kind = action == ACTION_NONE       ? REFERENCE_DIRECT
                               : action == ACTION_RELATIVE ? REFERENCE_RELATIVE
                                                           : REFERENCE_NEEDS_RELINK;
    /* An instruction that has moved to a patch is no longer at its relocation's offset. */
    if (find_patch(search->layout, search->cursor.section - program->sections, fixup->offset))
        kind = REFERENCE_NEEDS_RELINK;
    struct reference_record record = {
        .offset = offset,
        .output = search->output->index,
        .kind = fits_record(target, relocation, offset) ? kind : REFERENCE_NEEDS_RELINK,
        .addend = (int32_t)fixup->addend,
        .howto = (int32_t)((uintptr_t)fixup->howto - (uintptr_t)target->howtos),
    };
    PUSH(&search->workspace->found, (struct found_reference){ global, record });
}

static bool is_global_index(const struct symbol_table *table, uint32_t index)
{
    return index >= table->first_global && index < table->count;
}

/* Goes through the relocations that the cursor is aimed at. */
static void search_relocations(struct section_search *search)
{
    struct relocation_cursor *cursor = &search->cursor;
    const struct symbol_table *table = &search->object->source->table;
    while (relocations_left(cursor)) {
        /* In a loaded section even a local's relocation matters: it may consume the next, or have a leader.
         */
        const struct elf_relocation *end = cursor->site.relocations_end;
        const struct elf_relocation *next = cursor->next;
        while (!cursor->relaxes && next < end && !is_global_index(table, relocation_symbol(next)))
            next++;
        if (next == end)
            return;
        cursor->next = next;
        struct relaxed_relocation relocation;
        take_relocation(cursor, &relocation);
        if (is_global_index(table, relocation_symbol(relocation.formula_record)))
            note_reference(search, &relocation);
    }
}

static void search_frames(struct section_search *search, const struct record_place *places)
{
    uint64_t start = search->start;
    FOR_EACH_KEPT_RECORD(at, search->cursor.rules->program, search->cursor.section, places) {
        search->start = start + record_shift(at);
        if (aim_at_record(&search->cursor, at.record))
            search_relocations(search);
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
        struct section_search one = { .layout = &link->layout,
                                      .object = object,
                                      .output = output,
                                      .workspace = workspace,
                                      .is_used = uses->is_used,
                                      .start = link->layout.section_addresses[id] - output->address };
        start_cursor(&one.cursor, &link->scanner.rules, section);
        if (section->kind == SECTION_FRAMES) {
            search_frames(&one, link->unwind.objects[rank].places);
            continue;
        }
        aim_cursor(&one.cursor, relocations_of(section, link->program.target, &workspace->relocations),
                   section->relocation_count);
        search_relocations(&one);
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
