#include "debug/index/gather.h"

#include "base/scheduler.h"
#include "debug/dwarf/ranges.h"
#include "debug/dwarf/reader.h"
#include "debug/index/lending.h"
#include "debug/index/qualify.h"
#include "sections/pieces.h"

enum {
    PREFETCH_DISTANCE = 8
};

/* A name in the current unit, not yet qualified by its scope. */
struct candidate {
    const char *name;
    uint64_t key;
    struct known_name *known; /* NULL unless it `needs_one_unit`. */
    uint32_t string;          /* Its merged_string_id. */
    uint32_t scope;
    uint32_t die;
    uint8_t flags;
    bool needs_one_unit;
};

/* The state of one thread. */
struct gatherer {
    const struct layout *layout;
    const struct compaction *compaction; /* NULL unless the current object is compacted. */
    struct object_index *object;
    uint32_t unit;
    bool has_scopes; /* The unit's language qualifies names as C++ does. */
    struct qualifier qualifier;
    VECTOR(struct candidate) candidates;
    VECTOR(struct indexed_name) names;
    range_vector ranges;
    bool lists_two_units;
    struct dwarf_file compiled_file;
    struct dwarf_reader reader;
};

struct gather_job {
    struct index_contents *contents;
    const struct layout *layout;
    struct gatherer *gatherers;
};

static void add_name(struct gatherer *gatherer, const struct candidate *candidate,
                     struct qualified_name *qualified)
{
    struct indexed_name name = { .unit = gatherer->unit,
                                 .die = candidate->die,
                                 .flags = candidate->flags,
                                 .needs_one_unit = candidate->needs_one_unit };
    if (needs_both_spellings(qualified)) {
        name.text = original_text(qualified);
        PUSH(&gatherer->names, name);
    }
    name.text = &qualified->text;
    PUSH(&gatherer->names, name);
}

/* Objects are handed out in order, so the first in the link to have a name is also the first on its thread.
 * The second unit has to be in another object. */
static bool needs_this_unit(const struct gatherer *gatherer, struct known_name *known)
{
    uint32_t own_rank = gatherer->reader.file.object->rank + 1;
    if (known->is_settled || known->name->first_rank == own_rank)
        return false;
    known->is_settled = known->name->first_rank || !gatherer->lists_two_units;
    known->name->first_rank = own_rank;
    return true;
}

static void add_scoped_name(struct gatherer *gatherer, uint32_t scope, const char *name, unsigned flags,
                            bool needs_one_unit, uint32_t die)
{
    if (name)
        PUSH(&gatherer->candidates, (struct candidate){ .name = name,
                                                        .scope = gatherer->has_scopes ? scope : TOP_SCOPE,
                                                        .die = die,
                                                        .flags = flags,
                                                        .needs_one_unit = needs_one_unit });
}

/* Most candidates are types that earlier units had too. Each step is done for all of them before the next, so
 * that their cache misses overlap. */
static void drop_settled_candidates(struct gatherer *gatherer, struct walk *walk,
                                    const struct dwarf_file *file)
{
    struct qualifier *qualifier = &gatherer->qualifier;
    FOR_EACH(candidate, &gatherer->candidates)
        candidate->string = merged_string_id(file, candidate->name);
    FOR_EACH(candidate, &gatherer->candidates) {
        if (!candidate->needs_one_unit)
            continue;
        uint64_t outer = walk ? scope_hash(walk, candidate->scope) : 0;
        uint64_t hash = mix_hashes(outer, hash_of_string(candidate->name, candidate->string));
        candidate->key = key_of_name(qualifier, hash, candidate->flags);
    }
    struct candidate *candidates = gatherer->candidates.items;
    size_t count = 0;
    for (size_t i = 0; i < gatherer->candidates.count; i++) {
        if (i + 2 * PREFETCH_DISTANCE < gatherer->candidates.count)
            prefetch_known_name(qualifier, candidates[i + 2 * PREFETCH_DISTANCE].key);
        struct known_name *known =
            candidates[i].needs_one_unit ? find_known_name(qualifier, candidates[i].key) : NULL;
        candidates[count] = candidates[i];
        candidates[count].known = known;
        count += !known || !known->is_settled;
    }
    gatherer->candidates.count = count;
}

static void list_candidate(struct gatherer *gatherer, struct walk *walk, const struct candidate *candidate)
{
    struct known_name *known = candidate->known;
    struct qualified_name *name = known ? known->name : NULL;
    if (!name)
        name = make_name(&gatherer->qualifier, walk, candidate->scope, candidate->name);
    if (known)
        known->name = name;
    if (name->text.tail.length && (!known || needs_this_unit(gatherer, known)))
        add_name(gatherer, candidate, name);
}

/* Names from a list come without a walk. */
static void sift_candidates(struct gatherer *gatherer, struct walk *walk)
{
    const struct dwarf_file *file = walk ? walk->unit->file : &gatherer->compiled_file;
    if (file->cut_strings && is_worth_prefetching(file->cut_strings->merged, 2 * gatherer->candidates.count))
        prefetch_pieces(file->cut_strings->merged);
    start_qualifying(&gatherer->qualifier, walk, gatherer->candidates.count);
    drop_settled_candidates(gatherer, walk, file);
    FOR_EACH(candidate, &gatherer->candidates)
        candidate->name = nearest_copy(file, candidate->name, candidate->string);
    const struct candidate *candidates = gatherer->candidates.items;
    for (size_t i = 0; i < gatherer->candidates.count; i++) {
        if (i + PREFETCH_DISTANCE < gatherer->candidates.count)
            prefetch_range(candidates[i + PREFETCH_DISTANCE].name, 4 * CACHE_LINE);
        list_candidate(gatherer, walk, &candidates[i]);
    }
    gatherer->candidates.count = 0;
}

/* A shared type is listed under a unit that imports it, so that gdb reads both. */
static bool is_dropped(const struct gatherer *gatherer, const struct die *die)
{
    const struct unit *unit = gatherer->reader.walk.unit;
    return gatherer->compaction
           && !is_entry_visible(gatherer->compaction, unit->file->object->rank,
                                die->start - unit->section->bytes);
}

/* The flags must match those of the symbol that gdb will make for the DIE. */
static void add_declaration(struct gatherer *gatherer, const struct declaration *declaration)
{
    const struct die *die = &declaration->die;
    unsigned tag = die->abbreviation->tag;
    if ((has_attribute(die, AT_DECLARATION) && tag != DW_TAG_namespace) || is_dropped(gatherer, die))
        return;
    const char *name = declaration_name(&gatherer->reader.walk, declaration);
    bool is_alias = tag == DW_TAG_typedef || tag == DW_TAG_base_type || tag == DW_TAG_unspecified_type;
    bool is_static = is_alias || (!gatherer->has_scopes && tag != DW_TAG_module);
    add_scoped_name(
        gatherer, declaration->scope, name,
        (tag == DW_TAG_enumerator ? NAMES_VARIABLE : NAMES_TYPE) | (is_static ? NAME_IS_STATIC : 0), true, 0);
}

/* The id of the section that an address lies in, if that is in the output; otherwise zero. */
static uint32_t live_section(const struct gatherer *gatherer, struct dwarf_pointer address)
{
    uint32_t id = gatherer->reader.file.object->section_ids[address.section];
    return id && is_live(gatherer->layout->liveness, id) ? id : 0;
}

static void borrow_name(struct gatherer *gatherer, const struct die *die)
{
    struct linked_place origin = linked_reference(gatherer->reader.walk.unit, die, AT_ABSTRACT_ORIGIN);
    if (origin.section)
        PUSH(&gatherer->object->borrowed,
             (struct borrowed_name){ gatherer->unit, origin.section, origin.offset });
}

static void add_definition(struct gatherer *gatherer, const struct die *die)
{
    const struct walk *walk = &gatherer->reader.walk;
    const struct unit *unit = walk->unit;
    bool is_function = die->abbreviation->tag == DW_TAG_subprogram;
    struct dwarf_pointer start;
    if (is_function && address_value(unit, die, AT_LOW_PC, &start) && !live_section(gatherer, start))
        return;
    if (is_dropped(gatherer, die))
        return;
    unsigned flags = is_function ? NAMES_FUNCTION : NAMES_VARIABLE;
    struct lineage lineage = trace_lineage(unit, die);
    if (!lineage.is_external)
        flags |= NAME_IS_STATIC;
    if (!lineage.name)
        borrow_name(gatherer, die);
    bool may_lend = !has_code(unit);
    add_scoped_name(gatherer, gatherer->has_scopes ? scope_around(walk, lineage.first) : TOP_SCOPE,
                    lineage.name, flags, !is_function && !may_lend && !has_attribute(die, AT_LOCATION),
                    may_lend ? unit_offset(unit) + (die->start - unit->start) : 0);
}

static void add_nested_procedures(struct gatherer *gatherer, const struct die *outer)
{
    const struct unit *unit = gatherer->reader.walk.unit;
    const uint8_t *end = next_sibling(unit, outer);
    for (struct die inner = { .end = outer->end }; inner.end < end;) {
        if (read_die(unit, inner.end, &inner) && inner.abbreviation->tag == DW_TAG_subprogram
            && !has_attribute(&inner, AT_DECLARATION))
            add_definition(gatherer, &inner);
    }
}

static void add_names_from_dies(void *context, const struct unit *unit)
{
    struct gatherer *gatherer = context;
    struct walk *walk = &gatherer->reader.walk;
    gatherer->has_scopes = is_cplusplus(unit) || number_value(unit, &unit->root, AT_LANGUAGE) == DW_LANG_Rust;
    gatherer->qualifier.respells = is_cplusplus(unit);
    start_walk(walk, unit);
    for (struct declaration declaration; next_declaration(walk, &declaration);)
        add_declaration(gatherer, &declaration);
    bool may_nest = has_nested_procedures(unit);
    FOR_EACH(die, &walk->definitions) {
        add_definition(gatherer, die);
        if (may_nest)
            add_nested_procedures(gatherer, die);
    }
    sift_candidates(gatherer, walk);
}

static void add_listed_names(struct gatherer *gatherer, struct cursor *table, unsigned offset_size)
{
    while (cursor_number(table, offset_size)) {
        unsigned flags = cursor_number(table, 1) & (NAME_KINDS | NAME_IS_STATIC);
        const char *name = cursor_string(table);
        add_scoped_name(gatherer, TOP_SCOPE, name, flags, (flags & NAME_KINDS) == NAMES_TYPE, 0);
        /* clang lists enumerators as static, but gdb looks for those of C++ among the globals. */
        if (flags == (NAMES_VARIABLE | NAME_IS_STATIC))
            add_scoped_name(gatherer, TOP_SCOPE, name, NAMES_VARIABLE, true, 0);
    }
    sift_candidates(gatherer, NULL);
}

/* A skeleton's names are usually in its object's .debug_gnu_pubnames and .debug_gnu_pubtypes, which saves
 * opening the .dwo file. Returns false if they are not. */
static bool add_names_from_lists(struct gatherer *gatherer, const struct unit *unit)
{
    struct dwarf_file *file = &gatherer->compiled_file;
    bool is_listed = false;
    /* A skeleton does not give its language. Only Rust's names could be mistaken for C++, and rustc's file
     * names give it away. */
    const char *split_name = string_value(unit, &unit->root, AT_DWO_NAME);
    gatherer->qualifier.respells = !split_name || !ends_with(split_name, ".rcgu.dwo");
    FOR_EACH(section, &file->sections) {
        if (section->kind != DWARF_GNU_PUBNAMES && section->kind != DWARF_GNU_PUBTYPES)
            continue;
        load_dwarf_section(file, section);
        for (struct cursor rest = section_cursor(file, section, 0); cursor_remaining(&rest);) {
            uint8_t offset_size;
            struct cursor table = take_table(&rest, &offset_size);
            cursor_skip(&table, 2); /* The version. */
            struct dwarf_pointer owner = read_pointer(file, section, &table, offset_size);
            cursor_skip(&table, offset_size); /* The unit's size. */
            if (owner.section == unit->section->index && owner.offset == unit_offset(unit)) {
                add_listed_names(gatherer, &table, offset_size);
                is_listed = true;
            }
            if (table.overrun)
                note_damage(file, "a list of public names is truncated");
        }
    }
    if (file->damage)
        note_damage(unit->file, "%s", file->damage);
    return is_listed;
}

/* Returns false if the unit is not in the output. */
static bool list_unit(const struct gatherer *gatherer, const struct unit *unit)
{
    struct unit_copy copies[MAX_UNIT_COPIES] = { { unit->section->id, unit_offset(unit),
                                                   unit->end - unit->start } };
    size_t count = gatherer->compaction ? find_unit_copies(gatherer->compaction, unit->file->object->rank,
                                                           unit_offset(unit), copies)
                                        : 1;
    for (size_t i = 0; i < count; i++)
        PUSH(&gatherer->object->units, (struct indexed_unit){ .section = copies[i].section,
                                                              .offset = copies[i].offset,
                                                              .size = copies[i].size,
                                                              .is_type = is_type_unit(unit),
                                                              .signature = unit->signature,
                                                              .type_offset = unit->type_offset });
    return count;
}

static void add_unit(struct gatherer *gatherer, const struct unit *unit)
{
    struct object_index *object = gatherer->object;
    if (!list_unit(gatherer, unit))
        return;
    gatherer->unit = object->units.count - 1;
    read_unit_ranges(unit, &gatherer->ranges);
    RESERVE(&object->ranges, object->ranges.count + gatherer->ranges.count);
    FOR_EACH(range, &gatherer->ranges) {
        uint32_t id = live_section(gatherer, range->start);
        if (id)
            PUSH(&object->ranges,
                 (struct indexed_range){ id, gatherer->unit, range->start.offset, range->size });
    }
    bool is_skeleton = has_attribute(&unit->root, AT_DWO_NAME);
    /* The lists of names are dropped from the link, so we read them from the object as it was compiled. */
    if (is_skeleton && gatherer->compiled_file.object != unit->file->object)
        open_dwarf(&gatherer->compiled_file, unit->file->program, unit->file->object, AS_COMPILED);
    if (!is_skeleton || !add_names_from_lists(gatherer, unit))
        visit_full_units(&gatherer->reader, add_names_from_dies, gatherer);
}

static void gather_object(void *context, size_t rank)
{
    const struct gather_job *job = context;
    const struct program *program = job->layout->program;
    struct gatherer *gatherer = &job->gatherers[thread_number()];
    gatherer->layout = job->layout;
    gatherer->compaction = is_compacted(job->contents->compaction, rank) ? job->contents->compaction : NULL;
    gatherer->lists_two_units = job->contents->lists_two_units;
    gatherer->object = &job->contents->objects[rank];
    gatherer->names.count = 0;
    start_reading(&gatherer->reader, program, &program->objects.items[rank], AS_LINKED);
    while (next_live_unit(&gatherer->reader.unit, job->layout->liveness))
        add_unit(gatherer, &gatherer->reader.unit);
    gatherer->object->is_damaged = warn_of_damage(&gatherer->reader.file, "the output gets no gdb index");
    gatherer->object->name_count = gatherer->names.count;
    gatherer->object->names =
        copy_of(gatherer->names.items, gatherer->names.count * sizeof(struct indexed_name));
}

static void identify_texts(void *context, size_t rank)
{
    const struct index_contents *contents = context;
    const struct object_index *object = &contents->objects[rank];
    for (size_t first = 0; first < object->name_count; first += TEXT_BATCH) {
        struct indexed_name *names = object->names + first;
        size_t count = MIN(object->name_count - first, TEXT_BATCH);
        const struct index_text *texts[TEXT_BATCH];
        uint32_t ids[TEXT_BATCH];
        for (size_t i = 0; i < count; i++)
            texts[i] = names[i].text;
        find_text_ids(&contents->texts, texts, count, ids);
        for (size_t i = 0; i < count; i++)
            names[i].id = ids[i];
    }
}

void gather_index(struct index_contents *contents, const struct layout *layout, bool is_for_updates)
{
    contents->lists_two_units = is_for_updates;
    size_t object_count = layout->program->objects.count;
    contents->objects = NEW_ARRAY(struct object_index, object_count);
    struct gather_job job = { contents, layout, NEW_ARRAY(struct gatherer, scheduler_thread_count()) };
    parallel_for(object_count, gather_object, &job);
    lend_names(contents, object_count);
    uint64_t name_count = 0;
    for (size_t rank = 0; rank < object_count; rank++) {
        name_count += contents->objects[rank].name_count;
        FOR_EACH(borrowed, &contents->objects[rank].borrowed)
            contents->borrows_from_other_objects |=
                layout->program->sections[borrowed->section].object != rank;
    }
    contents->texts = make_text_set(name_count);
    parallel_for(object_count, identify_texts, contents);
}
