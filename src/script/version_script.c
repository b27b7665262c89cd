/* Chooses among the rules of a version script that match a name, as GNU ld does. */
#include "script/version_script.h"

enum strength {
    NO_RULE,
    LOCAL_STAR,
    GLOBAL_STAR,
    LOCAL_GLOB,
    GLOBAL_GLOB,
    EXACT_NAME,
};

const struct version_node *find_version_node(const struct version_script *script, const char *name,
                                             size_t length)
{
    return string_map_find(&script->nodes_by_name, name, length);
}

static enum strength strength_of(const struct version_rule *rule)
{
    bool global = rule->match.scope == SCOPE_GLOBAL;
    if (rule->pattern.exact)
        return EXACT_NAME;
    if (matches_every_symbol(&rule->pattern))
        return global ? GLOBAL_STAR : LOCAL_STAR;
    return global ? GLOBAL_GLOB : LOCAL_GLOB;
}

struct contest {
    const struct version_script *script;
    enum strength strength;
    unsigned winner;
};

static void enter_rule(void *context, unsigned number)
{
    struct contest *contest = context;
    enum strength strength = strength_of(&contest->script->rules.items[number]);
    bool wins_tie = strength == EXACT_NAME ? number < contest->winner : number > contest->winner;
    if (strength > contest->strength || (strength == contest->strength && wins_tie)) {
        contest->strength = strength;
        contest->winner = number;
    }
}

struct version_match match_version(const struct version_script *script, const char *name, size_t length)
{
    struct contest contest = { .script = script, .strength = NO_RULE };
    symbol_list_visit_matches(&script->patterns, name, length, enter_rule, &contest);
    if (contest.strength == NO_RULE)
        return (struct version_match){ SCOPE_UNMENTIONED, NULL };
    return script->rules.items[contest.winner].match;
}

struct node_search {
    const struct version_script *script;
    struct version_match found;
};

static void note_rule_of_node(void *context, unsigned number)
{
    struct node_search *search = context;
    struct version_match match = search->script->rules.items[number].match;
    if (match.node == search->found.node && search->found.scope != SCOPE_GLOBAL)
        search->found = match;
}

enum version_scope scope_within_version(const struct version_script *script, const struct version_node *node,
                                        const char *name, size_t length)
{
    struct node_search search = { script, { SCOPE_UNMENTIONED, node } };
    symbol_list_visit_matches(&script->patterns, name, length, note_rule_of_node, &search);
    return search.found.scope;
}
