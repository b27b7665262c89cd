/* A claimed file's symbols: into the form of an ELF object's for resolution, and the verdicts back. */
#include "plugin/session.h"
#include "symbols/exports.h"
#include "symbols/internal.h"

enum {
    PLAIN_SECTION = 1
};

/* A stand-in for the file. It has one section for ordinary definitions, and one for each COMDAT key. */
struct stand_in {
    struct object *object;
    char_vector names;
    VECTOR(struct elf_section) sections;
    struct string_map groups; /* By key, the section's index. */
};

static uint32_t add_section(struct stand_in *stand_in, const char *name)
{
    PUSH(&stand_in->sections,
         (struct elf_section){ .name = append_string(&stand_in->names, name), .type = SHT_PROGBITS });
    return stand_in->sections.count - 1;
}

static uint32_t section_for(struct stand_in *stand_in, const char *key)
{
    if (!key || !*key)
        return PLAIN_SECTION;
    uint32_t **known = (uint32_t **)string_map_slot(&stand_in->groups, key, strlen(key));
    if (!*known) {
        *known = NEW(uint32_t);
        **known = add_section(stand_in, format_text(".gnu.linkonce.t.%s", key));
        PUSH(&stand_in->object->groups, (struct group){ .section = **known });
    }
    return **known;
}

static struct elf_symbol make_record(struct stand_in *stand_in, const struct ld_plugin_symbol *symbol,
                                     uint32_t index)
{
    static const uint8_t visibilities[] = { [LDPV_DEFAULT] = STV_DEFAULT,
                                            [LDPV_PROTECTED] = STV_PROTECTED,
                                            [LDPV_INTERNAL] = STV_INTERNAL,
                                            [LDPV_HIDDEN] = STV_HIDDEN };
    bool is_weak = symbol->def == LDPK_WEAKDEF || symbol->def == LDPK_WEAKUNDEF;
    bool is_undefined = symbol->def == LDPK_UNDEF || symbol->def == LDPK_WEAKUNDEF;
    bool has_version = symbol->version && *symbol->version;
    unsigned type = symbol->symbol_type == LDST_FUNCTION   ? STT_FUNC
                    : symbol->symbol_type == LDST_VARIABLE ? STT_OBJECT
                                                           : STT_NOTYPE;
    return (struct elf_symbol){
        .name =
            append_string(&stand_in->names,
                          has_version ? format_text("%s@%s", symbol->name, symbol->version) : symbol->name),
        .info = ELF64_ST_INFO(is_weak ? STB_WEAK : STB_GLOBAL, type),
        .other = visibilities[(unsigned)symbol->visibility % ARRAY_LENGTH(visibilities)],
        .section = is_undefined                 ? SHN_UNDEF
                   : symbol->def == LDPK_COMMON ? SHN_COMMON
                                                : SHN_XINDEX,
        .value = symbol->def == LDPK_COMMON ? 1 : index,
        .size = symbol->size,
    };
}

void adopt_plugin_symbols(struct plugin_file *file)
{
    struct object *object = file->object;
    *object = (struct object){ .path = object->path,
                               .member_name = object->member_name,
                               .source = object->source,
                               .offered = true,
                               .claimed = true };
    struct stand_in stand_in = { .object = object };
    add_section(&stand_in, "");
    add_section(&stand_in, "IR");
    uint32_t count = 1 + file->symbols.count;
    struct elf_symbol *records = NEW_ARRAY(struct elf_symbol, count);
    uint8_t *section_indexes = allocate_array(count, 4);
    for (uint32_t i = 1; i < count; i++) {
        records[i] = make_record(&stand_in, &file->symbols.items[i - 1], i);
        if (records[i].section == SHN_XINDEX)
            write_number(&elf64_little, section_indexes + 4 * (size_t)i, 4,
                         section_for(&stand_in, file->symbols.items[i - 1].comdat_key));
    }
    struct string_table names = { stand_in.names.items, stand_in.names.count };
    object->file = (struct elf_file){ .format = &elf64_little,
                                      .sections = stand_in.sections.items,
                                      .section_count = stand_in.sections.count,
                                      .section_names = names };
    object->table = (struct symbol_table){ records, count, 1, names, section_indexes, count };
    object->section_groups = NEW_ARRAY(uint32_t, stand_in.sections.count);
    for (size_t i = 0; i < object->groups.count; i++)
        object->section_groups[object->groups.items[i].section] = i + 1;
}

static void note_use(const char *name)
{
    if (name)
        plugin_session.used_outside_ir[find_symbol(plugin_session.program, name)] = true;
}

static void note_script_use(void *context, const struct symbol_use *use)
{
    (void)context;
    note_use(use->name);
}

/* The compiler may yet make up a call, as to libgcc's functions. If it had dropped the program's own
 * definition, a library that is not needed so far would step in. */
static void note_rival_definitions(const struct library *library)
{
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        if (library->roles[i] >= ROLE_DEFINITION)
            plugin_session.used_outside_ir[library->symbol_ids[i]] = true;
    }
}

void prepare_resolutions(struct program *program)
{
    const struct options *options = program->options;
    plugin_session.program = program;
    plugin_session.used_outside_ir = NEW_ARRAY(bool, program->global_count);
    program->symbol_versions = NEW_ARRAY(uint16_t, program->global_count);
    FOR_EACH(object, &program->objects) {
        const struct object *source = object->source;
        if (source->claimed)
            *string_map_slot(&plugin_session.ranks, &object->source, sizeof(void *)) = object;
        for (uint32_t i = source->table.first_global; !source->claimed && i < source->table.count; i++)
            plugin_session.used_outside_ir[source->symbol_ids[i]] = true;
    }
    FOR_EACH(library, &program->inputs->libraries) {
        if (!(*library)->linked)
            note_rival_definitions(*library);
    }
    note_use(entry_name(program));
    note_use(options->init);
    note_use(options->fini);
    visit_script_symbols(&program->inputs->script,
                         &(struct script_symbol_visitor){ .used = note_script_use });
    /* The compiler sees references by their own names, and knows nothing of where they are sent. */
    FOR_EACH(name, &options->wrapped) {
        note_use(*name);
        note_use(format_text("__wrap_%s", *name));
    }
}

static enum ld_plugin_symbol_resolution resolution_of_winner(uint32_t id, int version)
{
    const struct program *program = plugin_session.program;
    struct symbol *symbol = &program->symbols[id];
    /* For --dynamic-list-data. LLVM does not tell types, and then anything may be a variable. */
    symbol->type = symbol_type(symbol_record(program, symbol)) == STT_FUNC ? STT_FUNC : STT_OBJECT;
    decide_exposure(program, id);
    /* A compiler may drop an inline function that is merely exported, but a library may count on it. */
    bool is_weak = symbol->strength == STRENGTH_WEAK;
    bool is_named_elsewhere =
        symbol->flags & (SYMBOL_WANTED_BY_VERSION | (is_weak ? SYMBOL_REQUIRED_BY_LIBRARY : 0));
    if (plugin_session.used_outside_ir[id] || is_named_elsewhere
        || program->options->kind == OUTPUT_RELOCATABLE)
        return LDPR_PREVAILING_DEF;
    if (!(symbol->flags & SYMBOL_EXPORTED))
        return LDPR_PREVAILING_DEF_IRONLY;
    return version > 1 ? LDPR_PREVAILING_DEF_IRONLY_EXP : LDPR_PREVAILING_DEF;
}

static enum ld_plugin_symbol_resolution resolution_of(const struct linked_object *object, uint32_t index,
                                                      int version)
{
    const struct program *program = plugin_session.program;
    uint32_t id = object->source->symbol_ids[index];
    const struct symbol *symbol = &program->symbols[id];
    bool is_definition = object->source->table.symbols[index].section != SHN_UNDEF;
    bool is_redirected = !is_definition
                         && strncmp(object_symbol_name(object->source, index), global_name(program, id)->text,
                                    global_name(program, id)->length)
                                != 0;
    /* A common symbol that has lost is a reference to the winner. */
    if (object->source->table.symbols[index].section == SHN_COMMON
        && !object_owns(symbol, object->rank, index))
        is_definition = false;
    /* GCC still inlines a function that a regular object preempts, and folds a constant that IR does. */
    bool is_function = symbol_type(&object->source->table.symbols[index]) == STT_FUNC;
    if (symbol->flags & SYMBOL_ASSIGNED)
        return is_definition && is_function ? LDPR_PREEMPTED_IR : LDPR_PREEMPTED_REG;
    if (symbol->strength == STRENGTH_UNDEFINED)
        return is_definition ? LDPR_PREEMPTED_REG : LDPR_UNDEF;
    if (symbol->strength == STRENGTH_SHARED)
        return is_definition ? LDPR_PREEMPTED_REG : LDPR_RESOLVED_DYN;
    if (is_definition && object_owns(symbol, object->rank, index))
        return resolution_of_winner(id, version);
    if (program->objects.items[symbol->file].source->claimed && !is_redirected)
        return is_definition ? LDPR_PREEMPTED_IR : LDPR_RESOLVED_IR;
    return is_definition ? LDPR_PREEMPTED_REG : LDPR_RESOLVED_EXEC;
}

enum ld_plugin_status tell_resolutions(const struct plugin_file *file, int count,
                                       struct ld_plugin_symbol *symbols, int version)
{
    if (!file || !file->claimed || !plugin_session.program)
        return LDPS_BAD_HANDLE;
    if (count < 0 || (size_t)count > file->symbols.count)
        return LDPS_NO_SYMS;
    /* A member of an archive without an index is claimed before it is known to be needed. */
    const struct linked_object *object =
        string_map_find(&plugin_session.ranks, &file->object, sizeof(void *));
    for (int i = 0; i < count; i++)
        symbols[i].resolution = object ? (int)resolution_of(object, i + 1, version) : LDPR_PREEMPTED_REG;
    return object || version < 3 ? LDPS_OK : LDPS_NO_SYMS;
}
