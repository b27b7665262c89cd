#include "debug/compact/write_entry.h"

#include "debug/compact/write_lists.h"
#include "debug/compact/write_tables.h"

enum {
    /* No part of a DIE grows by more than this factor. The worst is a reference of one byte. */
    MAX_GROWTH = 5,
};

static bool is_copied(const struct field *field, enum entry_treatment treatment)
{
    switch (treatment) {
    case COPY_ALL:
        return field->role != ROLE_OMITTED;
    case COPY_HOLLOW:
        return field->role != ROLE_OMITTED && !describes_code(field->role);
    case COPY_AS_STUB:
        return field->name == DW_AT_name;
    case COPY_AS_SHARED_ROOT:
        return (field->name == DW_AT_producer || field->name == DW_AT_language
                || field->name == DW_AT_comp_dir || field->name == DW_AT_stmt_list)
               && !describes_code(field->role);
    }
    __builtin_unreachable();
}

/* A reference ahead gets as many bytes as it could need. */
static unsigned reference_size(const struct unit_writer *writer, const struct source_unit *from,
                               const struct planned_field *plan)
{
    if (*plan->copy.offset)
        return unsigned_size(*plan->copy.offset);
    if (writer->is_shared)
        return unsigned_size(writer->unit->hosted_size * MAX_GROWTH);
    uint32_t here = writer->entry_start - from->dwarf->sections[DWARF_INFO].bytes;
    uint64_t distance = plan->value.number - MIN(here, plan->value.number) + 1;
    return unsigned_size(writer->parts[PART_INFO].bytes.count + distance * MAX_GROWTH);
}

static void choose_form(struct unit_writer *writer, const struct source_unit *from,
                        struct planned_field *plan)
{
    switch (plan->role) {
    case ROLE_STRING:
        plan->form = DW_FORM_strp;
        break;
    case ROLE_FILE:
        if (!writer->is_shared)
            break;
        plan->value.number = plan->value.number < from->lines.files.count
                                 ? shared_file_number(writer, from, plan->value.number)
                                 : 0;
        plan->form = plan->form == DW_FORM_implicit_const ? plan->form : DW_FORM_udata;
        break;
    case ROLE_ENTRY_REFERENCE:
        plan->copy = find_copy(writer, from, plan->value.number);
        plan->form = plan->copy.unit == writer->written ? DW_FORM_ref_udata : DW_FORM_ref_addr;
        break;
    case ROLE_CODE_SIZE:
        if (plan->form != DW_FORM_implicit_const && unsigned_size(plan->value.number) < plan->size)
            plan->form = DW_FORM_udata;
        break;
    case ROLE_RANGE_LIST:
    case ROLE_LOCATION_LIST:
        plan->form = is_indexed_list(from, plan->role) ? DW_FORM_rnglistx : DW_FORM_sec_offset;
        break;
    default:
        break;
    }
}

void plan_entry(struct unit_writer *writer, const struct source_unit *from, const struct field_list *list,
                struct cursor *cursor, enum entry_treatment treatment)
{
    struct planned_field *plan = writer->plan;
    writer->entry_start = cursor->next;
    writer->tag = list->tag;
    FOR_EACH_FIELD(field, from, list) {
        struct field_value value = read_field(from, field, cursor);
        if (!is_copied(field, treatment))
            continue;
        plan->name = field->name;
        plan->form = field->form;
        plan->role = field->role;
        plan->value = value;
        plan->size = cursor->next - value.start;
        choose_form(writer, from, plan++);
    }
    if (treatment == COPY_AS_STUB)
        *plan++ = (struct planned_field){ .name = DW_AT_declaration, .form = DW_FORM_flag_present };
    if (treatment == COPY_AS_SHARED_ROOT)
        *plan++ = (struct planned_field){ .name = DW_AT_name,
                                          .form = DW_FORM_string,
                                          .size = sizeof SHARED_UNIT_NAME,
                                          .value.start = (const uint8_t *)SHARED_UNIT_NAME };
    writer->plan_end = plan;
}

static void write_field(struct unit_writer *writer, const struct source_unit *from,
                        const struct planned_field *plan, unsigned size_of_reference)
{
    struct fragment *to = &writer->parts[PART_INFO];
    uint64_t number = plan->value.number;
    switch (plan->role) {
    case ROLE_STRING:
        PUSH(&to->strings, to->bytes.count);
        put_number(&to->bytes, OFFSET_SIZE, writer->big_endian, number);
        break;
    case ROLE_ENTRY_REFERENCE:
        if (plan->form == DW_FORM_ref_addr)
            put_section_reference(writer, PART_INFO, plan->copy);
        else
            put_unit_reference(writer, PART_INFO, plan->copy, size_of_reference, true);
        break;
    case ROLE_LINE_TABLE:
        put_offset(to, writer->big_endian, &writer->written->parts[PART_LINES], 0);
        break;
    case ROLE_RANGE_LISTS_BASE:
        put_range_lists_base(writer);
        break;
    case ROLE_MACROS:
        PUSH(&to->fixups, (struct fixup_record){ to->bytes.count, FIX_CARRIED, .kind = DWARF_MACRO });
        put_number(&to->bytes, OFFSET_SIZE, writer->big_endian, number);
        break;
    case ROLE_EXPRESSION:
        put_bytes(&to->bytes, plan->value.start, plan->size - number);
        put_expression(writer, PART_INFO, from,
                       cursor_over(plan->value.start + plan->size - number, number, writer->big_endian));
        break;
    case ROLE_RANGE_LIST:
    case ROLE_LOCATION_LIST:
        put_list(writer, plan->role, number);
        break;
    default:
        if (plan->form == DW_FORM_udata && plan->role != ROLE_BYTES)
            put_unsigned(&to->bytes, number);
        else if (plan->size == 1)
            PUSH(&to->bytes, *plan->value.start);
        else
            put_bytes(&to->bytes, plan->value.start, plan->size);
    }
}

static void put_code(struct unit_writer *writer, bool has_children)
{
    byte_vector *description = &writer->description;
    description->count = 0;
    put_unsigned(description, writer->tag);
    PUSH(description, has_children);
    for (const struct planned_field *plan = writer->plan; plan < writer->plan_end; plan++) {
        put_unsigned(description, plan->name);
        put_unsigned(description, plan->form);
        if (plan->form == DW_FORM_implicit_const)
            put_signed(description, (int64_t)plan->value.number);
    }
    put_unsigned(&writer->parts[PART_INFO].bytes, abbreviation_code(writer));
}

void write_planned_entry(struct unit_writer *writer, const struct source_unit *from, bool has_children)
{
    put_code(writer, has_children);
    for (const struct planned_field *plan = writer->plan; plan < writer->plan_end; plan++) {
        bool is_near = plan->role == ROLE_ENTRY_REFERENCE && plan->form == DW_FORM_ref_udata;
        write_field(writer, from, plan, is_near ? reference_size(writer, from, plan) : 0);
    }
}

/* gdb ignores a C++ unit's import of a compilation unit if it is a child of the root. A block without
 * addresses adds no scope, and gets round that. */
void write_imports(struct unit_writer *writer)
{
    const struct source_unit *unit = writer->unit;
    if (!unit->imports.count)
        return;
    writer->tag = DW_TAG_lexical_block;
    writer->plan_end = writer->plan;
    put_code(writer, true);
    writer->tag = DW_TAG_imported_unit;
    writer->plan[0] = (struct planned_field){ .name = DW_AT_import, .form = DW_FORM_ref_addr };
    writer->plan_end = writer->plan + 1;
    FOR_EACH(imported, &unit->imports) {
        put_code(writer, false);
        put_offset(&writer->parts[PART_INFO], writer->big_endian, *imported,
                   unit_header_size(unit->format.version));
    }
    PUSH(&writer->parts[PART_INFO].bytes, 0);
}
