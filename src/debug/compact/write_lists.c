#include "debug/compact/write_lists.h"

#include "debug/compact/lists.h"
#include "debug/dwarf/locations.h"

enum {
    LISTS_HEADER_SIZE = 12
};

/* Returns how far the expression has been copied. */
static const uint8_t *put_operand(struct unit_writer *writer, enum part part, const struct source_unit *from,
                                  struct cursor *expression, unsigned form, const uint8_t *copied)
{
    const uint8_t *start = expression->next;
    if (form == DW_FORM_exprloc) {
        /* The operations of the inner expression are then read like those that follow it. */
        cursor_unsigned(expression);
        return copied;
    }
    uint64_t value = read_form(expression, form, from->format);
    if (form != DW_FORM_ref_addr && form != DW_FORM_ref4 && (form != DW_FORM_ref_udata || !value))
        return copied;
    put_bytes(&writer->parts[part].bytes, copied, start - copied);
    if (form == DW_FORM_ref_addr)
        put_section_reference(writer, part, find_copy(writer, from, value));
    else
        put_unit_reference(writer, part, find_copy(writer, from, from->start + value),
                           expression->next - start, form == DW_FORM_ref_udata);
    return expression->next;
}

void put_expression(struct unit_writer *writer, enum part part, const struct source_unit *from,
                    struct cursor expression)
{
    const uint8_t *copied = expression.next;
    while (from->has_expression_references && cursor_remaining(&expression)) {
        const uint8_t *forms = operand_forms_of(cursor_number(&expression, 1));
        for (unsigned i = 0; i < MAX_OPERATION_OPERANDS && forms[i]; i++)
            copied = put_operand(writer, part, from, &expression, forms[i], copied);
    }
    put_bytes(&writer->parts[part].bytes, copied, expression.end - copied);
}

static void start_lists(struct unit_writer *writer, enum part part)
{
    byte_vector *to = &writer->parts[part].bytes;
    if (to->count || writer->unit->format.version < 5)
        return;
    put_number(to, OFFSET_SIZE, writer->big_endian, 0);
    put_number(to, 2, writer->big_endian, writer->unit->format.version);
    PUSH(to, writer->unit->format.address_size);
    PUSH(to, 0);                              /* The size of a segment selector. */
    put_number(to, 4, writer->big_endian, 0); /* The number of offsets. */
}

void put_range_lists_base(struct unit_writer *writer)
{
    start_lists(writer, PART_RANGES);
    put_offset(&writer->parts[PART_INFO], writer->big_endian, &writer->written->parts[PART_RANGES],
               LISTS_HEADER_SIZE);
}

static void copy_list(struct unit_writer *writer, enum part part, struct list_walk walk)
{
    byte_vector *to = &writer->parts[part].bytes;
    while (next_list_entry(&walk)) {
        if (!is_present(writer->unit, walk.fate))
            continue;
        const uint8_t *end = walk.has_expression ? walk.expression.next : walk.bounds.end;
        put_bytes(to, walk.bounds.next, end - walk.bounds.next);
        if (walk.has_expression)
            put_expression(writer, part, writer->unit, walk.expression);
    }
    put_bytes(to, walk.bounds.next, cursor_remaining(&walk.bounds));
}

void put_list(struct unit_writer *writer, enum role role, uint32_t offset)
{
    enum part part = role == ROLE_RANGE_LIST ? PART_RANGES : PART_LOCATIONS;
    byte_vector *to = &writer->parts[part].bytes;
    start_lists(writer, part);
    /* An inlined call and the block within it often share a list. */
    struct keyed *last = &writer->last_lists[role == ROLE_RANGE_LIST];
    if (last->key != offset) {
        *last = (struct keyed){ offset, to->count };
        if (is_indexed_list(writer->unit, role))
            PUSH(&writer->indexed_lists, to->count - LISTS_HEADER_SIZE);
        copy_list(writer, part, start_list(writer->unit, role, offset));
    }
    if (is_indexed_list(writer->unit, role))
        put_unsigned(&writer->parts[PART_INFO].bytes, writer->indexed_lists.count - 1);
    else
        put_offset(&writer->parts[PART_INFO], writer->big_endian, &writer->written->parts[part], last->value);
}

/* The table of offsets goes between the header and the lists. */
static void insert_offsets(struct unit_writer *writer)
{
    byte_vector *bytes = &writer->parts[PART_RANGES].bytes;
    size_t size = writer->indexed_lists.count * OFFSET_SIZE;
    EXTEND(bytes, size);
    uint8_t *table = bytes->items + LISTS_HEADER_SIZE;
    memmove(table + size, table, bytes->count - size - LISTS_HEADER_SIZE);
    store(table - 4, 4, writer->big_endian, writer->indexed_lists.count);
    for (size_t i = 0; i < writer->indexed_lists.count; i++)
        store(table + i * OFFSET_SIZE, OFFSET_SIZE, writer->big_endian,
              size + writer->indexed_lists.items[i]);
    writer->indexed_lists.count = 0;
}

void finish_lists(struct unit_writer *writer)
{
    if (writer->indexed_lists.count)
        insert_offsets(writer);
    for (enum part part = PART_RANGES; part <= PART_LOCATIONS; part++) {
        if (writer->parts[part].bytes.count && writer->unit->format.version == 5)
            close_length(&writer->parts[part].bytes, 0, writer->big_endian);
    }
}
