#include "report/map_lines.h"

#include <inttypes.h>

enum {
    NAME_COLUMN = 16,
    SIZE_COLUMN = 11,
    SYMBOL_INDENT = 16,
    COMMON_COLUMN = 20,
};

static void print_address(text_buffer *text, const struct elf_format *format, uint64_t address)
{
    print_hexadecimal(text, address & address_mask(format), 2 * format->word_size, 0);
}

static void print_extent(text_buffer *text, const struct elf_format *format, struct map_extent extent)
{
    print_address(text, format, extent.address);
    print_spaces(text, 1);
    print_hexadecimal(text, extent.size, 1, SIZE_COLUMN - 1);
}

void print_common_line(text_buffer *text, const char *name, uint64_t size, const char *file)
{
    print_column(text, name, COMMON_COLUMN);
    print_format(text, "0x%-16" PRIx64 "%s\n", size, file);
}

void start_output_line(text_buffer *text, const struct elf_format *format, const char *name,
                       struct map_extent extent)
{
    print_column(text, name, NAME_COLUMN);
    print_extent(text, format, extent);
}

void print_input_line(text_buffer *text, const struct elf_format *format, const char *name,
                      struct map_extent extent, const char *file)
{
    print_spaces(text, 1);
    print_column(text, name, NAME_COLUMN - 1);
    print_spaces(text, strlen(name) >= NAME_COLUMN - 1);
    print_extent(text, format, extent);
    print_spaces(text, 1);
    print_line(text, file);
}

void print_fill_line(text_buffer *text, const struct elf_format *format, uint64_t start, uint64_t end)
{
    if (start < end)
        print_input_line(text, format, "*fill*", (struct map_extent){ start, end - start }, "");
}

void print_symbol_line(text_buffer *text, const struct elf_format *format, const char *name, uint64_t address,
                       bool is_assigned)
{
    print_spaces(text, NAME_COLUMN);
    print_address(text, format, address);
    print_spaces(text, SYMBOL_INDENT);
    print_text(text, name);
    if (is_assigned) {
        print_text(text, " = ");
        print_hexadecimal(text, address & address_mask(format), 1, 0);
    }
    print_text(text, "\n");
}
