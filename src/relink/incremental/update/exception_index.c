#include "relink/incremental/update/exception_index.h"

#include "relink/incremental/update/ranges.h"
#include "synthetic/exception_index.h"

struct old_entries {
    const struct elf_format *format;
    const struct elf_section *table;
    const uint8_t *bytes;
    struct ranges renewed;
    uint64_t next; /* An offset in the table. */
};

static struct old_entries find_old_entries(const struct round *round)
{
    const struct elf_section *table = old_table(round, SYNTHETIC_EXCEPTION_INDEX);
    return (struct old_entries){ round->link.program.target->format, table,
                                 round->update->old.bytes + table->offset, find_renewed_ranges(round, NONE),
                                 0 };
}

/* Finds the next entry that stays. False at the end of the table. */
static bool take_old_entry(struct old_entries *old, struct located_entry *entry)
{
    while (old->next + EXCEPTION_ENTRY_SIZE <= old->table->size) {
        *entry = read_exception_entry(old->format, old->bytes + old->next, old->table->address + old->next);
        old->next += EXCEPTION_ENTRY_SIZE;
        if (!is_in_ranges(&old->renewed, entry->function))
            return true;
    }
    return false;
}

void inherit_exception_index(struct round *round)
{
    struct exception_index *index = round->link.layout.exception_index;
    if (!index)
        return;
    struct old_entries old = find_old_entries(round);
    struct located_entry entry;
    while (take_old_entry(&old, &entry))
        index->inherited_count++;
    writable_synthetic_section(&round->link.program, SYNTHETIC_EXCEPTION_INDEX)->size +=
        index->inherited_count * EXCEPTION_ENTRY_SIZE;
}

/* An entry holds distances from itself, so one that moves is written anew. */
void patch_exception_index(struct round *round, uint64_t offset)
{
    struct exception_index *index = round->link.layout.exception_index;
    list_scattered_entries(index);
    struct old_entries old = find_old_entries(round);
    uint64_t address = synthetic_address(index->layout, SYNTHETIC_EXCEPTION_INDEX);
    uint64_t size = (index->inherited_count + index->entries.count) * EXCEPTION_ENTRY_SIZE;
    uint8_t *bytes = allocate(size);
    struct located_entry kept;
    bool has_kept = take_old_entry(&old, &kept);
    size_t next = 0;
    for (uint64_t at = 0; at < size; at += EXCEPTION_ENTRY_SIZE) {
        struct located_entry entry = { .function = UINT64_MAX };
        if (next < index->entries.count)
            entry = locate_exception_entry(index->layout, &index->entries.items[next]);
        if (has_kept && kept.function <= entry.function) {
            entry = kept;
            has_kept = take_old_entry(&old, &kept);
        } else {
            next++;
        }
        if (!write_exception_entry(old.format, bytes + at, address + at, entry))
            give_up("code would be out of the exception index's reach");
    }
    patch_bytes(&round->update->output, offset, bytes, size);
}
