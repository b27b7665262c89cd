#include "relink/deferred/record.h"

#include "base/diagnostics.h"
#include "base/hash.h"
#include "base/text.h"
#include "elf/cursor.h"

#include <inttypes.h>
#include <stdlib.h>

#define MAGIC "gild-deferred"

enum {
    FORMAT_VERSION = 1,
    DIGITS = 16, /* Every number is hexadecimal, and this long. */
    /* The last line holds the magic word, the version, and the size and hash of the fields before it. */
    LAST_LINE_SIZE = sizeof MAGIC + 3 * (DIGITS + 1),
};

static void append_bytes(char_vector *stub, const void *bytes, size_t size)
{
    memcpy(EXTEND(stub, size), bytes, size);
}

static void append_field(char_vector *stub, const char *name, const void *bytes, size_t size)
{
    const char *heading = format_text("%s %0*zx\n", name, DIGITS, size);
    append_bytes(stub, heading, strlen(heading));
    append_bytes(stub, bytes, size);
    PUSH(stub, '\n');
}

static void append_text_field(char_vector *stub, const char *name, const char *text)
{
    append_field(stub, name, text, strlen(text));
}

void append_record(char_vector *stub, const struct link_record *record)
{
    size_t start = stub->count;
    append_text_field(stub, "directory", record->directory);
    if (record->start_directory)
        append_text_field(stub, "start", record->start_directory);
    FOR_EACH(argument, &record->arguments)
        append_text_field(stub, "argument", *argument);
    FOR_EACH(variable, &record->environment)
        append_text_field(stub, "variable", *variable);
    FOR_EACH(file, &record->files) {
        append_text_field(stub, "file", file->path);
        append_field(stub, "contents", file->bytes, file->size);
    }
    size_t size = stub->count - start;
    const char *last_line = format_text(MAGIC " %0*x %0*zx %0*" PRIx64 "\n", DIGITS, FORMAT_VERSION, DIGITS,
                                        size, DIGITS, hash_bytes(stub->items + start, size));
    append_bytes(stub, last_line, LAST_LINE_SIZE);
}

/* Each take_ function also skips the separator that follows. */
static const char *take_text(struct cursor *cursor, uint64_t size)
{
    const uint8_t *bytes = cursor_skip(cursor, size);
    cursor_skip(cursor, 1);
    return bytes ? copy_text((const char *)bytes, size) : "";
}

static const char *take_word(struct cursor *cursor)
{
    const uint8_t *space = memchr(cursor->next, ' ', cursor_remaining(cursor));
    return take_text(cursor, (space ? space : cursor->end) - cursor->next);
}

static uint64_t take_number(struct cursor *cursor)
{
    return strtoull(take_text(cursor, DIGITS), NULL, 16);
}

static bool refuse(const struct mapped_file *stub, const char *problem)
{
    report_error("%s: %s\n  hint: link it again", stub->path, problem);
    return false;
}

static const char damage[] = "the record of its deferred link is damaged";

static bool find_fields(const struct mapped_file *stub, struct cursor *fields, uint64_t *hash)
{
    size_t end = stub->size - MIN(stub->size, LAST_LINE_SIZE);
    struct cursor last_line = cursor_over(stub->bytes + end, stub->size - end, false);
    if (!text_equals(take_word(&last_line), MAGIC))
        return refuse(stub, "it records no deferred link, or strip has removed the record");
    uint64_t version = take_number(&last_line);
    if (version > FORMAT_VERSION)
        return refuse(stub, format_text("its record has format %" PRIu64 ", from a newer gild", version));
    uint64_t size = take_number(&last_line);
    *hash = take_number(&last_line);
    if (size > end)
        return refuse(stub, damage);
    *fields = cursor_over(stub->bytes + end - size, size, false);
    return true;
}

static void take_field(struct cursor *fields, struct link_record *record)
{
    const char *name = take_word(fields);
    uint64_t size = take_number(fields);
    const char *value = take_text(fields, size);
    if (text_equals(name, "directory")) {
        record->directory = value;
    } else if (text_equals(name, "start")) {
        record->start_directory = value;
    } else if (text_equals(name, "argument")) {
        PUSH(&record->arguments, value);
    } else if (text_equals(name, "variable")) {
        PUSH(&record->environment, value);
    } else if (text_equals(name, "file")) {
        PUSH(&record->files, (struct saved_file){ value, (const uint8_t *)"", 0 });
    } else if (text_equals(name, "contents") && record->files.count) {
        struct saved_file *file = &record->files.items[record->files.count - 1];
        file->bytes = (const uint8_t *)value;
        file->size = size;
    }
}

bool read_record(const struct mapped_file *stub, struct link_record *record)
{
    struct cursor fields = { 0 };
    uint64_t hash = 0;
    if (!find_fields(stub, &fields, &hash))
        return false;
    if (hash_bytes(fields.next, cursor_remaining(&fields)) != hash)
        return refuse(stub, damage);
    *record = (struct link_record){ .hash = hash };
    while (cursor_remaining(&fields))
        take_field(&fields, record);
    return (record->directory && !fields.overrun) || refuse(stub, damage);
}
