#include "synthetic/secure_gateways.h"

#include "base/mapped_file.h"
#include "layout/addresses.h"
#include "sections/known_sections.h"
#include "symbols/describe.h"
#include "symbols/internal.h"

#include <inttypes.h>

enum {
    LARGEST_SPAN = 1 << 24
};

struct entry_function {
    uint32_t gateway; /* The symbol ids of f and of __acle_se_f. */
    uint32_t body;
    struct optional_number old_address;
};

typedef VECTOR(struct entry_function) entry_function_vector;

static bool is_defined_function(const struct symbol *symbol)
{
    return is_defined_here(symbol) && symbol->type == STT_FUNC && symbol->section;
}

/* NULL if the target has no gateways. */
static const struct known_section *gateway_row(const struct program *program)
{
    FOR_EACH_TARGET_ROW(row, program->target) {
        if (row->gateways && program->options->kind != OUTPUT_RELOCATABLE)
            return row;
    }
    return NULL;
}

/* The gateway is zero if there is no symbol of the plain name. */
static entry_function_vector find_entry_functions(const struct program *program)
{
    const char *prefix = gateway_row(program)->gateways->prefix;
    entry_function_vector functions = { 0 };
    FOR_EACH(object, &program->objects) {
        FOR_EACH(index, &object->owned_globals) {
            uint32_t id = object->source->symbol_ids[*index];
            const struct symbol *body = &program->symbols[id];
            const char *name = symbol_name(program, id);
            if (is_compiled_object(object) && object_owns(body, object->rank, *index) && is_defined_here(body)
                && starts_with(name, prefix))
                PUSH(&functions, (struct entry_function){
                                     .gateway = find_symbol(program, name + strlen(prefix)), .body = id });
        }
    }
    return functions;
}

id_vector list_secure_entries(const struct program *program)
{
    entry_function_vector functions = find_entry_functions(program);
    id_vector ids = { 0 };
    FOR_EACH(function, &functions)
        PUSH(&ids, function->gateway);
    return ids;
}

/* Returns those that need a gateway. */
static entry_function_vector keep_entry_functions(struct program *program)
{
    entry_function_vector all = find_entry_functions(program);
    entry_function_vector lacking = { 0 };
    FOR_EACH(function, &all) {
        const struct symbol *body = &program->symbols[function->body];
        const struct symbol *plain = &program->symbols[function->gateway];
        if (!is_defined_function(body) || !is_defined_function(plain) || plain->section != body->section
            || !(symbol_offset(program, body) & symbol_offset(program, plain) & 1)) {
            report_error(
                "%s: %s and the name without its prefix must be global Thumb functions in one section",
                owner_name(program, body), symbol_name(program, function->body));
            continue;
        }
        WRITABLE_AT(program->sections, body->section).flags |= SHF_GNU_RETAIN;
        if (symbol_offset(program, plain) == symbol_offset(program, body))
            PUSH(&lacking, *function);
    }
    return lacking;
}

static const char *read_import_library(const struct program *program, const char *path,
                                       struct symbol_table *table)
{
    const struct mapped_file *mapped = map_file(path);
    struct elf_file file;
    const char *problem = mapped ? elf_read_header(&file, mapped->bytes, mapped->size) : "it cannot be read";
    if (problem || (problem = check_target(&file, program->target)) || (problem = elf_read_sections(&file)))
        return problem;
    for (uint32_t i = 1; !problem && i < file.section_count; i++) {
        if (!(problem = elf_check_section(&file, i)) && file.sections[i].link < file.section_count
            && file.sections[i].type == SHT_SYMTAB
            && !(problem = elf_check_section(&file, file.sections[i].link)))
            problem = elf_read_symbols(&file, i, table);
    }
    for (uint32_t i = table->first_global; !problem && i < table->count; i++) {
        const struct elf_symbol *symbol = &table->symbols[i];
        if (symbol->name >= table->names.size || symbol->section != SHN_ABS || symbol_type(symbol) != STT_FUNC
            || !(symbol->value & 1))
            problem = format_text("symbol %u is not an absolute Thumb function", i);
    }
    return problem;
}

/* The addresses that the old gateways took. Those of functions that have gone are not used again. */
struct old_gateways {
    uint64_t start;
    uint64_t end;
};

static struct old_gateways recall_addresses(const struct program *program, entry_function_vector *functions)
{
    const char *path = program->options->processor.old_import_library;
    const struct known_section *row = gateway_row(program);
    const struct gateway_rules *rules = row->gateways;
    struct symbol_table table = { 0 };
    struct old_gateways old = { UINT64_MAX, 0 };
    const char *problem = read_import_library(program, path, &table);
    if (problem) {
        report_error("%s: %s", path, problem);
        return (struct old_gateways){ 0 };
    }
    struct entry_function **by_symbol = NEW_ARRAY(struct entry_function *, program->global_count);
    FOR_EACH(function, functions)
        by_symbol[function->gateway] = function;
    for (uint32_t i = table.first_global; i < table.count; i++) {
        const char *name = table.names.text + table.symbols[i].name;
        uint64_t address = table.symbols[i].value - 1;
        struct entry_function *function = by_symbol[find_symbol(program, name)];
        bool is_gone =
            !is_defined_here(&program->symbols[find_symbol(program, join_texts(rules->prefix, name))]);
        if (is_gone)
            report_warning("%s: the entry function %s is no longer in the secure program", path, name);
        if (function)
            function->old_address = (struct optional_number){ true, address };
        if (function || (is_gone && table.symbols[i].size == rules->size))
            old = (struct old_gateways){ MIN(old.start, address & -(uint64_t)row->alignment),
                                         MAX(old.end, address + rules->size) };
        if (function && address % rules->size)
            report_error("%s: the gateway of %s is misaligned", path, name);
    }
    if (old.end && old.end - old.start > LARGEST_SPAN)
        report_error("%s: its gateways are more than 16 MiB apart", path);
    return old.end ? old : (struct old_gateways){ 0 };
}

static void make_gateways(struct program *program, const entry_function_vector *functions,
                          struct old_gateways old)
{
    const struct known_section *row = gateway_row(program);
    const struct gateway_rules *rules = row->gateways;
    uint32_t id =
        add_internal_section(program, (struct section_shape){ row->name, SHT_PROGBITS,
                                                              SHF_ALLOC | SHF_EXECINSTR, row->alignment, 0 });
    uint64_t end = old.end - old.start;
    uint8_t *code = allocate(end + functions->count * rules->size + row->alignment);
    struct elf_relocation *jumps = NEW_ARRAY(struct elf_relocation, functions->count);
    for (size_t i = 0; i < functions->count; i++) {
        const struct entry_function *function = &functions->items[i];
        uint64_t offset = function->old_address.given ? function->old_address.value - old.start : end;
        end = MAX(end, offset + rules->size);
        if (code[offset])
            report_error("%s: %s shares its gateway with another function",
                         program->options->processor.old_import_library,
                         symbol_name(program, function->gateway));
        memcpy(code + offset, rules->code, rules->size);
        jumps[i] = rules->jump;
        jumps[i].offset += offset;
        jumps[i].info |= ELF64_R_INFO(refer_from_internal_object(program, function->body), 0);
        uint32_t index = define_linker_symbol(program, function->gateway,
                                              (struct linker_definition){ .section = id, .type = STT_FUNC });
        WRITABLE_AT(program->internal_symbols.items, index).value = offset + 1;
        WRITABLE_AT(program->internal_symbols.items, index).size = rules->size;
    }
    /* The padding keeps other bytes out of the area, where they might look like an SG. */
    struct input_section *section = &WRITABLE(program->sections)[id];
    /* The header keeps the address that the section has to get, and says whether it has to get one. */
    struct elf_section *header = (struct elf_section *)section_header(object_of(program, section), section);
    header->address = old.start;
    header->info = old.end != 0;
    section->contents = code;
    section->size = align_up(end, row->alignment);
    section->relocations = jumps;
    section->relocation_count = functions->count;
}

void create_secure_gateways(struct program *program)
{
    const struct processor_options *options = &program->options->processor;
    if (options->old_import_library && !options->imports_only_gateways)
        report_error("--in-implib needs --cmse-implib");
    if (options->imports_only_gateways && !gateway_row(program))
        report_error("--cmse-implib needs a program for the emulation armelf");
    if (!gateway_row(program))
        return;
    entry_function_vector functions = keep_entry_functions(program);
    struct old_gateways old = { 0 };
    if (options->old_import_library)
        old = recall_addresses(program, &functions);
    FOR_EACH(function, &functions) {
        if (options->old_import_library && !function->old_address.given
            && !program->options->reports.import_library && !errors_reported())
            report_error(
                "the entry function %s is new, so a new import library is needed\n  hint: add --out-implib",
                symbol_name(program, function->gateway));
    }
    if (functions.count && !errors_reported())
        make_gateways(program, &functions, old);
}

static void check_address(const struct layout *layout, uint32_t id, const char *name)
{
    const struct program *program = layout->program;
    const struct elf_section *header =
        section_header(&program->objects.items[INTERNAL_OBJECT], &program->sections[id]);
    const struct output_section *output = output_of(layout, id);
    /* The program has to tell the processor where its gateways are. */
    if (!output->description && !output->fixed_address.given)
        report_error("%s has no address\n  hint: place it in the script, or with --section-start", name);
    else if (header->info && header->address != layout->section_addresses[id])
        report_error("%s is at 0x%" PRIx64 ", but %s has its gateways at 0x%" PRIx64, name,
                     layout->section_addresses[id], program->options->processor.old_import_library,
                     header->address);
}

void check_secure_gateways(const struct layout *layout)
{
    const struct program *program = layout->program;
    const struct known_section *row = gateway_row(program);
    if (!row)
        return;
    const struct linked_object *linker = &program->objects.items[INTERNAL_OBJECT];
    bool is_secure = program->options->processor.imports_only_gateways;
    for (uint32_t id = linker->first_section; id < linker->end_section; id++) {
        if (text_equals(section_name(linker, &program->sections[id]), row->name)) {
            check_address(layout, id, row->name);
            is_secure = true;
        }
    }
    if (is_secure && !row->gateways->is_available(program->processor))
        report_error("secure entry functions need code for ARMv8-M");
}
