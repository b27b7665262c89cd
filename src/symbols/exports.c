/* Applies visibility, version scripts, dynamic lists and -Bsymbolic to decide which symbols are exported and
 * which are preemptible. */
#include "symbols/exports.h"

#include "base/arena.h"
#include "base/text_file.h"
#include "read/search.h"
#include "script/parse_versions.h"
#include "symbols/describe.h"
#include "symbols/versions.h"

struct export_rules {
    /* The dynamic list: a program exports these symbols, and a library leaves them preemptible. */
    struct symbol_list listed;
    const struct version_node *default_version; /* For --default-symver. */
    struct symbol_list only_exported;
    struct symbol_list unexported;
    /* There is a dynamic list, so a library binds the symbols that are not on it directly. */
    bool binds_unlisted;
};

/* Searches the library path for the file, as for a linker script. The result's text is NULL after an
 * error. */
static struct script_source find_source(const struct inputs *inputs, const char *name, const char *role)
{
    struct search_path path = { inputs->options, &inputs->script, inputs->target };
    const struct mapped_file *file = find_script(&path, name, role);
    return (struct script_source){ .path = file ? file->path : name,
                                   .text = file ? text_of_file(file) : NULL };
}

static void read_dynamic_lists(struct symbol_list *list, const struct inputs *inputs,
                               const string_vector *names)
{
    FOR_EACH(name, names) {
        struct script_source source = find_source(inputs, *name, "dynamic list");
        if (source.text)
            parse_dynamic_list(list, source.path, source.text);
    }
}

static void read_line_lists(struct symbol_list *list, const string_vector *paths)
{
    FOR_EACH(path, paths) {
        const char *text = read_text_file(*path, "symbol list");
        if (text)
            parse_symbol_lines(list, text);
    }
}

static const struct version_node *add_default_version(struct inputs *inputs)
{
    struct version_script *script = &inputs->script.versions;
    const char *name = inputs->options->soname ? inputs->options->soname : file_name_of(output_path(inputs));
    void **known = string_map_slot(&script->nodes_by_name, name, strlen(name));
    if (!*known) {
        *known = copy_of(&(struct version_node){ .name = name, .index = script->nodes.count },
                         sizeof(struct version_node));
        PUSH(&script->nodes, *known);
    }
    return *known;
}

struct export_rules *read_export_rules(struct inputs *inputs)
{
    const struct options *options = inputs->options;
    FOR_EACH(name, &options->version_scripts) {
        struct script_source source = find_source(inputs, *name, "version script");
        if (source.text)
            parse_version_script(&inputs->script.versions, source.path, source.text);
    }
    struct export_rules *rules = NEW(struct export_rules);
    if (options->default_version && options->kind == OUTPUT_SHARED)
        rules->default_version = add_default_version(inputs);
    read_dynamic_lists(&rules->listed, inputs, &options->dynamic_lists);
    read_dynamic_lists(&rules->listed, inputs, &options->exported_pattern_lists);
    read_line_lists(&rules->only_exported, &options->only_exported_lists);
    read_line_lists(&rules->unexported, &options->unexported_lists);
    FOR_EACH(pattern, &options->exported_patterns)
        symbol_list_add_glob(&rules->listed, *pattern);
    if (options->dynamic_list_new) {
        symbol_list_add_glob(&rules->listed, "_Zn[wa]*");
        symbol_list_add_glob(&rules->listed, "_Zd[la]*");
    }
    if (options->dynamic_list_typeinfo)
        symbol_list_add_glob(&rules->listed, "_ZT[IS]*");
    bool has_dynamic_list = options->dynamic_lists.count || options->dynamic_list_data
                            || options->dynamic_list_new || options->dynamic_list_typeinfo;
    rules->binds_unlisted = has_dynamic_list && !follows_gold(options, GOLD_PREEMPTS_UNLISTED);
    return rules;
}

bool reports_undefined_symbols(const struct options *options)
{
    if (options->kind == OUTPUT_RELOCATABLE)
        return false;
    return options->report_undefined == CHOICE_DEFAULT ? is_executable(options)
                                                       : options->report_undefined == CHOICE_YES;
}

static unsigned undefined_flags(const struct program *program, uint32_t id)
{
    const struct symbol *symbol = &program->symbols[id];
    const struct options *options = program->options;
    bool visible = symbol->visibility == STV_DEFAULT;
    bool importable = visible && program->has_loader;
    if (!(symbol->flags & SYMBOL_REQUIRED))
        return importable && options->dynamic_undefined_weak != CHOICE_NO ? SYMBOL_PREEMPTIBLE
                                                                          : SYMBOL_ABSOLUTE;
    bool missing =
        visible ? reports_undefined_symbols(options) && !may_stay_undefined(options, symbol_name(program, id))
                : options->kind != OUTPUT_RELOCATABLE;
    return (missing ? SYMBOL_MISSING : 0) | (importable ? SYMBOL_PREEMPTIBLE : SYMBOL_ABSOLUTE);
}

static struct version_match find_version(const struct program *program, uint32_t id)
{
    const struct version_script *script = &program->inputs->script.versions;
    const struct interned *name = global_name(program, id);
    const char *inherited = inherited_version(program, id);
    const struct version_node *node =
        inherited ? find_version_node(script, inherited, strlen(inherited)) : NULL;
    if (!node)
        return match_version(script, name->text, name->length);
    return (struct version_match){ scope_within_version(script, node, name->text, name->length), node };
}

/* Gives the symbol its version. False if the version script makes it local. */
static bool apply_version_script(struct program *program, uint32_t id)
{
    if (program->inputs->script.versions.rules.count == 0 && !program->export_rules->default_version
        && program->inherited_versions.count == 0)
        return true;
    struct version_match match = find_version(program, id);
    const struct version_node *node = match.node ? match.node : program->export_rules->default_version;
    WRITABLE_AT(program->symbol_versions, id) = node ? node->index + VER_NDX_GLOBAL + 1 : 0;
    return match.scope != SCOPE_LOCAL;
}

static bool is_on_list(const struct program *program, const struct symbol_list *list, uint32_t id)
{
    if (list->count == 0)
        return false;
    const struct interned *name = global_name(program, id);
    return symbol_list_contains(list, name->text, strcspn(name->text, "@"));
}

static bool is_listed(const struct program *program, uint32_t id)
{
    bool as_data = program->options->dynamic_list_data && program->symbols[id].type == STT_OBJECT;
    return as_data || is_on_list(program, &program->export_rules->listed, id);
}

/* Whether the export lists keep the symbol private. Leaving a symbol off the list of exports does not hide it
 * from the program's own libraries, which would then fail to load. */
static bool is_withheld(const struct program *program, uint32_t id)
{
    const struct export_rules *rules = program->export_rules;
    if (is_on_list(program, &rules->unexported, id))
        return true;
    if (program->options->only_exported_lists.count == 0 || is_on_list(program, &rules->only_exported, id))
        return false;
    return !is_executable(program->options) || !(program->symbols[id].flags & SYMBOL_IN_LIBRARY);
}

static bool binds_directly(const struct program *program, const struct symbol *symbol)
{
    enum symbolic_binding symbolic = program->options->symbolic;
    if (symbolic == SYMBOLIC_NONE && !program->export_rules->binds_unlisted)
        return false;
    unsigned binding = symbol_binding(symbol_record(program, symbol));
    if (binding == STB_GNU_UNIQUE && program->options->gnu_unique)
        return false;
    /* In both gold and GNU ld, a thread-local variable stays preemptible even if the dynamic list omits
     * it. */
    if (program->export_rules->binds_unlisted)
        return symbol->type != STT_TLS;
    bool only_functions = symbolic == SYMBOLIC_FUNCTIONS || symbolic == SYMBOLIC_NON_WEAK_FUNCTIONS;
    bool only_strong = symbolic == SYMBOLIC_NON_WEAK || symbolic == SYMBOLIC_NON_WEAK_FUNCTIONS;
    bool is_data = symbol->type == STT_OBJECT || symbol->type == STT_TLS;
    return !(only_functions && is_data) && !(only_strong && binding == STB_WEAK);
}

bool binds_everything_directly(const struct program *program)
{
    const struct options *options = program->options;
    const struct export_rules *rules = program->export_rules;
    return options->kind == OUTPUT_SHARED && options->symbolic == SYMBOLIC_ALL && !rules->binds_unlisted
           && rules->listed.count == 0 && !options->dynamic_list_data;
}

bool is_exported_on_request(const struct program *program, uint32_t id)
{
    const struct options *options = program->options;
    return options->export_dynamic || options->only_exported_lists.count || is_listed(program, id);
}

static unsigned defined_flags(struct program *program, uint32_t id, bool has_own_version)
{
    const struct symbol *symbol = &program->symbols[id];
    const struct options *options = program->options;
    if (options->kind == OUTPUT_RELOCATABLE)
        return 0;
    if (is_hidden(symbol) || is_withheld(program, id)
        || (!has_own_version && !apply_version_script(program, id)))
        return SYMBOL_LOCALIZED;
    if (!program->is_dynamic || (symbol->flags & SYMBOL_DISCARDED))
        return 0;
    if (options->kind != OUTPUT_SHARED)
        return (symbol->flags & SYMBOL_IN_LIBRARY) || is_exported_on_request(program, id) ? SYMBOL_EXPORTED
                                                                                          : 0;
    bool preemptible =
        symbol->visibility == STV_DEFAULT && (!binds_directly(program, symbol) || is_listed(program, id));
    bool is_protected_function =
        symbol->visibility == STV_PROTECTED && (symbol->type == STT_FUNC || symbol->type == STT_GNU_IFUNC);
    return SYMBOL_EXPORTED | (preemptible ? SYMBOL_PREEMPTIBLE : 0)
           | (is_protected_function ? SYMBOL_ADDRESS_FROM_LOADER : 0);
}

void decide_exposure(struct program *program, uint32_t id)
{
    struct symbol *symbol = &WRITABLE(program->symbols)[id];
    if (symbol->strength == STRENGTH_UNDEFINED) {
        symbol->flags &= program->options->weaken_unresolved ? ~SYMBOL_REQUIRED : ~0;
        symbol->flags |= undefined_flags(program, id);
    } else if (symbol->strength == STRENGTH_SHARED) {
        symbol->flags |= SYMBOL_PREEMPTIBLE;
    } else {
        const struct object *object = program->objects.items[symbol->file].source;
        bool has_own_version = object->has_versions && strchr(spelled_name(program, id), '@');
        symbol->flags |= defined_flags(program, id, has_own_version);
        if (symbol->type == STT_GNU_IFUNC && !(symbol->flags & SYMBOL_PREEMPTIBLE))
            symbol->flags |= SYMBOL_IFUNC;
    }
}

void localize_symbol(struct symbol *symbol)
{
    symbol->flags &= ~(SYMBOL_EXPORTED | SYMBOL_LOOKED_UP);
    symbol->flags |= SYMBOL_LOCALIZED | (symbol->type == STT_GNU_IFUNC ? SYMBOL_IFUNC : 0);
}
