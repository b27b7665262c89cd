#include "debug/dwarf/abbreviations.h"

#include <inttypes.h>

/* Compilers number the codes from 1. This limit keeps a damaged code from making the table huge. */
enum {
    CODES_BEYOND_SECTION_SIZE = 4096
};

static const struct {
    uint16_t number;
    uint8_t attribute;
} extensions[] = {
    { DW_AT_MIPS_linkage_name, AT_LINKAGE_NAME },
    { DW_AT_GNU_dwo_name, AT_DWO_NAME },
    { DW_AT_GNU_dwo_id, AT_DWO_ID },
    { DW_AT_GNU_addr_base, AT_ADDR_BASE },
};

#define KNOWN(number, attribute) [number] = (attribute) + 1
static const uint8_t standard_attributes[] = {
    KNOWN(DW_AT_abstract_origin, AT_ABSTRACT_ORIGIN),
    KNOWN(DW_AT_addr_base, AT_ADDR_BASE),
    KNOWN(DW_AT_artificial, AT_ARTIFICIAL),
    KNOWN(DW_AT_bit_offset, AT_BIT_OFFSET),
    KNOWN(DW_AT_bit_size, AT_BIT_SIZE),
    KNOWN(DW_AT_byte_size, AT_BYTE_SIZE),
    KNOWN(DW_AT_comp_dir, AT_COMP_DIR),
    KNOWN(DW_AT_const_value, AT_CONST_VALUE),
    KNOWN(DW_AT_count, AT_COUNT),
    KNOWN(DW_AT_data_bit_offset, AT_DATA_BIT_OFFSET),
    KNOWN(DW_AT_data_member_location, AT_MEMBER_LOCATION),
    KNOWN(DW_AT_decl_file, AT_DECL_FILE),
    KNOWN(DW_AT_decl_line, AT_DECL_LINE),
    KNOWN(DW_AT_declaration, AT_DECLARATION),
    KNOWN(DW_AT_dwo_name, AT_DWO_NAME),
    KNOWN(DW_AT_encoding, AT_ENCODING),
    KNOWN(DW_AT_entry_pc, AT_ENTRY_PC),
    KNOWN(DW_AT_enum_class, AT_ENUM_CLASS),
    KNOWN(DW_AT_external, AT_EXTERNAL),
    KNOWN(DW_AT_high_pc, AT_HIGH_PC),
    KNOWN(DW_AT_inline, AT_INLINE),
    KNOWN(DW_AT_language, AT_LANGUAGE),
    KNOWN(DW_AT_linkage_name, AT_LINKAGE_NAME),
    KNOWN(DW_AT_location, AT_LOCATION),
    KNOWN(DW_AT_loclists_base, AT_LOCLISTS_BASE),
    KNOWN(DW_AT_low_pc, AT_LOW_PC),
    KNOWN(DW_AT_name, AT_NAME),
    KNOWN(DW_AT_producer, AT_PRODUCER),
    KNOWN(DW_AT_ranges, AT_RANGES),
    KNOWN(DW_AT_rnglists_base, AT_RNGLISTS_BASE),
    KNOWN(DW_AT_sibling, AT_SIBLING),
    KNOWN(DW_AT_signature, AT_SIGNATURE),
    KNOWN(DW_AT_specification, AT_SPECIFICATION),
    KNOWN(DW_AT_stmt_list, AT_STMT_LIST),
    KNOWN(DW_AT_str_offsets_base, AT_STR_OFFSETS_BASE),
    KNOWN(DW_AT_type, AT_TYPE),
    KNOWN(DW_AT_upper_bound, AT_UPPER_BOUND),
    KNOWN(DW_AT_virtuality, AT_VIRTUALITY),
};

static enum attribute attribute_with_number(uint64_t number)
{
    if (number < ARRAY_LENGTH(standard_attributes))
        return standard_attributes[number] ? standard_attributes[number] - 1 : AT_OTHER;
    for (size_t i = 0; i < ARRAY_LENGTH(extensions); i++) {
        if (extensions[i].number == number)
            return extensions[i].attribute;
    }
    return AT_OTHER;
}

struct listed_attribute {
    struct attribute_form form;
    enum attribute attribute;
    bool varies;
};

static void add_forms(struct abbreviation_table *table, struct abbreviation *abbreviation,
                      const struct listed_attribute *listed, size_t count)
{
    abbreviation->first_form = table->forms.count;
    RESERVE(&table->forms, table->forms.count + count);
    unsigned next_fixed = abbreviation->varying_count;
    for (const struct listed_attribute *one = listed; one < listed + count; one++) {
        if (!one->varies && one->attribute == AT_OTHER)
            continue;
        unsigned place = one->varies ? one->form.varying_before : next_fixed++;
        table->forms.items[abbreviation->first_form + place] = one->form;
        if (one->attribute != AT_OTHER) {
            abbreviation->attributes |= ATTRIBUTE_BIT(one->attribute);
            abbreviation->places[one->attribute] = place;
        }
        if (one->attribute == AT_NAME && one->form.form == DW_FORM_strp && !one->form.varying_before
            && table->format.offset_size == 4 && one->form.distance < UINT8_MAX)
            abbreviation->name_place = one->form.distance + 1;
        if (one->attribute == AT_SIBLING && one->form.form == DW_FORM_ref4
            && one->form.varying_before == abbreviation->varying_count)
            abbreviation->sibling_from_end = abbreviation->last_distance - one->form.distance;
    }
    table->forms.count += next_fixed;
}

static bool read_attributes(struct abbreviation_table *table, struct dwarf_file *file, struct cursor *cursor,
                            struct abbreviation *abbreviation)
{
    struct listed_attribute listed[MAX_ATTRIBUTES];
    for (size_t count = 0; count < MAX_ATTRIBUTES; count++) {
        uint64_t number = cursor_unsigned(cursor);
        uint64_t form = cursor_unsigned(cursor);
        if (number == 0 && form == 0) {
            add_forms(table, abbreviation, listed, count);
            return true;
        }
        int size = form_size(form, table->format);
        if (size == SIZE_UNKNOWN)
            return note_damage(file, "an abbreviation has the unknown form 0x%" PRIx64, form);
        listed[count] = (struct listed_attribute){
            .form = { form, abbreviation->last_distance, abbreviation->varying_count,
                      form == DW_FORM_implicit_const ? cursor_signed(cursor) : 0 },
            .attribute = attribute_with_number(number),
            .varies = size == SIZE_VARIES,
        };
        abbreviation->varying_count += size == SIZE_VARIES;
        abbreviation->last_distance = size == SIZE_VARIES ? 0 : abbreviation->last_distance + size;
    }
    return note_damage(file, "an abbreviation has %d attributes or more", MAX_ATTRIBUTES);
}

bool read_abbreviations(struct abbreviation_table *table, struct dwarf_file *file,
                        struct dwarf_pointer pointer, struct dwarf_format format)
{
    const struct dwarf_section *section = pointed_section(file, DWARF_ABBREV, pointer);
    struct cursor cursor = section_cursor(file, section, pointer.offset);
    if (table->source == cursor.next && memcmp(&table->format, &format, sizeof format) == 0)
        return true;
    const uint8_t *source = cursor.next;
    table->source = NULL;
    table->format = format;
    table->by_code.count = table->forms.count = 0;
    for (uint64_t code; (code = cursor_unsigned(&cursor));) {
        uint64_t tag = cursor_unsigned(&cursor);
        if (code > section->size + CODES_BEYOND_SECTION_SIZE || tag > UINT16_MAX)
            return note_damage(file, "an abbreviation has an impossible code or tag");
        while (table->by_code.count <= code)
            PUSH(&table->by_code, (struct abbreviation){ 0 });
        struct abbreviation *abbreviation = &table->by_code.items[code];
        *abbreviation = (struct abbreviation){ .tag = tag, .has_children = cursor_number(&cursor, 1) };
        if (!read_attributes(table, file, &cursor, abbreviation))
            return false;
    }
    if (cursor.overrun)
        return note_damage(file, "the abbreviations run past the end of their section");
    table->source = source;
    return true;
}
