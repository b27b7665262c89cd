/* Finds a place in a script's layout for each orphan section. */
#include "layout/order/orphans.h"

#include "base/sort.h"
#include "layout/outputs.h"
#include "layout/place/regions.h"
#include "sections/load.h"

enum trait {
    TRAIT_ALLOCATED = 1 << 0,
    TRAIT_CONTENTS = 1 << 1,
    TRAIT_READ_ONLY = 1 << 2,
    TRAIT_CODE = 1 << 3,
    TRAIT_THREAD_LOCAL = 1 << 4,
    ALL_TRAITS = (1 << 5) - 1,
    LOADED = TRAIT_ALLOCATED | TRAIT_CONTENTS,
};

enum orphan_kind {
    ORPHAN_CODE,
    ORPHAN_CONSTANTS,
    ORPHAN_RELOCATIONS,
    ORPHAN_NOTE,
    ORPHAN_TDATA,
    ORPHAN_TBSS,
    ORPHAN_DATA,
    ORPHAN_BSS,
    ORPHAN_LAST, /* Sections that take no memory, and those whose address an option gives. */
    ORPHAN_KIND_COUNT,
};

static const struct {
    const char *usual_name;
    unsigned traits;          /* The traits of a section with the usual name, while it has no members. */
    unsigned decisive_traits; /* The traits that must agree, if no section agrees in all of them. */
} kinds[ORPHAN_KIND_COUNT] = {
    [ORPHAN_CODE] = { ".text", LOADED | TRAIT_READ_ONLY | TRAIT_CODE, ALL_TRAITS & ~TRAIT_READ_ONLY },
    [ORPHAN_CONSTANTS] = { ".rodata", LOADED | TRAIT_READ_ONLY, LOADED | TRAIT_READ_ONLY },
    [ORPHAN_RELOCATIONS] = { NULL, 0, LOADED | TRAIT_READ_ONLY },
    [ORPHAN_NOTE] = { ".interp", LOADED | TRAIT_READ_ONLY, LOADED | TRAIT_READ_ONLY },
    [ORPHAN_TDATA] = { ".tdata", LOADED | TRAIT_THREAD_LOCAL, LOADED },
    [ORPHAN_TBSS] = { NULL, 0, LOADED },
    [ORPHAN_DATA] = { ".data", LOADED, LOADED | TRAIT_THREAD_LOCAL },
    [ORPHAN_BSS] = { ".bss", TRAIT_ALLOCATED, TRAIT_ALLOCATED },
};

struct adopter {
    struct layout *layout;
    struct step *latest[ORPHAN_KIND_COUNT];
};

/* False for a section that a script names but puts nothing in. */
static bool is_used(const struct output_section *output)
{
    return (output->flags & (SHF_ALLOC | SHF_WRITE)) || !output->omitted;
}

static unsigned traits_of(const struct output_section *output)
{
    for (enum orphan_kind kind = 0; kind < ORPHAN_KIND_COUNT && !is_used(output); kind++) {
        if (kinds[kind].usual_name && text_equals(kinds[kind].usual_name, output->name))
            return kinds[kind].traits;
    }
    return (output->flags & SHF_ALLOC ? TRAIT_ALLOCATED : 0)
           | (output->type == SHT_NOBITS ? 0 : TRAIT_CONTENTS)
           | (output->flags & SHF_WRITE ? 0 : TRAIT_READ_ONLY)
           | (output->flags & SHF_EXECINSTR ? TRAIT_CODE : 0)
           | (output->flags & SHF_TLS ? TRAIT_THREAD_LOCAL : 0);
}

static enum orphan_kind kind_of(const struct output_section *output)
{
    if (!(output->flags & SHF_ALLOC) || output->fixed_address.given || !output->leading_member)
        return ORPHAN_LAST;
    if (output->type == SHT_NOTE)
        return ORPHAN_NOTE;
    if (output->flags & SHF_TLS)
        return output->type == SHT_NOBITS ? ORPHAN_TBSS : ORPHAN_TDATA;
    if (output->type == SHT_NOBITS)
        return ORPHAN_BSS;
    if (output->flags & SHF_WRITE)
        return ORPHAN_DATA;
    if (output->type == SHT_RELA || output->type == SHT_REL)
        return ORPHAN_RELOCATIONS;
    return output->flags & SHF_EXECINSTR ? ORPHAN_CODE : ORPHAN_CONSTANTS;
}

static struct step *find_named(const struct layout *layout, const char *name)
{
    FOR_EACH_STEP(step, layout)
    {
        if (name && step->output && text_equals(step->output->name, name))
            return step;
    }
    return NULL;
}

/* Whether the section's type, which is that of its first member, is the orphan's. A NOLOAD section matches no
 * type, and nor does one whose first member is SHT_NOBITS but follows script data. */
static bool is_typed_like(const struct layout *layout, const struct output_section *output,
                          const struct output_section *orphan)
{
    if (!output->leading_member || description_of(output)->no_load)
        return false;
    if (layout->program->sections[output->leading_member].contents)
        return output->type == orphan->type;
    const struct statement *placing =
        layout->rules.items[layout->section_rules[output->leading_member]].statement;
    FOR_EACH(statement, &description_of(output)->statements) {
        if (is_datum(statement) && (!placing || statement < placing))
            return false;
    }
    return orphan->type == SHT_NOBITS;
}

static struct step *last_alike(const struct layout *layout, const struct output_section *orphan,
                               unsigned compared, bool same_type)
{
    struct step *found = NULL;
    FOR_EACH_STEP(step, layout)
    {
        const struct output_section *output = step->output;
        if (!output || ((traits_of(output) ^ traits_of(orphan)) & compared))
            continue;
        if (!same_type || !is_used(output) || is_typed_like(layout, output, orphan))
            found = step;
    }
    return found;
}

/* TLS sections must be adjacent, with .tbss last. */
static struct step *thread_local_neighbour(const struct layout *layout, const struct output_section *orphan)
{
    struct step *found = NULL;
    bool in_block = false;
    FOR_EACH_STEP(step, layout)
    {
        unsigned traits = step->output ? traits_of(step->output) : 0;
        bool belongs = (traits & TRAIT_THREAD_LOCAL) && (traits & TRAIT_ALLOCATED);
        if (belongs ? !(traits & TRAIT_CONTENTS) && orphan->type != SHT_NOBITS : in_block && step->output)
            break;
        in_block |= belongs;
        found = belongs || (traits & LOADED) == LOADED ? step : found;
    }
    return found;
}

/* The loader wants .rela.dyn before the other relocations, and all of them together. */
static struct step *relocation_neighbour(const struct layout *layout)
{
    struct step *found = NULL;
    FOR_EACH_STEP(step, layout)
    {
        if (step->output && starts_with(step->output->name, ".rel"))
            break;
        unsigned traits = step->output ? traits_of(step->output) : 0;
        if ((traits & TRAIT_ALLOCATED) && (traits & TRAIT_READ_ONLY) && is_used(step->output))
            found = step;
    }
    return found;
}

static bool is_loaded_note(const struct step *step)
{
    return step->output && step->output->type == SHT_NOTE && takes_memory(step->output);
}

static struct step *last_of_first_notes(const struct layout *layout)
{
    struct step *found = NULL;
    FOR_EACH_STEP(step, layout)
    {
        if (is_loaded_note(step))
            found = step;
        else if (found && step->output && is_used(step->output))
            break;
    }
    return found;
}

/* GNU ld lets an unused .text or .rodata match any type, and so puts a .bss-like orphan among the code, where
 * it fills the file and makes the code writable. We put it after the variables instead, as gold does. */
static struct step *keep_zeros_from_code(const struct layout *layout, struct step *neighbour)
{
    if (!neighbour || is_used(neighbour->output) || !(traits_of(neighbour->output) & TRAIT_READ_ONLY))
        return neighbour;
    FOR_EACH_STEP(step, layout)
    {
        if (step->output && (step->output->flags & SHF_WRITE)
            && (takes_memory(step->output) || is_thread_local(step->output)))
            neighbour = step;
    }
    return neighbour;
}

static bool has_loaded_note(const struct elf_file *file)
{
    for (uint32_t i = 1; i < file->section_count; i++) {
        if (file->sections[i].type == SHT_NOTE && (file->sections[i].flags & SHF_ALLOC))
            return true;
    }
    return false;
}

static bool starts_by_moving_dot(const struct layout *layout)
{
    for (const struct step *step = layout->plan.next; step && !step->output; step = step->next) {
        if (moves_dot(step->statement))
            return true;
    }
    return false;
}

/* Whether a section other than the first has an LMA of its own (AT), while the first has none. */
static bool loads_a_section_apart(const struct layout *layout)
{
    bool is_first = true;
    FOR_EACH_STEP(step, layout)
    {
        if (!step->output || !takes_memory(step->output))
            continue;
        if (description_of(step->output)->load_address)
            return !is_first;
        is_first = false;
    }
    return false;
}

/* Whether orphan notes go before all other sections. GNU ld finds no section like the build id, and so puts
 * it first, unless a note of the first input has already found a place. Scripts count on that when they load
 * the variables straight after the constants. Other scripts may count on gold, which leaves the first bytes
 * alone. */
static bool notes_come_first(const struct layout *layout, const struct output_section *orphan)
{
    const struct program *program = layout->program;
    if (!loads_a_section_apart(layout) || program->objects.count <= INTERNAL_OBJECT + 1
        || has_loaded_note(&program->objects.items[INTERNAL_OBJECT + 1].source->file))
        return false;
    /* A note that came first would be at address zero, or in no region. */
    if (layout->regions.count ? !region_by_attributes(layout, orphan) : !starts_by_moving_dot(layout))
        return false;
    FOR_EACH(output, &layout->outputs) {
        if (takes_memory(*output) && text_equals((*output)->name, ".note.gnu.build-id"))
            return !(*output)->description;
    }
    return false;
}

/* Returns the section that the orphan should follow, or NULL if none is like it. */
static struct step *find_neighbour(const struct layout *layout, const struct output_section *orphan,
                                   enum orphan_kind kind)
{
    if (kind == ORPHAN_TDATA || kind == ORPHAN_TBSS)
        return thread_local_neighbour(layout, orphan);
    struct step *found = kind == ORPHAN_RELOCATIONS ? relocation_neighbour(layout)
                         : kind == ORPHAN_NOTE      ? last_of_first_notes(layout)
                                                    : NULL;
    found = found ? found : find_named(layout, kinds[kind].usual_name);
    if (!found && kind == ORPHAN_NOTE && notes_come_first(layout, orphan))
        return NULL;
    for (int same_type = 1; same_type >= 0; same_type--) {
        found = found ? found : last_alike(layout, orphan, ALL_TRAITS, same_type);
        found = found ? found : last_alike(layout, orphan, kinds[kind].decisive_traits, same_type);
    }
    return kind == ORPHAN_BSS ? keep_zeros_from_code(layout, found) : found;
}

/* Nothing may come between the sections of an overlay. */
static struct step *skip_overlay(struct step *step)
{
    while (step->output && description_of(step->output)->in_overlay
           && !step->output->description->overlay_end) {
        do
            step = step->next;
        while (!step->output && step->next);
    }
    return step;
}

/* The assignments after a section belong to it, up to the first that moves the location counter; from there
 * on they prepare the next section. At the very start of the script, the first move is skipped too, as it
 * sets the address of whatever comes first. */
static struct step *skip_own_assignments(struct step *neighbour, bool at_start)
{
    struct step *before_move = NULL;
    struct step *step = neighbour;
    for (; step->next; step = step->next) {
        const struct step *next = step->next;
        if (is_loaded_note(next) && !next->statement)
            continue;
        if (!next->statement || next->statement->kind == STATEMENT_OUTPUT_SECTION) {
            bool takes_none =
                next->output && next->output->member_count && !(next->output->flags & SHF_ALLOC);
            return before_move && !takes_none ? before_move : step;
        }
        if (moves_dot(next->statement) && !before_move) {
            before_move = at_start ? NULL : step;
            at_start = false;
        }
    }
    return step;
}

struct step *place_after_section(struct layout *layout, struct step *step)
{
    return skip_own_assignments(step ? skip_overlay(step) : &layout->plan, !step);
}

static void adopt(struct adopter *adopter, struct output_section *orphan, enum orphan_kind kind)
{
    struct layout *layout = adopter->layout;
    struct step *neighbour = adopter->latest[kind];
    struct step *previous = neighbour;
    if (!neighbour) {
        neighbour = kind == ORPHAN_LAST ? NULL : find_neighbour(layout, orphan, kind);
        previous = place_after_section(layout, neighbour);
    }
    while (kind == ORPHAN_LAST && previous->next)
        previous = previous->next;
    if (neighbour && kind != ORPHAN_LAST) {
        orphan->region = neighbour->output->region;
        orphan->load_region = neighbour->output->load_region;
        orphan->segment_names = neighbour->output->segment_names;
    }
    adopter->latest[kind] = add_step_after(previous, orphan, NULL);
}

/* The sort key for the order in which orphans are placed. Notes come first, by falling alignment, so that
 * those of one alignment can share a segment. */
static uint64_t turn_of(const struct output_section *orphan)
{
    enum orphan_kind kind = kind_of(orphan);
    uint64_t group = kind == ORPHAN_NOTE ? MAX_ALIGNMENT_LOG2 - log2_ceiling(orphan->alignment)
                                         : MAX_ALIGNMENT_LOG2 + 1 + (kind == ORPHAN_LAST);
    return group << 32 | orphan->members[0];
}

void plan_orphans(struct layout *layout)
{
    struct keyed *order = NEW_ARRAY(struct keyed, layout->outputs.count);
    size_t count = 0;
    for (size_t i = 0; i < layout->outputs.count; i++) {
        const struct output_section *output = layout->outputs.items[i];
        if (!output->description && output->member_count)
            order[count++] = (struct keyed){ turn_of(output), i };
    }
    order = sort_by_key(order, count);
    struct adopter adopter = { .layout = layout };
    for (size_t i = 0; i < count; i++) {
        struct output_section *orphan = writable_output(layout, layout->outputs.items[order[i].value]);
        adopt(&adopter, orphan, kind_of(orphan));
    }
}

static void report_orphan(const struct program *program, const struct output_section *output,
                          const struct input_section *section)
{
    bool is_expected = section->object == INTERNAL_OBJECT && (section->size == 0 || output->description);
    if (is_expected || is_linker_comment(section) || is_common_family(section->family))
        return;
    const char *name = describe_section(object_of(program, section), section);
    if (program->options->placement.orphan_handling == ORPHANS_REFUSED)
        report_error("%s: orphan section: the layout has no place for it", name);
    else
        report_warning("%s: orphan section is being placed in %s", name, output->name);
}

void report_orphans(const struct layout *layout)
{
    if (layout->program->options->placement.orphan_handling == ORPHANS_PLACED)
        return;
    FOR_EACH(place, &layout->outputs) {
        const struct output_section *output = *place;
        const struct rule *rule = &layout->rules.items[output->rule_by_name];
        for (uint32_t i = 0; output->has_orphans && i < rule->member_count; i++)
            report_orphan(layout->program, output,
                          &layout->program->sections[output->members[rule->first_member + i]]);
    }
}
