#include "debug/compact/facts.h"

#include "debug/compact/lists.h"
#include "debug/dwarf/locations.h"

struct expression_facts {
    bool has_address;
    bool is_value; /* It gives the value itself, and not where that is stored. */
    bool is_pinned;
    enum fate fate;
    enum fate constant_fate; /* That of the latest constant, which may turn out to be an offset in TLS. */
};

static void add_reference(struct fact_finder *finder, uint64_t target, enum reference_kind kind)
{
    const struct contribution *info = finder->unit->object->info;
    if (UNLIKELY(target < info->start || target >= info->end))
        finder->is_refused = true;
    else
        PUSH(&finder->references, (struct reference_record){ .target = target, .kind = kind });
}

static void note_address(struct expression_facts *facts, enum fate fate)
{
    facts->has_address = true;
    facts->fate = MIN(facts->fate, fate);
}

/* The type of an operand moves to the start of its unit. Its offset can grow only where indexes become
 * offsets, and compilers that use indexes leave room in the operand. */
static bool will_fit(const struct source_unit *unit, uint64_t offset, size_t size)
{
    bool uses_indexes = unit->string_offsets_base || unit->range_lists_base || unit->location_lists_base;
    uint64_t growth = uses_indexes ? (MAX_OPERAND_TYPES + 1) * MAX_ATTRIBUTES * OFFSET_SIZE : 0;
    return unsigned_size(offset + growth) <= size;
}

static void examine_operations(struct fact_finder *finder, enum dwarf_kind kind, struct cursor expression,
                               unsigned depth, struct expression_facts *facts);

static void examine_operand(struct fact_finder *finder, enum dwarf_kind kind, struct cursor *expression,
                            unsigned form, unsigned depth, struct expression_facts *facts)
{
    const struct source_unit *unit = finder->unit;
    if (form == DW_FORM_exprloc) {
        examine_operations(finder, kind, read_block(expression, form), depth + 1, facts);
        return;
    }
    const uint8_t *start = expression->next;
    uint64_t value = read_form(expression, form, unit->format);
    size_t reference_count = finder->references.count;
    if (form == DW_FORM_ref_addr)
        add_reference(finder, value, REFERS_IN_OBJECT);
    else if (form == DW_FORM_ref4)
        add_reference(finder, unit->start + value, REFERS_IN_UNIT);
    else if (form == DW_FORM_ref_udata && value) /* Zero stands for the generic type. */
        add_reference(finder, unit->start + value, REFERS_TO_OPERAND);
    else if (form == DW_FORM_ref2) /* The target may move out of its reach. */
        finder->is_refused = true;
    if (finder->references.count == reference_count)
        return;
    facts->is_pinned = finder->unit->has_expression_references = true;
    finder->is_refused |= form == DW_FORM_ref_udata && !will_fit(unit, value, expression->next - start);
}

/* `operands` is where the operation's operands start, and all of them are there. */
static void examine_opcode(const struct source_unit *unit, enum dwarf_kind kind, unsigned opcode,
                           struct cursor operands, struct expression_facts *facts)
{
    const struct linked_section *section = &unit->dwarf->sections[kind];
    switch (opcode) {
    case DW_OP_addr:
        note_address(facts, fate_at(section, operands.next));
        break;
    case DW_OP_const4u ... DW_OP_const8s:
        facts->constant_fate = fate_at(section, operands.next);
        break;
    case DW_OP_addrx:
    case DW_OP_GNU_addr_index:
        note_address(facts, indexed_fate(unit, cursor_unsigned(&operands)));
        facts->is_pinned = true;
        break;
    case DW_OP_constx:
    case DW_OP_GNU_const_index:
        facts->constant_fate = indexed_fate(unit, cursor_unsigned(&operands));
        facts->is_pinned = true;
        break;
    case DW_OP_form_tls_address:
    case DW_OP_GNU_push_tls_address:
        note_address(facts, facts->constant_fate);
        break;
    case DW_OP_stack_value:
        facts->is_value = true;
        break;
    default:
        break;
    }
}

static void examine_operations(struct fact_finder *finder, enum dwarf_kind kind, struct cursor expression,
                               unsigned depth, struct expression_facts *facts)
{
    finder->is_refused |= depth > MAX_EXPRESSION_DEPTH;
    while (cursor_remaining(&expression) && !finder->is_refused) {
        unsigned opcode = cursor_number(&expression, 1);
        const uint8_t *forms = operand_forms_of(opcode);
        struct cursor operands = expression;
        for (unsigned i = 0; forms && i < MAX_OPERATION_OPERANDS && forms[i]; i++)
            examine_operand(finder, kind, &expression, forms[i], depth, facts);
        if (!forms || expression.overrun)
            finder->is_refused = true;
        else
            examine_opcode(finder->unit, kind, opcode, operands, facts);
    }
}

static struct expression_facts examine_expression(struct fact_finder *finder, enum dwarf_kind kind,
                                                  struct cursor expression)
{
    struct expression_facts facts = { .fate = FATE_GONE };
    examine_operations(finder, kind, expression, 0, &facts);
    return facts;
}

/* Returns the best fate of the list's entries. */
static enum fate examine_list(struct fact_finder *finder, enum role role, uint64_t offset)
{
    enum fate best = FATE_GONE;
    bool is_empty = true;
    struct list_walk walk = start_list(finder->unit, role, offset);
    const uint8_t *start = walk.cursor.next;
    while (!finder->is_refused && next_list_entry(&walk)) {
        if (walk.sets_base)
            continue;
        is_empty = false;
        best = MIN(best, walk.fate);
        if (walk.has_expression && is_present(finder->unit, walk.fate))
            examine_expression(finder, walk.kind, walk.expression);
    }
    finder->list_budget -= walk.cursor.next - start;
    finder->is_refused |= walk.cursor.overrun || finder->list_budget < 0;
    return is_empty ? FATE_PRESENT : best;
}

static void examine_code_field(struct fact_finder *finder, const struct field *field,
                               struct field_value value, const uint8_t *end, struct facts *facts)
{
    const struct source_unit *unit = finder->unit;
    if (field->role == ROLE_EXPRESSION) {
        const uint8_t *start = end - value.number;
        struct expression_facts expression =
            examine_expression(finder, DWARF_INFO, cursor_over(start, value.number, unit->dwarf->big_endian));
        facts->shape =
            join_digests(label_digest(facts->shape, field->name), digest_of_bytes(start, value.number));
        facts->is_pinned |= expression.is_pinned;
        if (field->name == DW_AT_location && expression.has_address && !expression.is_value) {
            facts->has_address = true;
            facts->fate = expression.fate;
        }
        return;
    }
    facts->is_pinned = true;
    if (field->role == ROLE_RANGE_LIST || field->role == ROLE_LOCATION_LIST) {
        enum fate fate = examine_list(finder, field->role, value.number);
        if (field->name == DW_AT_ranges) {
            facts->has_address = true;
            facts->fate = fate;
        }
    } else if (field->name == DW_AT_low_pc && field->role == ROLE_ADDRESS && !facts->has_address) {
        /* Next to DW_AT_ranges, it is only the base. */
        facts->has_address = true;
        facts->fate = address_fate(unit, field, value);
    }
}

/* gdb, valgrind and addr2line want a definition's declaration in the same unit. A call site's is not that. */
static bool leads_to_origin(const struct field_list *list, const struct field *field)
{
    return field->name == DW_AT_specification
           || (field->name == DW_AT_abstract_origin && list->tag != DW_TAG_GNU_call_site);
}

static void add_value(struct facts *facts, const struct field *field, struct digest value)
{
    struct digest *digest = field->name == DW_AT_const_value ? &facts->value : &facts->shape;
    *digest = join_digests(label_digest(*digest, field->name), value);
}

static void examine_unusual_field(struct fact_finder *finder, const struct field_list *list,
                                  const struct field *field, struct field_value value, const uint8_t *end,
                                  struct facts *facts)
{
    struct source_unit *unit = finder->unit;
    switch (field->role) {
    case ROLE_BYTES:
    case ROLE_TEXT:
    case ROLE_LINE_STRING:
        add_value(facts, field, extend_digest(digest_of_bytes(value.start, end - value.start), field->form));
        if (field->name == DW_AT_name)
            facts->name = field_text(unit, field, value);
        break;
    case ROLE_MACROS:
    case ROLE_RANGE_LISTS_BASE:
    case ROLE_LINE_TABLE:
        finder->is_refused |= list->tag != DW_TAG_compile_unit;
        unit->has_macros |= field->role == ROLE_MACROS;
        break;
    default:
        facts->is_pinned = true;
    }
}

/* Constants are hashed without their forms, which gcc chooses anew for each unit. Equal strings have equal
 * offsets, because they have been merged. */
void find_facts(struct fact_finder *finder, const struct field_list *list, struct cursor *cursor,
                struct facts *facts)
{
    const struct source_unit *unit = finder->unit;
    const struct linked_section *strings = &unit->dwarf->sections[DWARF_STR];
    struct cursor rest = *cursor;
    *facts = (struct facts){ .shape = digest_of_number(list->tag) };
    FOR_EACH_FIELD(field, unit, list) {
        struct field_value value = read_field(unit, field, &rest);
        switch (field->role) {
        case ROLE_CONSTANT:
            add_value(facts, field, (struct digest){ value.number, value.number });
            facts->is_declaration |= (field->name == DW_AT_declaration) & (value.number != 0);
            facts->is_virtual |= field->name == DW_AT_virtuality;
            facts->is_artificial |= field->name == DW_AT_artificial;
            facts->is_pinned |= field->name == DW_AT_call_file;
            break;
        case ROLE_STRING:
            facts->shape = extend_digest(label_digest(facts->shape, -field->name), value.number);
            if (UNLIKELY(value.number >= strings->size))
                finder->is_refused = true;
            else if (field->name == DW_AT_name)
                facts->name = (const char *)strings->bytes + value.number;
            break;
        case ROLE_FILE:
            if (LIKELY(value.number < unit->lines.files.count))
                facts->place = join_digests(facts->place, unit->file_digests[value.number]);
            else
                facts->is_pinned = true;
            break;
        case ROLE_COORDINATE:
            facts->place = extend_digest(label_digest(facts->place, field->name), value.number);
            break;
        case ROLE_ENTRY_REFERENCE:
            facts->shape = extend_digest(facts->shape, field->name);
            facts->is_pinned |= leads_to_origin(list, field);
            add_reference(finder, value.number,
                          leads_to_origin(list, field) ? REFERS_TO_ORIGIN : REFERS_ANYWHERE);
            break;
        case ROLE_OMITTED:
            break;
        default:
            if (UNLIKELY(rest.overrun))
                break;
            if (!describes_code(field->role))
                examine_unusual_field(finder, list, field, value, rest.next, facts);
            else
                examine_code_field(finder, field, value, rest.next, facts);
        }
    }
    if (!is_blank_digest(facts->value))
        facts->place = join_digests(facts->place, facts->value);
    *cursor = rest;
}
