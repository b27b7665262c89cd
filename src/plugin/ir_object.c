/* Makes up an ELF symbol table for a file that a plugin has claimed. */
#include "plugin/ir_object.h"

enum {
    PLAIN_SECTION = 1
};

/* Added to the size of a common symbol in IR, so that it wins as the largest. It has to win: plugins do not
 * report its alignment, and LLVM's not even its size, so the second link learns them only if the compiler
 * emits the symbol. */
static const uint64_t head_start_of_commons = 1ULL << 62;

/* The object that is being made up. It has one section for ordinary definitions, and one for each COMDAT
 * key. */
struct ir_object {
    struct object *object;
    char_vector names;
    VECTOR(struct elf_symbol) records;
    id_vector section_indexes; /* Parallel to the records. */
    VECTOR(struct elf_section) sections;
    struct string_map groups; /* By key, the section's index. */
};

static uint32_t add_section(struct ir_object *ir_object, const char *name)
{
    PUSH(&ir_object->sections,
         (struct elf_section){ .name = append_string(&ir_object->names, name), .type = SHT_PROGBITS });
    return ir_object->sections.count - 1;
}

static uint32_t section_for(struct ir_object *ir_object, const char *key)
{
    if (!key || !*key)
        return PLAIN_SECTION;
    uint32_t **known = (uint32_t **)string_map_slot(&ir_object->groups, key, strlen(key));
    if (!*known) {
        *known = NEW(uint32_t);
        **known = add_section(ir_object, format_text(".gnu.linkonce.t.%s", key));
        PUSH(&ir_object->object->groups, (struct group){ .section = **known });
    }
    return **known;
}

static void add_record(struct ir_object *ir_object, struct elf_symbol record, const char *name,
                       const char *key)
{
    record.name = append_string(&ir_object->names, name);
    if (record.section != SHN_COMMON)
        /* Distinct values keep two definitions from looking like one. */
        record.value = ir_object->records.count;
    PUSH(&ir_object->records, record);
    PUSH(&ir_object->section_indexes, record.section == SHN_XINDEX ? section_for(ir_object, key) : 0);
}

static void add_ir_symbol(struct ir_object *ir_object, const struct ld_plugin_symbol *symbol)
{
    static const uint8_t visibilities[] = { [LDPV_DEFAULT] = STV_DEFAULT,
                                            [LDPV_PROTECTED] = STV_PROTECTED,
                                            [LDPV_INTERNAL] = STV_INTERNAL,
                                            [LDPV_HIDDEN] = STV_HIDDEN };
    bool is_weak = symbol->def == LDPK_WEAKDEF || symbol->def == LDPK_WEAKUNDEF;
    bool is_undefined = is_plugin_reference(symbol);
    bool has_version = symbol->version && *symbol->version;
    unsigned type = symbol->symbol_type == LDST_FUNCTION   ? STT_FUNC
                    : symbol->symbol_type == LDST_VARIABLE ? STT_OBJECT
                                                           : STT_NOTYPE;
    struct elf_symbol record = {
        .info = ELF64_ST_INFO(is_weak ? STB_WEAK : STB_GLOBAL, type),
        .other = visibilities[(unsigned)symbol->visibility % ARRAY_LENGTH(visibilities)],
        .section = is_undefined                 ? SHN_UNDEF
                   : symbol->def == LDPK_COMMON ? SHN_COMMON
                                                : SHN_XINDEX,
        .value = 1,
        .size = symbol->size + (symbol->def == LDPK_COMMON ? head_start_of_commons : 0),
    };
    add_record(ir_object, record,
               has_version ? format_text("%s@%s", symbol->name, symbol->version) : symbol->name,
               symbol->comdat_key);
}

/* Adds the symbols of the .gnu_object_only object, treating a definition in a COMDAT group as weak. The
 * second link reads that object properly, and reports any damage. */
static void add_plain_symbols(struct ir_object *ir_object, const struct object *part)
{
    for (uint32_t i = part->table.first_global; i < part->table.count; i++) {
        struct elf_symbol record = part->table.symbols[i];
        uint32_t section = elf_symbol_section(&part->file, &part->table, i);
        if (record.name >= part->table.names.size || section >= part->file.section_count)
            continue;
        if (section && part->section_groups && part->section_groups[section])
            record.info = ELF64_ST_INFO(STB_WEAK, symbol_type(&record));
        if (section || record.section == SHN_ABS)
            record.section = SHN_XINDEX;
        add_record(ir_object, record, object_symbol_name(part, i), NULL);
    }
}

/* Reads the object in .gnu_object_only. Returns NULL if there is none. */
static struct object *read_plain_part(const struct object *whole)
{
    if (!whole->plain_part || whole->damage)
        return NULL;
    struct object *part = NEW(struct object);
    *part = (struct object){ .path = whole->path,
                             .member_name = whole->member_name,
                             .script_name = whole->script_name,
                             .source = { whole->source.container,
                                         elf_section_contents(&whole->file, whole->plain_part),
                                         whole->file.sections[whole->plain_part].size } };
    read_object_headers(part, target_of_file(&whole->file));
    return part;
}

void make_ir_object(struct plugin_file *file)
{
    struct object *object = file->object;
    file->plain_part = read_plain_part(object);
    *object = (struct object){ .path = object->path,
                               .member_name = object->member_name,
                               .source = object->source,
                               .offered = true,
                               .claimed = true };
    struct ir_object ir_object = { .object = object };
    add_section(&ir_object, "");
    add_section(&ir_object, "IR");
    add_record(&ir_object, (struct elf_symbol){ 0 }, "", NULL);
    FOR_EACH(symbol, &file->symbols)
        add_ir_symbol(&ir_object, symbol);
    if (file->plain_part && file->plain_part->damage)
        object->damage = format_text("section .gnu_object_only: %s", file->plain_part->damage);
    else if (file->plain_part)
        add_plain_symbols(&ir_object, file->plain_part);

    uint32_t count = ir_object.records.count;
    uint8_t *section_indexes = allocate_array(count, 4);
    for (size_t i = 0; i < count; i++)
        write_number(&elf64_little, section_indexes + 4 * i, 4, ir_object.section_indexes.items[i]);
    struct string_table names = { ir_object.names.items, ir_object.names.count };
    object->file = (struct elf_file){ .format = &elf64_little,
                                      .sections = ir_object.sections.items,
                                      .section_count = ir_object.sections.count,
                                      .section_names = names };
    object->table = (struct symbol_table){ ir_object.records.items, count, 1, names, section_indexes, count };
    object->section_groups = NEW_ARRAY(uint32_t, ir_object.sections.count);
    for (size_t i = 0; i < object->groups.count; i++)
        object->section_groups[object->groups.items[i].section] = i + 1;
}
