/* Handles .gnu.warning sections, --trace-symbol and --require-defined. */
#include "symbols/checks.h"

#include "symbols/describe.h"
#include "symbols/library_needs.h"

/* The text of ".gnu.warning.NAME" is shown when NAME is used, and that of ".gnu.warning" when the file is
 * linked. */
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
        WRITABLE_AT(program->symbols, id).flags |= SYMBOL_WARNS;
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
            bool defines = role_defines_any_version(library->roles[i]);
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
    check_library_needs(program);
}
