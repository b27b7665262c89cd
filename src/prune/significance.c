/* Clang lists the symbols whose addresses are significant in .llvm_addrsig. In an object without that table,
 * we assume it of every variable, and of every function that is used other than by a plain call. */
#include "prune/significance.h"

#include "base/demangle.h"
#include "base/scheduler.h"
#include "elf/cursor.h"
#include "sections/known_sections.h"
#include "sections/relocations.h"
#include "symbols/describe.h"

#include <libiberty/demangle.h>

struct survey {
    const struct program *program;
    const struct liveness *liveness;
    atomic_uchar *significance;
    struct scratch *scratches; /* By thread. */
};

bool is_exception_table(const struct program *program, const struct input_section *section)
{
    if (section->family != FAMILY_NONE || !program->target->exception_index_type || !is_allocated(section))
        return section->family == FAMILY_EXCEPTION_TABLE;
    const struct known_section *row =
        target_row_matching(program->target, section_name(object_of(program, section), section));
    return row && (row->traits & NAME_EXCEPTION_TABLE);
}

static bool is_kept_apart(const struct survey *survey, uint32_t section)
{
    return atomic_load_explicit(&survey->significance[section], memory_order_relaxed) & KEPT_APART;
}

static void mark_section(const struct survey *survey, uint32_t section, enum significance significance)
{
    if (!is_kept_apart(survey, section))
        atomic_fetch_or_explicit(&survey->significance[section], significance, memory_order_relaxed);
}

/* C++ cannot take the address of either, so only vtables and the run-time library hold it. */
static bool is_constructor_or_destructor(const struct program *program, uint32_t id)
{
    const char *name = symbol_name(program, id);
    for (const char *letter = name; starts_with(name, "_ZN") && (letter = strpbrk(letter, "CD")); letter++) {
        if (letter[1] >= '0' && letter[1] <= '2')
            return is_short_enough_to_demangle(name)
                   && (is_gnu_v3_mangled_ctor(name) || is_gnu_v3_mangled_dtor(name));
    }
    return false;
}

/* --icf=all lets different functions have the same address, but not different variables. */
static bool may_gain_significance(const struct survey *survey, uint32_t section)
{
    return !is_kept_apart(survey, section)
           && (survey->program->options->icf == ICF_SAFE
               || !(survey->program->sections[section].flags & SHF_EXECINSTR));
}

static void mark_address_taken(const struct survey *survey, uint32_t id, enum significance if_code)
{
    uint32_t section = survey->program->symbols[id].section;
    if (!may_gain_significance(survey, section))
        return;
    bool is_code = survey->program->sections[section].flags & SHF_EXECINSTR;
    if (!is_code || !is_constructor_or_destructor(survey->program, id))
        mark_section(survey, section, is_code ? if_code : KEPT_APART);
}

/* Reads .llvm_addrsig. Returns false if it is missing or cannot be trusted: tools that reorder the symbols
 * clear its sh_link. */
static bool read_table(const struct survey *survey, const struct linked_object *object)
{
    const struct object *source = object->source;
    const struct elf_section *header = &source->file.sections[object->address_significance];
    if (!object->address_significance || header->link == 0)
        return false;
    struct cursor table =
        cursor_over(elf_section_contents(&source->file, object->address_significance), header->size, false);
    while (cursor_remaining(&table)) {
        uint64_t index = cursor_unsigned(&table);
        if (index >= source->table.count)
            return false;
        mark_address_taken(survey, source->symbol_ids[index], KEPT_APART);
    }
    return !table.overrun;
}

/* Where code may shrink, pairs and the distances in tables name places within a function by such labels. */
static bool is_only_a_label(const struct program *program, const struct elf_relocation *relocation,
                            uint32_t id)
{
    const struct howto *howto = howto_of(program->target, relocation->info);
    bool is_label = id >= program->global_count && program->symbols[id].type == STT_NOTYPE;
    return howto->term == TERM_PAIRED || (is_label && operation_of_row(howto) != OPERATION_STORE);
}

static void mark_uses(const struct survey *survey, const struct linked_object *object,
                      const struct input_section *section)
{
    const struct program *program = survey->program;
    const struct elf_relocation *relocations =
        relocations_of(section, program->target, &survey->scratches[thread_number()]);
    struct code_site site = { .input = section->contents, .size = section->size, .is_code = true };
    for (size_t i = 0; i < section->relocation_count; i++) {
        site.relocation = &relocations[i];
        uint32_t id = object->source->symbol_ids[relocation_symbol(&relocations[i])];
        if (!may_gain_significance(survey, program->symbols[id].section))
            continue;
        bool is_call = (section->flags & SHF_EXECINSTR) && program->target->is_branch
                       && program->target->is_branch(&site);
        /* Data without a name, such as a jump table, is never compared by address. */
        bool is_nameless = program->options->icf == ICF_ALL && program->symbols[id].type == STT_SECTION;
        if (!is_call && !is_nameless && !is_only_a_label(program, &relocations[i], id))
            mark_address_taken(survey, id, KEPT_APART);
    }
}

/* Code can take the address of a function in its own section without a relocation. */
static bool may_be_taken_unseen(const struct program *program, const struct symbol *function, bool is_local)
{
    if (without_mode_bit(program->target, function->type, symbol_offset(program, function)) != 0)
        return true;
    const struct input_section *section = &program->sections[function->section];
    return is_local && section->kind == SECTION_PLAIN && section->contents
           && program->target->takes_own_address
           && program->target->takes_own_address(section->contents, section->size);
}

static bool is_mapping_symbol(const struct program *program, const struct object *source, uint32_t index)
{
    const char *prefix = program->target->mapping_symbol_prefix;
    return prefix && index < source->table.first_global
           && symbol_type(&source->table.symbols[index]) == STT_NOTYPE
           && starts_with(object_symbol_name(source, index), prefix);
}

static void guess_from_contents(const struct survey *survey, const struct linked_object *object)
{
    const struct program *program = survey->program;
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        const struct input_section *section = &program->sections[id];
        if (section->kind == SECTION_PLAIN && is_allocated(section) && is_live(survey->liveness, id)
            && !section->is_exception_index)
            mark_uses(survey, object, section);
    }
    for (uint32_t i = 1; i < object->source->table.count; i++) {
        const struct symbol *symbol = &program->symbols[object->source->symbol_ids[i]];
        const struct input_section *section = &program->sections[symbol->section];
        if (symbol->type != STT_SECTION && !(section->flags & SHF_EXECINSTR)
            && !is_mapping_symbol(program, object->source, i) && !is_exception_table(program, section))
            mark_section(survey, symbol->section, KEPT_APART);
        /* If the target cannot tell calls from other uses, any function's address may have been taken. */
        if (symbol->type == STT_FUNC && !program->target->is_branch)
            mark_address_taken(survey, object->source->symbol_ids[i], KEPT_APART);
        if (symbol->type == STT_FUNC && symbol->section && program->options->icf == ICF_SAFE
            && !is_kept_apart(survey, symbol->section)
            && may_be_taken_unseen(program, symbol, i < object->source->table.first_global))
            mark_section(survey, symbol->section, KEPT_APART);
    }
}

static void survey_object(void *context, size_t rank)
{
    const struct survey *survey = context;
    const struct linked_object *object = &survey->program->objects.items[rank];
    if (!read_table(survey, object))
        guess_from_contents(survey, object);
    FOR_EACH(index, &object->owned_globals) {
        uint32_t id = object->source->symbol_ids[*index];
        if (survey->program->symbols[id].flags & SYMBOL_EXPORTED)
            mark_address_taken(survey, id, EXPORTED_CODE);
    }
    /* Nothing shows how a symbol named by a script or an option is used, so its address counts. */
    for (uint32_t i = 1; rank == INTERNAL_OBJECT && i < object->source->table.count; i++)
        mark_address_taken(survey, object->source->symbol_ids[i], KEPT_APART);
}

const atomic_uchar *find_significant_sections(const struct program *program, const struct liveness *liveness)
{
    struct survey survey = { program, liveness, NEW_ARRAY(atomic_uchar, program->section_count),
                             NEW_ARRAY(struct scratch, scheduler_thread_count()) };
    parallel_for(program->objects.count, survey_object, &survey);
    FOR_EACH(name, &program->options->kept_unique) {
        const struct symbol *symbol = &program->symbols[find_symbol(program, *name)];
        if (symbol->section)
            mark_section(&survey, symbol->section, KEPT_APART);
        else
            report_warning("--keep-unique: no object defines %s", *name);
    }
    return survey.significance;
}
