/* Finds the name of a symbol, and of the file that owns it. */
#include "symbols/describe.h"

#include "base/demangle.h"

const char *symbol_name(const struct program *program, uint32_t id)
{
    if (id < program->global_count) {
        const struct interned *name = global_name(program, id);
        return name->text[name->length] ? copy_text(name->text, name->length) : name->text;
    }
    const struct symbol *symbol = &program->symbols[id];
    const struct object *object = program->objects.items[symbol->file].source;
    if (symbol->type != STT_SECTION)
        return object_symbol_name(object, symbol->index);
    return elf_section_name(&object->file, elf_symbol_section(&object->file, &object->table, symbol->index));
}

const char *readable_text(const struct options *options, const char *name)
{
    const char *demangled = options->demangle ? demangle(name) : NULL;
    return demangled ? demangled : name;
}

const char *readable_name(const struct program *program, uint32_t id)
{
    return readable_text(program->options, symbol_name(program, id));
}

const char *owner_name(const struct program *program, const struct symbol *symbol)
{
    if (symbol->strength == STRENGTH_SHARED)
        return program->libraries.items[symbol->file]->path;
    return object_name(program->objects.items[symbol->file].source);
}
