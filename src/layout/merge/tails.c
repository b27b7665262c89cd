/* Finds the strings to tail merge, by sorting them on their reversed text. */
#include "layout/merge/tails.h"

#include "base/scheduler.h"
#include "base/sort.h"
#include "layout/merge/merge.h"

#include <stdlib.h>

struct tail_sorter {
    const struct layout *layout;
    const string_owner *owners;
    struct keyed *strings; /* The key is a string's last eight bytes, reversed, and the value is its id. */
    size_t count;
    id_vector runs; /* The start and the end of each run of equal keys. */
};

static const struct pooled *string_of(const struct tail_sorter *sorter, const struct keyed *item)
{
    return pooled_at(sorter->layout->strings, (uint32_t)item->value);
}

static uint64_t last_bytes(const struct pooled *string)
{
    uint64_t key = 0;
    for (uint32_t back = 2; back < 2 + sizeof key; back++)
        key = key << 8 | (back <= string->length ? (uint8_t)string->text[string->length - back] : 0);
    return key;
}

static int compare_reversed(const void *left_item, const void *right_item, void *context)
{
    const struct pooled *left = string_of(context, left_item);
    const struct pooled *right = string_of(context, right_item);
    for (uint32_t back = 1; back <= MIN(left->length, right->length); back++) {
        int difference =
            (uint8_t)left->text[left->length - back] - (uint8_t)right->text[right->length - back];
        if (difference)
            return difference;
    }
    return compare_numbers(left->length, right->length);
}

static void sort_run(void *context, size_t run)
{
    const struct tail_sorter *sorter = context;
    size_t begin = sorter->runs.items[2 * run];
    qsort_r(sorter->strings + begin, sorter->runs.items[2 * run + 1] - begin, sizeof *sorter->strings,
            compare_reversed, context);
}

static bool has_plain_strings(const struct input_section *section)
{
    return (section->flags & SHF_STRINGS) && section->merged->entry_size == 1 && section->alignment_log2 == 0;
}

static void gather_strings(struct tail_sorter *sorter)
{
    const struct layout *layout = sorter->layout;
    sorter->strings = NEW_ARRAY(struct keyed, pool_id_limit(layout->strings));
    for (uint32_t id = 1; id < pool_id_limit(layout->strings); id++) {
        const string_owner *owner = &sorter->owners[id];
        if (*owner && has_plain_strings(&layout->program->sections[place_of_owner(owner).section]))
            sorter->strings[sorter->count++] =
                (struct keyed){ last_bytes(pooled_at(layout->strings, id)), id };
    }
    sorter->strings = sort_by_key(sorter->strings, sorter->count);
    for (size_t begin = 0, end = 0; begin < sorter->count; begin = end) {
        while (end < sorter->count && sorter->strings[end].key == sorter->strings[begin].key)
            end++;
        if (end - begin > 1) {
            PUSH(&sorter->runs, begin);
            PUSH(&sorter->runs, end);
        }
    }
}

uint32_t *find_tail_merges(const struct layout *layout, const string_owner *owners)
{
    struct tail_sorter sorter = { .layout = layout, .owners = owners };
    gather_strings(&sorter);
    parallel_for(sorter.runs.count / 2, sort_run, &sorter);

    uint32_t *longer_strings = NEW_ARRAY(uint32_t, pool_id_limit(layout->strings) + 1);
    uint32_t *latest =
        NEW_ARRAY(uint32_t, layout->outputs.count); /* By output section: the last string kept. */
    for (size_t i = sorter.count; i-- > 0;) {
        const struct pooled *string = string_of(&sorter, &sorter.strings[i]);
        uint32_t *longer_id = &latest[output_of(layout, place_of_owner(&owners[string->id]).section)->number];
        const struct pooled *longer = pooled_at(layout->strings, *longer_id);
        if (longer && longer->length > string->length
            && memcmp(longer->text + longer->length - string->length, string->text, string->length) == 0)
            longer_strings[sorter.strings[i].value] = *longer_id;
        else
            *longer_id = sorter.strings[i].value;
    }
    return longer_strings;
}
