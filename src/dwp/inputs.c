#include "dwp/inputs.h"

#include "base/diagnostics.h"
#include "base/scheduler.h"
#include "debug/dwarf/unit.h"

#include <inttypes.h>

/* One thread's memory for reading units. */
struct unit_reader {
    struct unit unit;
    char separation[CACHE_LINE];
};

struct input_job {
    struct dwp_input *inputs;
    struct unit_reader *readers;
};

/* Before DWARF 5, only the units tell how wide the file's string offsets are. */
static void add_unit(struct dwp_input *input, struct packed_unit unit, unsigned offset_size)
{
    if (input->units.count && input->offset_size != offset_size
        && input->package.version == GNU_PACKAGE_VERSION)
        note_damage(&input->package.file, "it mixes the 32-bit and 64-bit formats of DWARF 4");
    input->offset_size = offset_size;
    unit.input = input;
    PUSH(&input->units, unit);
}

static void list_loose_units(struct dwp_input *input, struct unit *unit)
{
    struct dwarf_file *file = &input->package.file;
    for (start_units(unit, file); next_unit(unit);) {
        unsigned version = unit->format.version == 5 ? STANDARD_PACKAGE_VERSION : GNU_PACKAGE_VERSION;
        if (input->units.count && version != input->package.version)
            note_damage(file, "it mixes DWARF 5 with an earlier version");
        if (unit->type == DW_UT_partial
            || (unit->type == DW_UT_compile && !has_attribute(&unit->root, AT_DWO_ID)))
            note_damage(file, "the unit at offset 0x%" PRIx64 " has no id", unit_offset(unit));
        input->package.version = version;
        add_unit(input,
                 (struct packed_unit){ .id = unit->signature,
                                       .bytes = unit->start,
                                       .size = unit->end - unit->start,
                                       .is_type = is_type_unit(unit) },
                 unit->format.offset_size);
    }
}

static void list_packaged_units(struct dwp_input *input, const struct unit_index *index, bool of_types)
{
    struct dwarf_file *file = &input->package.file;
    enum dwarf_kind kind = unit_section_kind(input->package.version, of_types);
    uint32_t *slots = NEW_ARRAY(uint32_t, (size_t)index->row_count + 1); /* By row, and counted from 1. */
    for (uint32_t slot = 0; slot < index->slot_count; slot++)
        slots[row_in_slot(index, slot)] = slot + 1;
    for (uint32_t row = 1; row <= index->row_count; row++) {
        struct contribution part = contribution_of(index, row, kind);
        if (!slots[row])
            continue;
        if (part.size < sizeof(uint32_t)) {
            note_damage(file, "row %u of an index has no unit", row);
            return;
        }
        const uint8_t *bytes = file->first[kind]->bytes + part.offset;
        add_unit(input,
                 (struct packed_unit){ .id = id_in_slot(index, slots[row] - 1),
                                       .bytes = bytes,
                                       .size = part.size,
                                       .row = row,
                                       .is_type = of_types },
                 load(bytes, 4, file->big_endian) == UINT32_MAX ? 8 : 4);
    }
}

static void load_and_check_sections(struct dwarf_file *file)
{
    FOR_EACH(section, &file->sections) {
        load_dwarf_section(file, section);
        bool holds_strings = section->kind == DWARF_STR || section->kind == DWARF_STR_OFFSETS;
        if (holds_strings && section != file->first[section->kind])
            note_damage(file, "it has more than one %s", dwarf_section_name(section->kind, true));
        if (section->size > UINT32_MAX)
            note_damage(file, "%s has over 4 GiB, which a package cannot hold",
                        dwarf_section_name(section->kind, true));
        if (section->kind == DWARF_STR && section->size && section->bytes[section->size - 1])
            note_damage(file, "the last string of .debug_str.dwo is not terminated");
    }
}

static void read_input(void *context, size_t index)
{
    const struct input_job *job = context;
    struct dwp_input *input = &job->inputs[index];
    struct package *package = &input->package;
    open_dwarf_path(&package->file, input->path, true);
    /* Build systems leave an empty file for a source that has no debug information. */
    if (package->file.elf->bytes && !package->file.elf->size)
        return;
    load_and_check_sections(&package->file);
    if (!is_package(&package->file)) {
        list_loose_units(input, &job->readers[thread_number()].unit);
    } else if (read_package(package)) {
        list_packaged_units(input, &package->units, false);
        list_packaged_units(input, &package->types, true);
    }
    if (package->file.damage)
        report_error("%s: %s", input->path, package->file.damage);
}

static void compare_with_model(struct packing *packing, const struct dwp_input *input)
{
    const struct elf_file *elf = input->package.file.elf;
    if (!packing->model) {
        packing->model = elf;
        packing->model_path = input->path;
    }
    /* 32-bit SPARC has two machine numbers, and one program may mix them. */
    uint16_t machine = elf->header->machine == EM_SPARC32PLUS ? EM_SPARC : elf->header->machine;
    uint16_t wanted =
        packing->model->header->machine == EM_SPARC32PLUS ? EM_SPARC : packing->model->header->machine;
    if (elf->format != packing->model->format || machine != wanted)
        report_error("%s: it is for another target than %s", input->path, packing->model_path);
}

static void check_agreement(struct packing *packing)
{
    const struct dwp_input *first = NULL;
    FOR_EACH(input, &packing->inputs) {
        if (!input->units.count)
            continue;
        compare_with_model(packing, input);
        first = first ? first : input;
        if (input->package.version != first->package.version) {
            bool is_newer = input->package.version == STANDARD_PACKAGE_VERSION;
            report_error("%s has DWARF 5 and %s an earlier version, which one package cannot mix\n"
                         "  hint: compile both for one version of DWARF",
                         (is_newer ? input : first)->path, (is_newer ? first : input)->path);
            break;
        }
    }
    packing->model = first ? first->package.file.elf : packing->model;
    packing->version = first ? first->package.version : GNU_PACKAGE_VERSION;
}

void read_dwp_inputs(struct packing *packing, const string_vector *paths)
{
    RESERVE(&packing->inputs, paths->count);
    FOR_EACH(path, paths)
        PUSH(&packing->inputs, (struct dwp_input){ .path = *path });
    struct input_job job = { packing->inputs.items, NEW_ARRAY(struct unit_reader, scheduler_thread_count()) };
    parallel_for(paths->count, read_input, &job);
    if (!errors_reported())
        check_agreement(packing);
}
