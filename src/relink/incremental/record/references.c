#include "relink/incremental/record/references.h"

enum {
    MOST_FIELDS = 1 << PATTERN_BITS /* So there is room for a pattern for each. */
};

struct listed_run {
    struct listed_run *next;
    struct reference_run *run;
};

void finish_run(struct reference_packer *packer)
{
    if (packer->fields.count == 0)
        return;
    struct reference_run head = { packer->patterns.count, packer->fields.count };
    struct listed_run *listed = NEW(struct listed_run);
    listed->run = allocate(size_of_run(&head));
    *listed->run = head;
    void *fields = mempcpy(listed->run->patterns, packer->patterns.items,
                           packer->patterns.count * sizeof *packer->patterns.items);
    memcpy(fields, packer->fields.items, packer->fields.count * sizeof *packer->fields.items);
    listed->next = atomic_exchange(packer->list, listed);
    packer->patterns.count = packer->fields.count = 0;
}

static uint32_t find_pattern(struct reference_packer *packer, struct reference_record pattern)
{
    uint32_t mixed = (uint32_t)pattern.addend * 31 + pattern.howto + pattern.output * 17U;
    uint16_t *recent = &packer->recent[mixed * 0x9e3779b1U >> (32 - RECENT_PATTERN_BITS)];
    if (*recent >= packer->patterns.count
        || memcmp(&packer->patterns.items[*recent], &pattern, sizeof pattern) != 0) {
        *recent = packer->patterns.count;
        PUSH(&packer->patterns, pattern);
    }
    return *recent;
}

void pack_reference(struct reference_packer *packer, run_list *list, uint32_t symbol_index,
                    struct reference_record reference)
{
    if (list != packer->list || packer->fields.count == MOST_FIELDS)
        finish_run(packer);
    packer->list = list;
    uint32_t offset = reference.offset % (1 << FIELD_OFFSET_BITS);
    reference.offset -= offset;
    PUSH(&packer->fields, (struct packed_field){ symbol_index, offset, find_pattern(packer, reference) });
}

void join_runs(char_vector *bytes, const run_list *list, const struct object *object, const handle *names)
{
    bytes->count = 0;
    for (const struct listed_run *listed = *list; listed; listed = listed->next) {
        size_t size = size_of_run(listed->run);
        struct reference_run *run = memcpy(EXTEND(bytes, size), listed->run, size);
        struct packed_field *fields = (struct packed_field *)fields_of_run(run);
        for (uint32_t i = 0; i < run->field_count; i++)
            fields[i].name = names[object->symbol_ids[fields[i].name]];
    }
}
