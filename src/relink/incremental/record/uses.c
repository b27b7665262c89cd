#include "relink/incremental/record/uses.h"

#include "layout/place/islands.h"
#include "relink/incremental/rules/growth.h"
#include "relocate/cursor.h"
#include "sections/relocations.h"

/* One thread's. */
struct workspace {
    struct scratch relocations;
    struct reference_packer packer;
    char separation[CACHE_LINE];
};

struct use_search {
    const struct link *link;
    struct uses *uses;
    struct workspace *workspaces;
    bool *has_sets; /* By output: it is a list of sets, whose fields have no lasting places. */
};

struct section_search {
    const struct layout *layout;
    struct relocation_cursor cursor;
    const struct linked_object *object;
    const struct output_section *output;
    struct reference_packer *packer;
    struct uses *uses;
    uint64_t start; /* Where input offset zero is in the output section. */
};

static bool depends_on_definition(const struct howto *howto, const struct symbol *symbol, bool is_loaded)
{
    if (howto->term == TERM_PLT)
        return !is_loaded || !(symbol->flags & (SYMBOL_PREEMPTIBLE | SYMBOL_IFUNC));
    return term_has(howto->term, TERM_FOLLOWS_DEFINITION);
}

/* The offset becomes one in the output's copy of the section. A paired relocation comes to count from its own
 * place, with an addend that makes up for the distance from its leader. */
static struct relaxed_relocation as_placed(const struct relocation_cursor *cursor,
                                           struct relaxed_relocation relocation)
{
    const struct program *program = cursor->rules->program;
    uint32_t id = cursor->section - program->sections;
    follow_shortening(cursor, &relocation);
    relocation.fixup.offset = offset_after_shrinking(program, id, relocation.fixup.offset);
    if (is_paired(&relocation))
        relocation.fixup.addend = (int64_t)(relocation.fixup.addend + relocation.fixup.offset
                                            - offset_after_shrinking(program, id, relocation.formula_offset));
    return relocation;
}

static bool is_plain_pair(const struct relaxed_relocation *relocation)
{
    return relocation->formula->term == TERM_SYMBOL
           && relocation->formula->origin == relocation->fixup.howto->origin
           && relocation->record->addend == 0;
}

/* Whether a record says all that it takes to compute the field again. */
static bool fits_record(const struct target *target, const struct relaxed_relocation *relocation,
                        uint64_t offset)
{
    const struct fixup *fixup = &relocation->fixup;
    return offset <= UINT32_MAX && fixup->addend == (int32_t)fixup->addend
           && !(ELF64_R_TYPE(relocation->record->info) & ~target->relocation_type_mask)
           && (!is_paired(relocation) || is_plain_pair(relocation))
           && operation_of_row(fixup->howto) == OPERATION_STORE;
}

/* `action` is ACTION_UNKNOWN unless the caller knows it. */
SPECIALIZED void note_reference(const struct section_search *search,
                                const struct relaxed_relocation *relocation, enum action action)
{
    const struct program *program = search->cursor.rules->program;
    const struct target *target = program->target;
    const struct fixup *fixup = &relocation->fixup;
    uint32_t index = relocation_symbol(relocation->formula_record);
    const struct symbol *symbol = &program->symbols[search->cursor.symbol_ids[index]];
    bool is_loaded = is_allocated(search->cursor.section);
    uint32_t global = index - search->object->source->table.first_global;
    if (is_loaded)
        atomic_store_explicit(&search->uses->is_used[global], true, memory_order_relaxed);
    if (!is_defined_here(symbol) || symbol->file == search->object->rank
        || !depends_on_definition(relocation->formula, symbol, is_loaded))
        return;
    if (action == ACTION_UNKNOWN)
        action = is_loaded ? action_of(&search->cursor, relocation) : ACTION_NONE;
    if (action == ACTION_LOADER && (symbol->flags & SYMBOL_PREEMPTIBLE))
        return;
    struct relaxed_relocation placed;
    if (UNLIKELY(search->cursor.section->is_shrunk || is_paired(relocation))) {
        placed = as_placed(&search->cursor, *relocation);
        relocation = &placed;
        fixup = &placed.fixup;
    }
    uint64_t offset = search->start + fixup->offset;
    enum reference_kind kind = action == ACTION_NONE       ? REFERENCE_DIRECT
                               : action == ACTION_RELATIVE ? REFERENCE_RELATIVE
                                                           : REFERENCE_NEEDS_RELINK;
    /* An instruction that has moved to a patch is no longer at its relocation's offset. */
    if (search->cursor.section->is_patched
        && find_patch(search->layout, search->cursor.section - program->sections, fixup->offset))
        kind = REFERENCE_NEEDS_RELINK;
    struct reference_record record = {
        .offset = offset,
        .output = search->output->index,
        .kind = fits_record(target, relocation, offset) ? kind : REFERENCE_NEEDS_RELINK,
        .addend = (int32_t)fixup->addend,
        .howto = (int32_t)((uintptr_t)fixup->howto - (uintptr_t)target->howtos),
    };
    atomic_store_explicit(&search->uses->has_references[global], true, memory_order_relaxed);
    pack_reference(search->packer, &search->uses->references, index, record);
}

static bool is_global_index(const struct symbol_table *table, uint32_t index)
{
    return index >= table->first_global && index < table->count;
}

static void search_unusual(struct section_search *search)
{
    struct relaxed_relocation relocation;
    take_relocation(&search->cursor, &relocation);
    if (is_global_index(&search->object->source->table, relocation_symbol(relocation.formula_record)))
        note_reference(search, &relocation, ACTION_UNKNOWN);
}

/* Goes through the relocations that the cursor is aimed at. Even a local's relocation matters if it is an
 * unusual one: it may consume the next, or have a leader. */
static void search_loaded(struct section_search *search)
{
    struct relocation_cursor *cursor = &search->cursor;
    const struct relocation_rules *rules = cursor->rules;
    uint32_t first_global = search->object->source->table.first_global;
    while (relocations_left(cursor)) {
        struct relaxed_relocation relocation;
        peek_relocation(cursor, &relocation);
        enum action action =
            usual_action(rules, relocation.original, &rules->program->symbols[relocation.symbol]);
        if (action != ACTION_NONE && action != ACTION_RELATIVE) {
            search_unusual(search);
            continue;
        }
        if (relocation_symbol(cursor->next++) >= first_global)
            note_reference(search, &relocation, action);
    }
}

static void search_unloaded(struct section_search *search)
{
    struct relocation_cursor *cursor = &search->cursor;
    const struct symbol_table *table = &search->object->source->table;
    const struct elf_relocation *end = cursor->site.relocations_end;
    for (const struct elf_relocation *next = cursor->next; next < end; next++) {
        if (!is_global_index(table, relocation_symbol(next)))
            continue;
        cursor->next = next;
        search_unusual(search);
    }
}

static void search_frames(struct section_search *search, const struct record_place *places)
{
    uint64_t start = search->start;
    FOR_EACH_KEPT_RECORD(at, search->cursor.rules->program, search->cursor.section, places) {
        search->start = start + record_shift(at);
        if (aim_at_record(&search->cursor, at.record))
            search_loaded(search);
    }
}

static void search_section(void *context, uint32_t id, const struct elf_relocation *relocations, size_t count)
{
    const struct use_search *search = context;
    const struct link *link = search->link;
    const struct input_section *section = &link->program.sections[id];
    struct section_search one;
    one.output = output_of(&link->layout, id);
    if (!is_allocated(section) && !one.output->omitted && search->has_sets[one.output->index])
        return;
    one.layout = &link->layout;
    one.object = object_of(&link->program, section);
    one.packer = &search->workspaces[thread_number()].packer;
    one.uses = &search->uses[section->object];
    one.start = link->layout.section_addresses[id] - one.output->address;
    start_cursor(&one.cursor, &link->scanner.rules, section);
    aim_cursor(&one.cursor, relocations, count);
    if (section->kind == SECTION_FRAMES)
        search_frames(&one, link->unwind.objects[section->object].places);
    else if (one.cursor.relaxes)
        search_loaded(&one);
    else
        search_unloaded(&one);
}

static void search_object(void *context, size_t rank)
{
    struct use_search *search = context;
    const struct program *program = &search->link->program;
    const struct linked_object *object = &program->objects.items[rank];
    struct scratch *scratch = &search->workspaces[thread_number()].relocations;
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        const struct input_section *section = &program->sections[id];
        if (section->relocation_count && is_live(&search->link->liveness, id))
            search_section(search, id, relocations_of(section, program->target, scratch),
                           section->relocation_count);
    }
}

struct use_search *start_use_search(const struct link *link)
{
    struct use_search *search = NEW(struct use_search);
    *search = (struct use_search){ link, NEW_ARRAY(struct uses, link->program.objects.count),
                                   NEW_ARRAY(struct workspace, scheduler_thread_count()),
                                   NEW_ARRAY(bool, link->layout.header_count) };
    FOR_EACH(object, &link->program.objects) {
        search->uses[object->rank].is_used = NEW_ARRAY(atomic_bool, global_count(object->source));
        search->uses[object->rank].has_references = NEW_ARRAY(atomic_bool, global_count(object->source));
    }
    FOR_EACH(output, &link->layout.outputs) {
        if (!(*output)->omitted)
            search->has_sets[(*output)->index] = growth_of((*output)->name)->kind == GROWTH_BY_SETS;
    }
    return search;
}

struct relocation_observer observer_of(struct use_search *search)
{
    return (struct relocation_observer){ search_section, search };
}

const struct uses *finish_use_search(struct use_search *search)
{
    for (unsigned thread = 0; thread < scheduler_thread_count(); thread++)
        finish_run(&search->workspaces[thread].packer);
    return search->uses;
}

const struct uses *find_uses(const struct link *link)
{
    struct use_search *search = start_use_search(link);
    parallel_for(link->program.objects.count, search_object, search);
    return finish_use_search(search);
}
