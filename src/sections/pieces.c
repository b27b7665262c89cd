/* Cuts a merged section into pieces. It examines 64 bytes at a time, making a mask with a bit for each byte
 * where a piece starts. */
#include "sections/pieces.h"

#include "base/arena.h"

#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__AARCH64EL__)
#include <arm_neon.h>
#endif

enum {
    MASK_BYTES = BYTES_PER_PIECE_HINT,
    /* Few masks have more bits set than this. */
    USUAL_STARTS = 4,
    MOST_STRETCHES_PREFETCHED = 64,
};

struct cutter {
    struct string_pool *pool;
    const struct uncut_section *section;
    struct piece_table *table;
};

static bool is_start(const struct uncut_section *section, uint32_t offset)
{
    for (uint32_t back = 1; section->has_strings && offset && back <= section->entry_size; back++) {
        if (section->contents[offset - back])
            return false;
    }
    return true;
}

/* Has a bit for each zero among the next MASK_BYTES bytes. */
static uint64_t find_zeros(const uint8_t *bytes)
{
    uint64_t mask = 0;
#if defined(__SSE2__)
#pragma GCC unroll 4
    for (unsigned i = 0; i < MASK_BYTES; i += sizeof(__m128i)) {
        __m128i part = _mm_loadu_si128((const __m128i *)(bytes + i));
        mask |= (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(part, _mm_setzero_si128())) << i;
    }
#elif defined(__AARCH64EL__)
    /* Each zero becomes its bit within a byte of the mask. Adding neighbours three times gathers those. */
    const uint8x16_t bits = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
    uint8x16_t parts[4];
#pragma GCC unroll 4
    for (unsigned i = 0; i < ARRAY_LENGTH(parts); i++)
        parts[i] = vandq_u8(vceqzq_u8(vld1q_u8(bytes + i * sizeof bits)), bits);
    uint8x16_t sums = vpaddq_u8(vpaddq_u8(parts[0], parts[1]), vpaddq_u8(parts[2], parts[3]));
    mask = vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
#else
    for (unsigned i = 0; i < MASK_BYTES; i++)
        mask |= (uint64_t)(bytes[i] == 0) << i;
#endif
    return mask;
}

/* The same for fewer bytes. */
static uint64_t find_zeros_among(const uint8_t *bytes, size_t count)
{
    uint8_t padded[MASK_BYTES];
    memset(padded, 1, sizeof padded);
    memcpy(padded, bytes, count);
    return find_zeros(padded);
}

static uint64_t find_starts(const struct uncut_section *section, uint32_t offset)
{
    if (LIKELY(section->has_strings && section->entry_size == 1)) {
        size_t left = section->size - offset;
        const uint8_t *bytes = section->contents + offset;
        uint64_t zeros = LIKELY(left >= MASK_BYTES) ? find_zeros(bytes) : find_zeros_among(bytes, left - 1);
        return zeros << 1 | (offset == 0 || bytes[-1] == 0);
    }
    uint64_t mask = 0;
    uint32_t width = section->entry_size;
    uint32_t end = MIN(offset + MASK_BYTES, section->size);
    for (uint32_t at = divide_rounding_up(offset, width) * width; at < end; at += width)
        mask |= (uint64_t)is_start(section, at) << (at - offset);
    return mask;
}

/* Appends `offset` plus the position of each set bit, and returns the new end. It may write one entry past
 * that end. */
static uint32_t *append_starts(uint32_t *to, uint64_t mask, uint32_t offset)
{
    do {
#pragma GCC unroll 4
        for (int i = 0; i < USUAL_STARTS; i++) {
            *to = offset + __builtin_ctzll(mask | 1ULL << 63);
            to += mask != 0;
            mask &= mask - 1;
        }
    } while (mask);
    return to;
}

/* Returns the start of the first piece at or after `offset`, or else the section's size. */
static uint32_t next_start(const struct uncut_section *section, uint32_t offset)
{
    for (; offset < section->size; offset += MASK_BYTES) {
        uint64_t mask = find_starts(section, offset);
        if (mask)
            return offset + __builtin_ctzll(mask);
    }
    return section->size;
}

static size_t hint_count_for(size_t bytes)
{
    return divide_rounding_up(bytes, BYTES_PER_PIECE_HINT);
}

static void cut_stretch(const struct cutter *cutter, uint32_t index)
{
    const struct uncut_section section = *cutter->section;
    uint32_t begin = index * STRETCH_SIZE;
    uint32_t end = MIN(begin + STRETCH_SIZE, section.size);
    uint32_t bounds[STRETCH_SIZE + 1];
    uint32_t *next_bound = bounds;
    uint16_t *hints = NEW_ARRAY(uint16_t, hint_count_for(end - begin));
    for (uint32_t offset = begin, hint = 0; offset < end; offset += MASK_BYTES) {
        __builtin_prefetch(section.contents + offset + LOOK_AHEAD);
        hints[hint++] = next_bound - bounds;
        next_bound = append_starts(next_bound, find_starts(&section, offset), offset);
    }
    uint32_t count = next_bound - bounds;
    *next_bound = count ? next_start(&section, end) : end;

    uint16_t *starts = NEW_ARRAY(uint16_t, 1 + count + STARTS_PER_STEP);
    for (uint32_t i = 0; i < count; i++)
        starts[1 + i] = bounds[i] - begin;
    for (uint32_t i = 0; i < STARTS_PER_STEP; i++)
        starts[1 + count + i] = STRETCH_SIZE;
    uint32_t *strings = NEW_ARRAY(uint32_t, 1 + count);
    for (uint32_t i = 0; i < count; i += POOL_BATCH) {
        struct string_batch batch = { section.contents, bounds + i, MIN(count - i, POOL_BATCH),
                                      section.kind };
        pool_add(cutter->pool, &batch, strings + 1 + i);
    }
    cutter->table->stretches[index] =
        (struct piece_stretch){ .hints = hints, .starts = starts, .strings = strings, .count = count };
}

static void cut_stretches(void *context, size_t begin, size_t end)
{
    const struct cutter *cutter = context;
    const uint8_t *bytes = cutter->section->contents + begin * STRETCH_SIZE;
    size_t size = MIN(end * STRETCH_SIZE, cutter->section->size) - begin * STRETCH_SIZE;
    load_pages(cutter->section->file, bytes, size);
    for (size_t index = begin; index < end; index++)
        cut_stretch(cutter, index);
    unload_pages(cutter->section->file, bytes, size);
}

void carry_pieces_over(struct piece_table *table)
{
    for (uint32_t i = 1; i < table->stretch_count; i++) {
        const struct piece_stretch *before = &table->stretches[i - 1];
        table->stretches[i].strings[0] = before->strings[before->count];
        table->stretches[i].carried_start =
            before->count ? (i - 1) * STRETCH_SIZE + before->starts[before->count] : before->carried_start;
    }
}

struct piece_table *cut_into_pieces(struct string_pool *pool, const struct uncut_section *section)
{
    uint32_t count = divide_rounding_up(section->size, STRETCH_SIZE);
    struct piece_table *table = allocate(sizeof *table + count * sizeof(struct piece_stretch));
    table->pool = pool;
    table->stretch_count = count;
    struct cutter cutter = { pool, section, table };
    share_stretches(table, cut_stretches, &cutter);
    carry_pieces_over(table);
    return table;
}

void prefetch_pieces(const struct merged_section *merged)
{
    for (uint32_t i = 0; i < MIN(merged->pieces->stretch_count, MOST_STRETCHES_PREFETCHED); i++) {
        const struct piece_stretch *stretch = &merged->pieces->stretches[i];
        size_t size = MIN(merged->input_size - i * STRETCH_SIZE, STRETCH_SIZE);
        prefetch_range(stretch->hints, hint_count_for(size) * sizeof *stretch->hints);
        prefetch_range(stretch->starts, stretch->count * sizeof *stretch->starts);
        prefetch_range(stretch->strings, stretch->count * sizeof *stretch->strings);
    }
}
