#include "script/location.h"

#include "base/arena.h"
#include "base/text.h"

enum {
    /* How many bytes of a line are shown on each side of the caret. */
    EXCERPT_REACH = 80,
    /* We remember a position this often, since counting from the start for each message would be
     * quadratic. */
    BYTES_PER_MILESTONE = 1024,
};

struct text_position {
    size_t line;
    size_t column;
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

static struct text_position advance(struct text_position position, const char *text, size_t size)
{
    for (const char *next = text; next < text + size; next++) {
        position.line += *next == '\n';
        position.column = *next == '\n' ? 1 : position.column + !continues_character(*next);
    }
    return position;
}

static const struct text_position *list_milestones(const char *text)
{
    size_t count = strlen(text) / BYTES_PER_MILESTONE + 1;
    struct text_position *milestones = NEW_ARRAY(struct text_position, count);
    milestones[0] = (struct text_position){ 1, 1 };
    for (size_t i = 1; i < count; i++, text += BYTES_PER_MILESTONE)
        milestones[i] = advance(milestones[i - 1], text, BYTES_PER_MILESTONE);
    return milestones;
}

const char *describe_location(struct script_location location)
{
    struct script_source *source = location.source;
    if (!source->milestones)
        source->milestones = list_milestones(source->text);
    size_t offset = location.position - source->text;
    size_t rest = offset % BYTES_PER_MILESTONE;
    struct text_position position =
        advance(source->milestones[offset / BYTES_PER_MILESTONE], location.position - rest, rest);
    return format_text("%s:%zu:%zu", source->path, position.line, position.column);
}

static bool starts_line(const struct script_source *source, const char *position)
{
    return position == source->text || position[-1] == '\n';
}

static bool ends_line(const char *position)
{
    return *position == '\0' || *position == '\r' || *position == '\n';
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
    const char *begin = position;
    while (position - begin < EXCERPT_REACH && !starts_line(location.source, begin))
        begin--;
    const char *end = position;
    while (end - position < EXCERPT_REACH && !ends_line(end))
        end++;
    while (begin < position && continues_character(*begin))
        begin++;
    while (end > position && continues_character(*end))
        end--;
    const char *before = starts_line(location.source, begin) ? "" : "...";
    const char *after = ends_line(end) ? "" : "...";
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
