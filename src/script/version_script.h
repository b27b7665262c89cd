/* Version scripts: which symbols a library exports, and under which version. */
#pragma once

#include "script/location.h"
#include "script/symbol_list.h"

/* A named version. */
struct version_node {
    const char *name;
    unsigned index; /* In the script's `nodes`. */
    struct script_location location;
    string_vector parents; /* Each names a node. */
};

enum version_scope {
    SCOPE_UNMENTIONED,
    SCOPE_GLOBAL,
    SCOPE_LOCAL,
};

struct version_match {
    enum version_scope scope;
    const struct version_node *node; /* NULL for an unmentioned name, and in an anonymous node. */
};

/* One pattern of the script. */
struct version_rule {
    struct symbol_pattern pattern;
    struct version_match match;
    struct script_location location;
};

/* Starts zeroed; several files accumulate. Once they are read, any number of threads may look up.
 * Names that are looked up need no terminator. */
struct version_script {
    VECTOR(const struct version_node *) nodes;
    struct string_map nodes_by_name;
    VECTOR(struct version_rule) rules;
    /* The patterns other than a lone "*". Those are kept apart, because every name would match them all. */
    struct symbol_list patterns;
    id_vector rules_by_pattern;
    struct version_match by_star;
    /* From a node's name to the match of its "*". If the node has a global and a local one, the global
     * counts. */
    struct string_map star_scopes;
};

void add_version_rule(struct version_script *script, struct version_rule rule);

/* NULL if there is none. */
const struct version_node *find_version_node(const struct version_script *script, const char *name,
                                             size_t length);

/* The first exact mention wins. Failing that, a glob beats a lone "*", then global beats local, then
 * the later node wins. */
struct version_match match_version(const struct version_script *script, const char *name, size_t length);

/* For a definition of name@VERSION. Only that node counts, and any global pattern beats a local one. */
enum version_scope scope_within_version(const struct version_script *script, const struct version_node *node,
                                        const char *name, size_t length);

/* Whether --no-undefined-version wants a definition of `rule->pattern.text`. */
static inline bool names_one_global_symbol(const struct version_rule *rule)
{
    return rule->match.scope == SCOPE_GLOBAL && rule->pattern.exact && rule->pattern.language == LANGUAGE_C;
}
