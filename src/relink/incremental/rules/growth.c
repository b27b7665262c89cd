#include "relink/incremental/rules/growth.h"

#include "sections/known_sections.h"

enum {
    LENGTH_SIZE = 4,
    COMPILE_UNIT = 1,    /* DW_UT_compile */
    SET_BASIC_BLOCK = 7, /* DW_LNS_set_basic_block, which adds no row. */
    END_FILE = 4,        /* DW_MACRO_end_file */
};

/* Number 1 is a DW_TAG_compile_unit, and number 2 a DW_TAG_type_unit. Neither has children. Their one
 * attribute, DW_AT_hi_user, is a DW_FORM_block4. */
const uint8_t gap_abbreviation[] = {
    1, 0x11, 0, 0xff, 0x7f, 0x04, 0, 0, 2, 0x41, 0, 0xff, 0x7f, 0x04, 0, 0, 0
};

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

static uint8_t *start_unit(const struct gap *gap)
{
    const unsigned version = 4;
    uint8_t *next = write_number(gap->format, start_record(gap), 2, version);
    next = write_number(gap->format, next, 4, gap->abbreviation);
    *next = gap->format->word_size;
    return next + 1;
}

static void write_only_entry(const struct gap *gap, uint8_t *entry, uint8_t abbreviation)
{
    *entry = abbreviation;
    write_number(gap->format, entry + 1, 4, gap->size - (entry + 1 + 4 - gap->bytes));
}

/* readelf misreads a unit of version 4 that follows a type unit of version 5. */
static void fill_units(const struct gap *gap)
{
    if (!gap->is_among_version_5) {
        write_only_entry(gap, start_unit(gap), 1);
        return;
    }
    uint8_t *next = write_number(gap->format, start_record(gap), 2, 5);
    *next++ = COMPILE_UNIT;
    *next++ = gap->format->word_size;
    write_only_entry(gap, write_number(gap->format, next, 4, gap->abbreviation), 1);
}

/* Its offset serves as a signature that no other unit has, and its one entry as the type. */
static void fill_type_units(const struct gap *gap)
{
    uint8_t *next = write_number(gap->format, start_unit(gap), 8, gap->offset + 1);
    write_only_entry(gap, write_number(gap->format, next, 4, next + 4 - gap->bytes), 2);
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

static const struct growth growths[SECTION_UPDATE_COUNT] = {
    [UPDATE_IN_PLACE] = { GROWTH_NONE, 0, NULL },
    [UPDATE_FREELY] = { GROWTH_FREE, 0, NULL },
    [UPDATE_EH_FRAME] = { GROWTH_FREE, 16, fill_frames },
    [UPDATE_DEBUG_FRAME] = { GROWTH_FREE, 16, fill_debug_frames },
    [UPDATE_UNITS] = { GROWTH_FREE, 20, fill_units },
    [UPDATE_TYPE_UNITS] = { GROWTH_FREE, 28, fill_type_units },
    [UPDATE_LINES] = { GROWTH_FREE, 26, fill_lines },
    [UPDATE_STRING_OFFSETS] = { GROWTH_FREE, 8, fill_string_offsets },
    [UPDATE_ADDRESSES] = { GROWTH_FREE, 8, fill_lists },
    [UPDATE_LOCATION_LISTS] = { GROWTH_FREE, 12, fill_lists },
    [UPDATE_RANGE_LISTS] = { GROWTH_FREE, 13, fill_lists },
    [UPDATE_MACROS] = { GROWTH_FREE, 4, fill_macros },
    [UPDATE_BY_SETS] = { GROWTH_BY_SETS, 0, NULL },
    [UPDATE_NEVER] = { GROWTH_IGNORED, 0, NULL },
};

const struct growth *growth_of(const char *output_name)
{
    return &growths[shared_row_named(output_name)->update];
}

bool gaps_are_units(const struct growth *growth)
{
    return growth == &growths[UPDATE_UNITS] || growth == &growths[UPDATE_TYPE_UNITS];
}
