#include "debug/odr/check.h"

#include "base/diagnostics.h"
#include "base/scheduler.h"
#include "debug/odr/survey.h"
#include "debug/source_lines.h"

#include <inttypes.h>
#include <stdlib.h>

struct checker {
    const struct program *program;
    struct survey survey;
    struct findings findings;
    id_vector *odd_sizes; /* By rank: the variables whose size differs from that of the chosen definition. */
    string_vector warnings;
};

static bool is_in_group(const struct object *object, uint32_t index)
{
    return object->mentions[index - object->table.first_global].group;
}

/* C has its own rules for tentative and weak definitions, so only C++ is checked. Reserved names are skipped
 * too, because instrumentation keeps counters of varying size in COMDAT groups under such names. */
static bool is_cplusplus_variable(const struct checker *checker, uint32_t rank, uint32_t index)
{
    const struct object *object = checker->program->objects.items[rank].source;
    const char *name = object_symbol_name(object, index);
    if (starts_with(name, "__"))
        return false;
    return starts_with(name, "_Z") || is_in_group(object, index) || checker->survey.is_cplusplus[rank];
}

static bool is_sized_variable(const struct elf_symbol *record)
{
    bool is_variable = symbol_type(record) == STT_OBJECT || symbol_type(record) == STT_TLS;
    return is_variable && record->section != SHN_UNDEF && record->size;
}

static void find_odd_sizes(void *context, size_t rank)
{
    const struct checker *checker = context;
    const struct program *program = checker->program;
    const struct object *object = program->objects.items[rank].source;
    if (!is_compiled_object(&program->objects.items[rank]))
        return;
    for (uint32_t i = object->table.first_global; i < object->table.count; i++) {
        const struct elf_symbol *record = &object->table.symbols[i];
        if (!is_sized_variable(record))
            continue;
        const struct symbol *winner = &program->symbols[object->symbol_ids[i]];
        if (!is_defined_here(winner) || !is_compiled_object(&program->objects.items[winner->file]))
            continue;
        const struct elf_symbol *other = symbol_record(program, winner);
        if (other->size != record->size && is_sized_variable(other)
            && (is_cplusplus_variable(checker, rank, i)
                || is_cplusplus_variable(checker, winner->file, winner->index)))
            PUSH(&checker->odd_sizes[rank], i);
    }
}

static const char *describe_origin(const struct linked_object *file, const char *source)
{
    return source ? format_text("%s from %s", source, object_name(file->source)) : object_name(file->source);
}

static const char *describe_variable(const struct program *program, uint32_t rank, uint32_t index)
{
    return format_text(
        "%s: size %" PRIu64,
        describe_origin(&program->objects.items[rank], source_of_definition(program, rank, index)),
        program->objects.items[rank].source->table.symbols[index].size);
}

static void add_warning(struct checker *checker, const char *problem, const char *first, const char *second)
{
    PUSH(&checker->warnings, format_text("%s (possible ODR violation):\n  %s\n  %s", problem, first, second));
}

static void check_variable_sizes(struct checker *checker)
{
    const struct program *program = checker->program;
    checker->odd_sizes = NEW_ARRAY(id_vector, program->objects.count);
    parallel_for(program->objects.count, find_odd_sizes, checker);
    FOR_EACH(object, &program->objects) {
        FOR_EACH(index, &checker->odd_sizes[object->rank]) {
            const struct symbol *winner = &program->symbols[object->source->symbol_ids[*index]];
            const char *name = admit_finding(&checker->findings, object_symbol_name(object->source, *index));
            if (name)
                add_warning(checker, format_text("variable '%s' defined with different sizes", name),
                            describe_variable(program, winner->file, winner->index),
                            describe_variable(program, object->rank, *index));
        }
    }
}

enum linkage {
    LINKAGE_INLINE, /* Also a template's instance, and a function that left no symbol. */
    LINKAGE_WEAK,   /* Declared weak in the source. */
    LINKAGE_STRONG,
};

static enum linkage linkage_of(const struct checker *checker, const struct variant *variant)
{
    const struct program *program = checker->program;
    const struct object *file = checker->survey.files.items[variant->rank]->source;
    bool is_library = variant->rank >= program->objects.count;
    const uint32_t *ids = is_library
                              ? program->libraries.items[variant->rank - program->objects.count]->symbol_ids
                              : file->symbol_ids;
    uint32_t id = find_symbol(program, variant->name);
    for (uint32_t i = file->table.first_global; id && i < file->table.count; i++) {
        const struct elf_symbol *record = &file->table.symbols[i];
        if (ids[i] != id || record->section == SHN_UNDEF)
            continue;
        if (symbol_binding(record) == STB_GLOBAL)
            return LINKAGE_STRONG;
        /* A shared library has no COMDAT groups left, so we take its weak symbols to be inline. The
         * exceptions are operators new and delete, which are weak so that they can be replaced. */
        bool is_allocator = starts_with(variant->name, "_Zn") || starts_with(variant->name, "_Zd");
        return (is_library ? !is_allocator : is_in_group(file, i)) ? LINKAGE_INLINE : LINKAGE_WEAK;
    }
    return LINKAGE_INLINE;
}

/* A strong definition replaces a weak default, or a library's, on purpose. */
static bool is_replacement(const struct checker *checker, const struct variant *first,
                           const struct variant *second)
{
    enum linkage one = linkage_of(checker, first);
    enum linkage other = linkage_of(checker, second);
    return MIN(one, other) != LINKAGE_INLINE && MAX(one, other) == LINKAGE_STRONG;
}

static const char *describe_variant(const struct checker *checker, const struct variant *variant)
{
    return describe_origin(checker->survey.files.items[variant->rank],
                           describe_defining_place(variant->place));
}

static void compare_symbols(struct checker *checker, const struct variant *first,
                            const struct variant *second)
{
    if (is_one_definition(&checker->findings, first->place, second->place)
        || is_replacement(checker, first, second))
        return;
    const char *name = admit_finding(&checker->findings, first->name);
    if (name)
        add_warning(checker, format_text("symbol '%s' defined in multiple places", name),
                    describe_variant(checker, first), describe_variant(checker, second));
}

static void compare_classes(struct checker *checker, const struct variant *first,
                            const struct variant *second)
{
    struct layout_difference difference;
    if (!find_layout_difference(first->layout, second->layout, &difference))
        return;
    const char *name = admit_finding(&checker->findings, first->name);
    if (name)
        add_warning(checker, format_text("class '%s' defined with different layouts", name),
                    format_text("%s: %s", describe_variant(checker, first), difference.details[0]),
                    format_text("%s: %s\n  note: %s", describe_variant(checker, second),
                                difference.details[1], difference.summary));
}

static void judge_suspect(struct checker *checker, const struct suspect *suspect)
{
    struct string_map firsts = { 0 }; /* By identity. */
    for (size_t i = 0; i < suspect->count; i++) {
        struct variant *variant = suspect->variants[i];
        if (!variant->name)
            continue;
        void **slot = string_map_slot(&firsts, &variant->identity, sizeof variant->identity);
        const struct variant *first = *slot;
        if (!first)
            *slot = variant;
        else if (first->layout && variant->layout)
            compare_classes(checker, first, variant);
        else if (!first->layout && !variant->layout)
            compare_symbols(checker, first, variant);
    }
}

static int compare_texts(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void check_one_definition_rule(const struct program *program)
{
    if (!program->options->debug.detect_odr_violations)
        return;
    struct checker checker = { .program = program };
    start_findings(&checker.findings, program);
    survey_definitions(&checker.survey, program);
    check_variable_sizes(&checker);
    FOR_EACH(suspect, &checker.survey.suspects)
        judge_suspect(&checker, suspect);
    if (checker.warnings.count)
        qsort(checker.warnings.items, checker.warnings.count, sizeof(const char *), compare_texts);
    FOR_EACH(warning, &checker.warnings)
        report_warning("%s", *warning);
}
