#include "dwp/units.h"

#include "base/diagnostics.h"

#include <inttypes.h>

enum {
    WORD_SIZE = 4,
    ID_SIZE = 8,
    INDEX_HEADER_WORDS = 4,
};

/* The slot that holds the id, or else the free one where it belongs. */
static uint32_t *find_slot(const struct unit_table *table, uint64_t id)
{
    uint32_t slot = id & (table->slot_count - 1);
    while (table->slots[slot] && table->rows.items[table->slots[slot] - 1]->id != id)
        slot = next_package_slot(slot, id, table->slot_count);
    return &table->slots[slot];
}

const struct packed_unit *find_chosen_unit(const struct unit_table *table, uint64_t id)
{
    uint32_t row = *find_slot(table, id);
    return row ? table->rows.items[row - 1] : NULL;
}

/* The format asks for more than 3 slots for every 2 units. */
static void make_slots(struct unit_table *table, size_t unit_count)
{
    if (unit_count > INT32_MAX / 2)
        fatal("there are more than %d units", INT32_MAX / 2);
    table->slot_count = 1U << log2_ceiling(unit_count * 3 / 2 + 1);
    table->slots = NEW_ARRAY(uint32_t, table->slot_count);
    for (size_t row = 0; row < table->rows.count; row++)
        *find_slot(table, table->rows.items[row]->id) = row + 1;
}

static void report_duplicate(const struct packed_unit *first, const struct packed_unit *second)
{
    bool is_copy = first->size == second->size && memcmp(first->bytes, second->bytes, first->size) == 0;
    report(is_copy ? SEVERITY_WARNING : SEVERITY_ERROR,
           "%s: duplicate unit id 0x%016" PRIx64 ", also in %s; %s", second->input->path, second->id,
           first->input->path,
           is_copy ? "the package holds that copy" : "the units differ, and a package can hold only one");
}

static void choose_for_table(struct packing *packing, struct unit_table *table, bool of_types)
{
    size_t count = 0;
    FOR_EACH(input, &packing->inputs) {
        FOR_EACH(unit, &input->units)
            count += unit->is_type == of_types;
    }
    make_slots(table, count);
    FOR_EACH(input, &packing->inputs) {
        FOR_EACH(unit, &input->units) {
            if (unit->is_type != of_types)
                continue;
            uint32_t *slot = find_slot(table, unit->id);
            if (!*slot) {
                PUSH(&table->rows, unit);
                *slot = table->rows.count;
            } else if (!of_types) {
                report_duplicate(table->rows.items[*slot - 1], unit);
            }
        }
    }
    if (table->rows.count < count)
        make_slots(table, table->rows.count);
}

void choose_units(struct packing *packing)
{
    choose_for_table(packing, &packing->compile_units, false);
    choose_for_table(packing, &packing->type_units, true);
}

static struct contribution place_of(const struct packing *packing, const struct packed_unit *unit,
                                    enum dwarf_kind kind)
{
    const struct dwp_input *input = unit->input;
    if (kind == unit_section_kind(packing->version, unit->is_type))
        return (struct contribution){ unit->offset, unit->size };
    bool serves_types = kind == DWARF_ABBREV || kind == DWARF_LINE || kind == DWARF_STR_OFFSETS;
    if (kind == DWARF_KIND_COUNT || (unit->is_type && !serves_types))
        return (struct contribution){ 0 };
    struct contribution place = input->places[kind];
    if (unit->row) {
        struct contribution part =
            contribution_of(unit->is_type ? &input->package.types : &input->package.units, unit->row, kind);
        place = (struct contribution){ place.offset + part.offset, part.size };
    }
    return place.size ? place : (struct contribution){ 0 };
}

/* Lists the DW_SECT numbers of the sections that any row uses. */
static id_vector choose_columns(const struct packing *packing, const struct unit_table *table)
{
    id_vector columns = { 0 };
    for (uint32_t number = 1; number <= LAST_SECTION_NUMBER; number++) {
        FOR_EACH(unit, &table->rows) {
            if (place_of(packing, *unit, packaged_kind(packing->version, number)).size) {
                PUSH(&columns, number);
                break;
            }
        }
    }
    return columns;
}

const uint8_t *make_unit_index(const struct packing *packing, const struct unit_table *table,
                               const struct elf_format *format, size_t *size)
{
    id_vector columns = choose_columns(packing, table);
    size_t cells_size = table->rows.count * columns.count * WORD_SIZE;
    *size = (INDEX_HEADER_WORDS + columns.count) * WORD_SIZE
            + (size_t)table->slot_count * (ID_SIZE + WORD_SIZE) + 2 * cells_size;
    uint8_t *bytes = allocate(*size);
    write_number(format, bytes, packing->version == GNU_PACKAGE_VERSION ? 4 : 2, packing->version);
    uint8_t *to = write_number(format, bytes + WORD_SIZE, WORD_SIZE, columns.count);
    to = write_number(format, to, WORD_SIZE, table->rows.count);
    to = write_number(format, to, WORD_SIZE, table->slot_count);
    for (const uint32_t *slot = table->slots; slot < table->slots + table->slot_count; slot++)
        to = write_number(format, to, ID_SIZE, *slot ? table->rows.items[*slot - 1]->id : 0);
    for (const uint32_t *slot = table->slots; slot < table->slots + table->slot_count; slot++)
        to = write_number(format, to, WORD_SIZE, *slot);
    FOR_EACH(number, &columns)
        to = write_number(format, to, WORD_SIZE, *number);
    FOR_EACH(unit, &table->rows) {
        FOR_EACH(number, &columns) {
            struct contribution place = place_of(packing, *unit, packaged_kind(packing->version, *number));
            write_number(format, to + cells_size, WORD_SIZE, place.size);
            to = write_number(format, to, WORD_SIZE, place.offset);
        }
    }
    return bytes;
}
