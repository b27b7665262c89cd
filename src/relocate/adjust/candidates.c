#include "relocate/adjust/candidates.h"

#include "base/sort.h"
#include "relocate/adjust/code.h"
#include "relocate/complaints.h"
#include "sections/relocations.h"

#include <stdlib.h>

enum {
    NO_SITE = UINT32_MAX,
    PREFETCH_DISTANCE = 4,
};

/* One thread's. */
struct workspace {
    struct scratch chosen;
    VECTOR(struct candidate_site) sites;
    /* The upper and lower parts. Those of one group have the same key, and the value is an index into
     * `sites`, or NO_SITE for a lower part that cannot change. */
    VECTOR(struct keyed) parts;
    char separation[CACHE_LINE];
};

struct search {
    struct program *program;
    const struct layout *layout;
    const struct relocation_rules *rules;
    const struct slots *slots;
    struct workspace *workspaces;
    shrunk_vector *found;
    bool *is_wanted; /* By type. */
};

struct section_search {
    const struct search *search;
    struct workspace *workspace;
    struct relocation_cursor cursor;
    uint32_t id;
    uint64_t taken_end; /* Of the code of the latest site. */
    bool has_upper_parts;
};

/* `length` is that of the code which the site may change. */
static bool add_site(struct section_search *section, const struct relaxed_relocation *relocation,
                     const struct short_form *forms, uint64_t length)
{
    const struct relocation_cursor *cursor = &section->cursor;
    const struct fixup *fixup = &relocation->fixup;
    const char *problem = NULL;
    if (cursor->site.size > INT32_MAX)
        problem = "is in a section of over 2 GiB, which cannot be shortened";
    else if (fixup->offset < section->taken_end || !range_fits(fixup->offset, length, cursor->site.size))
        problem = "shortens code that lies outside its section, or that another relocation has shortened";
    if (problem) {
        complain(cursor->rules->program, (struct reference){ section->id, relocation->symbol, fixup->offset },
                 relocation->original, problem);
        return false;
    }
    section->taken_end = fixup->offset + length;
    PUSH(&section->workspace->sites,
         (struct candidate_site){
             .forms = forms,
             .relocation = relocation->record - (const struct elf_relocation *)cursor->section->relocations,
             .offset = fixup->offset,
             .symbol = relocation->symbol,
             .addend = (int32_t)fixup->addend,
             .group = NO_GROUP,
             .term = relocation->formula->term,
             .shrinking = fixup->howto->shrinking,
             .choice = KEEPS_ITS_FORM,
         });
    return true;
}

/* Most calls in a large program go too far. Shrinking is taken not to halve a distance; where it does, a call
 * merely stays longer than it might be. */
static bool is_far_call(const struct section_search *section, const struct elf_relocation *relocation)
{
    const struct search *search = section->search;
    if (!search->slots || howto_of(search->rules->target, relocation->info)->term != TERM_PLT)
        return false;
    uint64_t place = search->layout->section_addresses[section->id] + relocation->offset;
    uint64_t destination =
        destination_of(search->slots, TERM_PLT, section->cursor.symbol_ids[relocation_symbol(relocation)],
                       relocation->addend);
    uint64_t limit = 2 * search->rules->target->shrinking->call_reach;
    uint64_t mask = address_mask(search->rules->target->format);
    return ((destination - place + limit) & mask) > 2 * limit && ((destination + limit) & mask) > 2 * limit;
}

static bool lies_in_code_or_constants(const struct layout *layout, const struct symbol *symbol)
{
    if (symbol->section)
        return layout->program->sections[symbol->section].flags & (SHF_EXECINSTR | SHF_MERGE);
    const struct output_section *output = output_of_symbol(layout, symbol);
    return output && (output->flags & SHF_EXECINSTR);
}

static const struct short_form *ask_for_forms(struct section_search *section,
                                              const struct relaxed_relocation *relocation)
{
    struct relocation_cursor *cursor = &section->cursor;
    const struct relocation_rules *rules = cursor->rules;
    bool is_usual =
        usual_action(rules, relocation->formula, &rules->program->symbols[relocation->symbol]) == ACTION_NONE;
    if (relocation->fixup.addend != (int32_t)relocation->fixup.addend
        || !(is_usual || is_computed_by_linker(cursor, relocation)))
        return NULL;
    cursor->site.relocation = relocation->record;
    return rules->target->shrinking->find_forms(&(struct shrink_site){
        .code = &cursor->site,
        .howto = relocation->fixup.howto,
        .formula = relocation->formula,
        .leader = relocation->formula_record,
        .object_flags = object_of(rules->program, cursor->section)->source->file.header->flags,
        .may_shorten = rules->may_shorten,
        .names_code = relocation->formula->leads_pair
                      && lies_in_code_or_constants(section->search->layout,
                                                   &rules->program->symbols[relocation->symbol]),
    });
}

/* A pair is tied by its label. Other parts go together if they name the same symbol. */
static uint64_t group_key(const struct section_search *section, const struct relaxed_relocation *relocation)
{
    if (!relocation->original->leads_pair && relocation->original->term != TERM_PAIRED)
        return relocation->symbol;
    return 1ULL << 32
           | (relocation->formula_record
              - (const struct elf_relocation *)section->cursor.section->relocations);
}

static void examine_next(struct section_search *section)
{
    struct relaxed_relocation relocation;
    take_relocation(&section->cursor, &relocation);
    enum shrinking shrinking = relocation.fixup.howto->shrinking;
    if (shrinking == SHRINKS_AS_PADDING) {
        if (relocation.fixup.addend)
            add_site(section, &relocation, NULL, relocation.fixup.addend);
        return;
    }
    const struct short_form *forms = ask_for_forms(section, &relocation);
    bool is_added = forms && add_site(section, &relocation, forms, forms->kept + forms->removed);
    uint64_t index = is_added ? section->workspace->sites.count - 1 : NO_SITE;
    if (shrinking == SHRINKS_AS_LOWER || (shrinking == SHRINKS_AS_UPPER && is_added))
        PUSH(&section->workspace->parts, (struct keyed){ group_key(section, &relocation), index });
    section->has_upper_parts |= shrinking == SHRINKS_AS_UPPER && is_added;
}

static int compare_parts(const void *left, const void *right)
{
    const struct keyed *one = left;
    const struct keyed *other = right;
    if (one->key != other->key)
        return one->key < other->key ? -1 : 1;
    return (one->value > other->value) - (one->value < other->value);
}

/* The parts are those of one key, in order. */
static void form_group(struct candidate_site *sites, const struct keyed *parts, const struct keyed *end)
{
    if (end[-1].value == NO_SITE)
        return;
    const struct keyed *first_lower = parts;
    while (first_lower < end && sites[first_lower->value].shrinking != SHRINKS_AS_LOWER)
        first_lower++;
    for (const struct keyed *part = parts; first_lower < end && part < end; part++)
        sites[part->value].group = first_lower->value;
}

static void form_groups(struct workspace *workspace)
{
    struct keyed *parts = workspace->parts.items;
    size_t count = workspace->parts.count;
    qsort(parts, count, sizeof *parts, compare_parts);
    for (size_t begin = 0, end = 0; begin < count; begin = end) {
        while (end < count && parts[end].key == parts[begin].key)
            end++;
        form_group(workspace->sites.items, parts + begin, parts + end);
    }
}

/* Short forms count from zero or from the global pointer, so in output that moves, no address has one. */
static bool is_worth_examining(const struct search *search, const struct howto *howto)
{
    if (howto->shrinking == SHRINKS_NEVER || howto->shrinking == SHRINKS_AS_PADDING)
        return howto->shrinking == SHRINKS_AS_PADDING;
    bool is_address = howto->term == TERM_SYMBOL || (howto->term == TERM_PAIRED && !howto->sequence);
    return search->slots && !(is_address && search->rules->position_independent);
}

/* The loops are separate so that the cache misses of all the symbols overlap. */
static void examine_relocations(struct section_search *section)
{
    const struct search *search = section->search;
    struct relocation_cursor *cursor = &section->cursor;
    const struct elf_relocation *all = cursor->next;
    size_t count = relocations_left(cursor);
    uint32_t *chosen = scratch_reserve(&section->workspace->chosen, count * sizeof *chosen);
    size_t chosen_count = 0;
    for (size_t i = 0; i < count; i++) {
        chosen[chosen_count] = i;
        chosen_count += search->is_wanted[howto_of(search->rules->target, all[i].info)->type];
    }
    for (size_t i = 0; search->slots && i < chosen_count; i++)
        prefetch_symbol(search->layout, cursor->symbol_ids[relocation_symbol(&all[chosen[i]])]);
    for (size_t i = 0; i < chosen_count; i++) {
        cursor->next = &all[chosen[i]];
        if (!is_far_call(section, cursor->next))
            examine_next(section);
    }
}

static void search_section(const struct search *search, uint32_t id, shrunk_vector *found)
{
    struct input_section *input = &WRITABLE(search->program->sections)[id];
    sort_relocations(input, search->rules->target);
    struct workspace *workspace = &search->workspaces[thread_number()];
    workspace->sites.count = workspace->parts.count = 0;
    struct section_search section = { .search = search, .workspace = workspace, .id = id };
    start_cursor(&section.cursor, search->rules, input);
    aim_cursor(&section.cursor, input->relocations, input->relocation_count);
    examine_relocations(&section);
    size_t count = workspace->sites.count;
    if (count == 0)
        return;
    if (section.has_upper_parts)
        form_groups(workspace);
    PUSH(found, (struct shrunk_section){
                    .section = id,
                    .input_size = input->size,
                    .count = count,
                    .has_upper_parts = section.has_upper_parts,
                    .sites = copy_of(workspace->sites.items, count * sizeof(struct candidate_site)),
                    .deletions = allocate_array(count, sizeof(struct deletion)),
                });
}

static void search_sections(void *context, size_t begin, size_t end)
{
    const struct search *search = context;
    for (uint32_t id = begin; id < end; id++) {
        uint32_t later = id + PREFETCH_DISTANCE;
        if (later < end && is_live(search->layout->liveness, later)
            && is_code_with_contents(&search->program->sections[later]))
            prefetch_encoded_relocations(&search->program->sections[later]);
        if (is_placed_code(search->layout, id) && search->layout->program->sections[id].relocation_count)
            search_section(search, id, &search->found[begin / CODE_SECTIONS_PER_TASK]);
    }
}

shrunk_vector *find_candidates(const struct layout *layout, const struct relocation_rules *rules,
                               const struct slots *slots, struct program *program)
{
    struct search search = { program,
                             layout,
                             rules,
                             slots,
                             NEW_ARRAY(struct workspace, scheduler_thread_count()),
                             NEW_ARRAY(shrunk_vector, code_task_count(layout)),
                             NEW_ARRAY(bool, rules->target->howto_count) };
    for (uint32_t type = 0; type < rules->target->howto_count; type++)
        search.is_wanted[type] = is_worth_examining(&search, howto_of(rules->target, type));
    parallel_for_code(layout, search_sections, &search);
    return search.found;
}
