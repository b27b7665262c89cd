/* Makes --wrap work on the object that LLVM's full LTO produces. */
#include "plugin/merged_module.h"

/* Full LTO names its module ld-temp.o. ThinLTO's objects have the names of their sources. */
static bool is_merged_module(const struct object *object)
{
    const struct elf_symbol *first = &object->table.symbols[1];
    return object->table.count > 1 && symbol_type(first) == STT_FILE && first->name < object->table.names.size
           && text_equals(object_symbol_name(object, 1), "ld-temp.o");
}

/* The wrapped names that some file of IR leaves undefined. */
static struct string_map find_wrapped_uses(void)
{
    struct string_map wrapped = { 0 };
    struct string_map used = { 0 };
    FOR_EACH(name, &plugin_session.options->wrapped)
        *string_map_slot(&wrapped, *name, strlen(*name)) = &plugin_session;
    FOR_EACH(file, &plugin_session.offered_files) {
        for (size_t i = 0; (*file)->linked && i < (*file)->symbols.count; i++) {
            const struct ld_plugin_symbol *symbol = &(*file)->symbols.items[i];
            if (is_plugin_reference(symbol) && string_map_find(&wrapped, symbol->name, strlen(symbol->name)))
                *string_map_slot(&used, symbol->name, strlen(symbol->name)) = &plugin_session;
        }
    }
    return used;
}

void part_wrapped_uses_from_definitions(struct object *object)
{
    size_t room = plugin_session.options->wrapped.count;
    if (room == 0 || !is_merged_module(object))
        return;
    struct string_map used = find_wrapped_uses();
    const struct symbol_table old = object->table;
    struct elf_symbol *symbols = NEW_ARRAY(struct elf_symbol, old.count + room);
    uint8_t *section_indexes = allocate_array(old.count + room, 4);
    memcpy(symbols, old.symbols, old.count * sizeof *symbols);
    uint32_t count = old.count;
    for (uint32_t i = 0; i < old.count; i++) {
        uint32_t section = elf_symbol_section(&object->file, &old, i);
        write_number(object->file.format, section_indexes + 4 * (size_t)i, 4, section);
        if (i < old.first_global || !section || symbols[i].name >= old.names.size
            || count == old.count + room)
            continue;
        const char *name = object_symbol_name(object, i);
        if (!string_map_find(&used, name, strlen(name)))
            continue;
        write_number(object->file.format, section_indexes + 4 * (size_t)count, 4, section);
        symbols[count++] = symbols[i];
        symbols[i] =
            (struct elf_symbol){ .name = symbols[i].name, .info = ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE) };
    }
    object->table =
        (struct symbol_table){ symbols, count, old.first_global, old.names, section_indexes, count };
}
