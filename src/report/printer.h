/* Writes a report's text to standard output, or to a file that appears only once it is complete. */
#pragma once

#include "base/output_file.h"
#include "base/text.h"
#include "base/vector.h"

typedef VECTOR(char) text_buffer;

void print_bytes(text_buffer *text, const char *bytes, size_t size);
void print_format(text_buffer *text, const char *format, ...) PRINTF_LIKE(2);

/* Fills a column. Text that leaves no room for a gap gets a line of its own, as in GNU ld's tables. */
void print_column(text_buffer *text, const char *content, size_t width);

/* "0x" and at least `digits` digits, flush right in `width`. */
void print_hexadecimal(text_buffer *text, uint64_t value, unsigned digits, size_t width);
void print_spaces(text_buffer *text, size_t count);

static inline void print_text(text_buffer *text, const char *content)
{
    print_bytes(text, content, strlen(content));
}

static inline void print_line(text_buffer *text, const char *content)
{
    print_text(text, content);
    print_bytes(text, "\n", 1);
}

struct printer {
    text_buffer text;         /* Not yet written. */
    struct output_file *file; /* NULL for standard output. */
    uint64_t written;
    text_buffer *parts;
};

/* "-" is standard output. Failures are fatal. */
struct printer *open_printer(const char *path);
void close_printer(struct printer *printer);

/* Appends the text of the items in order. They are formatted on all threads, `grain` items to a task. */
typedef void item_printer(const void *context, size_t item, text_buffer *text);
void print_in_parallel(struct printer *printer, size_t count, size_t grain, item_printer *print,
                       const void *context);
