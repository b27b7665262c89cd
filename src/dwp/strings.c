/* Strings are merged as in a link, which layout/merge/merge.c explains. */
#include "dwp/strings.h"

#include "base/diagnostics.h"
#include "base/intern.h"

#include <inttypes.h>

enum {
    STRETCHES_PER_RANGE = 4
};

struct string_cutter {
    struct string_pool *pool;
    struct dwp_input *inputs;
};

static uint64_t string_bytes(const struct dwp_input *input)
{
    const struct dwarf_section *section = input->package.file.first[DWARF_STR];
    return section && input->units.count ? section->size : 0;
}

static void cut_input(void *context, size_t index)
{
    const struct string_cutter *cutter = context;
    struct dwp_input *input = &cutter->inputs[index];
    if (!string_bytes(input))
        return;
    struct uncut_section section = { .contents = input->package.file.first[DWARF_STR]->bytes,
                                     .size = string_bytes(input),
                                     .entry_size = 1,
                                     .has_strings = true };
    input->strings = (struct merged_section){ .input_size = section.size,
                                              .entry_size = 1,
                                              .pieces = cut_into_pieces(cutter->pool, &section) };
}

static void cut_all_inputs(struct package_strings *strings, struct packing *packing)
{
    uint64_t total = 0;
    FOR_EACH(input, &packing->inputs)
        total += string_bytes(input);
    strings->pool = pool_create(total);
    uint64_t wave_size = FIRST_WAVE_SIZE;
    for (size_t first = 0, end = 0; first < packing->inputs.count; first = end, wave_size *= WAVE_GROWTH) {
        uint64_t bytes = 0;
        while (end < packing->inputs.count && bytes < wave_size)
            bytes += string_bytes(&packing->inputs.items[end++]);
        pool_expect(strings->pool, bytes);
        parallel_for(end - first, cut_input,
                     &(struct string_cutter){ strings->pool, &packing->inputs.items[first] });
    }
    FOR_EACH(input, &packing->inputs) {
        for (uint32_t i = 0; input->strings.pieces && i < input->strings.pieces->stretch_count; i++)
            PUSH(&strings->stretches, &input->strings.pieces->stretches[i]);
    }
}

static void claim_strings(void *context, size_t begin, size_t end)
{
    const struct package_strings *strings = context;
    for (size_t number = begin; number < end; number++) {
        struct piece_stretch *stretch = strings->stretches.items[number];
        uint16_t claimed[STRETCH_SIZE];
        uint32_t count = 0;
        for (uint32_t piece = 1; piece <= stretch->count; piece++) {
            if (offer_to_own(&strings->owners[stretch->strings[piece]], number))
                claimed[count++] = piece;
        }
        stretch->kept = NEW_ARRAY(struct kept_string, count);
        stretch->kept_count = count;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t id = stretch->strings[claimed[i]];
            stretch->kept[i] = (struct kept_string){ id, piece_length(strings->pool, stretch, claimed[i]) };
        }
    }
}

static void keep_owned_strings(void *context, size_t begin, size_t end)
{
    const struct package_strings *strings = context;
    for (size_t number = begin; number < end; number++) {
        struct piece_stretch *stretch = strings->stretches.items[number];
        uint32_t count = 0;
        for (uint32_t i = 0; i < stretch->kept_count; i++) {
            if (strings->owners[stretch->kept[i].id] == (uint32_t)~number) {
                stretch->kept_size += stretch->kept[i].length;
                stretch->kept[count++] = stretch->kept[i];
            }
        }
        stretch->kept_count = count;
    }
}

static void place_strings(void *context, size_t begin, size_t end)
{
    const struct package_strings *strings = context;
    for (size_t number = begin; number < end; number++) {
        const struct piece_stretch *stretch = strings->stretches.items[number];
        uint32_t offset = stretch->kept_offset;
        for (uint32_t i = 0; i < stretch->kept_count; offset += stretch->kept[i++].length)
            strings->offsets[stretch->kept[i].id] = offset;
    }
}

void merge_package_strings(struct package_strings *strings, struct packing *packing)
{
    cut_all_inputs(strings, packing);
    strings->owners = NEW_ARRAY(atomic_uint, pool_id_limit(strings->pool));
    strings->offsets = NEW_ARRAY(uint32_t, pool_id_limit(strings->pool));
    parallel_for_ranges(strings->stretches.count, STRETCHES_PER_RANGE, claim_strings, strings);
    parallel_for_ranges(strings->stretches.count, STRETCHES_PER_RANGE, keep_owned_strings, strings);
    FOR_EACH(stretch, &strings->stretches) {
        (*stretch)->kept_offset = strings->size;
        strings->size += (*stretch)->kept_size;
    }
    parallel_for_ranges(strings->stretches.count, STRETCHES_PER_RANGE, place_strings, strings);
}

void write_kept_strings(const struct package_strings *strings, const struct piece_stretch *stretch,
                        uint8_t *to)
{
    for (const struct kept_string *kept = stretch->kept; kept < stretch->kept + stretch->kept_count; kept++)
        to = mempcpy(to, pooled_at(strings->pool, kept->id)->text, kept->length);
}

/* Rewrites the offsets in place. Returns what is wrong with them, or NULL. */
SPECIALIZED const char *rewrite_offsets(const struct package_strings *strings, const struct dwp_input *input,
                                        struct cursor table, unsigned size)
{
    if (table.overrun || cursor_remaining(&table) % size)
        return "is truncated";
    for (uint8_t *field = (uint8_t *)table.next; field < table.end; field += size) {
        uint64_t offset = load(field, size, table.big_endian);
        if (offset >= input->strings.input_size)
            return format_text("has the offset 0x%" PRIx64 ", which is outside .debug_str.dwo", offset);
        struct piece piece = piece_at(&input->strings, offset);
        store(field, size, table.big_endian, strings->offsets[piece.string] + (offset - piece.start));
    }
    return NULL;
}

void write_string_offsets(const struct package_strings *strings, const struct dwp_input *input, uint8_t *to)
{
    const struct dwarf_file *file = &input->package.file;
    const struct dwarf_section *section = file->first[DWARF_STR_OFFSETS];
    struct cursor rest =
        cursor_over(memcpy(to, section->bytes, section->size), section->size, file->big_endian);
    const char *problem = NULL;
    while (cursor_remaining(&rest) && !problem) {
        /* From DWARF 5, each table has a header with its length, version and padding. */
        bool has_header = input->package.version == STANDARD_PACKAGE_VERSION;
        uint8_t size = input->offset_size;
        struct cursor table = has_header ? take_table(&rest, &size) : cursor_take(&rest, section->size);
        cursor_skip(&table, has_header ? 4 : 0);
        problem =
            size == 4 ? rewrite_offsets(strings, input, table, 4) : rewrite_offsets(strings, input, table, 8);
    }
    if (problem)
        report_error("%s: .debug_str_offsets.dwo %s", input->path, problem);
}
