/* Merges the objects' .note.gnu.property sections. Each type of property has a rule, such as AND or OR, that
 * gives the output's value. */
#include "synthetic/properties.h"

#include "elf/cursor.h"
#include "symbols/indirect_libraries.h"
#include "synthetic/feature_keywords.h"

#include <stdlib.h>

struct property {
    uint32_t type;
    uint64_t value;
    uint32_t object_count; /* How many objects have the property. */
};

typedef VECTOR(struct property) property_vector;

enum {
    MAX_PROPERTY_TYPES = 1000
};

static enum property_rule rule_for(const struct target *target, uint32_t type)
{
    if (type == GNU_PROPERTY_STACK_SIZE || type == GNU_PROPERTY_NO_COPY_ON_PROTECTED)
        return PROPERTY_OR;
    if (type >= GNU_PROPERTY_UINT32_AND_LO && type <= GNU_PROPERTY_UINT32_AND_HI)
        return PROPERTY_AND;
    if (type >= GNU_PROPERTY_UINT32_OR_LO && type <= GNU_PROPERTY_UINT32_OR_HI)
        return PROPERTY_OR;
    return target->property_rule ? target->property_rule(type) : PROPERTY_UNKNOWN;
}

static unsigned size_of_data(const struct target *target, uint32_t type)
{
    return type == GNU_PROPERTY_STACK_SIZE             ? target->format->word_size
           : type == GNU_PROPERTY_NO_COPY_ON_PROTECTED ? 0
                                                       : 4;
}

static struct property *property_of_type(property_vector *properties, uint32_t type)
{
    FOR_EACH(property, properties) {
        if (property->type == type)
            return property;
    }
    if (properties->count == MAX_PROPERTY_TYPES)
        fatal("the objects have more than %d kinds of GNU property", MAX_PROPERTY_TYPES);
    PUSH(properties, (struct property){ .type = type });
    return &properties->items[properties->count - 1];
}

/* Adds the properties in one note to `own`, the object's list. Returns false if the note is damaged. */
static bool read_description(const struct target *target, struct cursor description, property_vector *own)
{
    while (cursor_remaining(&description)) {
        uint32_t type = cursor_number(&description, 4);
        uint32_t size = cursor_number(&description, 4);
        struct cursor data = cursor_take(&description, align_up(size, target->format->word_size));
        if (type == GNU_PROPERTY_STACK_SIZE && size == target->format->word_size)
            property_of_type(own, type)->value = cursor_number(&data, size);
        else if (type == GNU_PROPERTY_NO_COPY_ON_PROTECTED && size == 0)
            property_of_type(own, type)->value = 1;
        else if (size == 4 && size_of_data(target, type) == 4 && rule_for(target, type) != PROPERTY_UNKNOWN)
            property_of_type(own, type)->value |= cursor_number(&data, 4);
    }
    return !description.overrun;
}

static bool read_notes(const struct target *target, const struct elf_file *file, uint32_t index,
                       property_vector *own)
{
    struct cursor notes =
        cursor_over(elf_section_contents(file, index), file->sections[index].size, file->format->big_endian);
    while (cursor_remaining(&notes)) {
        uint32_t owner_size = cursor_number(&notes, 4);
        uint32_t size = cursor_number(&notes, 4);
        uint32_t type = cursor_number(&notes, 4);
        const uint8_t *owner = cursor_skip(&notes, align_up(owner_size, 4));
        struct cursor description = cursor_take(&notes, align_up(size, file->format->word_size));
        bool holds_properties =
            owner && owner_size == 4 && memcmp(owner, "GNU", 4) == 0 && type == NT_GNU_PROPERTY_TYPE_0;
        if (holds_properties && !read_description(target, description, own))
            return false;
    }
    return !notes.overrun;
}

static property_vector properties_of_library(const struct target *target, const struct elf_file *library)
{
    property_vector properties = { 0 };
    for (uint32_t i = 1; i < library->section_count; i++) {
        if (library->sections[i].type == SHT_NOTE && !elf_check_section(library, i)
            && text_equals(elf_section_name(library, i), NOTE_GNU_PROPERTY_SECTION_NAME))
            read_notes(target, library, i, &properties);
    }
    return properties;
}

bool demands_indirect_access(const struct target *target, const struct elf_file *library)
{
    property_vector properties = properties_of_library(target, library);
    return property_of_type(&properties, GNU_PROPERTY_1_NEEDED)->value
           & GNU_PROPERTY_1_NEEDED_INDIRECT_EXTERN_ACCESS;
}

static bool is_given(const struct options *options, const char *keyword)
{
    FOR_EACH(given, &options->processor_keywords) {
        if (text_equals(*given, keyword))
            return true;
    }
    return false;
}

static uint64_t features_among(const struct target *target, const property_vector *properties)
{
    uint64_t features = 0;
    FOR_EACH(property, properties)
        features |= property->type == target->feature_property ? property->value : 0;
    return features;
}

/* Names each feature that the output loses because of this object. */
static void report_lacking_features(const struct program *program, const struct linked_object *object,
                                    const property_vector *own)
{
    const struct target *target = program->target;
    bool is_error = program->options->feature_report == FEATURES_REQUIRED;
    uint64_t features = features_among(target, own);
    for (const struct property_keyword *row = target->property_keywords; row && row->keyword; row++) {
        if (row->type != target->feature_property || row->effect != KEYWORD_SETS || (features & row->bits)
            || is_given(program->options, row->keyword))
            continue;
        report(is_error ? SEVERITY_ERROR : SEVERITY_WARNING,
               "%s: lacks the %s property, which -z cet-report asks for", object_name(object->source),
               row->keyword);
    }
}

/* Returns the number of objects. */
static uint32_t combine_objects(const struct program *program, struct feature_report_bits wanted,
                                property_vector *merged)
{
    uint32_t object_count = 0;
    property_vector own = { 0 };
    FOR_EACH(object, &program->objects) {
        object_count += is_compiled_object(object);
        own.count = 0;
        FOR_EACH(index, &object->property_notes) {
            if (!read_notes(program->target, &object->source->file, *index, &own))
                report_error("%s: .note.gnu.property is damaged", object_name(object->source));
        }
        bool is_checked = is_compiled_object(object) && !object->source->is_stand_in;
        if (is_checked && program->options->feature_report != FEATURES_UNCHECKED)
            report_lacking_features(program, object, &own);
        if (is_checked && (wanted.warnings | wanted.errors))
            report_missing_features(program->target, wanted, object_name(object->source),
                                    features_among(program->target, &own));
        FOR_EACH(part, &own) {
            struct property *whole = property_of_type(merged, part->type);
            bool narrows = whole->object_count++ > 0 && rule_for(program->target, part->type) == PROPERTY_AND;
            if (part->type == GNU_PROPERTY_STACK_SIZE)
                whole->value = MAX(whole->value, part->value);
            else
                whole->value = narrows ? whole->value & part->value : whole->value | part->value;
        }
    }
    return object_count;
}

static void check_libraries(const struct program *program, struct feature_report_bits wanted)
{
    for (size_t i = 0; (wanted.warnings | wanted.errors) && i < needed_library_count(program); i++) {
        const struct library *library = program->libraries.items[i];
        property_vector own = properties_of_library(program->target, &library->file);
        report_missing_features(program->target, wanted, library->path,
                                features_among(program->target, &own));
    }
}

static void apply_keywords(const struct program *program, const struct feature_policy *policy,
                           property_vector *merged)
{
    FOR_EACH(keyword, &program->options->processor_keywords) {
        const struct property_keyword *row = find_property_keyword(program->target, *keyword);
        if (row && row->effect == KEYWORD_SETS)
            property_of_type(merged, row->type)->value |= row->bits;
    }
    if (policy->forced | policy->cleared) {
        struct property *features = property_of_type(merged, program->target->feature_property);
        features->value = (features->value | policy->forced) & ~policy->cleared;
    }
}

/* Whether some library's function or variable gets its address in the output, by a canonical PLT entry or a
 * copy relocation. */
static bool accesses_libraries_directly(const struct program *program, const struct requests *requests)
{
    for (unsigned thread = 0; thread < scheduler_thread_count(); thread++) {
        FOR_EACH(id, &requests->lists[thread].symbols) {
            if ((needs_of(requests, *id) & (NEED_COPY | NEED_CANONICAL_PLT))
                && program->symbols[*id].strength == STRENGTH_SHARED)
                return true;
        }
    }
    return false;
}

static int compare_types(const void *left, const void *right)
{
    return compare_numbers(((const struct property *)left)->type, ((const struct property *)right)->type);
}

uint32_t merge_properties(struct program *program, const struct requests *requests)
{
    const struct elf_format *format = program->target->format;
    property_vector merged = { 0 };
    struct feature_policy policy = read_feature_keywords(program);
    uint32_t object_count = combine_objects(program, policy.objects, &merged);
    check_libraries(program, policy.libraries);
    enum choice is_indirect = program->options->indirect_extern_access;
    if (is_indirect == CHOICE_YES)
        property_of_type(&merged, GNU_PROPERTY_1_NEEDED)->value |=
            GNU_PROPERTY_1_NEEDED_INDIRECT_EXTERN_ACCESS;
    FOR_EACH(property, &merged) {
        if (property->object_count < object_count && rule_for(program->target, property->type) != PROPERTY_OR)
            property->value = 0;
        if (property->type == GNU_PROPERTY_1_NEEDED
            && (is_indirect == CHOICE_NO || accesses_libraries_directly(program, requests)))
            property->value &= ~(uint64_t)GNU_PROPERTY_1_NEEDED_INDIRECT_EXTERN_ACCESS;
    }
    apply_keywords(program, &policy, &merged);
    uint32_t features = policy.only_in_plt | features_among(program->target, &merged);
    if (merged.count == 0)
        return features;

    qsort(merged.items, merged.count, sizeof *merged.items, compare_types);
    const size_t largest_entry = 16;
    uint8_t *description = allocate(merged.count * largest_entry);
    size_t size = 0;
    FOR_EACH(property, &merged) {
        if (property->value == 0)
            continue;
        uint8_t *next = write_number(format, description + size, 4, property->type);
        unsigned data_size = size_of_data(program->target, property->type);
        next = write_number(format, next, 4, data_size);
        if (data_size)
            write_number(format, next, data_size, property->value);
        size += 8 + align_up(data_size, format->word_size);
    }
    if (size)
        fill_with_note(program, SYNTHETIC_PROPERTIES, "GNU", NT_GNU_PROPERTY_TYPE_0, description, size);
    return features;
}
