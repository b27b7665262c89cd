#include "script/parse_versions.h"

#include "base/arena.h"
#include "base/text.h"
#include "script/parser.h"

/* Where the patterns between a pair of braces go, and what is known of them so far. */
struct symbol_block {
    struct symbol_list *list; /* Either this or `script` is set. */
    struct version_script *script;
    struct version_match match;
    enum symbol_language language;
};

static void parse_symbol_block(struct lexer *lexer, struct symbol_block block);

static enum symbol_language parse_language(struct lexer *lexer)
{
    static const char *const names[LANGUAGE_COUNT] = {
        [LANGUAGE_C] = "C",
        [LANGUAGE_CXX] = "C++",
        [LANGUAGE_JAVA] = "Java",
    };
    struct script_location location = here(lexer);
    const char *name = expect_name(lexer, NAME_VERSION, "a language");
    for (enum symbol_language language = 0; language < LANGUAGE_COUNT; language++) {
        if (strcasecmp(name, names[language]) == 0)
            return language;
    }
    fail_at(lexer, location, "expected the language \"C\", \"C++\" or \"Java\"");
    return LANGUAGE_C;
}

static void add_pattern(const struct symbol_block *block, struct script_location location, const char *text,
                        bool quoted)
{
    const char *literal = quoted ? text : literal_of_glob(text);
    struct symbol_pattern pattern = { literal ? literal : text, block->language, literal != NULL };
    if (block->script)
        add_version_rule(block->script, (struct version_rule){ pattern, block->match, location });
    else
        symbol_list_add(block->list, pattern);
}

static void apply_label(struct lexer *lexer, struct symbol_block *block, struct script_location location,
                        const char *label)
{
    if (text_equals(label, "global"))
        block->match.scope = SCOPE_GLOBAL;
    else if (text_equals(label, "local") && block->script)
        block->match.scope = SCOPE_LOCAL;
    else if (block->script)
        fail_at(lexer, location, "expected 'global:' or 'local:'");
    else
        fail_at(lexer, location, "a dynamic list can name only global symbols");
}

static bool at_end_of_entry(const struct lexer *lexer)
{
    return *lexer->next == ';' || *lexer->next == '}';
}

/* "global", "local" and "extern" may also be symbols: what follows them decides. */
static void parse_entry(struct lexer *lexer, struct symbol_block *block)
{
    struct script_location location = here(lexer);
    bool quoted = *lexer->next == '"';
    const char *word = expect_name(lexer, NAME_VERSION, "a symbol name or '}'");
    if (!quoted && accept_text(lexer, ":")) {
        apply_label(lexer, block, location, word);
    } else if (!quoted && text_equals(word, "extern") && !at_end_of_entry(lexer)) {
        struct symbol_block inner = *block;
        inner.language = parse_language(lexer);
        parse_symbol_block(lexer, inner);
    } else if (at_end_of_entry(lexer)) {
        add_pattern(block, location, word, quoted);
    } else {
        fail_expecting(lexer, "';' after the symbol name");
    }
}

static void parse_symbol_block(struct lexer *lexer, struct symbol_block block)
{
    enter_nesting(lexer);
    expect_text(lexer, "{");
    while (list_continues(lexer, "}")) {
        if (!accept_text(lexer, ";"))
            parse_entry(lexer, &block);
    }
    leave_nesting(lexer);
}

bool parse_dynamic_list(struct symbol_list *list, const char *path, const char *text)
{
    struct lexer lexer = start_lexer(path, text);
    while (!at_end(&lexer)) {
        parse_symbol_block(&lexer, (struct symbol_block){ .list = list });
        expect_text(&lexer, ";");
    }
    return !lexer.failed;
}

static struct version_node *parse_node_name(struct lexer *lexer, struct version_script *script)
{
    struct version_node *node = NEW(struct version_node);
    node->index = script->nodes.count;
    node->location = here(lexer);
    node->name = expect_name(lexer, NAME_VERSION, "a version name or '{'");
    void **slot = string_map_slot(&script->nodes_by_name, node->name, strlen(node->name));
    if (*slot)
        fail_at(lexer, node->location, "version '%.200s' is defined twice", node->name);
    if (!*node->name)
        fail_at(lexer, node->location, "expected a version name, found empty quotes");
    if (!lexer->failed) {
        *slot = node;
        PUSH(&script->nodes, node);
    }
    return node;
}

static void parse_node(struct lexer *lexer, struct version_script *script)
{
    struct version_node *node = *lexer->next == '{' ? NULL : parse_node_name(lexer, script);
    parse_symbol_block(lexer, (struct symbol_block){ NULL, script, { SCOPE_GLOBAL, node }, LANGUAGE_C });
    for (const char *parent; node && (parent = accept_name(lexer, NAME_VERSION));)
        PUSH(&node->parents, parent);
    expect_text(lexer, ";");
}

/* This waits for the end of the file because gold lets a parent come after its child. */
static void check_parents(struct lexer *lexer, const struct version_script *script, size_t first_node)
{
    for (size_t i = first_node; i < script->nodes.count; i++) {
        const struct version_node *node = script->nodes.items[i];
        FOR_EACH(parent, &node->parents) {
            if (!find_version_node(script, *parent, strlen(*parent)))
                fail_at(lexer, node->location, "version '%.200s' depends on '%.200s', which is not defined",
                        node->name, *parent);
        }
    }
}

void parse_version_block(struct lexer *lexer, struct version_script *script)
{
    size_t first_node = script->nodes.count;
    while (list_continues(lexer, "}"))
        parse_node(lexer, script);
    check_parents(lexer, script, first_node);
}

bool parse_version_script(struct version_script *script, const char *path, const char *text)
{
    struct lexer lexer = start_lexer(path, text);
    size_t first_node = script->nodes.count;
    while (!at_end(&lexer))
        parse_node(&lexer, script);
    check_parents(&lexer, script, first_node);
    return !lexer.failed;
}
