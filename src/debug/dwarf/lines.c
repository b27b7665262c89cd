#include "debug/dwarf/lines.h"

#include "debug/dwarf/values.h"

/* Before version 5, both lists end with an empty name and count from 1. */
static void read_old_lists(struct line_table *table, struct cursor *cursor)
{
    PUSH(&table->directories, (struct source_file){ .name = "" });
    for (const char *name; *(name = cursor_string(cursor));)
        PUSH(&table->directories, (struct source_file){ .name = name });
    PUSH(&table->files, (struct source_file){ 0 });
    for (const char *name; *(name = cursor_string(cursor));) {
        PUSH(&table->files, (struct source_file){ .name = name, .directory = cursor_unsigned(cursor) });
        cursor_unsigned(cursor); /* Time */
        cursor_unsigned(cursor); /* Size */
    }
}

static struct source_file read_listed_file(struct line_table *table, const struct unit *unit,
                                           struct cursor *cursor, struct cursor fields, unsigned field_count)
{
    struct source_file file = { 0 };
    for (unsigned i = 0; i < field_count; i++) {
        uint64_t content = cursor_unsigned(&fields);
        uint64_t form = cursor_unsigned(&fields);
        table->uses_debug_str |= form == DW_FORM_strp;
        if (content == DW_LNCT_path)
            file.name = read_string(unit, table->section, cursor, form, table->format);
        else if (content == DW_LNCT_directory_index)
            file.directory = read_form(cursor, form, table->format);
        else if (content == DW_LNCT_MD5 && form == DW_FORM_data16)
            file.digest = cursor_skip(cursor, 16);
        else
            skip_form(cursor, form, table->format);
    }
    return file;
}

static void read_described_list(struct line_table *table, const struct unit *unit, struct cursor *cursor,
                                bool of_files)
{
    unsigned field_count = cursor_number(cursor, 1);
    struct cursor fields = *cursor;
    for (unsigned i = 0; i < 2 * field_count; i++)
        cursor_unsigned(cursor);
    uint64_t count = cursor_unsigned(cursor);
    cursor->overrun |= count > cursor_remaining(cursor);
    for (uint64_t i = 0; i < count && !cursor->overrun; i++) {
        struct source_file file = read_listed_file(table, unit, cursor, fields, field_count);
        if (of_files)
            PUSH(&table->files, file);
        else
            PUSH(&table->directories, file);
    }
}

static bool read_header(struct line_table *table, const struct unit *unit, struct cursor cursor)
{
    struct dwarf_format *format = &table->format;
    table->program = take_table(&cursor, &format->offset_size);
    format->version = cursor_number(&table->program, 2);
    format->address_size = unit->format.address_size;
    if (format->version == 5)
        cursor_skip(&table->program, 2); /* The sizes of addresses and segments. */
    struct cursor header = cursor_take(&table->program, cursor_number(&table->program, format->offset_size));
    table->instruction_size = cursor_number(&header, 1);
    cursor_skip(&header, format->version >= 4 ? 2 : 1); /* Operations per instruction; default_is_stmt. */
    table->line_base = (int8_t)cursor_number(&header, 1);
    table->line_range = cursor_number(&header, 1);
    table->opcode_base = cursor_number(&header, 1);
    table->operand_counts = cursor_skip(&header, table->opcode_base - 1);
    if (format->version == 5) {
        read_described_list(table, unit, &header, false);
        read_described_list(table, unit, &header, true);
    } else {
        read_old_lists(table, &header);
    }
    return !header.overrun && format->version >= 2 && format->version <= 5 && table->line_range;
}

bool read_line_table(struct line_table *table, const struct unit *unit)
{
    table->directories.count = table->files.count = 0;
    table->uses_debug_str = false;
    const struct unit *compiled = unit->skeleton;
    /* A split CU uses its skeleton's line table, but type units share a list of files in the .dwo file. */
    if (!is_type_unit(unit))
        unit = compiled;
    if (!has_attribute(&unit->root, AT_STMT_LIST))
        return false;
    const char *directory = string_value(compiled, &compiled->root, AT_COMP_DIR);
    struct dwarf_pointer pointer = offset_value(unit, &unit->root, AT_STMT_LIST);
    table->build_directory = directory ? directory : "";
    table->file = unit->file;
    table->section = pointed_section(unit->file, DWARF_LINE, pointer);
    if (read_header(table, unit, section_cursor(unit->file, table->section, pointer.offset)))
        return true;
    table->files.count = 0;
    return note_damage(unit->file, "a line table has a malformed header");
}

const char *join_paths(const char *directory, const char *name)
{
    if (name[0] == '/' || !*directory)
        return name;
    size_t length = strlen(directory) - ends_with(directory, "/");
    char *path = allocate(length + 1 + strlen(name) + 1);
    stpcpy(stpcpy(mempcpy(path, directory, length), "/"), name);
    return path;
}

const char *without_dots(const char *path)
{
    char *result = allocate(strlen(path) + 2);
    char *end = result;
    size_t removable = 0;
    for (const char *part = path; *part;) {
        size_t length = strcspn(part, "/");
        bool is_parent = length == 2 && starts_with(part, "..");
        if (is_parent && removable) {
            end = memrchr(result, '/', end - result);
            removable--;
        } else if (length > 1 || (length == 1 && *part != '.')) {
            *end++ = '/';
            end = mempcpy(end, part, length);
            removable += !is_parent;
        }
        part += length + (part[length] == '/');
    }
    *end = '\0';
    return result + (path[0] != '/' && end > result);
}

const char *source_path(const struct line_table *table, uint64_t number)
{
    if (number >= table->files.count || !table->files.items[number].name)
        return NULL;
    const struct source_file *file = &table->files.items[number];
    bool has_directory = file->directory && file->directory < table->directories.count;
    const char *directory = has_directory ? table->directories.items[file->directory].name : NULL;
    return directory ? join_paths(directory, file->name) : file->name;
}

struct line_machine {
    struct line_table *table;
    struct line_span registers; /* `start` is the address. */
    struct line_span last_row;
    line_visitor *visit;
    void *context;
};

static const struct line_span initial_registers = { .line = 1, .file = 1 };

static void add_row(struct line_machine *machine)
{
    struct line_span *row = &machine->last_row;
    row->end = machine->registers.start;
    if (row->section && row->section == machine->registers.section && row->start < row->end)
        machine->visit(machine->context, row);
    *row = machine->registers;
}

static void run_extended(struct line_machine *machine, struct cursor operation)
{
    struct line_table *table = machine->table;
    unsigned opcode = cursor_number(&operation, 1);
    if (opcode == DW_LNE_end_sequence) {
        add_row(machine);
        machine->last_row = machine->registers = initial_registers;
    } else if (opcode == DW_LNE_set_address) {
        struct dwarf_pointer address =
            read_pointer(table->file, table->section, &operation, table->format.address_size);
        machine->registers.section = address.section;
        machine->registers.start = address.offset;
    }
}

static void run_standard(struct line_machine *machine, unsigned opcode)
{
    struct line_table *table = machine->table;
    struct line_span *registers = &machine->registers;
    struct cursor *program = &table->program;
    switch (opcode) {
    case DW_LNS_copy:
        add_row(machine);
        break;
    case DW_LNS_advance_pc:
        registers->start += cursor_unsigned(program) * table->instruction_size;
        break;
    case DW_LNS_advance_line:
        registers->line += (uint32_t)cursor_signed(program);
        break;
    case DW_LNS_set_file:
        registers->file = cursor_unsigned(program);
        break;
    case DW_LNS_const_add_pc:
        registers->start += (255 - table->opcode_base) / table->line_range * table->instruction_size;
        break;
    case DW_LNS_fixed_advance_pc:
        registers->start += cursor_number(program, 2);
        break;
    default:
        for (unsigned i = 0; i < table->operand_counts[opcode - 1]; i++)
            cursor_unsigned(program);
    }
}

void run_line_program(struct line_table *table, line_visitor *visit, void *context)
{
    struct line_machine machine = { table, initial_registers, initial_registers, visit, context };
    struct cursor *program = &table->program;
    while (cursor_remaining(program)) {
        unsigned opcode = cursor_number(program, 1);
        if (opcode == DW_LNS_extended) {
            run_extended(&machine, cursor_take(program, cursor_unsigned(program)));
        } else if (opcode < table->opcode_base) {
            run_standard(&machine, opcode);
        } else {
            unsigned step = opcode - table->opcode_base;
            machine.registers.start += step / table->line_range * table->instruction_size;
            machine.registers.line += table->line_base + step % table->line_range;
            add_row(&machine);
        }
    }
    if (program->overrun)
        note_damage(table->file, "a line table is truncated");
}
