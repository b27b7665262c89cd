#include "symbols/checks.h"

/* ".gnu.warning.NAME" holds a message for whoever uses NAME; ".gnu.warning", for whoever links the file. */
static void read_warning(struct program *program, const struct elf_file *file, uint32_t index,
                         const char *owner)
{
    const char *suffix = elf_section_name(file, index) + strlen(".gnu.warning");
    const char *contents = (const char *)elf_section_contents(file, index);
    uint32_t id = *suffix == '.' ? find_symbol(program, suffix + 1) : 0;
    if (*suffix && !(id && (program->symbols[id].flags & SYMBOL_IN_OBJECT)))
        return;
    char *text = copy_text(contents, strnlen(contents, file->sections[index].size));
    if (!*suffix) {
        report_warning("%s: %s", owner, text);
    } else if (text_equals(owner_name(program, &program->symbols[id]), owner)) {
        program->symbols[id].flags |= SYMBOL_WARNS;
        *string_map_slot(&program->warnings, suffix + 1, strlen(suffix + 1)) = text;
    }
}

static void read_warnings(struct program *program)
{
    FOR_EACH(object, &program->objects) {
        FOR_EACH(index, &object->warnings)
            read_warning(program, &object->source->file, *index, object_name(object->source));
    }
    FOR_EACH(library, &program->libraries) {
        const struct elf_file *file = &(*library)->file;
        for (uint32_t i = 1; i < file->section_count; i++) {
            if (file->sections[i].type == SHT_PROGBITS
                && starts_with(elf_section_name(file, i), ".gnu.warning."))
                read_warning(program, file, i, (*library)->path);
        }
    }
}

/* For a reference that names no version, the loader takes no retired one but the library's oldest. */
static bool meets_plain_reference(const struct library *library, uint32_t index)
{
    if (library->roles[index] == ROLE_OLD_VERSION)
        return library_version_of(library, index) <= VER_NDX_GLOBAL + 1;
    return library->roles[index] >= ROLE_DEFINITION;
}

static bool is_loaded(const struct library *library)
{
    return library->linked || library->is_indirect;
}

/* By id: whether any library that the loader brings in defines it. */
static const bool *find_library_definitions(const struct program *program)
{
    bool *defined = NEW_ARRAY(bool, program->global_count);
    FOR_EACH(library, &program->inputs->libraries) {
        for (uint32_t i = (*library)->table.first_global; i < (*library)->table.count; i++)
            defined[(*library)->symbol_ids[i]] |= is_loaded(*library) && meets_plain_reference(*library, i);
    }
    return defined;
}

/* A dependency that is not an input may define anything, and is not opened to find out. */
static bool dependencies_are_known(const struct string_map *known, const struct library *library)
{
    struct string_map seen = { 0 };
    VECTOR(const struct library *) pending = { 0 };
    PUSH(&pending, library);
    while (pending.count) {
        const struct library *next = pending.items[--pending.count];
        FOR_EACH(name, &next->dependencies) {
            struct library *dependency = string_map_find(known, *name, strlen(*name));
            void **met = string_map_slot(&seen, *name, strlen(*name));
            if (!dependency)
                return false;
            if (!*met)
                PUSH(&pending, dependency);
            *met = dependency;
        }
    }
    return true;
}

/* GNU ld refuses such a program. gold links it, and its tests demand that no message names a hidden symbol,
 * so that name is given only on request. */
static void report_withheld_symbol(const struct program *program, const struct library *library, uint32_t id)
{
    const struct symbol *symbol = &program->symbols[id];
    bool is_strict = program->options->report_library_undefined == CHOICE_YES;
    bool is_unnamed = is_hidden(symbol) && !is_strict;
    const char *hint = is_unnamed          ? "--no-allow-shlib-undefined names it, and makes this an error"
                       : is_hidden(symbol) ? "give it default visibility"
                                           : "see the version script, --exclude-libs and the export lists";
    report(is_strict && !program->options->warn_unresolved ? SEVERITY_ERROR : SEVERITY_WARNING,
           "%s needs %s, which %s defines but the program does not export\n"
           "  note: the loader will not find it\n"
           "  hint: %s",
           library->path, is_unnamed ? "a hidden symbol" : readable_name(program, id),
           owner_name(program, symbol), hint);
}

static void check_references_of(struct program *program, uint32_t place, const bool *defined)
{
    const struct library *library = program->inputs->libraries.items[place];
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        uint32_t id = library->symbol_ids[i];
        if (library->roles[i] != ROLE_REFERENCE || defined[id])
            continue;
        if (program->symbols[id].strength == STRENGTH_UNDEFINED)
            PUSH(&program->unmet_needs, (struct unmet_need){ id, place });
        else if ((program->symbols[id].flags & SYMBOL_LOCALIZED) && is_executable(program->options))
            report_withheld_symbol(program, library, id);
    }
}

static void check_library_references(struct program *program)
{
    const bool *defined = find_library_definitions(program);
    struct string_map known = { 0 };
    FOR_EACH(library, &program->inputs->libraries)
        *string_map_slot(&known, (*library)->soname, strlen((*library)->soname)) = *library;
    FOR_EACH(library, &program->inputs->libraries) {
        if (is_loaded(*library) && dependencies_are_known(&known, *library))
            check_references_of(program, library - program->inputs->libraries.items, defined);
    }
}

static void trace_symbol(const struct program *program, const char *name)
{
    uint32_t id = find_name(&program->inputs->names, name);
    FOR_EACH(object, &program->objects) {
        const struct object *source = object->source;
        for (uint32_t i = source->table.first_global;
             object->rank != INTERNAL_OBJECT && i < source->table.count; i++) {
            bool defines = source->table.symbols[i].section != SHN_UNDEF;
            if (source->symbol_ids[i] == id)
                report(SEVERITY_NOTE, "%s: %s %s", object_name(source),
                       defines ? "definition of" : "reference to", name);
        }
    }
    FOR_EACH(place, &program->libraries) {
        const struct library *library = *place;
        for (uint32_t i = library->table.first_global; id && i < library->table.count; i++) {
            bool defines = library->roles[i] >= ROLE_OLD_VERSION;
            if (library->symbol_ids[i] == id)
                report(SEVERITY_NOTE, "%s: %s %s", library->path, defines ? "definition of" : "reference to",
                       name);
        }
    }
}

void check_symbols(struct program *program)
{
    const struct options *options = program->options;
    FOR_EACH(name, &options->traced_symbols)
        trace_symbol(program, *name);
    FOR_EACH(name, &options->required) {
        if (program->symbols[find_symbol(program, *name)].strength == STRENGTH_UNDEFINED)
            report_error("undefined symbol: %s\n  required by --require-defined", *name);
    }
    read_warnings(program);
    enum choice choice = options->report_library_undefined;
    if (choice == CHOICE_DEFAULT ? is_executable(options) : choice == CHOICE_YES)
        check_library_references(program);
}
