/* Matches the undefined symbols of shared libraries (DSOs) against all that the loader will load. */
#include "symbols/library_needs.h"

#include "read/dependency_search.h"
#include "symbols/describe.h"
#include "symbols/indirect_libraries.h"

/* A library's reference that is not weak. */
struct need {
    uint32_t library; /* An index into `inputs->libraries`. */
    uint32_t name;
    const char *version; /* NULL if any version will do. */
    uint32_t next;       /* The number of the next unmet need for the same name, or zero. */
    bool is_met;
};

struct needs {
    VECTOR(struct need) list; /* Needs are numbered from 1. */
    uint32_t *first;          /* By name id: the number of its first unmet need, or zero. */
};

/* Whether all libraries that this one needs, at any depth, are among the inputs. gold opens no others, and
 * assumes that an unopened library defines whatever is missing. */
static bool dependencies_are_named(const struct string_map *named, const struct library *library)
{
    struct string_map seen = { 0 };
    VECTOR(const struct library *) pending = { 0 };
    PUSH(&pending, library);
    while (pending.count) {
        const struct library *next = pending.items[--pending.count];
        FOR_EACH(name, &next->dependencies) {
            struct library *dependency = string_map_find(named, *name, strlen(*name));
            void **met = string_map_slot(&seen, *name, strlen(*name));
            if (!dependency)
                return false;
            if (!*met)
                PUSH(&pending, dependency);
            *met = dependency;
        }
    }
    return true;
}

static void add_needs_of(struct needs *needs, const struct program *program, uint32_t place)
{
    const struct library *library = program->inputs->libraries.items[place];
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        if (library->roles[i] != ROLE_REFERENCE
            && (!is_versioned_need(library, i) || follows_gold(program->options, GOLD_TRUSTS_LIBRARIES)))
            continue;
        uint32_t name = library->symbol_ids[i];
        PUSH(&needs->list,
             (struct need){ place, name, needed_version_of(library, i), needs->first[name], false });
        needs->first[name] = needs->list.count;
    }
}

static struct string_map named_libraries(const struct inputs *inputs)
{
    struct string_map named = { 0 };
    FOR_EACH(library, &inputs->libraries) {
        if (!(*library)->is_unnamed)
            *string_map_slot(&named, (*library)->soname, strlen((*library)->soname)) = *library;
    }
    return named;
}

static struct needs list_needs(const struct program *program)
{
    const struct inputs *inputs = program->inputs;
    bool is_tolerant = follows_gold(program->options, GOLD_TRUSTS_LIBRARIES);
    struct string_map named = is_tolerant ? named_libraries(inputs) : (struct string_map){ 0 };
    struct needs needs = { .first = NEW_ARRAY(uint32_t, program->global_count) };
    for (uint32_t place = 0; place < inputs->libraries.count; place++) {
        const struct library *library = inputs->libraries.items[place];
        if (is_loaded(library)
            && (!is_tolerant || (!library->is_unnamed && dependencies_are_named(&named, library))))
            add_needs_of(&needs, program, place);
    }
    return needs;
}

/* These are the loader's rules. A definition without a version meets any reference. A reference without a
 * version accepts a non-default version only if that is the library's oldest. */
static bool meets_need(const struct library *library, uint32_t index, const struct need *need)
{
    uint32_t version = library_version_of(library, index);
    if (!version)
        return true;
    if (need->version)
        return text_equals(need->version, library->version_names.items[version]);
    return library->roles[index] != ROLE_OLD_VERSION || version == VER_NDX_GLOBAL + 1;
}

static void offer_definitions(struct needs *needs, const struct library *library)
{
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        uint32_t *link = &needs->first[library->symbol_ids[i]];
        while (*link && role_defines_any_version(library->roles[i])) {
            struct need *need = &needs->list.items[*link - 1];
            need->is_met = meets_need(library, i, need);
            if (need->is_met)
                *link = need->next;
            else
                link = &need->next;
        }
    }
}

void find_open_needs(struct resolver *resolver)
{
    struct program *program = resolver->program;
    if (!reports_library_needs(program->options) || program->libraries.count == 0)
        return;
    struct needs needs = list_needs(program);
    FOR_EACH(library, &program->inputs->libraries) {
        if (is_loaded(*library) && needs.list.count)
            offer_definitions(&needs, *library);
    }
    FOR_EACH(need, &needs.list) {
        if (need->is_met || may_stay_undefined(program->options, symbol_name(program, need->name)))
            continue;
        uint32_t symbol = need->name;
        if (need->version)
            symbol = name_id(&program->inputs->names,
                             format_text("%s@%s", symbol_name(program, need->name), need->version));
        PUSH(&program->open_needs, (struct library_need){ symbol, need->name, need->library });
    }
    reserve_symbols(resolver, 0);
}

typedef VECTOR(const struct library *) dependency_vector;

/* The libraries that --as-needed has left out, but that the loader brings in for a linked one. */
static dependency_vector list_dropped_dependencies(const struct program *program,
                                                   const struct string_map *named)
{
    dependency_vector dropped = { 0 };
    struct string_map seen = { 0 };
    size_t linked_count = program->libraries.count;
    for (size_t i = 0; i < linked_count + dropped.count; i++) {
        const struct library *user =
            i < linked_count ? program->libraries.items[i] : dropped.items[i - linked_count];
        FOR_EACH(name, &user->dependencies) {
            struct library *dependency = string_map_find(named, *name, strlen(*name));
            void **met = string_map_slot(&seen, *name, strlen(*name));
            if (dependency && !dependency->linked && !*met)
                PUSH(&dropped, dependency);
            *met = dependency;
        }
    }
    return dropped;
}

/* Returns, by name id, whether one of the libraries defines the name. */
static const bool *mark_definitions(const struct program *program, dependency_vector libraries)
{
    bool *is_defined = NEW_ARRAY(bool, program->global_count);
    FOR_EACH(library, &libraries) {
        for (uint32_t i = (*library)->table.first_global; i < (*library)->table.count; i++) {
            if (role_defines_any_version((*library)->roles[i]))
                is_defined[(*library)->symbol_ids[i]] = true;
        }
    }
    return is_defined;
}

bool seek_needs_of_dropped_libraries(struct resolver *resolver)
{
    struct program *program = resolver->program;
    struct string_map named = named_libraries(program->inputs);
    dependency_vector dropped = list_dropped_dependencies(program, &named);
    const bool *is_defined = NULL;
    bool found = false;
    FOR_EACH(library, &dropped) {
        if (!dependencies_are_named(&named, *library))
            continue;
        for (uint32_t i = (*library)->table.first_global; i < (*library)->table.count; i++) {
            uint32_t id = (*library)->symbol_ids[i];
            struct symbol *symbol = &WRITABLE(program->symbols)[id];
            if ((*library)->roles[i] != ROLE_REFERENCE || symbol->strength != STRENGTH_UNDEFINED
                || (symbol->flags & SYMBOL_SOUGHT))
                continue;
            is_defined = is_defined ? is_defined : mark_definitions(program, dropped);
            if (is_defined[id])
                continue;
            symbol->flags |= SYMBOL_REQUIRED_BY_LIBRARY;
            seek_symbol(resolver, id);
            found = true;
        }
    }
    return found;
}

/* A library needs a symbol that the program defines but does not export. GNU ld refuses such a program. gold
 * links it, and its tests demand that no message names a hidden symbol. So under gold's name this is a
 * warning, and names a hidden symbol only on request. */
static void report_withheld_symbol(const struct program *program, const struct library *library, uint32_t id)
{
    const struct options *options = program->options;
    const struct symbol *symbol = &program->symbols[id];
    bool is_strict =
        !follows_gold(options, GOLD_TRUSTS_LIBRARIES) || options->report_library_undefined == CHOICE_YES;
    bool is_unnamed = is_hidden(symbol) && !is_strict;
    const char *hint = is_unnamed          ? "--no-allow-shlib-undefined names it, and makes this an error"
                       : is_hidden(symbol) ? "give it default visibility"
                                           : "see the version script, --exclude-libs and the export lists";
    report(is_strict && !options->warn_unresolved ? SEVERITY_ERROR : SEVERITY_WARNING,
           "%s needs %s, which %s defines but the program does not export\n"
           "  note: the loader will not find it\n"
           "  hint: %s",
           library->path, is_unnamed ? "a hidden symbol" : readable_name(program, id),
           owner_name(program, symbol), hint);
}

void check_library_needs(struct program *program)
{
    const struct options *options = program->options;
    FOR_EACH(missing, &program->missing_libraries) {
        if (reports_library_needs(options) && !follows_gold(options, GOLD_TRUSTS_LIBRARIES))
            warn_of_missing_dependency(missing->user, missing->name);
    }
    FOR_EACH(need, &program->open_needs) {
        uint32_t id = is_defined_here(&program->symbols[need->symbol]) ? need->symbol : need->plain_name;
        if (!is_defined_here(&program->symbols[id]))
            PUSH(&program->unmet_needs, *need);
        else if ((program->symbols[id].flags & SYMBOL_LOCALIZED) && is_executable(options))
            report_withheld_symbol(program, program->inputs->libraries.items[need->library], id);
    }
}
