/* Resolves references to versioned names, and gives each exported definition its version index. */
#include "symbols/versions.h"

#include "symbols/describe.h"
#include "symbols/exports.h"
#include "symbols/internal.h"

enum {
    FIRST_VERSION_INDEX = VER_NDX_GLOBAL + 1,
    MAX_VERSIONS = 30000,
};

const char *inherited_version(const struct program *program, uint32_t id)
{
    const struct interned *name = global_name(program, id);
    return string_map_find(&program->inherited_versions, name->text, name->length);
}

static void inherit_version(struct program *program, uint32_t id, const char *version)
{
    const struct interned *name = global_name(program, id);
    *string_map_slot(&program->inherited_versions, name->text, name->length) = (char *)version;
}

void announce_default_version(struct program *program, uint32_t id, const char *name)
{
    const char *marker = strstr(name, "@@");
    if (marker)
        inherit_version(program, id, marker + 2);
}

/* If the symbol's definition serves as name@@VERSION, returns VERSION; otherwise NULL. */
static const char *default_version_of(const struct program *program, uint32_t id)
{
    const char *marker = strstr(spelled_name(program, id), "@@");
    return marker ? marker + 2 : inherited_version(program, id);
}

static bool defines_retired(const struct program *program, const char *name, const char *version)
{
    return is_defined_here(&program->symbols[find_symbol(program, format_text("%s@%s", name, version))]);
}

/* A plain definition that beats "name@@VERSION" takes over that version. The exception is one that came first
 * and that the version script gives another version. */
static void pass_version_on(struct program *program, const struct default_definition *loser)
{
    const struct interned *name = global_name(program, loser->symbol);
    if (!is_defined_here(&program->symbols[loser->symbol])
        || strchr(spelled_name(program, loser->symbol), '@') || inherited_version(program, loser->symbol)
        || defines_retired(program, symbol_name(program, loser->symbol), loser->version))
        return;
    struct version_match match = match_version(&program->inputs->script.versions, name->text, name->length);
    if (loser->has_led || match.scope != SCOPE_GLOBAL
        || text_equals(match.node ? match.node->name : "", loser->version))
        inherit_version(program, loser->symbol, loser->version);
}

/* A name has one default version. If a weak name@@V1 loses to name@@V2, programs that were linked with V1
 * still need it, so a library keeps it as name@V1. -r keeps it as it is, for the next link to decide. */
static void retire_loser(struct resolver *resolver, const struct default_definition *loser)
{
    struct program *program = resolver->program;
    const struct symbol winner = program->symbols[loser->symbol];
    if (is_executable(program->options) || loser->strength == STRENGTH_UNDEFINED || !is_defined_here(&winner))
        return;
    const char *version = default_version_of(program, loser->symbol);
    const char *name = symbol_name(program, loser->symbol);
    if ((version && text_equals(version, loser->version)) || defines_retired(program, name, loser->version))
        return;
    if (program->options->kind == OUTPUT_SHARED
        && !find_version_node(&program->inputs->script.versions, loser->version, strlen(loser->version)))
        return;
    uint32_t id = name_id(&program->inputs->names, format_text("%s@%s", name, loser->version));
    reserve_symbols(resolver, 0);
    struct symbol *retired = &WRITABLE(program->symbols)[id];
    *retired = (struct symbol){ .file = loser->object,
                                .index = loser->index,
                                .flags = retired->flags | SYMBOL_IN_OBJECT,
                                .strength = loser->strength,
                                .visibility = stricter_visibility(retired->visibility, winner.visibility) };
    program->objects.items[loser->object].source->symbol_ids[loser->index] = id;
}

/* Whether "name@VERSION" resolves to the same definition as plain "name". */
static bool means_base(const struct program *program, uint32_t id, uint32_t base_id)
{
    const struct symbol *symbol = &program->symbols[id];
    const struct symbol *base = &program->symbols[base_id];
    if (symbol->strength == STRENGTH_SHARED && library_owns(base, symbol->file, symbol->index))
        return true;
    if (is_defined_here(symbol) || !(is_defined_here(base) || (base->flags & SYMBOL_ASSIGNED)))
        return false;
    const char *version = default_version_of(program, base_id);
    return version && text_equals(version, strchr(symbol_name(program, id), '@') + 1);
}

static bool defines_version(const struct program *program, struct library *library, uint32_t base,
                            uint32_t id)
{
    uint32_t first = library->table.first_global;
    size_t count = library->table.count > first ? library->table.count - first : 0;
    if (!library->by_id && count) {
        struct keyed *globals = NEW_ARRAY(struct keyed, count);
        for (uint32_t i = 0; i < count; i++)
            globals[i] = (struct keyed){ library->symbol_ids[first + i], first + i };
        library->by_id = sort_by_key(globals, count);
    }
    for (size_t i = count_keys_up_to(library->by_id, count, base);
         i-- > 0 && library->by_id[i].key == base;) {
        if (find_versioned_name(program, library, library->by_id[i].value) == id)
            return true;
    }
    return false;
}

bool version_is_lacking(const struct program *program, uint32_t id)
{
    const struct symbol *symbol = &program->symbols[id];
    if (!(symbol->flags & SYMBOL_REQUIRED) || symbol->strength != STRENGTH_UNDEFINED)
        return false;
    const char *name = symbol_name(program, id);
    uint32_t base = intern_find(program->inputs->names.table, name, strcspn(name, "@"));
    FOR_EACH(library, &program->libraries) {
        if (defines_version(program, *library, base, id))
            return false;
    }
    return !means_base(program, id, base);
}

static void offer_versions(struct program *program, uint32_t rank)
{
    struct library *library = program->libraries.items[rank];
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        uint32_t id = find_versioned_name(program, library, i);
        struct symbol *symbol = &WRITABLE(program->symbols)[id];
        if (id && is_defined_here(symbol) && library->roles[i] == ROLE_OLD_VERSION)
            symbol->flags |= SYMBOL_IN_LIBRARY;
        if (!id || symbol->strength != STRENGTH_UNDEFINED || means_base(program, id, library->symbol_ids[i]))
            continue;
        symbol->strength = STRENGTH_SHARED;
        symbol->file = rank;
        symbol->index = i;
        if (!library_owns(&program->symbols[library->symbol_ids[i]], rank, i))
            library->symbol_ids[i] = id;
    }
}

/* The order is the loader's. It is not that of the ranks if --as-needed has linked a library late. */
static void offer_versions_in_order(struct program *program)
{
    size_t count = program->libraries.count;
    struct keyed *ranks = NEW_ARRAY(struct keyed, count);
    for (uint32_t rank = 0; rank < count; rank++) {
        const struct library *library = program->libraries.items[rank];
        ranks[rank] = (struct keyed){ library->is_unnamed ? UINT32_MAX : library->position, rank };
    }
    const struct keyed *sorted = sort_by_key(ranks, count);
    for (size_t i = 0; i < count; i++)
        offer_versions(program, sorted[i].value);
}

void resolve_versioned_references(struct resolver *resolver)
{
    struct program *program = resolver->program;
    FOR_EACH(definition, &resolver->default_definitions) {
        if (program->options->kind != OUTPUT_RELOCATABLE)
            pass_version_on(program, definition);
        retire_loser(resolver, definition);
    }
    if (resolver->versioned_references.count)
        offer_versions_in_order(program);
    FOR_EACH(reference, &resolver->versioned_references) {
        uint32_t *id = &program->objects.items[reference->object].source->symbol_ids[reference->index];
        if (strchr(symbol_name(program, *id), '@') && means_base(program, *id, reference->base)) {
            const struct symbol *versioned = &program->symbols[*id];
            struct symbol *base = &WRITABLE(program->symbols)[reference->base];
            base->flags |= versioned->flags & (SYMBOL_IN_OBJECT | SYMBOL_REQUIRED);
            if (is_defined_here(base))
                base->visibility = stricter_visibility(base->visibility, versioned->visibility);
            *id = reference->base;
        }
    }
}

/* A program may use versions that no script declares; a library may not. */
static uint32_t version_index(struct program *program, uint32_t id, const char *version)
{
    const struct version_script *script = &program->inputs->script.versions;
    const struct version_node *node = find_version_node(script, version, strlen(version));
    if (node)
        return FIRST_VERSION_INDEX + node->index;
    if (program->options->kind == OUTPUT_SHARED)
        report_error("%s: symbol %s has version %s, which no version script defines",
                     owner_name(program, &program->symbols[id]), symbol_name(program, id), version);
    size_t place = script->nodes.count;
    while (place < program->versions.count && !text_equals(program->versions.items[place].name, version))
        place++;
    if (place == program->versions.count)
        PUSH(&program->versions, (struct version_definition){ version, NULL });
    return FIRST_VERSION_INDEX + place;
}

static bool are_at_one_place(const struct program *program, const struct symbol *left,
                             const struct symbol *right)
{
    /* A symbol that a script assigns has no value yet. */
    return left->strength != STRENGTH_LINKER && left->file == right->file && left->section == right->section
           && symbol_offset(program, left) == symbol_offset(program, right);
}

/* Both name@VERSION and name@@VERSION are defined. The loader might pick either, so only one stays
 * exported. */
static void choose_between(struct program *program, uint32_t retired_id, struct symbol *current)
{
    struct symbol *retired = &WRITABLE(program->symbols)[retired_id];
    if (are_at_one_place(program, retired, current))
        return;
    if (retired->strength == STRENGTH_STRONG && current->strength == STRENGTH_STRONG
        && !program->options->allow_multiple_definitions)
        report_error("%s: multiple definitions of %s; the other is the default version, in %s",
                     owner_name(program, retired), readable_name(program, retired_id),
                     owner_name(program, current));
    localize_symbol(is_stronger(retired->strength, current->strength) ? current : retired);
}

/* Handles a definition of "name@VERSION" where plain "name" or "name@@VERSION" is defined as well. */
static void meet_base_definition(struct program *program, uint32_t id, const char *name, const char *at)
{
    uint32_t base_id = intern_find(program->inputs->names.table, name, at - name);
    struct symbol *base = &WRITABLE(program->symbols)[base_id];
    if (!base_id || !is_defined_here(base))
        return;
    const char *base_version = strstr(spelled_name(program, base_id), "@@");
    if (base_version) {
        if (text_equals(base_version + 1, at) && (program->symbols[id].flags & SYMBOL_EXPORTED))
            choose_between(program, id, base);
        return;
    }
    /* ".symver name, name@VERSION" leaves both names in the object, but only the versioned one is meant to be
     * exported. */
    if ((base->flags & SYMBOL_EXPORTED) && are_at_one_place(program, base, &program->symbols[id]))
        localize_symbol(base);
}

static void assign_own_version(struct program *program, uint32_t id, const char *name, const char *at)
{
    const struct version_script *script = &program->inputs->script.versions;
    bool is_default = at[1] == '@';
    const char *version = at + 1 + is_default;
    const struct version_node *node = find_version_node(script, version, strlen(version));
    if (node && !follows_gold(program->options, GOLD_EXPORTS_OWN_VERSION)
        && scope_within_version(script, node, name, at - name) == SCOPE_LOCAL) {
        localize_symbol(&WRITABLE(program->symbols)[id]);
        return;
    }
    uint32_t index = *version ? version_index(program, id, version) : VER_NDX_GLOBAL;
    WRITABLE_AT(program->symbol_versions, id) = index | (is_default ? 0 : VERSION_HIDDEN);
}

static void assign_own_versions(struct program *program, const struct linked_object *object)
{
    const struct object *source = object->source;
    for (uint32_t i = source->table.first_global; i < source->table.count; i++) {
        uint32_t id = source->symbol_ids[i];
        struct symbol *symbol = &WRITABLE(program->symbols)[id];
        if (!object_owns(symbol, object->rank, i))
            continue;
        /* The symbol's own name includes "@VERSION" but not "@@VERSION", which only the owner's spelling
         * has. */
        bool is_default = !strchr(symbol_name(program, id), '@');
        const char *name = is_default ? spelled_name(program, id) : symbol_name(program, id);
        const char *at = strchr(name, '@');
        if (!at)
            continue;
        if (symbol->flags & SYMBOL_EXPORTED)
            assign_own_version(program, id, name, at);
        if (!is_default && is_defined_here(symbol))
            meet_base_definition(program, id, name, at);
        /* An undefined name@VERSION cannot be left to the loader, which must be told which library has the
         * version. */
        if (symbol->strength == STRENGTH_UNDEFINED && program->options->kind != OUTPUT_RELOCATABLE) {
            symbol->flags &= ~SYMBOL_PREEMPTIBLE;
            symbol->flags |= SYMBOL_ABSOLUTE | (symbol->flags & SYMBOL_REQUIRED ? SYMBOL_MISSING : 0);
        }
    }
}

/* As with GNU ld, each version is an absolute symbol too. Packaging tools list them. */
static void define_version_symbol(struct program *program, const struct version_node *node)
{
    uint32_t id = find_name(&program->inputs->names, node->name);
    struct symbol *symbol = &WRITABLE(program->symbols)[id];
    if (is_defined_here(symbol))
        return;
    define_linker_symbol(program, id,
                         (struct linker_definition){ .type = STT_OBJECT, .flags = SYMBOL_ABSOLUTE });
    symbol->flags = (symbol->flags & ~SYMBOL_LOCALIZED) | SYMBOL_EXPORTED;
    WRITABLE_AT(program->symbol_versions, id) = FIRST_VERSION_INDEX + node->index;
}

static bool defines_listed_version(const struct program *program, const struct version_rule *rule)
{
    return defines_retired(program, rule->pattern.text, rule->match.node ? rule->match.node->name : "");
}

/* If a version script lists "name" under VERSION and "name@VERSION" is defined, the script means that one, so
 * the plain name becomes local. */
static void hide_displaced_names(struct program *program)
{
    FOR_EACH(rule, &program->inputs->script.versions.rules) {
        if (!names_one_global_symbol(rule) || !rule->match.node)
            continue;
        uint32_t id = find_symbol(program, rule->pattern.text);
        bool is_plain = is_defined_here(&program->symbols[id]) && !strchr(spelled_name(program, id), '@');
        if (is_plain && program->symbol_versions[id] == FIRST_VERSION_INDEX + rule->match.node->index
            && defines_listed_version(program, rule))
            localize_symbol(&WRITABLE(program->symbols)[id]);
    }
}

static void check_names_are_defined(const struct program *program)
{
    FOR_EACH(rule, &program->inputs->script.versions.rules) {
        if (!names_one_global_symbol(rule)
            || is_defined_here(&program->symbols[find_symbol(program, rule->pattern.text)]))
            continue;
        if (!defines_listed_version(program, rule))
            report_script_error(rule->location, "the version script names %s, which is not defined",
                                rule->pattern.text);
    }
}

void assign_versions(struct program *program)
{
    FOR_EACH(node, &program->inputs->script.versions.nodes) {
        PUSH(&program->versions, (struct version_definition){ (*node)->name, &(*node)->parents });
        if (program->is_dynamic)
            define_version_symbol(program, *node);
    }
    bool has_own_versions = false;
    FOR_EACH(object, &program->objects) {
        if (object->source->has_versions)
            assign_own_versions(program, object);
        has_own_versions |= object->source->has_versions;
    }
    if (has_own_versions)
        hide_displaced_names(program);
    if (program->versions.count > MAX_VERSIONS)
        report_error("the output would define more than %d versions", MAX_VERSIONS);
    if (!program->options->allow_undefined_version)
        check_names_are_defined(program);
}
