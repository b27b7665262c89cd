/* Describes places in the inputs as a programmer knows them, by function, variable or source file. */
#pragma once

#include "base/sort.h"
#include "symbols/program.h"

/* Sorts an object's symbols when first asked about that object. Any thread may use it. */
struct place_finder {
    const struct program *program;
    const struct landmarks *_Atomic *landmarks; /* By rank. */
};

struct place_finder create_place_finder(const struct program *program);

/* The index of the function or variable that holds the offset in a section of the object, or zero. */
uint32_t find_enclosing_symbol(const struct place_finder *finder, uint32_t rank, uint32_t section_index,
                               uint64_t offset);

/* The name of that symbol, or else "(.text+0x1c)". */
const char *name_of_place(const struct place_finder *finder, uint32_t rank, uint32_t section_index,
                          uint64_t offset);

/* False for the symbol of a file, a section or a local label. */
static inline bool names_code_or_data(const struct elf_symbol *record)
{
    unsigned type = symbol_type(record);
    bool is_label = type == STT_NOTYPE && symbol_binding(record) == STB_LOCAL && record->size == 0;
    return type != STT_SECTION && type != STT_FILE && !is_label;
}

/* The source file that the object's first STT_FILE symbol names, or NULL. */
const char *source_file_of(const struct object *object);

/* Names the file that needed the symbol for which this archive member was linked. */
const char *name_of_puller(const struct program *program, const struct linked_object *member);
