/* Tells a plugin how the symbols of its files were resolved. */
#include "plugin/symbols.h"

#include "read/read.h"
#include "script/visit_symbols.h"
#include "symbols/exports.h"
#include "symbols/internal.h"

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

/* Keeps every name that an unlinked library defines. The compiler may yet introduce a call to one, as it does
 * to libgcc's functions. If it had dropped the program's own definition, the library's would be used. */
static void note_rival_definitions(const struct library *library)
{
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        if (role_defines_name(library->roles[i]))
            plugin_session.used_outside_ir[library->symbol_ids[i]] = true;
    }
}

struct plugin_file *ir_definer_of(const struct symbol *symbol)
{
    struct plugin_file *file = is_defined_here(symbol) ? plugin_session.files_by_rank[symbol->file] : NULL;
    return file && symbol->index <= file->symbols.count ? file : NULL;
}

/* Whether the compiler sees the symbol's definition while it compiles the file. */
static bool is_compiled_with(const struct symbol *symbol, const struct plugin_file *file)
{
    const struct plugin_file *definer = ir_definer_of(symbol);
    return definer && is_compiled_together(definer, file);
}

static void note_uses_by(const struct linked_object *object)
{
    const struct object *source = object->source;
    const struct plugin_file *file = plugin_session.files_by_rank[object->rank];
    for (uint32_t i = source->table.first_global; i < source->table.count; i++) {
        uint32_t id = source->symbol_ids[i];
        if (!file || i > file->symbols.count || !is_compiled_with(&plugin_session.program->symbols[id], file))
            plugin_session.used_outside_ir[id] = true;
    }
}

/* Keeps the names that an unlinked member defines or refers to weakly, since a call that the compiler
 * introduces may pull the member in. If the compiler had made our definition local, the member would use its
 * own copy, say of an inline function's static variable, or see null. Strong references are left out, as they
 * would keep much dead code; if one is then undefined, the link fails with an error. */
static void note_uses_if_pulled(const struct object *member)
{
    const struct program *program = plugin_session.program;
    for (uint32_t i = member->table.first_global; i < member->table.count; i++) {
        struct mention mention = member->mentions[i - member->table.first_global];
        /* Skip inline functions, or an archive of fat objects would keep most of them only so that their
         * addresses stay equal. */
        bool is_inline =
            member->holds_ir && mention.group && symbol_type(&member->table.symbols[i]) == STT_FUNC;
        if (member->symbol_ids[i] < program->global_count && !is_inline
            && (mention.strength != STRENGTH_UNDEFINED || mention.weak))
            plugin_session.used_outside_ir[member->symbol_ids[i]] = true;
    }
}

static void note_uses_by_spare_members(struct inputs *inputs, const struct archive *archive)
{
    FOR_EACH(member, &archive->members) {
        const struct object *object = (*member)->linked ? NULL : read_member(inputs, *member);
        if (object && !object->claimed && !object_problem(object, inputs->options))
            note_uses_if_pulled(object);
    }
}

void prepare_resolutions(struct program *program)
{
    const struct options *options = program->options;
    plugin_session.used_outside_ir = NEW_ARRAY(bool, program->global_count);
    program->symbol_versions = NEW_ARRAY(uint16_t, program->global_count);
    FOR_EACH(object, &program->objects)
        note_uses_by(object);
    for (size_t i = 0; plugin_session.has_claimed && i < program->inputs->archives.count; i++)
        note_uses_by_spare_members(WRITABLE(program->inputs), program->inputs->archives.items[i]);
    FOR_EACH(library, &program->inputs->libraries) {
        if (!(*library)->linked)
            note_rival_definitions(*library);
    }
    note_use(entry_name(program));
    note_use(options->init);
    note_use(options->fini);
    visit_script_symbols(&program->inputs->script,
                         &(struct script_symbol_visitor){ .used = note_script_use });
    /* The compiler knows nothing of --wrap, so it must keep both ends of each redirection. */
    FOR_EACH(name, &options->wrapped) {
        note_use(*name);
        note_use(format_text("__wrap_%s", *name));
    }
}

static enum ld_plugin_symbol_resolution resolution_of_winner(uint32_t id, int version)
{
    struct program *program = plugin_session.program;
    struct symbol *symbol = &WRITABLE(program->symbols)[id];
    /* --dynamic-list-data needs the type. LLVM does not report types, and then any symbol may be a
     * variable. */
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

static enum ld_plugin_symbol_resolution resolution_of(const struct plugin_file *file, uint32_t index,
                                                      int version)
{
    const struct linked_object *object = file->linked;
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
    /* GCC would still inline a function that is PREEMPTED_REG, and fold a constant that is PREEMPTED_IR, so
     * each gets the other answer. */
    bool is_function = symbol_type(&object->source->table.symbols[index]) == STT_FUNC;
    if (symbol->flags & SYMBOL_ASSIGNED)
        return is_definition && is_function ? LDPR_PREEMPTED_IR : LDPR_PREEMPTED_REG;
    if (symbol->strength == STRENGTH_UNDEFINED)
        return is_definition ? LDPR_PREEMPTED_REG : LDPR_UNDEF;
    if (symbol->strength == STRENGTH_SHARED)
        return is_definition ? LDPR_PREEMPTED_REG : LDPR_RESOLVED_DYN;
    if (is_definition && object_owns(symbol, object->rank, index))
        return resolution_of_winner(id, version);
    if (is_compiled_with(symbol, file) && !is_redirected)
        return is_definition ? LDPR_PREEMPTED_IR : LDPR_RESOLVED_IR;
    return is_definition ? LDPR_PREEMPTED_REG : LDPR_RESOLVED_EXEC;
}

enum ld_plugin_status tell_resolutions(const struct plugin_file *file, int count,
                                       struct ld_plugin_symbol *symbols, int version)
{
    if (!file || !file->claimer || !plugin_session.program)
        return LDPS_BAD_HANDLE;
    if (count < 0 || (size_t)count > file->symbols.count)
        return LDPS_NO_SYMS;
    for (int i = 0; i < count; i++)
        symbols[i].resolution = file->linked ? (int)resolution_of(file, i + 1, version) : LDPR_PREEMPTED_REG;
    return file->linked || version < 3 ? LDPS_OK : LDPS_NO_SYMS;
}
