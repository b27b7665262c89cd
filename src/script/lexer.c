#include "script/lexer.h"

#include "base/arena.h"
#include "base/text.h"
#include "script/expression.h"

#include <ctype.h>

enum {
    LONGEST_QUOTATION = 40
};

void stop_lexer(struct lexer *lexer)
{
    lexer->failed = true;
    lexer->next += strlen(lexer->next);
}

void fail_at(struct lexer *lexer, struct script_location location, const char *format, ...)
{
    if (lexer->failed)
        return;
    va_list arguments;
    va_start(arguments, format);
    report_script_error(location, "%s", format_text_from_list(format, arguments));
    va_end(arguments);
    stop_lexer(lexer);
}

static bool starts_comment(const char *text)
{
    return text[0] == '/' && text[1] == '*';
}

void fail_expecting(struct lexer *lexer, const char *what)
{
    struct script_location location = here(lexer);
    if (starts_comment(lexer->next)) {
        fail_at(lexer, location, "expected '*/' to close this comment");
    } else if (!at_end(lexer)) {
        size_t length = MIN(name_length(lexer, NAME_SECTION), LONGEST_QUOTATION);
        fail_at(lexer, location, "expected %s, found '%.*s'", what, (int)MAX(length, 1), lexer->next);
    } else if (!lexer->failed) {
        /* The last line with text in it shows more than an empty one. */
        while (location.position > lexer->source->text && isspace((unsigned char)location.position[-1]))
            location.position--;
        fail_at(lexer, location, "expected %s, found the end of the text", what);
    }
}

/* Stops at a comment that is never closed. That is not an error yet, because we may be looking ahead into a
 * glob. */
static const char *past_blanks(const char *text)
{
    for (;;) {
        const char *comment_end = starts_comment(text) ? strstr(text + 2, "*/") : NULL;
        if (comment_end)
            text = comment_end + 2;
        else if (*text == '#')
            text = strchrnul(text, '\n');
        else if (isspace((unsigned char)*text))
            text++;
        else
            return text;
    }
}

void skip_bytes(struct lexer *lexer, size_t count)
{
    lexer->next = past_blanks(lexer->next + count);
}

struct lexer start_lexer(const char *path, const char *text)
{
    struct script_source *source = NEW(struct script_source);
    *source = (struct script_source){ .path = path, .text = text };
    struct lexer lexer = { .source = source, .next = text };
    skip_bytes(&lexer, 0);
    return lexer;
}

static bool can_be_in_name(unsigned char byte)
{
    return byte > ' ' && byte != 0x7f && !strchr("(){};\"", byte);
}

/* How many bytes at `text` continue a name: none, one, or the two of "::". */
static size_t name_step(const char *text, enum name_kind kind)
{
    unsigned char byte = *text;
    if (isalnum(byte) || byte >= 0x80)
        return 1;
    if (!can_be_in_name(byte) || (starts_comment(text) && kind != NAME_GLOB))
        return 0;
    switch (kind) {
    case NAME_SYMBOL:
        return strchr("_.$\\~", byte) != NULL;
    case NAME_SECTION:
        return !strchr(",:=<>&|*!#", byte);
    case NAME_FILE:
    case NAME_GLOB:
        return byte != ',' || can_be_in_name(text[1]);
    case NAME_VERSION:
        return starts_with(text, "::") ? 2 : !strchr(",:#", byte);
    }
    return 0;
}

size_t name_length(const struct lexer *lexer, enum name_kind kind)
{
    if (starts_comment(lexer->next))
        return 0;
    size_t length = 0;
    for (size_t step; (step = name_step(lexer->next + length, kind)) != 0;)
        length += step;
    return length;
}

static const char *read_quoted_name(struct lexer *lexer)
{
    const char *begin = lexer->next + 1;
    const char *end = strchr(begin, '"');
    if (!end) {
        fail_at(lexer, here(lexer), "expected '\"' to close this quotation");
        return "";
    }
    skip_bytes(lexer, end + 1 - lexer->next);
    return copy_text(begin, end - begin);
}

const char *accept_name(struct lexer *lexer, enum name_kind kind)
{
    if (*lexer->next == '"')
        return read_quoted_name(lexer);
    size_t length = name_length(lexer, kind);
    if (length == 0)
        return NULL;
    const char *name = copy_text(lexer->next, length);
    skip_bytes(lexer, length);
    return name;
}

const char *expect_name(struct lexer *lexer, enum name_kind kind, const char *what)
{
    const char *name = accept_name(lexer, kind);
    if (name)
        return name;
    fail_expecting(lexer, what);
    return "";
}

static bool comes_next(const struct lexer *lexer, const char *text)
{
    return *lexer->next == *text && starts_with(lexer->next, text) && !starts_comment(lexer->next);
}

bool accept_text(struct lexer *lexer, const char *punctuation)
{
    if (!comes_next(lexer, punctuation))
        return false;
    skip_bytes(lexer, strlen(punctuation));
    return true;
}

void expect_text(struct lexer *lexer, const char *punctuation)
{
    if (!accept_text(lexer, punctuation))
        fail_expecting(lexer, format_text("'%s'", punctuation));
}

bool accept_keyword(struct lexer *lexer, const char *keyword)
{
    return comes_next(lexer, keyword) && name_length(lexer, NAME_SYMBOL) == strlen(keyword)
           && accept_text(lexer, keyword);
}

bool accept_keyword_before(struct lexer *lexer, const char *keyword, const char *punctuation)
{
    return comes_next(lexer, keyword) && starts_with(past_blanks(lexer->next + strlen(keyword)), punctuation)
           && accept_text(lexer, keyword) && accept_text(lexer, punctuation);
}

bool accept_call(struct lexer *lexer, const char *keyword)
{
    return accept_keyword_before(lexer, keyword, "(");
}

bool accept_constant(struct lexer *lexer, const struct named_constant *table, uint64_t *value)
{
    for (; table->name; table++) {
        if (accept_keyword(lexer, table->name)) {
            *value = table->value;
            return true;
        }
    }
    return false;
}

bool list_continues(struct lexer *lexer, const char *closer)
{
    if (!at_end(lexer))
        return !accept_text(lexer, closer);
    expect_text(lexer, closer);
    return false;
}

void enter_nesting(struct lexer *lexer)
{
    if (++lexer->nesting > MAX_SCRIPT_NESTING)
        fail_at(lexer, here(lexer), "nested more than %d levels deep", MAX_SCRIPT_NESTING);
}

void leave_nesting(struct lexer *lexer)
{
    lexer->nesting--;
}
