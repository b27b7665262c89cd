/* String merging keeps one copy of each piece (a string or a constant) of the SHF_MERGE sections. The copy
 * that stays is the first in input order, however the threads happen to run:
 *
 *     a.o has "red" "green"       a.o keeps both
 *     b.o has "green" "blue"      b.o keeps only "blue", and its "green" gets the address of a.o's
 *
 * Equal pieces already have one id. Sections are handled in stretches of 32 KiB, so that the threads can
 * share even one section. First, every stretch tries to become the owner of its pieces' ids, and an atomic
 * update leaves the earliest stretch as the owner. Then each stretch keeps only what it owns, which gives the
 * sections their new sizes. With -O2, a string that is the end of a longer one is not kept either (tail
 * merging). */
#include "layout/merge/merge.h"

#include "base/scheduler.h"
#include "base/search.h"
#include "layout/merge/cut.h"
#include "layout/merge/tails.h"

enum {
    PREFETCH_DISTANCE = 16,
};

struct merger {
    struct layout *layout;
    struct program *program; /* Only for the steps that change the sections' sizes. */
    string_owner *owners;
    const uint32_t *longer_strings; /* The result of find_tail_merges, or NULL without tail merging. */
    /* What the current step does with each stretch, and then with each section. */
    void (*visit_stretch)(const struct merger *merger, struct stretch_place place);
    void (*finish_section)(struct input_section *section); /* May be NULL. */
};

static struct piece_stretch *stretch_at(const struct layout *layout, struct stretch_place place)
{
    return &layout->program->sections[place.section].merged->pieces->stretches[place.index];
}

struct section_visit {
    const struct merger *merger;
    uint32_t section;
};

static void visit_stretches(void *context, size_t begin, size_t end)
{
    const struct section_visit *visit = context;
    for (size_t index = begin; index < end; index++)
        visit->merger->visit_stretch(visit->merger, (struct stretch_place){ visit->section, index });
}

static void visit_merged_sections(void *context, size_t rank)
{
    const struct merger *merger = context;
    const struct program *program = merger->layout->program;
    FOR_EACH(id, &program->objects.items[rank].merged_sections) {
        if (!is_live_merged(merger->layout, *id))
            continue;
        struct section_visit visit = { merger, *id };
        share_stretches(program->sections[*id].merged->pieces, visit_stretches, &visit);
        if (merger->finish_section)
            merger->finish_section(&WRITABLE(merger->program->sections)[*id]);
    }
}

static void run_step(struct merger merger, void (*visit_stretch)(const struct merger *, struct stretch_place),
                     void (*finish_section)(struct input_section *))
{
    merger.visit_stretch = visit_stretch;
    merger.finish_section = finish_section;
    parallel_for(merger.layout->program->objects.count, visit_merged_sections, &merger);
}

static bool is_used(const struct merged_section *merged, uint32_t start, uint32_t end)
{
    for (uint32_t offset = start; offset < end; offset = align_up(offset + 1, 32)) {
        uint32_t bits =
            atomic_load_explicit(&merged->used_bytes[offset / 32], memory_order_relaxed) >> offset % 32;
        if (bits && offset + __builtin_ctz(bits) < end)
            return true;
    }
    return false;
}

static void forget_unused_pieces(const struct layout *layout, struct stretch_place place)
{
    const struct merged_section *merged = layout->program->sections[place.section].merged;
    const struct piece_stretch *stretch = stretch_at(layout, place);
    for (uint32_t i = 1; merged->used_bytes && i <= stretch->count; i++) {
        uint32_t start = place.index * STRETCH_SIZE + stretch->starts[i];
        if (!is_used(merged, start, start + piece_length(layout->strings, stretch, i)))
            stretch->strings[i] = 0;
    }
}

/* Makes this stretch the string's owner and returns true, unless it or an earlier stretch is the owner
 * already. */
static bool try_to_own(string_owner *owner, uint64_t own)
{
    uint64_t best = atomic_load_explicit(owner, memory_order_relaxed);
    while (best < own) {
        if (atomic_compare_exchange_weak(owner, &best, own))
            return true;
    }
    return false;
}

static void choose_owners(const struct merger *merger, struct stretch_place place)
{
    forget_unused_pieces(merger->layout, place);
    struct piece_stretch *stretch = stretch_at(merger->layout, place);
    string_owner *owners = merger->owners;
    const uint64_t own = owner_key(place);
    const uint32_t *strings = stretch->strings;
    /* Nearly all pieces have an earlier owner. This loop finds the others without a branch. */
    uint16_t numbers[STRETCH_SIZE];
    uint32_t open_count = 0;
    for (uint32_t number = 1, count = stretch->count; number <= count; number++) {
        __builtin_prefetch((const char *)&strings[number] + LOOK_AHEAD);
        numbers[open_count] = number;
        open_count += atomic_load_explicit(&owners[strings[number]], memory_order_relaxed) < own;
    }
    stretch->kept = NEW_ARRAY(struct kept_string, open_count);
    for (uint32_t i = 0; i < open_count; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): all were stored. */
        uint32_t id = strings[numbers[i]];
        if (id && try_to_own(&owners[id], own))
            stretch->kept[stretch->kept_count++] =
                (struct kept_string){ id, piece_length(merger->layout->strings, stretch, numbers[i]) };
    }
}

/* Returns the offset of the next kept piece, given where the one before ended. */
static uint64_t piece_offset(const struct input_section *section, uint64_t end_of_previous)
{
    return align_up(end_of_previous, section_alignment(section));
}

static void shrink_stretch(const struct merger *merger, struct stretch_place place)
{
    const struct input_section *section = &merger->layout->program->sections[place.section];
    struct piece_stretch *stretch = stretch_at(merger->layout, place);
    uint32_t count = 0;
    for (uint32_t i = 0; i < stretch->kept_count; i++) {
        struct kept_string string = stretch->kept[i];
        if (merger->owners[string.id] != owner_key(place)
            || (merger->longer_strings && merger->longer_strings[string.id]))
            continue;
        stretch->kept[count++] = string;
        stretch->kept_size = piece_offset(section, stretch->kept_size) + string.length;
    }
    stretch->kept_count = count;
}

static void join_stretches(struct input_section *section)
{
    struct piece_table *table = section->merged->pieces;
    if (section->merged->used_bytes)
        carry_pieces_over(table);
    section->size = 0;
    for (struct piece_stretch *stretch = table->stretches; stretch < table->stretches + table->stretch_count;
         stretch++) {
        stretch->kept_offset = stretch->kept_count ? piece_offset(section, section->size) : section->size;
        section->size = stretch->kept_offset + stretch->kept_size;
    }
}

/* Lists each tail-merged string in the stretch that owns the longer string, which will give it its
 * address. */
static void list_tail_strings(const struct merger *merger)
{
    const struct layout *layout = merger->layout;
    for (uint32_t id = 1; id < pool_id_limit(layout->strings); id++) {
        uint32_t longer = merger->longer_strings[id];
        if (!longer)
            continue;
        uint32_t offset = pooled_at(layout->strings, longer)->length - pooled_at(layout->strings, id)->length;
        PUSH(&stretch_at(layout, place_of_owner(&merger->owners[longer]))->tails,
             (struct tail_string){ id, longer, offset });
    }
}

void merge_sections(struct layout *layout, const struct liveness *liveness, struct program *program)
{
    layout->liveness = liveness;
    cut_merged_sections(layout);
    size_t id_limit = pool_id_limit(layout->strings) + 1;
    struct merger merger = { .layout = layout,
                             .program = program,
                             .owners = NEW_ARRAY(string_owner, id_limit) };
    run_step(merger, choose_owners, NULL);
    if (layout->program->options->optimization >= 2)
        merger.longer_strings = find_tail_merges(layout, merger.owners);
    run_step(merger, shrink_stretch, join_stretches);
    if (merger.longer_strings)
        list_tail_strings(&merger);
    /* The owners are no longer needed, and their memory is cheaper than fresh pages. */
    layout->string_addresses = memset((void *)merger.owners, 0, id_limit * sizeof(uint64_t));
}

static void place_stretch(const struct merger *merger, struct stretch_place place)
{
    struct layout *layout = merger->layout;
    const struct input_section *section = &layout->program->sections[place.section];
    const struct piece_stretch *stretch = stretch_at(layout, place);
    uint64_t offset = stretch->kept_offset;
    for (uint32_t i = 0; i < stretch->kept_count; i++) {
        offset = piece_offset(section, offset);
        WRITABLE_AT(layout->string_addresses, stretch->kept[i].id) =
            layout->section_addresses[place.section] + offset;
        offset += stretch->kept[i].length;
    }
    FOR_EACH(tail, &stretch->tails)
        WRITABLE_AT(layout->string_addresses, tail->string) =
            layout->string_addresses[tail->longer] + tail->offset;
}

void place_all_strings(struct layout *layout)
{
    run_step((struct merger){ .layout = layout }, place_stretch, NULL);
}

static void write_stretch(const struct layout *layout, const struct input_section *section,
                          const struct piece_stretch *stretch, uint8_t *to)
{
    uint64_t offset = 0;
    for (uint32_t i = 0; i < stretch->kept_count; i++) {
        if (i + PREFETCH_DISTANCE < stretch->kept_count)
            __builtin_prefetch(pooled_at(layout->strings, stretch->kept[i + PREFETCH_DISTANCE].id));
        offset = piece_offset(section, offset);
        memcpy(to + offset, pooled_at(layout->strings, stretch->kept[i].id)->text, stretch->kept[i].length);
        offset += stretch->kept[i].length;
    }
}

void write_merged_part(const struct layout *layout, const struct input_section *section, uint64_t offset,
                       uint64_t size, uint8_t *to)
{
    const struct piece_stretch *stretches = section->merged->pieces->stretches;
    size_t count = section->merged->pieces->stretch_count;
    if (section->alignment_log2)
        memset(to, 0, size);
    size_t first = FIRST_NOT_BEFORE(i, 0, count, stretches[i].kept_offset < offset);
    for (size_t i = first; i < count && stretches[i].kept_offset < offset + size; i++)
        write_stretch(layout, section, &stretches[i], to + (stretches[i].kept_offset - offset));
}
