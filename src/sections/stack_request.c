/* Recognizes code that LLVM compiled. No single sign is always there: options turn off .llvm_addrsig and
 * .comment, llc writes neither, and strip removes the source file's name. */
#include "sections/stack_request.h"

#include "base/text.h"

static bool defines_function(const struct symbol_table *table)
{
    for (uint32_t i = 1; i < table->count; i++) {
        if (symbol_type(&table->symbols[i]) == STT_FUNC && table->symbols[i].size)
            return true;
    }
    return false;
}

static bool comment_names_llvm(const struct elf_file *file, uint32_t index)
{
    static const char *const compilers[] = { "clang version", "flang version", "flang-new version" };
    const struct elf_section *header = &file->sections[index];
    if (header->type != SHT_PROGBITS || !text_equals(elf_section_name(file, index), ".comment"))
        return false;
    for (size_t i = 0; i < ARRAY_LENGTH(compilers); i++) {
        if (memmem(elf_section_contents(file, index), header->size, compilers[i], strlen(compilers[i])))
            return true;
    }
    return false;
}

/* LLVM's code generator writes these sections, and they survive even if another assembler is used. */
static bool has_compilers_section(const struct elf_file *file)
{
    for (uint32_t i = 1; i < file->section_count; i++) {
        if (file->sections[i].type == SHT_LLVM_ADDRESS_SIGNIFICANCE || comment_names_llvm(file, i))
            return true;
    }
    return false;
}

/* LLVM uses one string table for the names of sections and symbols. Other assemblers use two. */
static bool has_llvms_layout(const struct object *object)
{
    return object->table.names.text == object->file.section_names.text;
}

/* The code generator always names its source in the first symbol. The assembler does only on request. */
static bool names_compiled_source(const struct object *object)
{
    const struct elf_symbol *first = &object->table.symbols[1];
    if (symbol_type(first) != STT_FILE || first->name >= object->table.names.size)
        return false;
    const char *name = object_symbol_name(object, 1);
    return !ends_with(name, ".s") && !ends_with(name, ".S") && !ends_with(name, ".sx")
           && !ends_with(name, ".asm");
}

bool asks_for_executable_stack_by_omission(const struct object *object)
{
    return defines_function(&object->table)
           && (has_compilers_section(&object->file)
               || (has_llvms_layout(object) && names_compiled_source(object)));
}
