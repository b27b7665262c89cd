#include "script/parse_versions.h"
#include "script_support.h"

static struct version_script *versions(const char *text)
{
    struct version_script *script = NEW(struct version_script);
    if (!parse_version_script(script, "test.map", text))
        cr_assert_fail("%s", take_messages());
    return script;
}

/* `expected` is a version's name, "global", "local" or "unmentioned". */
static void expect_version(const char *text, const char *name, const char *expected)
{
    struct version_match match = match_version(versions(text), name, strlen(name));
    const char *found = match.scope == SCOPE_LOCAL ? "local" : "unmentioned";
    if (match.scope == SCOPE_GLOBAL)
        found = match.node ? match.node->name : "global";
    cr_expect_str_eq(found, expected, "%s in %s is %s", name, text, found);
}

Test(script_versions, precedence)
{
    expect_version("{ bar; };", "foo", "unmentioned");
    expect_version("{ global: *; };", "foo", "global");
    expect_version("A { foo; }; B { foo; };", "foo", "A");
    expect_version("A { f*; }; B { local: foo; };", "foo", "local");
    expect_version("A { fo*; }; B { f*; }; C { local: foo*; };", "foo", "B");
    expect_version("A { local: f*; }; B { *; };", "foo", "local");
    expect_version("A { *; }; B { local: *; };", "foo", "A");
}

Test(script_versions, spellings)
{
    const char *text = "V { global: extern \"C++\" { \"f(int)\"; ns::*; plain }; \"a*\"; local; local: *; };";
    expect_version(text, "_Z1fi", "V");
    expect_version(text, "_Z1fv", "local");
    expect_version(text, "_ZN2ns1gEv", "V");
    expect_version(text, "plain", "V");
    expect_version(text, "local", "V");
    expect_version(text, "a*", "V");
    expect_version(text, "ab", "local");
    expect_version("{ extern \"Java\" { a.b*; }; };", "_ZN1a1bEv", "global");
}

Test(script_versions, nodes)
{
    struct version_script *script = versions("A { global: f*; local: foo; bar; }; # first\r\n");
    cr_assert(parse_version_script(script, "second.map", "B-1.0 { baz; } A;"));
    const struct version_node *first = find_version_node(script, "A", 1);
    cr_assert_str_eq(script->nodes.items[1]->parents.items[0], "A");
    cr_assert_eq(scope_within_version(script, first, "foo@A", 3), SCOPE_GLOBAL);
    cr_assert_eq(scope_within_version(script, first, "bar@A", 3), SCOPE_LOCAL);
    cr_assert_eq(scope_within_version(script, first, "baz@A", 3), SCOPE_UNMENTIONED);
    FOR_EACH(rule, &script->rules)
        cr_assert_eq(names_one_global_symbol(rule), text_equals(rule->pattern.text, "baz"));
}

Test(script_versions, errors)
{
    static const char *const cases[][2] = {
        { "A { a; }; A { b; };", "1:11: version 'A' is defined twice" },
        { "A { a; } B;", "depends on 'B'" },
        { "{ a b; };", "expected ';' after the symbol name" },
        { "{ locale: a; };", "expected 'global:' or 'local:'" },
        { "{ extern \"Ada\" { a; }; };", "expected the language" },
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        cr_expect_not(parse_version_script(NEW(struct version_script), "test.map", cases[i][0]));
        expect_message(cases[i][1]);
    }
}

Test(script_versions, symbol_lists)
{
    struct symbol_list list = { 0 };
    cr_assert(parse_dynamic_list(&list, "test.list", "{ one; extern \"C++\" { f*; }; }; { \"two\"; };"));
    parse_symbol_lines(&list, " three \r\n\r\n# four\r\nfiv?");
    static const char *const members[] = { "one", "_Z1fv", "two", "three", "five" };
    for (size_t i = 0; i < ARRAY_LENGTH(members); i++)
        cr_expect(symbol_list_contains(&list, members[i], strlen(members[i])), "%s", members[i]);
    cr_assert_not(symbol_list_contains(&list, "# four", 6));
    cr_assert_eq(list.exact_names.count, 3);
    cr_assert_not(parse_dynamic_list(&list, "test.list", "{ local: a; };"));
    expect_message("only global symbols");
}
