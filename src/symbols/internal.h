/* The internal object is a made-up first input. It holds the synthetic sections, and the symbols that the
 * linker, the scripts or the command line define or refer to. */
#pragma once

#include "symbols/add_symbols.h"

void create_internal_object(struct program *program);

/* Acts like -u: searches archives for the name, and keeps its definition from garbage collection. The name
 * may stay undefined. */
uint32_t refer_from_command_line(struct resolver *resolver, const char *name);

/* Returns an index by which the relocations of a synthetic section can name the symbol. */
uint32_t refer_from_internal_object(struct program *program, uint32_t id);

/* The name or address that the program starts at. NULL for a library that was given none. */
const char *entry_name(const struct program *program);
void seek_entry_symbol(struct resolver *resolver);

struct section_shape {
    const char *name;
    uint32_t type;
    uint32_t flags;
    uint32_t alignment;
    uint32_t entry_size;
};

/* Adds an empty plain section, and returns its id. The caller may give it contents or another kind. */
uint32_t add_internal_section(struct program *program, struct section_shape shape);
void set_internal_section_shape(struct program *program, uint32_t id, uint64_t alignment,
                                uint64_t entry_size);

struct linker_definition {
    struct anchor anchor;
    uint32_t section;
    uint8_t type;
    uint8_t visibility;
    unsigned flags; /* SYMBOL_ABSOLUTE and the like. */
};

/* Defines the symbol, replacing any definition that it had. Returns its index in the internal object. */
uint32_t define_linker_symbol(struct program *program, uint32_t id, struct linker_definition definition);

/* Undoes define_linker_symbol, and restores the previous definition. */
void withdraw_linker_symbol(struct program *program, uint32_t id);

/* Whether it has the form __start_NAME or __stop_NAME. */
static inline bool is_enclosing_name(const char *name)
{
    return starts_with(name, "__start_") || starts_with(name, "__stop_");
}

/* The symbol's id if something refers to it and no object defines it; otherwise zero. */
uint32_t find_lacking_symbol(const struct program *program, const char *name);
