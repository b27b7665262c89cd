#include "explain/definitions.h"

#include "base/scheduler.h"
#include "debug/source_lines.h"

struct survey {
    const struct program *program;
    definition_visitor *visit;
    void *context;
};

/* Returns NULL unless the entry defines a function or variable. The entry may not have been validated. */
static const char *defined_name(const struct symbol_table *table, uint32_t index)
{
    const struct elf_symbol *record = &table->symbols[index];
    unsigned type = symbol_type(record);
    if (record->section == SHN_UNDEF || type == STT_SECTION || type == STT_FILE
        || record->name >= table->names.size)
        return NULL;
    return table->names.text + record->name;
}

static void survey_object(const struct survey *survey, size_t source, const struct object *object,
                          uint32_t rank)
{
    for (uint32_t i = 1; !object->damage && i < object->table.count; i++) {
        struct definition definition = {
            .name = defined_name(&object->table, i),
            .availability = i < object->table.first_global ? DEFINED_LOCALLY : DEFINED_GLOBALLY,
            .object = object,
            .rank = rank,
            .index = i,
        };
        if (definition.name)
            survey->visit(survey->context, source, &definition);
    }
}

static void survey_library(const struct survey *survey, size_t source, const struct library *library)
{
    struct definition definition = { .library = library };
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        definition.name = defined_name(&library->table, i);
        definition.index = i;
        definition.availability =
            library->roles[i] == ROLE_OLD_VERSION ? DEFINED_OLD_VERSION : DEFINED_GLOBALLY;
        if (definition.name && role_defines_any_version(library->roles[i]))
            survey->visit(survey->context, source, &definition);
    }
    definition.availability = DEFINED_HIDDEN;
    for (uint32_t section = 1; section < library->file.section_count; section++) {
        struct symbol_table full = { 0 };
        if (library->file.sections[section].type != SHT_SYMTAB)
            continue;
        bool is_readable = !elf_read_symbols(&library->file, section, &full);
        for (uint32_t i = 1; is_readable && i < full.first_global; i++) {
            if ((definition.name = defined_name(&full, i)))
                survey->visit(survey->context, source, &definition);
        }
        return;
    }
}

const struct archive *with_all_members(const struct archive *archive)
{
    struct archive *whole = NEW(struct archive);
    if (archive->file && !open_archive(whole, archive->file))
        list_all_members(whole);
    return whole;
}

static void survey_archive(const struct survey *survey, size_t source, const struct archive *archive)
{
    struct string_map linked = { 0 };
    FOR_EACH(member, &archive->members) {
        if ((*member)->linked)
            *string_map_slot(&linked, &(*member)->offset, sizeof(*member)->offset) = *member;
        else if ((*member)->loose)
            survey_object(survey, source, (*member)->object, 0);
    }
    const struct archive *whole = with_all_members(archive);
    FOR_EACH(member, &whole->members) {
        if (string_map_find(&linked, &(*member)->offset, sizeof(*member)->offset))
            continue;
        open_member(*member, survey->program->target, NULL);
        survey_object(survey, source, (*member)->object, 0);
    }
}

static void survey_source(void *context, size_t source)
{
    const struct survey *survey = context;
    const struct program *program = survey->program;
    const struct inputs *inputs = program->inputs;
    size_t first_library = program->objects.count;
    size_t first_archive = first_library + inputs->libraries.count;
    if (source >= first_archive)
        survey_archive(survey, source, inputs->archives.items[source - first_archive]);
    else if (source >= first_library)
        survey_library(survey, source, inputs->libraries.items[source - first_library]);
    else if (source != INTERNAL_OBJECT)
        survey_object(survey, source, program->objects.items[source].source, source);
}

void visit_definitions(const struct program *program, definition_visitor *visit, void *context)
{
    const struct inputs *inputs = program->inputs;
    parallel_for(program->objects.count + inputs->libraries.count + inputs->archives.count, survey_source,
                 &(struct survey){ program, visit, context });
}

const char *describe_definition(const struct program *program, const struct definition *definition)
{
    if (definition->library)
        return definition->library->path;
    const char *file = object_name(definition->object);
    const char *line =
        definition->rank ? source_of_definition(program, definition->rank, definition->index) : NULL;
    return line ? format_text("%s (%s)", file, line) : file;
}
