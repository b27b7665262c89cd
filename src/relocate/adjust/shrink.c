/* A pass has two steps, so that all threads see the same addresses. First each candidate chooses a form, from
 * the addresses of the latest placement. Then each section adds up what its candidates remove, and keeps only
 * the padding that its alignments still need. Once a pass changes no offset, all its choices are exact.
 *
 * Some instructions can only change together:
 *
 *     lui a0, %hi(x)               the upper part
 *     lw  a1, %lo(x)(a0)           a lower part, which becomes "lw a1, 2044(gp)"
 *     lw  a2, %lo(x + 4)(a0)       another, which the global pointer does not reach
 *
 * A lower part may always change by itself. The upper part goes only if all the lower parts of its group have
 * changed, so here it stays. Lower parts in other sections, such as the function's cold part, are not in the
 * group. For their sake the upper part also stays unless the rest of the variable is within reach. */
#include "relocate/adjust/shrink.h"

#include "relocate/adjust/code.h"
#include "relocate/complaints.h"

#include <inttypes.h>

enum {
    /* Each pass brings a few more destinations within reach. Code may go on getting shorter while a pass
     * gains a worthwhile share of it. In large code most calls stay far, and one pass gains nearly all. */
    PASSES_OF_FREE_SHRINKING = 12,
    WORTHWHILE_SHARE = 256,
    LARGE_CODE_SIZE = 16 * MIB,
    PREFETCH_DISTANCE = 2,
    USUAL_ALIGNMENT = 16, /* It is assumed for a variable that has no input section. */
};

struct task_result {
    uint64_t size;
    uint64_t gain;
    bool has_changed;
    bool lacks_padding;
};

struct pass {
    const struct shrinker *shrinker;
    const struct layout *layout;
    const struct slots *slots; /* NULL if sections have no addresses. */
    struct program *program;
    struct task_result *results;
};

/* The highest destination that a lower part may have if it shares this upper part. Compilers share one for
 * the offsets that cannot leave an aligned block, and assembly does for the fields of a variable. */
static uint64_t last_shared_destination(const struct program *program, const struct candidate_site *upper,
                                        uint64_t destination)
{
    const struct symbol *symbol = &program->symbols[upper->symbol];
    uint64_t alignment =
        symbol->section ? section_alignment(&program->sections[symbol->section]) : USUAL_ALIGNMENT;
    uint64_t block = 1ULL << __builtin_ctzll(destination | alignment);
    uint64_t size = symbol->type == STT_OBJECT ? size_of_symbol(program, symbol) : 0;
    uint64_t rest = (uint64_t)upper->addend < size ? size - upper->addend : 0;
    return destination + MAX(block, rest) - 1;
}

static bool is_usable(const struct pass *pass, const struct candidate_site *site,
                      const struct short_form *form, uint64_t destination, uint64_t place)
{
    if (!form_reaches(form, destination, place, pass->slots))
        return false;
    return form->kept || site->shrinking != SHRINKS_AS_UPPER
           || form_reaches(form, last_shared_destination(pass->program, site, destination), place,
                           pass->slots);
}

static void choose_form(const struct pass *pass, const struct shrunk_section *shrunk, size_t index,
                        bool may_go)
{
    struct candidate_site *site = &shrunk->sites[index];
    uint32_t removed = removed_before(shrunk, index);
    uint32_t most_removed =
        pass->shrinker->only_grows ? shrunk->deletions[index].total - removed : UINT32_MAX;
    uint64_t place = pass->layout->section_addresses[shrunk->section] + site->offset - removed;
    uint64_t destination = destination_of(pass->slots, site->term, site->symbol, site->addend);
    const struct short_form *form = site->forms;
    while (form->howto
           && (form->removed > most_removed || !(form->kept || may_go)
               || !is_usable(pass, site, form, destination, place)))
        form++;
    site->choice = form->howto ? form - site->forms : KEEPS_ITS_FORM;
}

static void choose_in_section(const struct pass *pass, const struct shrunk_section *shrunk)
{
    struct candidate_site *sites = shrunk->sites;
    for (size_t i = 0; i < shrunk->count; i++) {
        if (!sites[i].forms || sites[i].shrinking == SHRINKS_AS_UPPER)
            continue;
        choose_form(pass, shrunk, i, true);
        sites[i].needs_upper = false;
        if (sites[i].group != NO_GROUP && sites[i].choice == KEEPS_ITS_FORM)
            sites[sites[i].group].needs_upper = true;
    }
    for (size_t i = 0; shrunk->has_upper_parts && i < shrunk->count; i++) {
        if (sites[i].shrinking == SHRINKS_AS_UPPER)
            choose_form(pass, shrunk, i, sites[i].group != NO_GROUP && !sites[sites[i].group].needs_upper);
    }
}

SPECIALIZED void prefetch_destinations(const struct layout *layout, const struct shrunk_section *shrunk)
{
    for (size_t i = 0; i < shrunk->count; i++)
        prefetch_symbol(layout, shrunk->sites[i].symbol);
}

static void choose_forms(void *context, size_t task)
{
    const struct pass *pass = context;
    const shrunk_vector *sections = &pass->shrinker->sections[task];
    for (size_t i = 0; i < sections->count; i++) {
        if (i + PREFETCH_DISTANCE < sections->count)
            prefetch_destinations(pass->layout, &sections->items[i + PREFETCH_DISTANCE]);
        choose_in_section(pass, &sections->items[i]);
    }
}

static uint64_t alignment_after(const struct candidate_site *padding)
{
    return 1ULL << log2_ceiling(padding->addend + 1ULL);
}

/* An update puts a section at some multiple of its alignment, which is then as good as zero. */
static uint64_t needed_padding(const struct pass *pass, const struct shrunk_section *shrunk, size_t index)
{
    uint64_t start = pass->slots ? pass->layout->section_addresses[shrunk->section] : 0;
    uint64_t place = start + shrunk->sites[index].offset - removed_before(shrunk, index);
    return -place & (alignment_after(&shrunk->sites[index]) - 1);
}

static void delete_in_section(const struct pass *pass, const struct shrunk_section *shrunk,
                              struct task_result *result)
{
    struct input_section *section = &WRITABLE(pass->program->sections)[shrunk->section];
    uint32_t total = 0;
    for (size_t i = 0; i < shrunk->count; i++) {
        const struct candidate_site *site = &shrunk->sites[i];
        const struct short_form *form = chosen_form(site);
        uint32_t kept = form ? form->kept : 0;
        total += form ? form->removed : 0;
        if (!site->forms) {
            uint64_t needed = needed_padding(pass, shrunk, i);
            kept = MIN(needed, (uint64_t)site->addend);
            total += site->addend - kept;
            result->lacks_padding |=
                kept < needed || (!pass->slots && alignment_after(site) > section_alignment(section));
        }
        result->has_changed |= shrunk->deletions[i].total != total;
        shrunk->deletions[i] = (struct deletion){ site->offset + kept, total };
    }
    uint64_t size = shrunk->input_size - total;
    result->size += size;
    result->gain += section->size - MIN(size, section->size);
    section->size = size;
    section->is_shrunk = true;
    pass->program->shrunk_sections[shrunk->section] = shrunk;
}

static void delete_bytes(void *context, size_t task)
{
    const struct pass *pass = context;
    struct task_result result = { 0 };
    FOR_EACH(shrunk, &pass->shrinker->sections[task])
        delete_in_section(pass, shrunk, &result);
    pass->results[task] = result;
}

static struct task_result delete_everywhere(struct pass *pass)
{
    size_t task_count = code_task_count(pass->layout);
    pass->results = NEW_ARRAY(struct task_result, task_count);
    parallel_for(task_count, delete_bytes, pass);
    struct task_result all = { 0 };
    for (const struct task_result *result = pass->results; result < pass->results + task_count; result++) {
        all.size += result->size;
        all.gain += result->gain;
        all.has_changed |= result->has_changed;
        all.lacks_padding |= result->lacks_padding;
    }
    return all;
}

static void report_lack_of_padding(void *context, size_t task)
{
    const struct pass *pass = context;
    FOR_EACH(shrunk, &pass->shrinker->sections[task]) {
        for (size_t i = 0; i < shrunk->count; i++) {
            const struct candidate_site *site = &shrunk->sites[i];
            if (!site->forms && needed_padding(pass, shrunk, i) > (uint64_t)site->addend)
                report_error(
                    "%s: aligning this code to %" PRIu64 " bytes takes %" PRIu64
                    " bytes of padding, but the assembler has left only %" PRId32,
                    describe_reference(pass->program, (struct reference){ shrunk->section, 0, site->offset }),
                    alignment_after(site), needed_padding(pass, shrunk, i), site->addend);
        }
    }
}

static struct optional_number find_global_pointer(const struct placement *placement)
{
    const struct program *program = placement->program;
    const struct global_pointer *pointer = program->target->global_pointer;
    uint32_t id = pointer ? find_symbol(program, pointer->name) : 0;
    /* Older loaders call a program's IFUNC resolvers before anything has set the register. */
    bool resolves_early =
        program->has_loader && placement->slots->plt.count > placement->slots->plt.import_count;
    struct optional_number address = { 0 };
    if (is_defined_here(&program->symbols[id]) && !program->options->ignores_global_pointer
        && !program->processor->lacks_global_pointer && !resolves_early)
        address.given = symbol_address(placement->layout, id, 0, &address.value) == REACHED;
    return address;
}

bool shrink_code(struct shrinker *shrinker, const struct placement *placement)
{
    struct layout *layout = placement->layout;
    /* In output that moves, no short form leads to a string. */
    if (!placement->rules->position_independent)
        place_all_strings(layout);
    place_global_symbols(layout);
    place_slots(placement->slots, layout);
    placement->slots->global_pointer = find_global_pointer(placement);
    if (!shrinker->sections)
        shrinker->sections = find_candidates(layout, placement->rules, placement->slots, placement->program);

    struct pass pass = { shrinker, layout, placement->slots, placement->program, NULL };
    parallel_for(code_task_count(layout), choose_forms, &pass);
    struct task_result result = delete_everywhere(&pass);
    shrinker->passes++;
    shrinker->only_grows |= shrinker->passes >= PASSES_OF_FREE_SHRINKING
                            || result.gain < result.size / WORTHWHILE_SHARE || result.size > LARGE_CODE_SIZE;
    if (result.has_changed)
        note_resized_code(layout);
    else if (result.lacks_padding)
        parallel_for(code_task_count(layout), report_lack_of_padding, &pass);
    return result.has_changed;
}

bool shrink_padding(const struct layout *layout, const struct relocation_rules *rules,
                    struct program *program)
{
    struct shrinker shrinker = { .sections = find_candidates(layout, rules, NULL, program) };
    return !delete_everywhere(&(struct pass){ .shrinker = &shrinker, .layout = layout, .program = program })
                .lacks_padding;
}
