/* The symbols that programs expect the linker to define. An object's own definition takes precedence. */
#include "symbols/provided.h"

#include "script/visit_symbols.h"
#include "sections/load.h"
#include "symbols/describe.h"

#include <ctype.h>
#include <stdlib.h>

struct standard_symbol {
    const char *name;
    enum anchor_kind anchor;
    uint8_t visibility;
    bool always_in_programs;
    const char *section_name;
};

static const struct standard_symbol standard_symbols[] = {
    { "__ehdr_start", ANCHOR_IMAGE_START, STV_HIDDEN, false, NULL },
    { "__executable_start", ANCHOR_IMAGE_START, STV_DEFAULT, false, NULL },
    { "etext", ANCHOR_TEXT_END, STV_DEFAULT, false, NULL },
    { "_etext", ANCHOR_TEXT_END, STV_DEFAULT, false, NULL },
    { "__etext", ANCHOR_TEXT_END, STV_DEFAULT, false, NULL },
    { "edata", ANCHOR_DATA_END, STV_DEFAULT, false, NULL },
    { "_edata", ANCHOR_DATA_END, STV_DEFAULT, true, NULL },
    { "__bss_start", ANCHOR_BSS_START, STV_DEFAULT, true, NULL },
    { "end", ANCHOR_IMAGE_END, STV_DEFAULT, false, NULL },
    { "_end", ANCHOR_IMAGE_END, STV_DEFAULT, true, NULL },
    { "__preinit_array_start", ANCHOR_SECTION_START, STV_HIDDEN, false, ".preinit_array" },
    { "__preinit_array_end", ANCHOR_SECTION_END, STV_HIDDEN, false, ".preinit_array" },
    { "__init_array_start", ANCHOR_SECTION_START, STV_HIDDEN, false, ".init_array" },
    { "__init_array_end", ANCHOR_SECTION_END, STV_HIDDEN, false, ".init_array" },
    { "__fini_array_start", ANCHOR_SECTION_START, STV_HIDDEN, false, ".fini_array" },
    { "__fini_array_end", ANCHOR_SECTION_END, STV_HIDDEN, false, ".fini_array" },
    { "__tdata_start", ANCHOR_SECTION_START, STV_HIDDEN, false, ".tdata" },
    { "_TLS_MODULE_BASE_", ANCHOR_TLS_BASE, STV_HIDDEN, false, NULL },
};

static struct standard_symbol describe_synonym(const struct symbol_synonym *synonym)
{
    if (text_equals(synonym->meaning, END_OF_BSS))
        return (struct standard_symbol){ .name = synonym->name, .anchor = ANCHOR_BSS_END };
    for (size_t i = 0; i < ARRAY_LENGTH(standard_symbols); i++) {
        if (text_equals(synonym->meaning, standard_symbols[i].name))
            return (struct standard_symbol){ .name = synonym->name, .anchor = standard_symbols[i].anchor };
    }
    return (struct standard_symbol){ synonym->name, ANCHOR_SECTION_START, STV_DEFAULT, false,
                                     synonym->meaning };
}

struct provider_search {
    const char *name;
    bool found;
};

static void look_for_provider(void *context, const struct assignment *assignment,
                              struct script_location location)
{
    (void)location;
    struct provider_search *search = context;
    search->found |= text_equals(assignment->symbol, search->name);
}

bool linker_may_provide(const struct program *program, uint32_t id)
{
    const char *name = symbol_name(program, id);
    for (size_t i = 0; i < ARRAY_LENGTH(standard_symbols); i++) {
        if (text_equals(name, standard_symbols[i].name))
            return true;
    }
    for (const struct symbol_synonym *synonym = program->target->synonyms; synonym && synonym->name;
         synonym++) {
        if (text_equals(name, synonym->name))
            return true;
    }
    if (program->target->global_pointer && text_equals(name, program->target->global_pointer->name))
        return true;
    struct provider_search search = { name, is_enclosing_name(name) };
    visit_script_symbols(&program->inputs->script,
                         &(struct script_symbol_visitor){ look_for_provider, NULL, &search });
    return search.found;
}

/* Whether a version script exports the name. Libraries made by gold have _end and the like in their versioned
 * interface, so their users may ask for them. */
static bool is_given_a_version(const struct program *program, const char *name)
{
    const struct version_script *script = &program->inputs->script.versions;
    if (program->options->kind != OUTPUT_SHARED || script->nodes.count == 0)
        return false;
    return match_version(script, name, strlen(name)).scope == SCOPE_GLOBAL;
}

static bool is_always_defined(const struct program *program, const struct standard_symbol *standard)
{
    return standard->always_in_programs && !replaces_default_layout(&program->inputs->script)
           && (is_executable(program->options) || is_given_a_version(program, standard->name));
}

void name_linker_symbols(struct program *program)
{
    for (size_t i = 0; i < ARRAY_LENGTH(standard_symbols); i++) {
        if (is_always_defined(program, &standard_symbols[i]))
            name_id(&program->inputs->names, standard_symbols[i].name);
    }
    FOR_EACH(node, &program->inputs->script.versions.nodes)
        name_id(&program->inputs->names, (*node)->name);
}

/* Whether the definition comes from a --just-symbols file, whose _end belongs to another program. */
static bool is_borrowed(const struct program *program, const struct symbol *symbol)
{
    return program->objects.items[symbol->file].source->only_symbols;
}

static void provide_standard(struct program *program, const struct standard_symbol *standard)
{
    uint32_t id = is_always_defined(program, standard) ? find_name(&program->inputs->names, standard->name)
                                                       : find_lacking_symbol(program, standard->name);
    if (!id || (is_defined_here(&program->symbols[id]) && !is_borrowed(program, &program->symbols[id])))
        return;
    /* In a library, __executable_start means the start of the program that loads it, so it stays undefined.
     * The library's own start has address 0, and the loader ignores an export with that value. */
    struct symbol *symbol = &WRITABLE(program->symbols)[id];
    if (standard->anchor == ANCHOR_IMAGE_START && program->options->kind == OUTPUT_SHARED
        && standard->visibility == STV_DEFAULT && symbol->visibility == STV_DEFAULT) {
        symbol->flags &= ~SYMBOL_MISSING;
        return;
    }
    bool is_tls = standard->anchor == ANCHOR_TLS_BASE;
    define_linker_symbol(program, id,
                         (struct linker_definition){
                             .anchor = { .kind = standard->anchor, .section_name = standard->section_name },
                             .type = is_tls ? STT_TLS : STT_NOTYPE,
                             .visibility = standard->visibility,
                             .flags = is_tls ? SYMBOL_TLS : SYMBOL_FAR,
                         });
}

/* Only a program has one. If it is at a fixed address, the psABI has it exported, so that the loader can set
 * the register before it calls any of the program's code. */
static void provide_global_pointer(struct program *program)
{
    const struct global_pointer *pointer = program->target->global_pointer;
    if (!pointer || !is_executable(program->options))
        return;
    provide_standard(program,
                     &(struct standard_symbol){ .name = pointer->name, .anchor = ANCHOR_GLOBAL_POINTER });
    struct symbol *symbol = &WRITABLE(program->symbols)[find_symbol(program, pointer->name)];
    if (program->has_loader && !is_position_independent(program->options) && is_defined_here(symbol)
        && !(symbol->flags & SYMBOL_LOCALIZED))
        symbol->flags |= SYMBOL_EXPORTED;
}

static void provide_enclosing_symbols(struct program *program, const char *section_name, uint32_t section)
{
    static const enum anchor_kind kinds[] = { ANCHOR_SECTION_START, ANCHOR_SECTION_END };
    for (size_t i = 0; i < ARRAY_LENGTH(kinds); i++) {
        enum anchor_kind kind = kinds[i];
        const char *name =
            format_text(kind == ANCHOR_SECTION_START ? "__start_%s" : "__stop_%s", section_name);
        uint32_t id = find_lacking_symbol(program, name);
        if (id) {
            define_linker_symbol(program, id,
                                 (struct linker_definition){
                                     .anchor = { .kind = kind, .section_name = section_name },
                                     .visibility = program->options->start_stop_visibility,
                                     .flags = SYMBOL_ENCLOSING,
                                 });
        }
        const struct symbol *symbol = &program->symbols[find_symbol(program, name)];
        if (section && (symbol->flags & SYMBOL_ENCLOSING))
            PUSH(&WRITABLE(program->anchors.items)[symbol->index].enclosed, section);
    }
}

static void provide_synonym(struct program *program, const struct symbol_synonym *synonym)
{
    if (!isdigit((unsigned char)synonym->meaning[0])) {
        struct standard_symbol standard = describe_synonym(synonym);
        provide_standard(program, &standard);
        return;
    }
    uint32_t id = find_lacking_symbol(program, synonym->name);
    if (!id || replaces_default_layout(&program->inputs->script))
        return;
    uint32_t index =
        define_linker_symbol(program, id, (struct linker_definition){ .flags = SYMBOL_ABSOLUTE });
    WRITABLE_AT(program->internal_symbols.items, index).value = strtoull(synonym->meaning, NULL, 0);
}

void provide_standard_symbols(struct program *program)
{
    for (size_t i = 0; i < ARRAY_LENGTH(standard_symbols); i++)
        provide_standard(program, &standard_symbols[i]);
    for (const struct symbol_synonym *synonym = program->target->synonyms; synonym && synonym->name;
         synonym++)
        provide_synonym(program, synonym);
    provide_global_pointer(program);
    FOR_EACH(object, &program->objects) {
        FOR_EACH(id, &object->identifier_sections) {
            if (program->sections[*id].kind != SECTION_UNUSED)
                provide_enclosing_symbols(program, section_name(object, &program->sections[*id]), *id);
        }
    }
    FOR_EACH(statement, &program->inputs->script.statements) {
        if (statement->kind == STATEMENT_OUTPUT_SECTION && is_c_identifier(statement->output_section->name))
            provide_enclosing_symbols(program, statement->output_section->name, 0);
    }
}
