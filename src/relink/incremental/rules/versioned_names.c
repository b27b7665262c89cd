#include "relink/incremental/rules/versioned_names.h"

#include "base/hash.h"
#include "symbols/describe.h"

static id_vector list_versioned_symbols(const struct object *object)
{
    id_vector indexes = { 0 };
    for (uint32_t i = object->table.first_global; object->has_versions && i < object->table.count; i++) {
        if (strchr(object_symbol_name(object, i), '@'))
            PUSH(&indexes, i);
    }
    return indexes;
}

static bool defines_default_version(const struct object *object, uint32_t index)
{
    return object->table.symbols[index].section != SHN_UNDEF
           && strstr(object_symbol_name(object, index), "@@");
}

uint64_t digest_of_versioned_names(const struct object *object)
{
    uint64_t digest = 0;
    id_vector indexes = list_versioned_symbols(object);
    FOR_EACH(index, &indexes) {
        const struct elf_symbol *symbol = &object->table.symbols[*index];
        const char *name = object_symbol_name(object, *index);
        digest +=
            XXH3_64bits_withSeed(name, strlen(name), symbol->info << 1 | (symbol->section == SHN_UNDEF));
    }
    return digest;
}

uint64_t digest_of_merged_references(const struct program *program)
{
    uint64_t digest = 0;
    struct string_map seen = { 0 };
    for (size_t rank = INTERNAL_OBJECT + 1; rank < program->objects.count; rank++) {
        const struct object *object = program->objects.items[rank].source;
        id_vector indexes = list_versioned_symbols(object);
        FOR_EACH(index, &indexes) {
            const char *name = object_symbol_name(object, *index);
            if (object->symbol_ids[*index] == find_name(&program->inputs->names, name))
                continue;
            void **slot = string_map_slot(&seen, name, strlen(name));
            digest += *slot ? 0 : hash_bytes(name, strlen(name));
            *slot = &seen;
        }
    }
    return digest;
}

bool has_displaced_version(const struct program *program, const struct object *object)
{
    id_vector indexes = list_versioned_symbols(object);
    FOR_EACH(index, &indexes) {
        const char *name = object_symbol_name(object, *index);
        if (defines_default_version(object, *index)
            && !text_equals(name, spelled_name(program, find_symbol(program, name))))
            return true;
    }
    return false;
}

void mark_versioned_names(const struct program *program, const struct object *object, bool *marks)
{
    id_vector indexes = list_versioned_symbols(object);
    FOR_EACH(index, &indexes) {
        const char *name = object_symbol_name(object, *index);
        marks[find_symbol(program, name)] = true;
        marks[find_symbol(program, copy_text(name, strcspn(name, "@")))] = true;
    }
}

void append_default_versions(char_vector *names, const struct object *object)
{
    id_vector indexes = list_versioned_symbols(object);
    FOR_EACH(index, &indexes) {
        if (defines_default_version(object, *index))
            append_string(names, object_symbol_name(object, *index));
    }
}
