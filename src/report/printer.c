#include "report/printer.h"

#include "base/arena.h"
#include "base/scheduler.h"
#include "base/standard_streams.h"

#include <stdio.h>

enum {
    /* A long report is made in rounds that reuse their buffers, and so is never all in memory. */
    PARTS_PER_THREAD = 16,
    USUAL_LINE = 256,
};

static char *extend(text_buffer *text, size_t size)
{
    RESERVE(text, text->count + size + 1);
    text->count += size;
    return text->items + text->count - size;
}

void print_bytes(text_buffer *text, const char *bytes, size_t size)
{
    memcpy(extend(text, size), bytes, size);
}

void print_spaces(text_buffer *text, size_t count)
{
    memset(extend(text, count), ' ', count);
}

void print_format(text_buffer *text, const char *format, ...)
{
    char line[USUAL_LINE];
    va_list arguments;
    va_start(arguments, format);
    size_t size = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    if (size < sizeof line)
        print_bytes(text, line, size);
    else
        vsnprintf(extend(text, size), size + 1, format, arguments);
    va_end(arguments);
}

void print_column(text_buffer *text, const char *content, size_t width)
{
    size_t length = strlen(content);
    print_bytes(text, content, length);
    if (length >= width)
        print_bytes(text, "\n", 1);
    print_spaces(text, length >= width ? width : width - length);
}

void print_hexadecimal(text_buffer *text, uint64_t value, unsigned digits, size_t width)
{
    char spelled[sizeof "0x" + 16];
    char *end = spelled + sizeof spelled;
    char *start = end;
    for (; value || (unsigned)(end - start) < digits; value /= 16)
        *--start = "0123456789abcdef"[value % 16];
    *--start = 'x';
    *--start = '0';
    print_spaces(text, width - MIN(width, (size_t)(end - start)));
    print_bytes(text, start, end - start);
}

struct printer *open_printer(const char *path)
{
    struct printer *printer = NEW(struct printer);
    printer->file = text_equals(path, "-") ? NULL : report_file_create(path);
    return printer;
}

static void drain(struct printer *printer, text_buffer *text)
{
    if (text->count == 0)
        return;
    if (printer->file) {
        report_file_append(printer->file, printer->written, text->items, text->count);
    } else {
        fwrite(text->items, text->count, 1, stdout);
        flush_standard_output();
    }
    printer->written += text->count;
    text->count = 0;
}

void close_printer(struct printer *printer)
{
    drain(printer, &printer->text);
    if (printer->file)
        output_file_commit(printer->file);
}

struct round {
    item_printer *print;
    const void *context;
    size_t first;
    size_t grain;
    text_buffer *parts;
};

static void print_part(void *context, size_t begin, size_t end)
{
    const struct round *round = context;
    /* Copied, so that no other thread shares its cache line. */
    text_buffer text = round->parts[begin / round->grain];
    for (size_t i = begin; i < end; i++)
        round->print(round->context, round->first + i, &text);
    round->parts[begin / round->grain] = text;
}

void print_in_parallel(struct printer *printer, size_t count, size_t grain, item_printer *print,
                       const void *context)
{
    size_t part_count = (size_t)PARTS_PER_THREAD * scheduler_thread_count();
    if (!printer->parts)
        printer->parts = NEW_ARRAY(text_buffer, part_count);
    drain(printer, &printer->text);
    for (size_t first = 0; first < count; first += part_count * grain) {
        struct round round = { print, context, first, grain, printer->parts };
        parallel_for_ranges(MIN(count - first, part_count * grain), grain, print_part, &round);
        for (size_t i = 0; i < part_count; i++)
            drain(printer, &printer->parts[i]);
    }
}
