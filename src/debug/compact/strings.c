#include "debug/compact/strings.h"

#include "base/scheduler.h"

enum {
    WORDS_PER_PART = 2048
};

/* At first the set holds only where strings start. */
static void mark_starts(void *context, size_t rank)
{
    const struct kept_strings *strings = context;
    bool big_endian = strings->compaction->dwarf.big_endian;
    FOR_EACH(fragment, &strings->compaction->objects[rank].fragments) {
        FOR_EACH(position, &(*fragment)->strings) {
            uint32_t offset = load((*fragment)->bytes.items + *position, OFFSET_SIZE, big_endian);
            uint64_t *word = &strings->used.words[MIN(offset, strings->plain->size) / 64];
            uint64_t bit = (uint64_t)(offset < strings->plain->size) << offset % 64;
            if (~__atomic_load_n(word, __ATOMIC_RELAXED) & bit)
                __atomic_fetch_or(word, bit, __ATOMIC_RELAXED);
        }
    }
}

static void add_range(struct ranked_set *set, uint32_t start, uint32_t end)
{
    for (uint32_t size; start < end; start += size) {
        size = MIN(end - start, 64 - start % 64);
        set->words[start / 64] |= UINT64_MAX >> (64 - size) << start % 64;
    }
}

/* Returns the first offset from `from` on that is in the set, or is not, or else `end`. */
static uint32_t find_offset(const struct ranked_set *set, uint32_t from, uint32_t end, bool is_in_set)
{
    for (uint64_t at = from; at < end; at = align_up(at + 1, 64)) {
        uint64_t bits = (is_in_set ? set->words[at / 64] : ~set->words[at / 64]) >> at % 64;
        if (bits)
            return MIN(at + __builtin_ctzll(bits), end);
    }
    return end;
}

static void mark_whole_strings(struct kept_strings *strings)
{
    uint32_t size = strings->plain->size;
    for (uint32_t start, end = 0; (start = find_offset(&strings->used, end, size, true)) < size;) {
        end = MIN(start + strlen((const char *)strings->plain->bytes + start) + 1, size);
        add_range(&strings->used, start, end);
    }
}

static void write_strings(const void *context, size_t part, uint8_t *to)
{
    const struct kept_strings *strings = context;
    uint32_t limit = MIN((uint64_t)(part + 1) * WORDS_PER_PART * 64, strings->plain->size);
    for (uint32_t start, end = part * WORDS_PER_PART * 64;
         (start = find_offset(&strings->used, end, limit, true)) < limit;) {
        end = find_offset(&strings->used, start, limit, false);
        to = mempcpy(to, strings->plain->bytes + start, end - start);
    }
}

const struct generator *keep_used_strings(struct kept_strings *strings, const struct compaction *compaction)
{
    strings->compaction = compaction;
    strings->plain = &compaction->dwarf.sections[DWARF_STR];
    strings->used = create_ranked_set(0, strings->plain->size);
    parallel_for(compaction->object_count, mark_starts, strings);
    mark_whole_strings(strings);
    size_t part_count = divide_rounding_up(strings->used.word_count, WORDS_PER_PART);
    uint64_t *offsets = NEW_ARRAY(uint64_t, part_count + 1);
    offsets[part_count] = rank_members(&strings->used);
    for (size_t part = 0; part < part_count; part++)
        offsets[part] = strings->used.counts[part * WORDS_PER_PART];
    return generate_parts(write_strings, strings, part_count, offsets);
}
