#include "script/parse_commands.h"

#include "base/text.h"
#include "script/parse_assignment.h"
#include "script/parse_include.h"
#include "script/parse_memory.h"
#include "script/parse_sections.h"
#include "script/parse_segments.h"
#include "script/parse_versions.h"
#include "script/parser.h"

static struct script_name read_name(struct parser *parser, enum name_kind kind, const char *what)
{
    struct script_location location = here(&parser->lexer);
    return (struct script_name){ expect_name(&parser->lexer, kind, what), location };
}

static struct script_name read_only_argument(struct parser *parser, const char *what)
{
    struct script_name argument = read_name(parser, NAME_FILE, what);
    expect_text(&parser->lexer, ")");
    return argument;
}

static void keep_first(struct script_name *setting, struct script_name value)
{
    if (!setting->name)
        *setting = value;
}

/* Commas are optional. */
static void read_name_list(struct lexer *lexer, string_vector *names, const char *what)
{
    while (list_continues(lexer, ")")) {
        if (!accept_text(lexer, ","))
            PUSH(names, expect_name(lexer, NAME_SECTION, what));
    }
}

static void add_input(struct parser *parser, struct script_input input)
{
    input.format = parser->input_format;
    PUSH(&parser->script->inputs, input);
}

static void parse_input_name(struct parser *parser, bool as_needed)
{
    struct lexer *lexer = &parser->lexer;
    struct script_input input = { .as_needed = as_needed, .location = here(lexer) };
    input.kind = accept_text(lexer, "-l") ? SCRIPT_INPUT_LIBRARY : SCRIPT_INPUT_FILE;
    input.name = expect_name(lexer, NAME_FILE, "a file name or ')'");
    add_input(parser, input);
}

static void parse_input_list(struct parser *parser, bool as_needed)
{
    struct lexer *lexer = &parser->lexer;
    enter_nesting(lexer);
    while (list_continues(lexer, ")")) {
        if (accept_call(lexer, "AS_NEEDED"))
            parse_input_list(parser, true);
        else if (!accept_text(lexer, ","))
            parse_input_name(parser, as_needed);
    }
    leave_nesting(lexer);
}

static void parse_input(struct parser *parser)
{
    parse_input_list(parser, false);
}

static void parse_group(struct parser *parser)
{
    struct script_location location = here(&parser->lexer);
    add_input(parser, (struct script_input){ .kind = SCRIPT_INPUT_GROUP_START, .location = location });
    parse_input_list(parser, false);
    add_input(parser, (struct script_input){ .kind = SCRIPT_INPUT_GROUP_END, .location = location });
}

static void parse_startup(struct parser *parser)
{
    struct script_name file = read_only_argument(parser, "a file name");
    if (parser->script->startup.name)
        fail_at(&parser->lexer, file.location, "a link can have only one STARTUP file");
    keep_first(&parser->script->startup, file);
}

static void parse_search_directory(struct parser *parser)
{
    PUSH(&parser->script->search_directories, read_only_argument(parser, "a directory").name);
}

static void parse_output(struct parser *parser)
{
    keep_first(&parser->script->output, read_only_argument(parser, "a file name"));
}

static void parse_map(struct parser *parser)
{
    keep_first(&parser->script->map_file, read_only_argument(parser, "a file name"));
}

static void parse_output_format(struct parser *parser)
{
    struct script *script = parser->script;
    struct script_name format = read_name(parser, NAME_SECTION, "a format name");
    if (accept_text(&parser->lexer, ",")) {
        struct script_name big = read_name(parser, NAME_SECTION, "a big-endian format");
        expect_text(&parser->lexer, ",");
        struct script_name little = read_name(parser, NAME_SECTION, "a little-endian format");
        format = script->wants_big_endian ? big : script->wants_little_endian ? little : format;
    }
    keep_first(&script->format, format);
    expect_text(&parser->lexer, ")");
}

static void parse_architecture(struct parser *parser)
{
    parser->script->architecture = read_only_argument(parser, "an architecture");
}

static void parse_target(struct parser *parser)
{
    parser->input_format = read_only_argument(parser, "a format name").name;
}

static void parse_extern(struct parser *parser)
{
    read_name_list(&parser->lexer, &parser->script->undefined_symbols, "a symbol name or ')'");
}

static void parse_cross_reference_rule(struct parser *parser, bool only_to_first)
{
    struct cross_reference_rule rule = { .location = here(&parser->lexer), .only_to_first = only_to_first };
    read_name_list(&parser->lexer, &rule.sections, "a section name or ')'");
    if (rule.sections.count > 1)
        PUSH(&parser->script->cross_reference_rules, rule);
}

static void parse_no_cross_references(struct parser *parser)
{
    parse_cross_reference_rule(parser, false);
}

static void parse_no_cross_references_to(struct parser *parser)
{
    parse_cross_reference_rule(parser, true);
}

static void parse_feature(struct parser *parser)
{
    struct script_name feature = read_only_argument(parser, "a feature name");
    if (strcasecmp(feature.name, "SANE_EXPR") == 0)
        parser->script->sane_expressions = true;
    else
        fail_at(&parser->lexer, feature.location, "expected SANE_EXPR, the only feature");
}

static void parse_version(struct parser *parser)
{
    parse_version_block(&parser->lexer, &parser->script->versions);
}

/* An incremental update reads no script. So it supports only commands whose whole effect shows in the list of
 * inputs. */
enum command_effect {
    SHAPES_LINK,
    DESCRIBES_INPUTS, /* It names files, or says where to find them or what format they have. */
};

static const struct {
    const char *keyword;
    const char *opener;
    void (*parse_rest)(struct parser *parser);
    enum command_effect effect;
} commands[] = {
    { "EXTERN", "(", parse_extern, SHAPES_LINK },
    { "GROUP", "(", parse_group, DESCRIBES_INPUTS },
    { "INPUT", "(", parse_input, DESCRIBES_INPUTS },
    { "LD_FEATURE", "(", parse_feature, SHAPES_LINK },
    { "MAP", "(", parse_map, SHAPES_LINK },
    { "MEMORY", "{", parse_memory, SHAPES_LINK },
    { "NOCROSSREFS", "(", parse_no_cross_references, SHAPES_LINK },
    { "NOCROSSREFS_TO", "(", parse_no_cross_references_to, SHAPES_LINK },
    { "OUTPUT", "(", parse_output, SHAPES_LINK },
    { "OUTPUT_ARCH", "(", parse_architecture, DESCRIBES_INPUTS },
    { "OUTPUT_FORMAT", "(", parse_output_format, DESCRIBES_INPUTS },
    { "PHDRS", "{", parse_segments, SHAPES_LINK },
    { "REGION_ALIAS", "(", parse_region_alias, SHAPES_LINK },
    { "SEARCH_DIR", "(", parse_search_directory, DESCRIBES_INPUTS },
    { "SECTIONS", "{", parse_sections, SHAPES_LINK },
    { "STARTUP", "(", parse_startup, DESCRIBES_INPUTS },
    { "TARGET", "(", parse_target, DESCRIBES_INPUTS },
    { "VERSION", "{", parse_version, SHAPES_LINK },
};

static bool accept_bracketed_command(struct parser *parser)
{
    struct lexer *lexer = &parser->lexer;
    for (size_t i = 0; i < ARRAY_LENGTH(commands); i++) {
        if (accept_keyword(lexer, commands[i].keyword)) {
            expect_text(lexer, commands[i].opener);
            commands[i].parse_rest(parser);
            parser->script->does_more_than_name_files |= commands[i].effect != DESCRIBES_INPUTS;
            return true;
        }
    }
    return false;
}

bool accept_entry(struct parser *parser)
{
    if (!accept_call(&parser->lexer, "ENTRY"))
        return false;
    parser->script->entry = read_only_argument(parser, "a symbol name");
    return true;
}

static bool accept_switch(struct parser *parser)
{
    if (accept_keyword(&parser->lexer, "FORCE_COMMON_ALLOCATION"))
        parser->script->force_common_allocation = true;
    else if (accept_keyword(&parser->lexer, "INHIBIT_COMMON_ALLOCATION"))
        parser->script->inhibit_common_allocation = true;
    else if (accept_keyword(&parser->lexer, "FORCE_GROUP_ALLOCATION"))
        parser->script->force_group_allocation = true;
    else
        return false;
    return true;
}

static bool accept_insert(struct parser *parser)
{
    struct lexer *lexer = &parser->lexer;
    struct statement statement = { .kind = STATEMENT_INSERT, .location = here(lexer) };
    if (!accept_keyword(lexer, "INSERT"))
        return false;
    statement.insertion.after = accept_keyword(lexer, "AFTER");
    if (!statement.insertion.after && !accept_keyword(lexer, "BEFORE"))
        fail_expecting(lexer, "AFTER or BEFORE");
    statement.insertion.section = expect_name(lexer, NAME_SECTION, "a section name");
    PUSH(&parser->script->statements, statement);
    parser->script->has_insert = true;
    return true;
}

static void parse_command(struct parser *parser, void *statements)
{
    struct lexer *lexer = &parser->lexer;
    if (accept_text(lexer, ";"))
        return;
    if (accept_assignment_or_assertion(lexer, statements) || accept_entry(parser) || accept_switch(parser)
        || accept_insert(parser))
        parser->script->does_more_than_name_files = true;
    else if (!accept_bracketed_command(parser) && !accept_include(parser, parse_command, statements))
        fail_expecting(lexer, "a linker script command or an assignment");
}

/* Sets the position of each statement from `first` on. Those are the statements of one script. */
static void position_statements(const struct parser *parser, size_t first)
{
    struct script *script = parser->script;
    enum statement_position position =
        script->reads_implicit_scripts ? POSITION_APPENDED : POSITION_AS_WRITTEN;
    struct string_map described = { 0 };
    bool inserts_into_itself = false;
    for (size_t i = script->statements.count; i-- > first;) {
        struct statement *statement = &script->statements.items[i];
        if (statement->kind == STATEMENT_INSERT) {
            const char *name = statement->insertion.section;
            inserts_into_itself |= string_map_find(&described, name, strlen(name)) != NULL;
            position = POSITION_INSERTED;
        } else if (statement->kind == STATEMENT_OUTPUT_SECTION && position == POSITION_AS_WRITTEN) {
            const char *name = statement->output_section->name;
            *string_map_slot(&described, name, strlen(name)) = statement;
        }
        statement->position = position;
    }
    script->describes_layout |=
        inserts_into_itself || (parser->has_sections && position == POSITION_AS_WRITTEN);
}

void end_explicit_scripts(struct script *script)
{
    script->has_explicit_regions = script->regions.count > 0;
    script->reads_implicit_scripts = true;
}

bool parse_script(struct script *script, const char *path, const char *text,
                  const string_vector *include_directories)
{
    struct parser parser = {
        .lexer = start_lexer(path, text),
        .script = script,
        .include_directories = include_directories,
    };
    size_t first = script->statements.count;
    while (!at_end(&parser.lexer))
        parse_command(&parser, &script->statements);
    position_statements(&parser, first);
    return !parser.lexer.failed;
}

string_vector peek_at_output_formats(const char *path, const char *text)
{
    struct lexer lexer = start_lexer(path, text);
    while (!at_end(&lexer) && !accept_call(&lexer, "OUTPUT_FORMAT")) {
        if (!accept_name(&lexer, NAME_GLOB))
            skip_bytes(&lexer, 1);
    }
    string_vector formats = { 0 };
    for (const char *name; (name = accept_name(&lexer, NAME_SECTION)); accept_text(&lexer, ","))
        PUSH(&formats, name);
    return formats;
}
