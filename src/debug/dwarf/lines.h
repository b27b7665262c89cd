/* Line tables: a list of source files, and a program that maps addresses to lines. */
#pragma once

#include "debug/dwarf/unit.h"

struct source_file {
    const char *name; /* NULL for a number that is not in use. */
    uint64_t directory;
    const uint8_t *digest; /* MD5, or NULL. */
};

/* Starts zeroed. Reading another table into the same struct reuses its memory. */
struct line_table {
    struct dwarf_file *file;
    struct dwarf_section *section;
    struct dwarf_format format;
    const char *build_directory; /* "" if it is unknown. */
    VECTOR(struct source_file) directories;
    VECTOR(struct source_file) files; /* By the file number that DIEs and rows use. */
    bool uses_debug_str;
    struct cursor program;
    uint8_t instruction_size;
    int8_t line_base;
    uint8_t line_range;
    uint8_t opcode_base;
    const uint8_t *operand_counts;
};

/* Reads the header of the unit's line table. Returns false, with no files listed, if it is absent or
 * damaged. */
bool read_line_table(struct line_table *table, const struct unit *unit);

/* The path as the compiler was given it, so perhaps relative to `build_directory`. NULL for a bad number. */
const char *source_path(const struct line_table *table, uint64_t number);

/* `name` if it is absolute, or else within `directory`. */
const char *join_paths(const char *directory, const char *name);

/* Removes "." and ".." from the path, without looking at the file system. */
const char *without_dots(const char *path);

/* A range of code, in a section of the object, that came from one source line. */
struct line_span {
    uint32_t section;
    uint32_t line;
    uint64_t file;
    uint64_t start;
    uint64_t end;
};

typedef void line_visitor(void *context, const struct line_span *span);
void run_line_program(struct line_table *table, line_visitor *visit, void *context);
