#include "relink/incremental/growth.h"

#include "base/text.h"

enum {
    LENGTH_SIZE = 4,
    SET_BASIC_BLOCK = 7, /* DW_LNS_set_basic_block, which adds no row. */
    END_FILE = 4,        /* DW_MACRO_end_file */
};

/* Number 1 is a DW_TAG_compile_unit without children. Its one attribute, DW_AT_hi_user, is a DW_FORM_block4.
 */
const uint8_t gap_abbreviation[] = { 1, 0x11, 0, 0xff, 0x7f, 0x04, 0, 0, 0 };

static uint8_t *start_record(const struct gap *gap)
{
    return write_number(gap->format, gap->bytes, LENGTH_SIZE, gap->size - LENGTH_SIZE);
}

/* The zeros after it are instructions that do nothing. */
static void write_idle_cie(const struct gap *gap, uint32_t id)
{
    const uint8_t version_augmentation_and_factors[] = { 1, 0, 1, 1 };
    uint8_t *next = write_number(gap->format, start_record(gap), 4, id);
    memcpy(next, version_augmentation_and_factors, sizeof version_augmentation_and_factors);
}

static void fill_frames(const struct gap *gap)
{
    write_idle_cie(gap, 0);
}

static void fill_debug_frames(const struct gap *gap)
{
    write_idle_cie(gap, UINT32_MAX);
}

static void fill_units(const struct gap *gap)
{
    const unsigned version = 4;
    uint8_t *next = write_number(gap->format, start_record(gap), 2, version);
    next = write_number(gap->format, next, 4, gap->abbreviation);
    *next++ = gap->format->word_size;
    *next++ = gap_abbreviation[0];
    write_number(gap->format, next, 4, gap->size - (next + 4 - gap->bytes));
}

static void fill_lines(const struct gap *gap)
{
    const unsigned version = 2;
    /* The parameters, the operand counts of nine opcodes, no directories and no files. */
    const uint8_t header[] = { 1, 1, 0, 1, 10, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0 };
    uint8_t *next = write_number(gap->format, start_record(gap), 2, version);
    next = mempcpy(write_number(gap->format, next, 4, sizeof header), header, sizeof header);
    memset(next, SET_BASIC_BLOCK, gap->bytes + gap->size - next);
}

static void fill_string_offsets(const struct gap *gap)
{
    write_number(gap->format, start_record(gap), 2, 5);
}

/* Addresses that are zero, or lists that are empty. */
static void fill_lists(const struct gap *gap)
{
    fill_string_offsets(gap);
    gap->bytes[LENGTH_SIZE + 2] = gap->format->word_size;
}

static void fill_macros(const struct gap *gap)
{
    uint8_t *entries = write_number(gap->format, gap->bytes, 2, 5) + 1;
    memset(entries, END_FILE, gap->bytes + gap->size - 1 - entries);
}

static const struct growth growths[] = {
    { ".text", GROWTH_FREE, 0, NULL },
    { ".text.unlikely", GROWTH_FREE, 0, NULL },
    { ".text.exit", GROWTH_FREE, 0, NULL },
    { ".text.startup", GROWTH_FREE, 0, NULL },
    { ".text.hot", GROWTH_FREE, 0, NULL },
    { ".rodata", GROWTH_FREE, 0, NULL },
    { ".data", GROWTH_FREE, 0, NULL },
    { ".data.rel.ro", GROWTH_FREE, 0, NULL },
    { ".bss", GROWTH_FREE, 0, NULL },
    { ".tdata", GROWTH_FREE, 0, NULL },
    { ".tbss", GROWTH_FREE, 0, NULL },
    { ".ltext", GROWTH_FREE, 0, NULL },
    { ".lrodata", GROWTH_FREE, 0, NULL },
    { ".ldata", GROWTH_FREE, 0, NULL },
    { ".lbss", GROWTH_FREE, 0, NULL },
    { ".gcc_except_table", GROWTH_FREE, 0, NULL },
    { ".eh_frame", GROWTH_FREE, 16, fill_frames },
    { ".strtab", GROWTH_FREE, 0, NULL },
    { ".GCC.command.line", GROWTH_FREE, 0, NULL },
    { ".debug_abbrev", GROWTH_FREE, 0, NULL },
    { ".debug_str", GROWTH_FREE, 0, NULL },
    { ".debug_line_str", GROWTH_FREE, 0, NULL },
    { ".debug_loc", GROWTH_FREE, 0, NULL },
    { ".debug_ranges", GROWTH_FREE, 0, NULL },
    { ".debug_info", GROWTH_FREE, 20, fill_units },
    { ".debug_line", GROWTH_FREE, 26, fill_lines },
    { ".debug_frame", GROWTH_FREE, 16, fill_debug_frames },
    { ".debug_str_offsets", GROWTH_FREE, 8, fill_string_offsets },
    { ".debug_addr", GROWTH_FREE, 8, fill_lists },
    { ".debug_loclists", GROWTH_FREE, 12, fill_lists },
    { ".debug_rnglists", GROWTH_FREE, 13, fill_lists },
    { ".debug_macro", GROWTH_FREE, 4, fill_macros },
    { ".debug_aranges", GROWTH_BY_SETS, 0, NULL },
    { ".debug_pubnames", GROWTH_BY_SETS, 0, NULL },
    { ".debug_pubtypes", GROWTH_BY_SETS, 0, NULL },
    { ".debug_gnu_pubnames", GROWTH_BY_SETS, 0, NULL },
    { ".debug_gnu_pubtypes", GROWTH_BY_SETS, 0, NULL },
    { ".comment", GROWTH_IGNORED, 0, NULL },
};

const struct growth *growth_of(const char *output_name)
{
    static const struct growth none = { "", GROWTH_NONE, 0, NULL };
    for (size_t i = 0; i < ARRAY_LENGTH(growths); i++) {
        if (text_equals(output_name, growths[i].name))
            return &growths[i];
    }
    return &none;
}
