/* gdb needs to know which function a call site calls, to show the values that parameters had on entry and the
 * frames of tail calls. It takes the address from a definition, or looks up the symbol of a declaration. When
 * the unit's own copy of an inline function was discarded, its definition has no address any more. So the
 * call site gets a declaration, as if the compiler had never seen the body:
 *
 *     subprogram f   low_pc  <--+            subprogram main
 *     subprogram main           |      =>      subprogram   declaration, linkage name _Z1fv  <--+
 *       call site  -------------+              call site  --------------------------------------+ */
#include "debug/compact/callees.h"

#include "debug/compact/write_entry.h"
#include "debug/dwarf/scopes.h"

enum {
    /* Compilers put longer names into .debug_str. They would make a unit grow more than references allow. */
    MAX_INLINE_NAME_SIZE = 8
};

/* The second is what DWARF 4's extension uses. */
static bool names_callee(unsigned attribute)
{
    return attribute == DW_AT_call_origin || attribute == DW_AT_abstract_origin;
}

/* Returns the offset of the DIE that the call site refers to, or zero. */
static uint32_t find_callee(const struct source_unit *unit, const struct field_list *list,
                            struct cursor cursor)
{
    FOR_EACH_FIELD(field, unit, list) {
        struct field_value value = read_field(unit, field, &cursor);
        if (names_callee(field->name) && field->role == ROLE_ENTRY_REFERENCE)
            return value.number;
    }
    return 0;
}

/* The first linkage name that the function has or inherits, or else its name. The size is zero if it has
 * neither. */
static struct planned_field plan_symbol_name(const struct compaction *compaction,
                                             const struct source_object *object, uint32_t offset)
{
    struct planned_field name = { 0 };
    for (unsigned step = 0; offset && step <= MAX_INHERITANCE; step++) {
        const struct source_unit *unit = compaction->units.items[node_around(object, offset)->unit];
        struct cursor cursor = entry_cursor(unit, offset);
        const struct field_list *list = read_entry_code(unit, &cursor);
        offset = 0;
        FOR_EACH_FIELD(field, unit, list) {
            struct field_value value = read_field(unit, field, &cursor);
            bool is_symbol = field->name == DW_AT_linkage_name || field->name == DW_AT_MIPS_linkage_name;
            if (field->role == ROLE_ENTRY_REFERENCE
                && (field->name == DW_AT_specification || field->name == DW_AT_abstract_origin))
                offset = value.number;
            if ((field->role != ROLE_STRING && field->role != ROLE_TEXT)
                || (!is_symbol && field->name != DW_AT_name))
                continue;
            name = (struct planned_field){ .name = DW_AT_linkage_name,
                                           .form = field->role == ROLE_TEXT ? DW_FORM_string : DW_FORM_strp,
                                           .role = field->role,
                                           .size = cursor.next - value.start,
                                           .value = value };
            if (is_symbol)
                return name;
        }
    }
    return name;
}

uint32_t declare_callee(struct unit_writer *writer, const struct source_unit *from,
                        const struct field_list *list, struct cursor cursor)
{
    if ((list->tag != DW_TAG_call_site && list->tag != DW_TAG_GNU_call_site) || writer->is_shared)
        return 0;
    uint32_t callee = find_callee(from, list, cursor);
    if (!callee || !node_around(from->object, callee)->is_duplicate)
        return 0;
    struct planned_field name = plan_symbol_name(writer->compaction, from->object, callee);
    if (!name.size || name.size > MAX_INLINE_NAME_SIZE)
        return 0;
    uint32_t offset = writer->parts[PART_INFO].bytes.count;
    writer->tag = DW_TAG_subprogram;
    writer->plan[0] = name;
    writer->plan[1] = (struct planned_field){ .name = DW_AT_declaration, .form = DW_FORM_flag_present };
    writer->plan_end = writer->plan + 2;
    write_planned_entry(writer, from, false);
    return offset;
}

void redirect_call_site(struct unit_writer *writer, const uint32_t *declaration)
{
    for (struct planned_field *plan = writer->plan; plan < writer->plan_end; plan++) {
        if (names_callee(plan->name) && plan->role == ROLE_ENTRY_REFERENCE) {
            plan->form = DW_FORM_ref_udata;
            plan->copy = (struct entry_copy){ .unit = writer->written, .offset = declaration };
        }
    }
}
