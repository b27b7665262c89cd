#include "relocate/adjust/shrink.h"

#include "relocate/adjust/code.h"
#include "relocate/complaints.h"
#include "relocate/cursor.h"

/* It takes effect once the pass is over, so that all tasks see the same addresses. */
struct proposal {
    uint32_t section;
    struct shrunk_section shrunk;
};

struct shrinker {
    const struct placement *placement;
    bool only_grows;
    VECTOR(struct proposal) *proposals; /* By task. */
};

/* What the earlier deletions of a section amount to. */
struct progress {
    uint64_t removed;
    uint64_t end; /* Of the last, in the input. */
};

static uint32_t most_removed(const struct shrinker *shrinker, uint32_t id, uint32_t relocation)
{
    if (!shrinker->only_grows)
        return UINT32_MAX;
    const struct shrunk_section *old = shrinker->placement->layout->program->shrunk_sections[id];
    const struct shortening *earlier = old ? find_shortening(old, relocation) : NULL;
    return earlier ? earlier->removed : 0;
}

static bool ask_target(const struct shrinker *shrinker, uint32_t id, struct relocation_cursor *cursor,
                       struct progress progress, struct deletion *deletion)
{
    const struct slots *slots = shrinker->placement->slots;
    const struct program *program = slots->layout->program;
    struct relaxed_relocation relocation;
    take_relocation(cursor, &relocation);
    const struct fixup *fixup = &relocation.fixup;
    if (!is_computed_by_linker(cursor, &relocation) || fixup->offset > cursor->site.size)
        return false;
    cursor->site.relocation = relocation.record;
    deletion->relocation = relocation.record - (const struct elf_relocation *)cursor->section->relocations;
    struct shrink_site site = {
        .code = &cursor->site,
        .fixup = fixup,
        .place = slots->layout->section_addresses[id] + fixup->offset - progress.removed,
        .destination = term_value(slots, relocation.formula->term, relocation.symbol, fixup->addend),
        .may_relax = program->options->relax,
        .most_removed = most_removed(shrinker, id, deletion->relocation),
    };
    struct shortening *shortening = &deletion->shortening;
    *shortening = (struct shortening){ .howto = fixup->howto, .addend = fixup->addend };
    if (!program->target->shrinking->shorten(&site, shortening)
        || (shortening->removed > site.most_removed && !shortening->is_padding))
        return false;
    deletion->offset = fixup->offset + shortening->kept;
    deletion->removed_before = progress.removed;
    if (fixup->offset >= progress.end && range_fits(deletion->offset, shortening->removed, cursor->site.size))
        return true;
    complain(program, (struct reference){ id, relocation.symbol, fixup->offset }, relocation.original,
             "shortens code that lies outside its section, or that another relocation has shortened");
    return false;
}

static struct shrunk_section shorten_section(const struct shrinker *shrinker, uint32_t id)
{
    const struct input_section *section = &shrinker->placement->layout->program->sections[id];
    struct relocation_cursor cursor;
    start_cursor(&cursor, shrinker->placement->rules, section);
    struct shrunk_section shrunk = { .input_size = cursor.site.size };
    struct progress progress = { 0 };
    for (aim_cursor(&cursor, section->relocations, section->relocation_count); relocations_left(&cursor);) {
        struct deletion deletion;
        if (!ask_target(shrinker, id, &cursor, progress, &deletion))
            continue;
        PUSH(&shrunk.deletions, deletion);
        progress.removed += deletion.shortening.removed;
        progress.end = deletion.offset + deletion.shortening.removed;
    }
    return shrunk;
}

static void shorten_sections(void *context, size_t begin, size_t end)
{
    const struct shrinker *shrinker = context;
    const struct layout *layout = shrinker->placement->layout;
    for (uint32_t id = begin; id < end; id++) {
        const struct input_section *section = &layout->program->sections[id];
        if (!is_placed_code(layout, id) || !may_shrink(layout->program->target, section))
            continue;
        struct proposal proposal = { id, shorten_section(shrinker, id) };
        if (proposal.shrunk.deletions.count || section->is_shrunk)
            PUSH(&shrinker->proposals[begin / CODE_SECTIONS_PER_TASK], proposal);
    }
}

static bool remove_same_bytes(const struct shrunk_section *left, const struct shrunk_section *right)
{
    if (left->deletions.count != right->deletions.count)
        return false;
    for (size_t i = 0; i < left->deletions.count; i++) {
        const struct deletion *one = &left->deletions.items[i];
        const struct deletion *other = &right->deletions.items[i];
        if (one->offset != other->offset || one->shortening.removed != other->shortening.removed)
            return false;
    }
    return true;
}

/* True if any offset has changed. */
static bool adopt(struct program *program, const struct proposal *proposal)
{
    struct input_section *section = &WRITABLE(program->sections)[proposal->section];
    const struct shrunk_section **shrunk = &program->shrunk_sections[proposal->section];
    bool has_changed = !*shrunk || !remove_same_bytes(*shrunk, &proposal->shrunk);
    *shrunk = &proposal->shrunk;
    section->is_shrunk = true;
    section->size = offset_in_shrunk(*shrunk, (*shrunk)->input_size);
    return has_changed;
}

bool shrink_code(const struct placement *placement, bool only_grows)
{
    struct layout *layout = placement->layout;
    struct shrinker shrinker = { placement, only_grows, NULL };
    shrinker.proposals = allocate_array(code_task_count(layout), sizeof *shrinker.proposals);
    parallel_for_code(layout, shorten_sections, &shrinker);
    bool has_changed = false;
    for (size_t task = 0; task < code_task_count(layout); task++) {
        FOR_EACH(proposal, &shrinker.proposals[task])
            has_changed |= adopt(placement->program, proposal);
    }
    if (has_changed)
        note_resized_code(layout);
    return has_changed;
}
