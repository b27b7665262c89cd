/* The lines of a link map, in GNU ld's columns. Both a full link and an incremental update print them. */
#pragma once

#include "elf/format.h"
#include "report/printer.h"

#define COMMONS_HEADING "\nAllocating common symbols\nCommon symbol       size              file\n\n"
#define DISCARDED_HEADING "\nDiscarded input sections\n\n"

struct map_extent {
    uint64_t address;
    uint64_t size;
};

void print_common_line(text_buffer *text, const char *name, uint64_t size, const char *file);

/* A name, an address and a size. The caller ends the line. */
void start_output_line(text_buffer *text, const struct elf_format *format, const char *name,
                       struct map_extent extent);

void print_input_line(text_buffer *text, const struct elf_format *format, const char *name,
                      struct map_extent extent, const char *file);

/* Prints nothing if the gap is empty. */
void print_fill_line(text_buffer *text, const struct elf_format *format, uint64_t start, uint64_t end);

void print_symbol_line(text_buffer *text, const struct elf_format *format, const char *name, uint64_t address,
                       bool is_assigned);
