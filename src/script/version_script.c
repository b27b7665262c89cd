/* Chooses among the rules of a version script that match a name, as GNU ld does. */
#include "script/version_script.h"

#include "base/arena.h"

#include <string.h>

/* This is a ranking, from weakest to strongest, which enter_rule applies. */
enum strength {
    NO_RULE,
    LOCAL_GLOB,
    GLOBAL_GLOB,
    EXACT_NAME,
};

const struct version_node *find_version_node(const struct version_script *script, const char *name,
                                             size_t length)
{
    return string_map_find(&script->nodes_by_name, name, length);
}

static void add_star(struct version_script *script, struct version_match match)
{
    if (match.scope == SCOPE_GLOBAL || script->by_star.scope != SCOPE_GLOBAL)
        script->by_star = match;
    if (!match.node)
        return;
    void **known = string_map_slot(&script->star_scopes, match.node->name, strlen(match.node->name));
    if (!*known || match.scope == SCOPE_GLOBAL)
        *known = copy_of(&match, sizeof match);
}

void add_version_rule(struct version_script *script, struct version_rule rule)
{
    if (matches_every_symbol(&rule.pattern)) {
        add_star(script, rule.match);
    } else {
        symbol_list_add(&script->patterns, rule.pattern);
        PUSH(&script->rules_by_pattern, script->rules.count);
    }
    PUSH(&script->rules, rule);
}

static const struct version_rule *rule_of(const struct version_script *script, unsigned pattern)
{
    return &script->rules.items[script->rules_by_pattern.items[pattern]];
}

static enum strength strength_of(const struct version_rule *rule)
{
    if (rule->pattern.exact)
        return EXACT_NAME;
    return rule->match.scope == SCOPE_GLOBAL ? GLOBAL_GLOB : LOCAL_GLOB;
}

struct contest {
    const struct version_script *script;
    enum strength strength;
    unsigned winner;
};

static void enter_rule(void *context, unsigned number)
{
    struct contest *contest = context;
    enum strength strength = strength_of(rule_of(contest->script, number));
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
    return contest.strength == NO_RULE ? script->by_star : rule_of(script, contest.winner)->match;
}

struct node_search {
    const struct version_script *script;
    struct version_match found;
};

static void note_rule_of_node(void *context, unsigned number)
{
    struct node_search *search = context;
    struct version_match match = rule_of(search->script, number)->match;
    if (match.node == search->found.node && search->found.scope != SCOPE_GLOBAL)
        search->found = match;
}

enum version_scope scope_within_version(const struct version_script *script, const struct version_node *node,
                                        const char *name, size_t length)
{
    const struct version_match *by_star =
        string_map_find(&script->star_scopes, node->name, strlen(node->name));
    struct node_search search = { script, { by_star ? by_star->scope : SCOPE_UNMENTIONED, node } };
    symbol_list_visit_matches(&script->patterns, name, length, note_rule_of_node, &search);
    return search.found.scope;
}
