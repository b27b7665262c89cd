/* Finds out which undefined symbols are functions. Compilers give an undefined symbol no type, so the
 * evidence is a mangled name or a call. */
#include "symbols/missing_functions.h"

#include "base/demangle.h"
#include "base/scheduler.h"
#include "sections/relocations.h"
#include "symbols/describe.h"

#include <libiberty/demangle.h>
#include <stdlib.h>

struct survey {
    const struct program *program;
    atomic_bool *is_function;  /* By global id. */
    struct scratch *scratches; /* One for each thread. */
};

/* The mangled name of a C++ function ends with its parameters, and that of a variable does not. */
static bool is_mangled_function(const char *name)
{
    if (!starts_with(name, "_Z") || !is_short_enough_to_demangle(name))
        return false;
    void *memory = NULL;
    const struct demangle_component *tree = cplus_demangle_v3_components(name, DMGL_PARAMS, &memory);
    bool is_function =
        tree
        && (tree->type == DEMANGLE_COMPONENT_TYPED_NAME || tree->type == DEMANGLE_COMPONENT_THUNK
            || tree->type == DEMANGLE_COMPONENT_VIRTUAL_THUNK
            || tree->type == DEMANGLE_COMPONENT_COVARIANT_THUNK);
    free(memory);
    return is_function;
}

static bool is_declared_as_function(const struct symbol_table *table, uint32_t index)
{
    const struct elf_symbol *record = &table->symbols[index];
    return symbol_type(record) == STT_FUNC || is_mangled_function(table->names.text + record->name);
}

static bool is_missing(const struct program *program, uint32_t id)
{
    return program->symbols[id].flags & SYMBOL_MISSING;
}

static bool is_call(const struct target *target, const struct code_site *site)
{
    enum term term = howto_of(target, site->relocation->info)->term;
    if (term == TERM_GOT_SLOT)
        return target->is_indirect_branch && target->is_indirect_branch(site);
    return term == TERM_PLT || (target->is_branch && target->is_branch(site));
}

static void find_calls(const struct survey *survey, const struct object *source,
                       const struct input_section *section)
{
    const struct program *program = survey->program;
    const struct elf_relocation *relocations =
        relocations_of(section, program->target, &survey->scratches[thread_number()]);
    struct code_site site = { .input = section->contents, .size = section->size, .is_code = true };
    for (size_t i = 0; i < section->relocation_count; i++) {
        site.relocation = &relocations[i];
        uint32_t index = relocation_symbol(site.relocation);
        if (index < source->table.count && is_missing(program, source->symbol_ids[index])
            && is_call(program->target, &site))
            survey->is_function[source->symbol_ids[index]] = true;
    }
}

static void survey_object(void *context, size_t rank)
{
    const struct survey *survey = context;
    const struct program *program = survey->program;
    const struct linked_object *object = &program->objects.items[rank];
    const struct object *source = object->source;
    bool has_doubts = false;
    for (uint32_t i = source->table.first_global; i < source->table.count; i++) {
        uint32_t id = source->symbol_ids[i];
        if (!is_missing(program, id) || survey->is_function[id])
            continue;
        if (is_declared_as_function(&source->table, i))
            survey->is_function[id] = true;
        else
            has_doubts = true;
    }
    for (uint32_t id = object->first_section; has_doubts && id < object->end_section; id++) {
        const struct input_section *section = &program->sections[id];
        if (section->kind == SECTION_PLAIN && section->contents && (section->flags & SHF_EXECINSTR))
            find_calls(survey, source, section);
    }
}

/* Returns, by symbol index, whether the library has a PLT entry for the symbol. */
static const bool *find_library_calls(const struct program *program, const struct library *library)
{
    const struct elf_file *file = &library->file;
    const struct record_form *form = relocation_form(program->target);
    const char *name = program->target->has_implicit_addends ? ".rel.plt" : ".rela.plt";
    bool *is_called = NEW_ARRAY(bool, library->table.count);
    for (uint32_t i = 1; i < file->section_count; i++) {
        if (!holds_relocations(&file->sections[i]) || elf_check_section(file, i)
            || !text_equals(elf_section_name(file, i), name))
            continue;
        size_t count = file->sections[i].size / form->size;
        const struct elf_relocation *relocations = read_records(form, elf_section_contents(file, i), count);
        for (size_t j = 0; j < count; j++) {
            uint32_t index = relocation_symbol(&relocations[j]);
            if (index < library->table.count && symbol_type(&library->table.symbols[index]) != STT_TLS)
                is_called[index] = true;
        }
    }
    return is_called;
}

static void survey_library(const struct survey *survey, const struct library *library)
{
    const bool *is_called = find_library_calls(survey->program, library);
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        if (library->roles[i] == ROLE_REFERENCE
            && (is_called[i] || is_declared_as_function(&library->table, i)))
            survey->is_function[library->symbol_ids[i]] = true;
    }
}

/* A static C library may lack __tls_get_addr, because TLS relaxation removes the calls. i386 also has a
 * variant with three underscores. */
static bool is_tls_resolver(const char *name)
{
    return text_equals(name, "__tls_get_addr") || text_equals(name, "___tls_get_addr");
}

static void take_if_function(const struct survey *survey, id_vector *functions, uint32_t id)
{
    if (atomic_exchange(&survey->is_function[id], false)
        && !is_tls_resolver(symbol_name(survey->program, id)))
        PUSH(functions, id);
}

id_vector find_missing_functions(const struct program *program)
{
    id_vector functions = { 0 };
    bool any_missing = program->unmet_needs.count > 0;
    for (uint32_t id = 0; id < program->global_count && !any_missing; id++)
        any_missing = is_missing(program, id);
    if (!any_missing)
        return functions;

    struct survey survey = { program, NEW_ARRAY(atomic_bool, program->global_count),
                             NEW_ARRAY(struct scratch, scheduler_thread_count()) };
    parallel_for(program->objects.count, survey_object, &survey);
    FOR_EACH(need, &program->unmet_needs) {
        if (need == program->unmet_needs.items || need->library != need[-1].library)
            survey_library(&survey, program->inputs->libraries.items[need->library]);
    }
    FOR_EACH(object, &program->objects) {
        FOR_EACH(index, &object->owned_globals) {
            if (is_missing(program, object->source->symbol_ids[*index]))
                take_if_function(&survey, &functions, object->source->symbol_ids[*index]);
        }
    }
    FOR_EACH(need, &program->unmet_needs)
        take_if_function(&survey, &functions, need->symbol);
    return functions;
}
