/* The section is 'A', and then a part for each vendor: its size, its name, and parts for the file, sections
 * or symbols. Each of those is a tag, its size, and pairs of a tag and a value. */
#include "targets/arm_attributes.h"

#include "base/text.h"
#include "elf/cursor.h"

#include <inttypes.h>

enum {
    FORMAT_VERSION = 'A',
    WHOLE_FILE = 1,
    SIZE_FIELD = 4,
    /* Modulo 128, tags from here on may be ignored by a tool that does not know them. */
    FIRST_OPTIONAL_TAG = 64,
    TAG_PERIOD = 128,
};

static const char public_vendor[] = "aeabi";

static bool has_text(uint64_t tag)
{
    return tag == TAG_CPU_RAW_NAME || tag == TAG_CPU_NAME || tag == TAG_COMPATIBILITY
           || (tag > TAG_COMPATIBILITY && tag % 2 == 1);
}

static bool has_number(uint64_t tag)
{
    return tag == TAG_COMPATIBILITY || !has_text(tag);
}

static bool is_known(uint64_t tag)
{
    if (tag <= TAG_COMPATIBILITY)
        return tag >= TAG_CPU_RAW_NAME;
    if (tag <= TAG_BTI_EXTENSION)
        return tag % 2 == 0 && tag != TAG_FP_16BIT_FORMAT + 2;
    return (tag >= TAG_T2EE_USE && tag <= TAG_VIRTUALIZATION_USE) || tag == TAG_FRAME_POINTER_USE
           || tag == TAG_BTI_USE || tag == TAG_PACRET_USE;
}

static const char *read_pairs(struct arm_attributes *attributes, struct cursor pairs)
{
    while (cursor_remaining(&pairs)) {
        uint64_t tag = cursor_unsigned(&pairs);
        uint64_t number = has_number(tag) ? cursor_unsigned(&pairs) : 0;
        const char *text = has_text(tag) ? cursor_string(&pairs) : "";
        if (is_known(tag)) {
            attributes->numbers[tag] = number;
            attributes->texts[tag] = *text ? text : NULL;
        } else if (tag % TAG_PERIOD < FIRST_OPTIONAL_TAG) {
            return format_text("tag %" PRIu64 " is unknown, and may not be ignored", tag);
        }
    }
    return pairs.overrun ? "it is truncated" : NULL;
}

/* A size counts itself, and `before` bytes that precede it. */
static struct cursor take_sized(struct cursor *cursor, unsigned before)
{
    return cursor_take(cursor, cursor_number(cursor, SIZE_FIELD) - SIZE_FIELD - before);
}

const char *arm_read_attributes(struct arm_attributes *attributes, struct section_contents section)
{
    struct cursor vendors = cursor_over(section.bytes, section.size, false);
    if (cursor_number(&vendors, 1) != FORMAT_VERSION)
        return "its format is unknown";
    while (cursor_remaining(&vendors)) {
        struct cursor scopes = take_sized(&vendors, 0);
        bool is_public = text_equals(cursor_string(&scopes), public_vendor);
        while (is_public && cursor_remaining(&scopes)) {
            bool is_for_file = cursor_number(&scopes, 1) == WHOLE_FILE;
            struct cursor pairs = take_sized(&scopes, 1);
            const char *problem = is_for_file ? read_pairs(attributes, pairs) : NULL;
            if (problem)
                return problem;
        }
        if (scopes.overrun)
            return "it is truncated";
    }
    return NULL;
}

static void append_number(byte_vector *bytes, uint64_t number)
{
    for (; number > 0x7f; number >>= 7)
        PUSH(bytes, (number & 0x7f) | 0x80);
    PUSH(bytes, number);
}

static void append_text(byte_vector *bytes, const char *text)
{
    memcpy(EXTEND(bytes, strlen(text) + 1), text, strlen(text) + 1);
}

static void append_pair(byte_vector *bytes, const struct arm_attributes *attributes, unsigned tag)
{
    if (!attributes->numbers[tag] && !attributes->texts[tag])
        return;
    append_number(bytes, tag);
    if (has_number(tag))
        append_number(bytes, attributes->numbers[tag]);
    if (has_text(tag))
        append_text(bytes, attributes->texts[tag] ? attributes->texts[tag] : "");
}

struct section_contents arm_write_attributes(const struct arm_attributes *attributes)
{
    byte_vector bytes = { 0 };
    PUSH(&bytes, FORMAT_VERSION);
    size_t vendor = bytes.count;
    EXTEND(&bytes, SIZE_FIELD);
    append_text(&bytes, public_vendor);
    size_t scope = bytes.count;
    *EXTEND(&bytes, 1 + SIZE_FIELD) = WHOLE_FILE;
    append_pair(&bytes, attributes, TAG_CONFORMANCE); /* It is to come first. */
    for (unsigned tag = 0; tag < ARM_TAG_COUNT; tag++) {
        if (tag != TAG_CONFORMANCE)
            append_pair(&bytes, attributes, tag);
    }
    store(bytes.items + vendor, SIZE_FIELD, false, bytes.count - vendor);
    store(bytes.items + scope + 1, SIZE_FIELD, false, bytes.count - scope);
    return (struct section_contents){ bytes.items, bytes.count };
}
