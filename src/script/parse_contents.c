#include "script/parse_contents.h"

#include "base/arena.h"
#include "base/text.h"
#include "elf/constants.h"
#include "script/parse_assignment.h"
#include "script/parse_expression.h"
#include "script/parse_include.h"

static const struct named_constant sort_keys[] = {
    { "SORT", SORT_BY_NAME },     NAMED(SORT_BY_NAME),         NAMED(SORT_BY_ALIGNMENT),
    NAMED(SORT_BY_INIT_PRIORITY), { "SORT_NONE", SORT_NEVER }, { NULL, 0 },
};

static const struct named_constant data_sizes[] = {
    { "BYTE", 1 }, { "SHORT", 2 }, { "LONG", 4 }, { "QUAD", 8 }, { "SQUAD", 8 }, { NULL, 0 },
};

static const struct named_constant section_flags[] = {
    NAMED(SHF_WRITE),      NAMED(SHF_ALLOC),      NAMED(SHF_EXECINSTR),
    NAMED(SHF_MERGE),      NAMED(SHF_STRINGS),    NAMED(SHF_INFO_LINK),
    NAMED(SHF_LINK_ORDER), NAMED(SHF_GROUP),      NAMED(SHF_OS_NONCONFORMING),
    NAMED(SHF_TLS),        NAMED(SHF_COMPRESSED), NAMED(SHF_GNU_RETAIN),
    NAMED(SHF_MASKOS),     NAMED(SHF_EXCLUDE),    NAMED(SHF_ARM_PURECODE),
    { NULL, 0 },
};

static const struct named_constant *accept_call_among(struct lexer *lexer, const struct named_constant *table)
{
    for (; table->name; table++) {
        if (accept_call(lexer, table->name))
            return table;
    }
    return NULL;
}

static struct file_pattern split_file_pattern(const char *glob)
{
    const char *colon = strchr(glob, ':');
    if (!colon)
        return (struct file_pattern){ NULL, glob };
    return (struct file_pattern){ copy_text(glob, colon - glob), colon[1] ? colon + 1 : "*" };
}

static void parse_excluded_files(struct lexer *lexer, file_pattern_vector *files)
{
    while (list_continues(lexer, ")")) {
        if (!accept_text(lexer, ","))
            PUSH(files, split_file_pattern(expect_name(lexer, NAME_GLOB, "a file pattern or ')'")));
    }
}

static bool can_nest(enum sort_key key)
{
    return key == SORT_BY_NAME || key == SORT_BY_ALIGNMENT;
}

static bool add_sort_key(struct section_pattern *pattern, enum sort_key key)
{
    if (pattern->sort == SORT_UNSPECIFIED) {
        pattern->sort = key;
        return true;
    }
    if (pattern->then_sort != SORT_UNSPECIFIED || !can_nest(pattern->sort) || !can_nest(key))
        return false;
    if (key != pattern->sort)
        pattern->then_sort = key;
    return true;
}

/* Parses a glob with the sorts and exclusions around it. The syntax is the same for files and sections. */
static struct section_pattern parse_pattern(struct lexer *lexer, const char *what)
{
    struct section_pattern pattern = { .name = NULL };
    size_t open_brackets = 0;
    while (!pattern.name) {
        struct script_location location = here(lexer);
        const struct named_constant *key = accept_call_among(lexer, sort_keys);
        if (key) {
            if (!add_sort_key(&pattern, key->value))
                fail_at(lexer, location, "only sorts by name and by alignment can nest, and only two deep");
            open_brackets++;
        } else if (accept_call(lexer, "REVERSE")) {
            pattern.reverse = true;
            open_brackets++;
        } else if (accept_call(lexer, "EXCLUDE_FILE")) {
            parse_excluded_files(lexer, &pattern.excluded_files);
        } else {
            pattern.name = expect_name(lexer, NAME_GLOB, what);
        }
    }
    for (; open_brackets > 0 && !lexer->failed; open_brackets--)
        expect_text(lexer, ")");
    if (pattern.reverse && pattern.sort == SORT_UNSPECIFIED)
        pattern.sort = SORT_BY_NAME;
    return pattern;
}

static void parse_flags(struct lexer *lexer, struct input_sections *inputs)
{
    do {
        uint64_t *flags = accept_text(lexer, "!") ? &inputs->forbidden_flags : &inputs->required_flags;
        uint64_t flag;
        if (accept_constant(lexer, section_flags, &flag))
            *flags |= flag;
        else
            fail_expecting(lexer, "a section flag such as SHF_WRITE");
    } while (accept_text(lexer, "&"));
    expect_text(lexer, ")");
}

static void parse_section_patterns(struct lexer *lexer, struct input_sections *inputs, const char *closer)
{
    do {
        PUSH(&inputs->sections, parse_pattern(lexer, "a section pattern"));
        accept_text(lexer, ",");
    } while (list_continues(lexer, closer));
}

static void parse_file_and_sections(struct lexer *lexer, struct input_sections *inputs)
{
    /* "[ .a .b ]" is an old way to write "*(.a .b)". */
    if (name_length(lexer, NAME_GLOB) == 1 && accept_text(lexer, "[")) {
        inputs->file.name = "*";
        parse_section_patterns(lexer, inputs, "]");
        return;
    }
    struct script_location location = here(lexer);
    struct section_pattern file = parse_pattern(lexer, "an input pattern, an assignment or '}'");
    if (file.sort == SORT_BY_ALIGNMENT || file.sort == SORT_BY_INIT_PRIORITY
        || file.then_sort != SORT_UNSPECIFIED)
        fail_at(lexer, location, "files can be sorted only by name");
    inputs->file = split_file_pattern(file.name);
    inputs->excluded_files = file.excluded_files;
    inputs->sort_files = file.sort == SORT_BY_NAME;
    inputs->reverse_files = file.reverse;
    if (accept_text(lexer, "("))
        parse_section_patterns(lexer, inputs, ")");
    else
        PUSH(&inputs->sections, (struct section_pattern){ .name = "*" });
}

static const struct input_sections *parse_input_sections(struct lexer *lexer)
{
    struct input_sections *inputs = NEW(struct input_sections);
    inputs->keep = accept_call(lexer, "KEEP");
    if (accept_call(lexer, "INPUT_SECTION_FLAGS"))
        parse_flags(lexer, inputs);
    parse_file_and_sections(lexer, inputs);
    if (inputs->keep)
        expect_text(lexer, ")");
    return inputs;
}

/* Reads what follows a backslash: n, r, t or up to three octal digits. Otherwise the backslash stays. */
static char take_escape(const char **text)
{
    static const char letters[] = "nrt";
    const char *letter = **text ? strchr(letters, **text) : NULL;
    if (letter) {
        ++*text;
        return "\n\r\t"[letter - letters];
    }
    size_t digit_count = MIN(strspn(*text, "01234567"), 3);
    unsigned value = digit_count ? 0 : '\\';
    for (size_t i = 0; i < digit_count; i++)
        value = value * 8 + (*(*text)++ - '0');
    return value;
}

static const char *parse_string(struct lexer *lexer)
{
    struct script_location location = here(lexer);
    bool bracketed = accept_text(lexer, "(");
    const char *text = expect_name(lexer, NAME_FILE, "a string in quotes");
    if (bracketed)
        expect_text(lexer, ")");
    char *string = allocate(strlen(text) + 1);
    for (char *next = string; *text; next++) {
        *next = *text++;
        if (*next == '\\')
            *next = take_escape(&text);
        if (!*next)
            fail_at(lexer, location, "the string holds a zero byte\n  hint: write two ASCIZ strings");
    }
    return string;
}

static bool accept_whole_word(struct lexer *lexer, const char *word)
{
    return name_length(lexer, NAME_GLOB) == strlen(word) && accept_text(lexer, word);
}

/* .comment names the linker even without LINKER_VERSION. The other statements matter only in formats that
 * have no constructor sections and no file symbols. */
static bool accept_statement_without_effect(struct lexer *lexer)
{
    if (accept_whole_word(lexer, "CONSTRUCTORS") || accept_whole_word(lexer, "CREATE_OBJECT_SYMBOLS")
        || accept_whole_word(lexer, "LINKER_VERSION"))
        return true;
    struct lexer start = *lexer;
    if (accept_call_among(lexer, sort_keys) && accept_keyword_before(lexer, "CONSTRUCTORS", ")"))
        return true;
    if (!lexer->failed)
        *lexer = start;
    return false;
}

static void parse_contents_item(struct parser *parser, void *destination)
{
    struct lexer *lexer = &parser->lexer;
    statement_vector *statements = destination;
    if (accept_text(lexer, ";") || accept_assignment_or_assertion(lexer, statements)
        || accept_include(parser, parse_contents_item, statements) || accept_statement_without_effect(lexer))
        return;
    struct statement statement = { .location = here(lexer) };
    const struct named_constant *size = accept_call_among(lexer, data_sizes);
    if (size) {
        statement.kind = STATEMENT_DATA;
        statement.data = (struct data_statement){ size->value, parse_last_argument(lexer) };
    } else if (accept_call(lexer, "FILL")) {
        statement.kind = STATEMENT_FILL;
        statement.fill = parse_last_argument(lexer);
    } else if (accept_keyword(lexer, "ASCIZ")) {
        statement.kind = STATEMENT_STRING;
        statement.string = parse_string(lexer);
    } else {
        statement.kind = STATEMENT_INPUT_SECTIONS;
        statement.input_sections = parse_input_sections(lexer);
        struct file_pattern file = statement.input_sections->file;
        if (!file.archive && file.name && !strpbrk(file.name, "*?["))
            PUSH(&parser->script->named_files, (struct script_name){ file.name, statement.location });
    }
    PUSH(statements, statement);
}

void parse_section_contents(struct parser *parser, statement_vector *statements)
{
    while (list_continues(&parser->lexer, "}"))
        parse_contents_item(parser, statements);
    FOR_EACH(statement, statements) {
        if (statement->kind == STATEMENT_ASSIGNMENT)
            statement->assignment.in_section = true;
    }
}
