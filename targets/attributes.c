/* A section is a version letter and a list of vendors' parts. Each part holds lists of tags with values. */
#include "targets/attributes.h"

#include "base/text.h"
#include "elf/cursor.h"

enum {
    FORMAT_VERSION = 'A',
    LENGTH_SIZE = 4,
    ABOUT_FILE = 1,
};

unsigned values_by_parity(uint64_t tag)
{
    return tag % 2 ? VALUE_TEXT : VALUE_NUMBER;
}

struct section_contents attributes_of(const struct object_description *object)
{
    uint32_t index = object->attributes_section;
    if (!index)
        return (struct section_contents){ 0 };
    return (struct section_contents){ elf_section_contents(object->file, index),
                                      object->file->sections[index].size };
}

static bool read_list(attribute_vector *attributes, const struct attribute_syntax *syntax, struct cursor list)
{
    while (cursor_remaining(&list)) {
        struct attribute attribute = { .tag = cursor_unsigned(&list) };
        if (syntax->values_of(attribute.tag) & VALUE_NUMBER)
            attribute.number = cursor_unsigned(&list);
        if (syntax->values_of(attribute.tag) & VALUE_TEXT)
            attribute.text = cursor_string(&list);
        PUSH(attributes, attribute);
    }
    return !list.overrun;
}

/* The length counts itself, and `before` bytes that precede it. */
static struct cursor take_counted(struct cursor *cursor, unsigned before)
{
    return cursor_take(cursor, cursor_number(cursor, LENGTH_SIZE) - LENGTH_SIZE - before);
}

bool read_attributes(attribute_vector *attributes, const struct attribute_syntax *syntax,
                     struct section_contents section)
{
    attributes->count = 0;
    if (section.size == 0)
        return true;
    struct cursor parts = cursor_over(section.bytes, section.size, syntax->big_endian);
    if (cursor_number(&parts, 1) != FORMAT_VERSION)
        return false;
    while (cursor_remaining(&parts)) {
        struct cursor part = take_counted(&parts, 0);
        bool is_wanted = text_equals(cursor_string(&part), syntax->vendor);
        while (is_wanted && cursor_remaining(&part)) {
            bool is_about_file = cursor_number(&part, 1) == ABOUT_FILE;
            struct cursor list = take_counted(&part, 1);
            if (is_about_file && !read_list(attributes, syntax, list))
                return false;
        }
        if (part.overrun)
            return false;
    }
    return !parts.overrun;
}

static void append_number(byte_vector *bytes, uint64_t value)
{
    for (; value > 0x7f; value >>= 7)
        PUSH(bytes, (value & 0x7f) | 0x80);
    PUSH(bytes, value);
}

static void append_text(byte_vector *bytes, const char *text)
{
    memcpy(EXTEND(bytes, strlen(text) + 1), text, strlen(text) + 1);
}

struct section_contents write_attributes(const struct attribute *attributes, size_t count,
                                         const struct attribute_syntax *syntax)
{
    byte_vector bytes = { 0 };
    PUSH(&bytes, FORMAT_VERSION);
    size_t part = bytes.count;
    EXTEND(&bytes, LENGTH_SIZE);
    append_text(&bytes, syntax->vendor);
    size_t list = bytes.count;
    PUSH(&bytes, ABOUT_FILE);
    EXTEND(&bytes, LENGTH_SIZE);
    size_t empty_size = bytes.count;
    for (const struct attribute *attribute = attributes; attribute < attributes + count; attribute++) {
        if (!attribute->number && !attribute->text)
            continue;
        append_number(&bytes, attribute->tag);
        if (syntax->values_of(attribute->tag) & VALUE_NUMBER)
            append_number(&bytes, attribute->number);
        if (syntax->values_of(attribute->tag) & VALUE_TEXT)
            append_text(&bytes, attribute->text ? attribute->text : "");
    }
    store(bytes.items + part, LENGTH_SIZE, syntax->big_endian, bytes.count - part);
    store(bytes.items + list + 1, LENGTH_SIZE, syntax->big_endian, bytes.count - list);
    return (struct section_contents){ bytes.items, bytes.count == empty_size ? 0 : bytes.count };
}
