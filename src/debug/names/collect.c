#include "debug/names/collect.h"

#include "base/sort.h"
#include "debug/dwarf/locations.h"
#include "debug/dwarf/reader.h"
#include "sections/pieces.h"

/* A DIE that gets entries, and which of its names are still to be found. */
struct subject {
    struct name_entry entry;
    uint64_t wanted; /* The ATTRIBUTE_BIT of each. */
};

/* After link-time optimization, a DIE may take its names from one in another unit or object. */
struct far_subject {
    struct subject subject;
    struct linked_place origin;
};

/* The state of one thread. */
struct collector {
    const struct layout *layout;
    const struct output_section *string_output;
    const struct compaction *compaction;
    struct object_names *object;
    uint32_t skeleton;
    bool is_incomplete; /* The current skeleton has to be left out. */
    VECTOR(struct name_entry) entries;
    VECTOR(struct name_string) strings;
    VECTOR(struct far_subject) far_subjects;
    uint64_t *listed_pieces; /* A bit for each merged string. */
    struct dwarf_file far_file;
    struct unit far_unit;
    struct dwarf_reader reader;
};

struct collect_job {
    struct object_names *objects;
    struct collector *collectors;
};

/* How full the collector's vectors were at some time. */
struct mark {
    size_t units;
    size_t entries;
    size_t strings;
    size_t far_subjects;
};

/* Returns whether the bit was clear before. */
static bool note_piece(struct collector *collector, uint32_t piece)
{
    uint64_t *word = &collector->listed_pieces[piece / 64];
    bool is_new = !(*word >> piece % 64 & 1);
    *word |= 1ULL << piece % 64;
    return is_new;
}

static void take_back(struct collector *collector, struct mark mark)
{
    for (size_t i = mark.strings; i < collector->strings.count; i++) {
        uint32_t piece = collector->strings.items[i].piece;
        collector->listed_pieces[piece / 64] &= ~(1ULL << piece % 64);
    }
    collector->object->units.count = mark.units;
    collector->entries.count = mark.entries;
    collector->strings.count = mark.strings;
    collector->far_subjects.count = mark.far_subjects;
}

/* Fills in where the output's .debug_str has the text, if it does. */
static struct name_string locate_string(const struct collector *collector, const struct dwarf_file *file,
                                        const char *text)
{
    const struct layout *layout = collector->layout;
    const struct dwarf_section *section = file->first[DWARF_STR];
    uintptr_t offset = section ? (uintptr_t)text - (uintptr_t)section->bytes : 0;
    if (!section || !section->id || offset >= MIN(section->size, UINT32_MAX)
        || !is_live(layout->liveness, section->id)
        || output_of(layout, section->id) != collector->string_output)
        return (struct name_string){ 0 };
    struct name_string string = { .section = section->id, .offset = offset };
    string.piece = merged_string_id(file, text);
    return string;
}

static void add_entry(struct collector *collector, struct name_entry entry, const struct dwarf_file *file,
                      const char *text)
{
    struct name_string string = locate_string(collector, file, text);
    entry.is_piece = string.piece;
    entry.string = string.piece ? string.piece : collector->strings.count;
    PUSH(&collector->entries, entry);
    if (string.piece && !note_piece(collector, string.piece))
        return;
    text = nearest_copy(file, text, string.piece);
    string.text = (struct intern_key){ text, strlen(text) };
    PUSH(&collector->strings, string);
}

/* Adds the names that the DIE has or inherits. */
static void add_names(struct collector *collector, struct subject subject, const struct unit *unit,
                      struct die die)
{
    const char *name = NULL;
    for (unsigned step = 0; step <= MAX_INHERITANCE; step++) {
        uint64_t found = die.abbreviation->attributes & subject.wanted;
        subject.wanted &= ~found;
        if ((found & ATTRIBUTE_BIT(AT_NAME)) && (name = string_value(unit, &die, AT_NAME)))
            add_entry(collector, subject.entry, unit->file, name);
        const char *linkage_name =
            found & ATTRIBUTE_BIT(AT_LINKAGE_NAME) ? string_value(unit, &die, AT_LINKAGE_NAME) : NULL;
        if (linkage_name && linkage_name != name)
            add_entry(collector, subject.entry, unit->file, linkage_name);
        enum attribute link = inheritance_link(&die);
        if (!subject.wanted || !has_attribute(&die, link))
            break;
        if (follow_reference(unit, &die, link, &die))
            continue;
        if (unit->file->is_split)
            collector->is_incomplete = true;
        else
            PUSH(&collector->far_subjects,
                 (struct far_subject){ subject, linked_reference(unit, &die, link) });
        return;
    }
    if (subject.wanted && subject.entry.tag == DW_TAG_namespace)
        add_entry(collector, subject.entry, unit->file, anonymous_namespace);
}

static bool has_address(const struct unit *unit, const struct die *die)
{
    const uint64_t addresses = ATTRIBUTE_BIT(AT_LOW_PC) | ATTRIBUTE_BIT(AT_HIGH_PC) | ATTRIBUTE_BIT(AT_RANGES)
                               | ATTRIBUTE_BIT(AT_ENTRY_PC);
    struct die holder = *die;
    return find_inherited(unit, &holder, addresses);
}

/* The names by which the DIE is to be found, as ATTRIBUTE_BITs. This is what the standard asks for, and also
 * what lldb finds when it has no index: constants, namespace aliases and the linkage names of variables. */
static uint64_t wanted_names(const struct unit *unit, const struct die *die, bool is_in_function)
{
    const uint64_t name = ATTRIBUTE_BIT(AT_NAME);
    const uint64_t both = name | ATTRIBUTE_BIT(AT_LINKAGE_NAME);
    const uint64_t naming = both | ATTRIBUTE_BIT(AT_SPECIFICATION) | ATTRIBUTE_BIT(AT_ABSTRACT_ORIGIN);
    bool is_definition = !has_attribute(die, AT_DECLARATION);
    switch (die->abbreviation->tag) {
    case DW_TAG_formal_parameter:
    case DW_TAG_member:
    case DW_TAG_enumerator:
    case DW_TAG_module:
    case DW_TAG_template_type_parameter:
    case DW_TAG_template_value_parameter:
    case DW_TAG_GNU_template_template_param:
    case DW_TAG_GNU_template_parameter_pack:
    case DW_TAG_lexical_block:
        return 0;
    case DW_TAG_subprogram:
    case DW_TAG_inlined_subroutine:
    case DW_TAG_label:
        return is_definition && has_address(unit, die) ? both : 0;
    case DW_TAG_variable:
        if (is_in_function)
            return is_located_by_address(unit, die) ? both : 0;
        return has_attribute(die, AT_LOCATION) || has_attribute(die, AT_CONST_VALUE) ? both : 0;
    case DW_TAG_namespace:
        return name;
    default:
        return is_definition && (die->abbreviation->attributes & naming) ? name : 0;
    }
}

/* The index of the unit in the object's `units`, where those of the current unit come last. */
static uint32_t index_of_copy(struct collector *collector, struct unit_copy copy)
{
    struct object_names *object = collector->object;
    size_t end = MIN(collector->skeleton + MAX_UNIT_COPIES, object->units.count);
    for (size_t i = collector->skeleton; i < end; i++) {
        if (object->units.items[i].section == copy.section && object->units.items[i].offset == copy.offset)
            return i;
    }
    PUSH(&object->units,
         (struct listed_unit){ .section = copy.section, .offset = copy.offset, .is_borrowed = true });
    return object->units.count - 1;
}

static void add_names_of_copies(struct collector *collector, uint64_t wanted, const struct unit *unit,
                                struct die die)
{
    struct entry_place copies[MAX_COPIES];
    size_t count = find_entry_copies(collector->compaction, unit->file->object->rank,
                                     die.start - unit->section->bytes, copies);
    for (size_t i = 0; i < count; i++) {
        struct name_entry entry = { .unit = index_of_copy(collector, copies[i].unit),
                                    .die = copies[i].offset,
                                    .tag = die.abbreviation->tag };
        add_names(collector, (struct subject){ entry, wanted }, unit, die);
    }
}

static void add_entries(struct collector *collector, const struct unit *unit, uint32_t unit_index)
{
    bool is_copied = is_compacted(collector->compaction, unit->file->object->rank);
    size_t depth = unit->root.abbreviation->has_children;
    size_t function_depth = SIZE_MAX; /* That of the outermost function around the DIE. */
    for (struct die die = unit->root; depth && die.end < unit->end;) {
        prefetch_range(die.end + LOOK_AHEAD, CACHE_LINE);
        if (!read_die(unit, die.end, &die)) {
            if (--depth == function_depth)
                function_depth = SIZE_MAX;
            continue;
        }
        uint16_t tag = die.abbreviation->tag;
        uint64_t wanted = wanted_names(unit, &die, depth > function_depth);
        if (wanted && is_copied) {
            add_names_of_copies(collector, wanted, unit, die);
        } else if (wanted) {
            struct name_entry entry = { .unit = unit_index, .die = die.start - unit->start, .tag = tag };
            add_names(collector, (struct subject){ entry, wanted }, unit, die);
        }
        if (tag == DW_TAG_subprogram && die.abbreviation->has_children)
            function_depth = MIN(function_depth, depth);
        depth += die.abbreviation->has_children;
    }
}

static void add_full_unit(void *context, const struct unit *unit)
{
    struct collector *collector = context;
    uint32_t unit_index = collector->skeleton;
    if (unit != unit->skeleton && is_type_unit(unit)) {
        unit_index = collector->object->units.count;
        PUSH(&collector->object->units, (struct listed_unit){ .class = FOREIGN_TYPE_UNIT,
                                                              .skeleton = collector->skeleton,
                                                              .offset = unit->signature });
        /* A package keeps one copy of each type unit. lldb trusts an entry for it only if the unit says which
         * .dwo file it came from, and would otherwise miss the type. */
        collector->is_incomplete |= !has_attribute(&unit->root, AT_DWO_NAME);
    }
    collector->is_incomplete |= (uint64_t)(unit->end - unit->start) > UINT32_MAX;
    if (!collector->is_incomplete)
        add_entries(collector, unit, unit_index);
}

static void add_compacted_unit(struct collector *collector, const struct unit *unit)
{
    struct unit_copy copies[MAX_UNIT_COPIES];
    size_t count =
        find_unit_copies(collector->compaction, unit->file->object->rank, unit_offset(unit), copies);
    collector->skeleton = collector->object->units.count;
    for (size_t i = 0; i < count; i++)
        PUSH(&collector->object->units,
             (struct listed_unit){ .section = copies[i].section, .offset = copies[i].offset });
    add_entries(collector, unit, 0);
}

static void add_unit(struct collector *collector, const struct unit *unit)
{
    struct object_names *object = collector->object;
    struct mark before = { object->units.count, collector->entries.count, collector->strings.count,
                           collector->far_subjects.count };
    object->has_debug_types |= unit->section->kind == DWARF_TYPES;
    collector->skeleton = object->units.count;
    collector->is_incomplete = false;
    PUSH(&object->units, (struct listed_unit){ .class = is_type_unit(unit) ? LOCAL_TYPE_UNIT : COMPILE_UNIT,
                                               .section = unit->section->id,
                                               .offset = unit_offset(unit) });
    visit_full_units(&collector->reader, add_full_unit, collector);
    if (collector->is_incomplete)
        take_back(collector, before);
}

static bool read_far_die(struct collector *collector, struct linked_place place, struct die *die)
{
    const struct program *program = collector->layout->program;
    const struct input_section *input = &program->sections[place.section];
    struct dwarf_file *file = &collector->far_file;
    struct unit *unit = &collector->far_unit;
    if (!place.section)
        return false;
    if (file->object != object_of(program, input) || file->damage) {
        open_dwarf(file, program, object_of(program, input), AS_LINKED);
        start_units(unit, file);
    }
    struct dwarf_section *section = section_with_index(file, input->index);
    return section && section->kind == DWARF_INFO && seek_unit(unit, section, place.offset)
           && read_die(unit, section->bytes + place.offset, die);
}

/* Taking the origins in order opens each other unit only once. An origin may itself lead further, which gives
 * another round. */
static void add_far_names(struct collector *collector)
{
    for (unsigned round = 0; collector->far_subjects.count && round < MAX_INHERITANCE; round++) {
        size_t count = collector->far_subjects.count;
        const struct far_subject *subjects = copy_of(collector->far_subjects.items, count * sizeof *subjects);
        collector->far_subjects.count = 0;
        struct keyed *order = NEW_ARRAY(struct keyed, count);
        for (size_t i = 0; i < count; i++)
            order[i] =
                (struct keyed){ ((uint64_t)subjects[i].origin.section << 32) + subjects[i].origin.offset, i };
        order = sort_by_key(order, count);
        for (size_t i = 0; i < count && !collector->reader.file.damage; i++) {
            const struct far_subject *far = &subjects[order[i].value];
            struct die origin;
            bool is_read = read_far_die(collector, far->origin, &origin);
            if (is_read)
                add_names(collector, far->subject, &collector->far_unit, origin);
            if (!is_read || collector->far_file.damage)
                note_damage(&collector->reader.file, "an entry takes its name from one that cannot be read");
        }
    }
}

static void collect_object(void *context, size_t rank)
{
    const struct collect_job *job = context;
    struct collector *collector = &job->collectors[thread_number()];
    const struct layout *layout = collector->layout;
    struct object_names *object = collector->object = &job->objects[rank];
    if (!collector->listed_pieces)
        collector->listed_pieces = NEW_ARRAY(uint64_t, pool_id_limit(layout->strings) / 64 + 1);
    collector->entries.count = collector->strings.count = collector->far_subjects.count = 0;
    start_reading(&collector->reader, layout->program, &layout->program->objects.items[rank], AS_LINKED);
    if (collector->reader.file.cut_strings)
        prefetch_pieces(collector->reader.file.cut_strings->merged);
    while (next_live_unit(&collector->reader.unit, layout->liveness)) {
        if (is_compacted(collector->compaction, rank))
            add_compacted_unit(collector, &collector->reader.unit);
        else
            add_unit(collector, &collector->reader.unit);
    }
    add_far_names(collector);
    if (warn_of_damage(&collector->reader.file, ".debug_names leaves it out"))
        take_back(collector, (struct mark){ 0 });
    object->string_count = collector->strings.count;
    object->strings = copy_of(collector->strings.items, object->string_count * sizeof *object->strings);
    object->entry_count = collector->entries.count;
    object->entries = copy_of(collector->entries.items, object->entry_count * sizeof *object->entries);
}

struct object_names *collect_names(const struct layout *layout, const struct output_section *string_output,
                                   const struct compaction *compaction)
{
    size_t object_count = layout->program->objects.count;
    struct collect_job job = { NEW_ARRAY(struct object_names, object_count),
                               NEW_ARRAY(struct collector, scheduler_thread_count()) };
    for (unsigned thread = 0; thread < scheduler_thread_count(); thread++) {
        job.collectors[thread].layout = layout;
        job.collectors[thread].compaction = compaction;
        job.collectors[thread].string_output = string_output;
    }
    parallel_for(object_count, collect_object, &job);
    return job.objects;
}
