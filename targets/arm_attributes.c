#include "targets/arm_attributes.h"

#include "base/text.h"
#include "targets/attributes.h"

#include <inttypes.h>

enum {
    /* Modulo 128, tags from here on may be ignored by a tool that does not know them. */
    FIRST_OPTIONAL_TAG = 64,
    TAG_PERIOD = 128,
};

static unsigned values_of(uint64_t tag)
{
    if (tag == TAG_COMPATIBILITY)
        return VALUE_NUMBER | VALUE_TEXT;
    if (tag > TAG_COMPATIBILITY)
        return values_by_parity(tag);
    return tag == TAG_CPU_RAW_NAME || tag == TAG_CPU_NAME ? VALUE_TEXT : VALUE_NUMBER;
}

static const struct attribute_syntax syntax = { "aeabi", false, values_of };

static bool is_known(uint64_t tag)
{
    if (tag <= TAG_COMPATIBILITY)
        return tag >= TAG_CPU_RAW_NAME;
    if (tag <= TAG_BTI_EXTENSION)
        return tag % 2 == 0 && tag != TAG_FP_16BIT_FORMAT + 2;
    return (tag >= TAG_T2EE_USE && tag <= TAG_VIRTUALIZATION_USE) || tag == TAG_FRAME_POINTER_USE
           || tag == TAG_BTI_USE || tag == TAG_PACRET_USE;
}

const char *arm_read_attributes(struct arm_attributes *attributes, struct section_contents section)
{
    attribute_vector list = { 0 };
    if (!read_attributes(&list, &syntax, section))
        return "it is truncated, or its format is unknown";
    FOR_EACH(attribute, &list) {
        if (is_known(attribute->tag)) {
            attributes->numbers[attribute->tag] = attribute->number;
            attributes->texts[attribute->tag] = attribute->text && *attribute->text ? attribute->text : NULL;
        } else if (attribute->tag % TAG_PERIOD < FIRST_OPTIONAL_TAG) {
            return format_text("tag %" PRIu64 " is unknown, and may not be ignored", attribute->tag);
        }
    }
    return NULL;
}

struct section_contents arm_write_attributes(const struct arm_attributes *attributes)
{
    /* This tag is to come first. */
    struct attribute list[1 + ARM_TAG_COUNT] = { { TAG_CONFORMANCE, 0, attributes->texts[TAG_CONFORMANCE] } };
    for (unsigned tag = 0; tag < ARM_TAG_COUNT; tag++) {
        if (tag != TAG_CONFORMANCE)
            list[1 + tag] = (struct attribute){ tag, attributes->numbers[tag], attributes->texts[tag] };
    }
    return write_attributes(list, ARRAY_LENGTH(list), &syntax);
}
