#include "debug/odr/survey.h"

#include "base/hash.h"
#include "base/scheduler.h"
#include "base/sort.h"
#include "debug/odr/class_identity.h"
#include "debug/seen_set.h"

struct sighting {
    uint64_t name_hash;
    uint64_t content_hash;
};

struct object_survey {
    const struct sighting *sightings;
    size_t sighting_count;
    struct string_map wanted; /* For the second pass: from a sighting to its variant. */
};

/* The state of one thread. */
struct surveyor {
    struct survey *survey;
    const struct object_survey *object;
    uint32_t rank;
    struct string_map exports; /* Of a shared library, only the exported names are checked. */
    struct place_finder places;
    struct class_layout layout;
    VECTOR(struct declaration) classes;
    VECTOR(struct sighting) sightings;
    struct seen_set seen;
    struct dwarf_reader reader;
};

struct survey_job {
    struct survey *survey;
    const struct program *program;
    struct object_survey *objects;
    struct surveyor *surveyors;
};

/* In the first pass, records the sighting. In the second, returns its variant if that still lacks details. */
static struct variant *sight(struct surveyor *surveyor, struct sighting sighting)
{
    if (surveyor->object->wanted.count) {
        struct variant *variant = string_map_find(&surveyor->object->wanted, &sighting, sizeof sighting);
        return variant && !variant->name ? variant : NULL;
    }
    if (is_first_sight(&surveyor->seen, mix_hashes(sighting.name_hash, sighting.content_hash)))
        PUSH(&surveyor->sightings, sighting);
    return NULL;
}

/* The class that a declaration defines. A typedef lends its name to a class that has none. */
static bool find_defined_class(const struct unit *unit, const struct die *die, struct die *class)
{
    *class = *die;
    if (die->abbreviation->tag == DW_TAG_typedef
        && (!follow_reference(unit, die, AT_TYPE, class) || has_attribute(class, AT_NAME)
            || has_attribute(class, AT_SPECIFICATION)))
        return false;
    return is_class_tag(class->abbreviation->tag) && has_attribute(class, AT_BYTE_SIZE)
           && !has_attribute(class, AT_DECLARATION);
}

static void survey_class(struct surveyor *surveyor, const struct declaration *declaration)
{
    struct walk *walk = &surveyor->reader.walk;
    struct die class;
    if (!find_defined_class(walk->unit, &declaration->die, &class))
        return;
    const char *name = inherited_string(walk->unit, &declaration->die, AT_NAME);
    if (!name
        || (class.start != declaration->die.start && scope_around(walk, class.start) != declaration->scope))
        return;
    struct class_layout *layout = &surveyor->layout;
    read_class_layout(walk->unit, &class, layout);
    struct variant *variant =
        sight(surveyor,
              (struct sighting){ qualified_hash(walk, declaration->scope, name), hash_class_layout(layout) });
    if (!variant)
        return;
    name = qualified_name(walk, declaration->scope, name);
    if (identify_class(walk, declaration, name, &variant->identity)) {
        variant->name = name;
        variant->place = place_of_die(&surveyor->places, &class);
        variant->layout = copy_of(layout, sizeof *layout);
        *layout = (struct class_layout){ 0 };
    }
}

/* Compilers disagree on the line of a static data member, and C++17 moved that of a constant one. */
static bool is_data_member(const struct walk *walk, const struct die *die)
{
    uint32_t scope = declared_scope(walk, die);
    return is_class_tag(walk->scopes.items[scope].die.abbreviation->tag);
}

/* Returns the name to check, or NULL if the ODR does not apply. A global variable has no mangled name. */
static const char *checked_symbol(const struct walk *walk, const struct die *die)
{
    const struct unit *unit = walk->unit;
    if (has_attribute(die, AT_DECLARATION) || !inherited_number(unit, die, AT_EXTERNAL)
        || inherited_number(unit, die, AT_ARTIFICIAL))
        return NULL;
    const char *name = inherited_string(unit, die, AT_LINKAGE_NAME);
    if (die->abbreviation->tag == DW_TAG_subprogram)
        return name && starts_with(name, "_Z") ? name : NULL;
    if (!has_attribute(die, AT_LOCATION) || is_data_member(walk, die))
        return NULL;
    return name ? name : inherited_string(unit, die, AT_NAME);
}

static bool is_library(const struct surveyor *surveyor)
{
    return surveyor->rank >= surveyor->reader.file.program->objects.count;
}

static void survey_definition(struct surveyor *surveyor, const struct die *die)
{
    const char *name = checked_symbol(&surveyor->reader.walk, die);
    if (name && is_library(surveyor) && !string_map_find(&surveyor->exports, name, strlen(name)))
        return;
    struct defining_place place = name ? place_of_die(&surveyor->places, die) : (struct defining_place){ 0 };
    if (!place.file)
        return;
    struct variant *variant = sight(surveyor, (struct sighting){ hash_bytes(name, strlen(name)),
                                                                 mix_hashes(place.file->hash, place.line) });
    if (variant) {
        variant->name = name;
        variant->place = place;
    }
}

static void list_exports(struct surveyor *surveyor, const struct object *library)
{
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        const struct elf_symbol *record = &library->table.symbols[i];
        if (record->section == SHN_UNDEF || record->name >= library->table.names.size)
            continue;
        const char *name = object_symbol_name(library, i);
        *string_map_slot(&surveyor->exports, name, strlen(name)) = surveyor;
    }
}

static void survey_unit(void *context, const struct unit *unit)
{
    struct surveyor *surveyor = context;
    struct walk *walk = &surveyor->reader.walk;
    if (!is_cplusplus(unit))
        return;
    if (is_library(surveyor) && !surveyor->exports.count)
        list_exports(surveyor, unit->file->object->source);
    surveyor->survey->is_cplusplus[surveyor->rank] = true;
    start_places(&surveyor->places, unit, &surveyor->reader.lines);
    start_walk(walk, unit);
    surveyor->classes.count = 0;
    for (struct declaration declaration; next_declaration(walk, &declaration);) {
        unsigned tag = declaration.die.abbreviation->tag;
        if ((is_class_tag(tag) || tag == DW_TAG_typedef) && !walk->scopes.items[declaration.scope].is_private)
            PUSH(&surveyor->classes, declaration);
    }
    for (size_t i = 0; i < surveyor->classes.count && !is_library(surveyor); i++)
        survey_class(surveyor, &surveyor->classes.items[i]);
    FOR_EACH(die, &walk->definitions)
        survey_definition(surveyor, die);
}

static struct surveyor *survey_object(const struct survey_job *job, size_t rank)
{
    struct surveyor *surveyor = &job->surveyors[thread_number()];
    surveyor->survey = job->survey;
    surveyor->object = &job->objects[rank];
    surveyor->rank = rank;
    surveyor->exports = (struct string_map){ 0 };
    surveyor->sightings.count = 0;
    visit_all_units(&surveyor->reader, job->program, job->survey->files.items[rank], survey_unit, surveyor);
    return surveyor;
}

static void gather_sightings(void *context, size_t rank)
{
    const struct survey_job *job = context;
    struct surveyor *surveyor = survey_object(job, rank);
    if (warn_of_damage(&surveyor->reader.file, "it is not checked for ODR violations")) {
        /* This object's sightings are dropped, so they must count as new in later objects. */
        surveyor->seen = (struct seen_set){ 0 };
        return;
    }
    size_t count = job->objects[rank].sighting_count = surveyor->sightings.count;
    job->objects[rank].sightings = copy_of(surveyor->sightings.items, count * sizeof(struct sighting));
}

static void gather_details(void *context, size_t rank)
{
    const struct survey_job *job = context;
    if (job->objects[rank].wanted.count)
        survey_object(job, rank);
}

/* An item's value has a rank in its upper half, and an index into that object's sightings in its lower
 * half. */
static const struct sighting *sighting_of(const struct survey_job *job, const struct keyed *item)
{
    return &job->objects[item->value >> 32].sightings[(uint32_t)item->value];
}

static bool all_agree(const struct survey_job *job, const struct keyed *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        if (sighting_of(job, &items[i])->content_hash != sighting_of(job, items)->content_hash)
            return false;
    }
    return true;
}

static struct suspect make_suspect(const struct survey_job *job, const struct keyed *items, size_t count)
{
    struct suspect suspect = { .variants = NEW_ARRAY(struct variant *, count) };
    struct string_map distinct = { 0 };
    for (const struct keyed *item = items; item < items + count; item++) {
        const struct sighting *sighting = sighting_of(job, item);
        void **slot = string_map_slot(&distinct, sighting, sizeof *sighting);
        if (*slot)
            continue;
        struct variant *variant = suspect.variants[suspect.count++] = *slot = NEW(struct variant);
        variant->rank = item->value >> 32;
        *string_map_slot(&job->objects[variant->rank].wanted, sighting, sizeof *sighting) = variant;
    }
    return suspect;
}

static void find_suspects(const struct survey_job *job)
{
    VECTOR(struct keyed) all = { 0 };
    for (uint64_t rank = 0; rank < job->survey->files.count; rank++) {
        for (size_t i = 0; i < job->objects[rank].sighting_count; i++)
            PUSH(&all, (struct keyed){ job->objects[rank].sightings[i].name_hash, rank << 32 | i });
    }
    const struct keyed *by_name = sort_by_key(all.items, all.count);
    for (size_t start = 0, end = 0; start < all.count; start = end) {
        while (end < all.count && by_name[end].key == by_name[start].key)
            end++;
        if (!all_agree(job, by_name + start, end - start))
            PUSH(&job->survey->suspects, make_suspect(job, by_name + start, end - start));
    }
}

static void list_files(struct survey *survey, const struct program *program)
{
    FOR_EACH(object, &program->objects)
        PUSH(&survey->files, object);
    FOR_EACH(library, &program->libraries) {
        struct linked_object *file = NEW(struct linked_object);
        file->rank = survey->files.count;
        file->source = NEW(struct object);
        *file->source =
            (struct object){ .path = (*library)->path, .file = (*library)->file, .table = (*library)->table };
        PUSH(&survey->files, file);
    }
}

void survey_definitions(struct survey *survey, const struct program *program)
{
    list_files(survey, program);
    size_t count = survey->files.count;
    survey->is_cplusplus = NEW_ARRAY(bool, count);
    struct survey_job job = { survey, program, NEW_ARRAY(struct object_survey, count),
                              NEW_ARRAY(struct surveyor, scheduler_thread_count()) };
    parallel_for(count, gather_sightings, &job);
    find_suspects(&job);
    parallel_for(count, gather_details, &job);
}
