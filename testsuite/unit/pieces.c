#include "sections/pieces.h"

#include "base/arena.h"

#include <criterion/criterion.h>
#include <stdlib.h>

enum {
    THREADS = 8,
    SECTION_SIZE = 3 * MIB, /* A multiple of each entry size below. */
};

struct race {
    struct string_pool *pool;
    struct uncut_section section;
    struct piece_table *tables[THREADS];
};

/* Mostly short strings, with runs of empty ones, and some that span whole stretches. */
static struct uncut_section random_section(uint32_t entry_size, bool has_strings)
{
    uint8_t *bytes = allocate(SECTION_SIZE);
    for (uint32_t offset = 0; offset < SECTION_SIZE;) {
        uint32_t length = random() % 20000 == 0 ? 3 * STRETCH_SIZE : random() % (1 + random() % 90);
        for (; length && offset < SECTION_SIZE - entry_size; length--, offset += entry_size)
            bytes[offset + random() % entry_size] = 'a' + random() % 2;
        offset += entry_size;
    }
    return (struct uncut_section){
        .contents = bytes, .size = SECTION_SIZE, .entry_size = entry_size, .has_strings = has_strings
    };
}

static uint32_t end_of_piece(const struct uncut_section *section, uint32_t offset)
{
    static const uint8_t zeros[16];
    while (section->has_strings && memcmp(section->contents + offset, zeros, section->entry_size) != 0)
        offset += section->entry_size;
    return offset + section->entry_size;
}

static void cut(void *context, size_t index)
{
    struct race *race = context;
    race->tables[index] = cut_into_pieces(race->pool, &race->section);
}

static void check_cutting(uint32_t entry_size, bool has_strings)
{
    scheduler_start(THREADS);
    struct race race = { pool_create(SECTION_SIZE), random_section(entry_size, has_strings), { 0 } };
    pool_expect(race.pool, SECTION_SIZE / 4);
    parallel_for(THREADS - 1, cut, &race);
    pool_expect(race.pool, 64ULL * SECTION_SIZE); /* The last cut meets a table that has grown. */
    cut(&race, THREADS - 1);

    for (uint32_t start = 0, end; start < SECTION_SIZE; start = end) {
        end = end_of_piece(&race.section, start);
        struct merged_section merged = { .input_size = SECTION_SIZE, .pieces = race.tables[0] };
        uint32_t id = piece_at(&merged, start).string;
        const struct pooled *string = pooled_at(race.pool, id);
        if (string->length != end - start
            || memcmp(string->text, race.section.contents + start, end - start) != 0)
            cr_assert_fail("the piece at %u has other text", start);
        for (uint32_t offset = start; offset < end; offset++) {
            merged.pieces = race.tables[offset % THREADS];
            struct piece piece = piece_at(&merged, offset);
            if (piece.start != start || piece.string != id)
                cr_assert_fail("offset %u leads to the piece at %u, not %u", offset, piece.start, start);
        }
    }
}

Test(pieces, racing_threads_agree_on_every_byte_of_plain_strings)
{
    check_cutting(1, true);
}

Test(pieces, wide_strings_end_only_in_a_whole_zero_character)
{
    check_cutting(4, true);
    check_cutting(3, true);
}

Test(pieces, constants_may_straddle_stretches)
{
    check_cutting(12, false);
    check_cutting(1, false);
}

Test(pieces, kinds_keep_equal_text_apart)
{
    struct string_pool *pool = pool_create(16);
    pool_expect(pool, 16);
    const uint32_t bounds[] = { 0, 5 };
    uint32_t ids[3];
    for (uint32_t i = 0; i < ARRAY_LENGTH(ids); i++)
        pool_add(pool, &(struct string_batch){ (const uint8_t *)"text", bounds, 1, i % 2 }, &ids[i]);
    cr_assert_neq(ids[0], ids[1]);
    cr_assert_eq(ids[0], ids[2]);
}
