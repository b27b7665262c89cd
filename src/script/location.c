#include "script/location.h"

#include "base/text.h"

enum {
    /* How many bytes of a line are shown on each side of the caret. */
    EXCERPT_REACH = 80
};

static bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

/* Counts UTF-8 characters, as editors do. */
static size_t width_between(const char *begin, const char *end)
{
    size_t width = 0;
    for (const char *next = begin; next < end; next++)
        width += !continues_character(*next);
    return width;
}

static const char *start_of_line(struct script_location location)
{
    const char *text = location.source->text;
    const char *newline = memrchr(text, '\n', location.position - text);
    return newline ? newline + 1 : text;
}

const char *describe_location(struct script_location location)
{
    size_t line = 1;
    for (const char *next = location.source->text; next < location.position; next++)
        line += *next == '\n';
    size_t column = 1 + width_between(start_of_line(location), location.position);
    return format_text("%s:%zu:%zu", location.source->path, line, column);
}

/* The caret counts a tab as one column. */
static char *flatten_tabs(char *text)
{
    for (char *tab = text; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    return text;
}

/* The line, and a caret below it. */
static const char *excerpt_at(struct script_location location)
{
    const char *position = location.position;
    const char *line_begin = start_of_line(location);
    const char *line_end = position + strcspn(position, "\r\n");
    const char *begin = position - MIN(position - line_begin, EXCERPT_REACH);
    const char *end = position + MIN(line_end - position, EXCERPT_REACH);
    while (begin < position && continues_character(*begin))
        begin++;
    while (end > position && continues_character(*end))
        end--;
    const char *before = begin > line_begin ? "..." : "";
    const char *after = end < line_end ? "..." : "";
    int indent = strlen(before) + width_between(begin, position);
    return format_text("    %s%.*s%s\n    %*s^", before, (int)(end - begin), begin, after, indent, "");
}

void report_in_script(enum severity severity, struct script_location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = format_text_from_list(format, arguments);
    va_end(arguments);
    const char *hints = strchrnul(message, '\n');
    char *text = format_text("%s: %.*s\n%s%s", describe_location(location), (int)(hints - message), message,
                             excerpt_at(location), hints);
    report(severity, "%s", flatten_tabs(text));
}
