#include "explain/hints.h"

#include "base/scheduler.h"
#include "explain/definitions.h"
#include "explain/installed.h"
#include "explain/likeness.h"
#include "explain/places.h"
#include "symbols/describe.h"

/* A definition that may be the one that was meant. */
struct relative {
    enum likeness likeness;
    size_t source;
    struct definition definition;
};

struct relative_search {
    struct parsed_name *missing;
    size_t count;
    struct relative *closest; /* By thread, then by missing symbol. */
};

static bool is_closer(const struct relative *new, const struct relative *old)
{
    return new->likeness != old->likeness ? new->likeness > old->likeness : new->source < old->source;
}

static void consider(void *context, size_t source, const struct definition *definition)
{
    const struct relative_search *search = context;
    struct relative *closest = &search->closest[thread_number() * search->count];
    struct parsed_name defined = parse_name(definition->name);
    for (size_t i = 0; i < search->count; i++) {
        enum likeness likeness = compare_names(&search->missing[i], &defined);
        /* A definition is a good guess if either its name or its linkage is wrong, but not both. */
        bool in_anonymous_namespace = likeness == LIKE_BUT_FOR_SCOPE && strstr(defined.text, "_GLOBAL__N_");
        if (in_anonymous_namespace && definition->availability == DEFINED_LOCALLY)
            likeness = LIKE_IN_ALL;
        if (!likeness || (likeness != LIKE_IN_ALL && definition->availability != DEFINED_GLOBALLY))
            continue;
        struct relative relative = { likeness, source, *definition };
        if (is_closer(&relative, &closest[i]))
            closest[i] = relative;
    }
}

static const struct relative *find_relatives(const struct program *program, const uint32_t *symbols,
                                             size_t count)
{
    struct relative_search search = { NEW_ARRAY(struct parsed_name, count), count,
                                      NEW_ARRAY(struct relative, scheduler_thread_count() * count) };
    for (size_t i = 0; i < count; i++) {
        search.missing[i] = parse_name(symbol_name(program, symbols[i]));
        complete_name(&search.missing[i]);
    }
    visit_definitions(program, consider, &search);
    for (size_t i = count; i < scheduler_thread_count() * count; i++) {
        if (is_closer(&search.closest[i], &search.closest[i % count]))
            search.closest[i % count] = search.closest[i];
    }
    return search.closest;
}

static const char *version_of(const struct definition *definition)
{
    uint32_t version = definition->library ? library_version_of(definition->library, definition->index) : 0;
    return version ? definition->library->version_names.items[version] : NULL;
}

/* The two names are spelled alike in the source code, so the hint must name some other obstacle. */
static const char *explain_namesake(const struct program *program, uint32_t id,
                                    const struct definition *definition, const char *place)
{
    const char *name = symbol_name(program, id);
    const char *version = version_of(definition);
    if (definition->availability == DEFINED_LOCALLY)
        return format_text("%s defines it, but as a local (static) symbol", place);
    if (definition->availability == DEFINED_HIDDEN)
        return format_text("%s defines it, but does not export it: it is hidden or local there", place);
    if (definition->library && program->symbols[id].visibility != STV_DEFAULT)
        return format_text("%s defines it, but its declared visibility rules out a shared library", place);
    if (definition->availability == DEFINED_OLD_VERSION && version)
        return format_text("%s has it in the old version %s, which new links do not get", place, version);
    if (version && strchr(name, '@'))
        return format_text("%s has it in version %s", place, version);
    if (!text_equals(name, definition->name))
        return format_text("%s defines %s, where %s is wanted", place, definition->name, name);
    if (definition->library && definition->library->is_unnamed)
        return format_text(
            "%s defines it, but only another library needs that (DSO missing from command line)", place);
    if (definition->library && !is_loaded(definition->library))
        return format_text("%s defines it, but --as-needed has dropped that library", place);
    if (definition->object && !definition->rank && !(program->symbols[id].flags & SYMBOL_SOUGHT))
        return format_text("%s defines it, but this reference pulls in no member; add -u %s", place, name);
    if (definition->object && !definition->rank && first_offer_of(program->inputs, id))
        return format_text("%s defines it; put that archive after the file that needs it", place);
    if (definition->object && !definition->rank)
        return format_text("%s defines it, but the archive's index does not say so; run ranlib", place);
    return NULL;
}

static const char *explain_relative(const struct program *program, uint32_t id,
                                    const struct relative *relative)
{
    if (!relative->likeness)
        return NULL;
    const char *place = describe_definition(program, &relative->definition);
    const char *spelled = relative->definition.name;
    const char *name = readable_text(program->options, spelled);
    switch (relative->likeness) {
    case LIKE_IN_ALL:
        return explain_namesake(program, id, &relative->definition, place);
    case LIKE_BUT_FOR_LANGUAGE:
        if (starts_with(spelled, "_Z"))
            return format_text("%s defines '%s' as C++; declare it extern \"C\" there", place, name);
        return format_text("%s defines '%s' as C; declare it extern \"C\" where it is used", place, name);
    case LIKE_BUT_FOR_STRING_ABI:
        return format_text("%s defines '%s'; compile both with the same _GLIBCXX_USE_CXX11_ABI", place, name);
    case LIKE_BUT_FOR_SIGNATURE:
        return format_text("%s defines '%s', with another signature", place, name);
    case LIKE_BUT_FOR_SCOPE:
        return format_text("%s defines '%s', in another scope", place, name);
    default:
        return format_text("did you mean '%s'? It is defined in %s", name, place);
    }
}

/* The compiler puts a class's vtable and typeinfo where its key function is defined. */
static const char *explain_class_data(const struct program *program, uint32_t id)
{
    const char *name = symbol_name(program, id);
    bool is_typeinfo = starts_with(name, "_ZTI");
    if (!is_typeinfo && !starts_with(name, "_ZTV") && !starts_with(name, "_ZTT"))
        return NULL;
    uint32_t vtable = find_symbol(program, format_text("_ZTV%s", name + strlen("_ZTV")));
    if (is_typeinfo && program->symbols[vtable].strength != STRENGTH_UNDEFINED)
        return format_text("%s has the class's vtable but not its typeinfo; was it compiled with -fno-rtti?",
                           owner_name(program, &program->symbols[vtable]));
    return "the class is missing its key function: define its first virtual function that is neither "
           "inline nor pure";
}

static const char *explain_provider(const struct provider *provider)
{
    return format_text("%s defines it; add -l%s%s", provider->path, provider->name,
                       text_equals(provider->name, "stdc++") ? ", or link with g++" : "");
}

static const char *hint_line(const char *hint)
{
    return hint ? format_text("\n  hint: %s", hint) : "";
}

static const char *choose_hints(const struct program *program, uint32_t id, const struct relative *relative,
                                const struct provider *provider)
{
    const char *by_name = explain_relative(program, id, relative);
    bool is_input = relative->likeness == LIKE_IN_ALL && relative->definition.availability == DEFINED_GLOBALLY
                    && !(relative->definition.library && relative->definition.library->is_unnamed);
    bool would_help = provider->name && !is_input
                      && (program->symbols[id].visibility == STV_DEFAULT || ends_with(provider->path, ".a"));
    if (would_help)
        return join_texts(
            hint_line(explain_provider(provider)),
            hint_line(relative->likeness == LIKE_BUT_FOR_LANGUAGE || relative->likeness == LIKE_IN_ALL
                          ? by_name
                          : NULL));
    const char *by_kind = relative->likeness == LIKE_IN_ALL ? NULL : explain_class_data(program, id);
    return hint_line(by_kind ? by_kind : by_name);
}

const char *const *find_hints(const struct program *program, const uint32_t *symbols, size_t count)
{
    const struct relative *relatives = find_relatives(program, symbols, count);
    const struct provider *providers = find_providers(program, symbols, count);
    const char **hints = NEW_ARRAY(const char *, count);
    for (size_t i = 0; i < count; i++)
        hints[i] = choose_hints(program, symbols[i], &relatives[i], &providers[i]);
    return hints;
}
