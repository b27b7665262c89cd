#include "output/slices.h"

#include "base/search.h"
#include "sections/pieces.h"
#include "sections/relocations.h"
#include "targets/fields.h"

enum {
    RELOCATIONS_PER_TASK = 16384,
    /* No instruction sequence that relaxation rewrites reaches further than this from its relocations. */
    REACH_OF_REWRITES = 32,
};

struct order_check {
    const struct input_section *section;
    const struct target *target;
    atomic_bool is_unordered;
};

static struct elf_relocation relocation_at(const struct input_section *section, const struct target *target,
                                           size_t index)
{
    struct elf_relocation relocation;
    decode_relocations(section, target, index, 1, &relocation);
    return relocation;
}

static uint32_t first_at_same_offset(const struct input_section *section, const struct target *target,
                                     uint32_t index)
{
    uint64_t offset = relocation_at(section, target, index).offset;
    while (index > 0 && relocation_at(section, target, index - 1).offset == offset)
        index--;
    return index;
}

static uint64_t end_of_field(const struct input_section *section, const struct howto *howto, uint64_t offset)
{
    return offset + field_size(howto, section->contents, offset, section->size);
}

/* Whether each field starts where the one before it does, as the parts of a difference do, or after its end.
 */
static void check_order(void *context, size_t begin, size_t end)
{
    struct order_check *check = context;
    uint64_t start = 0;
    uint64_t covered = 0;
    struct elf_relocation batch[256];
    for (size_t first = begin ? first_at_same_offset(check->section, check->target, begin - 1) : 0;
         first < end; first += ARRAY_LENGTH(batch)) {
        size_t count = MIN(end - first, ARRAY_LENGTH(batch));
        decode_relocations(check->section, check->target, first, count, batch);
        for (size_t i = 0; i < count; i++) {
            const struct howto *howto = howto_of(check->target, batch[i].info);
            bool rewrites_data = howto->sequence
                                 && (check->section->flags & (SHF_ALLOC | SHF_EXECINSTR)) == SHF_ALLOC
                                 && howto->term != TERM_SYMBOL;
            if (rewrites_data || (batch[i].offset < covered && batch[i].offset != start)
                || batch[i].offset > check->section->size)
                check->is_unordered = true;
            start = batch[i].offset;
            covered = MAX(covered, end_of_field(check->section, howto, start));
        }
    }
}

static bool can_be_sliced(const struct program *program, const struct input_section *section)
{
    if (section->relocation_count == 0)
        return true;
    if (program->options->kind == OUTPUT_RELOCATABLE)
        return false;
    struct order_check check = { section, program->target, false };
    parallel_for_ranges(section->relocation_count, RELOCATIONS_PER_TASK, check_order, &check);
    return !check.is_unordered;
}

/* The first relocation from `low` on that starts at `offset` or later. */
static uint32_t find_relocation(const struct input_section *section, const struct target *target,
                                uint32_t low, uint64_t offset)
{
    return FIRST_NOT_BEFORE(i, low, section->relocation_count,
                            relocation_at(section, target, i).offset < offset);
}

/* Where the fields of the relocations from `first` to before `next` end. */
static uint64_t end_of_fields(const struct input_section *section, const struct target *target,
                              uint32_t first, uint32_t next)
{
    uint64_t end = 0;
    for (uint32_t i = first; i < next; i++) {
        struct elf_relocation relocation = relocation_at(section, target, i);
        end = MAX(end, end_of_field(section, howto_of(target, relocation.info), relocation.offset));
    }
    return end;
}

/* Extends the slice until its end splits neither a relocated field nor an instruction sequence. */
static void find_cut(const struct input_section *section, const struct target *target,
                     struct section_slice *slice)
{
    uint64_t margin = section->flags & SHF_EXECINSTR ? REACH_OF_REWRITES : 0;
    uint64_t end = slice->offset + slice->size;
    uint32_t next = find_relocation(section, target, slice->first_relocation, end);
    uint32_t measured =
        next > slice->first_relocation ? first_at_same_offset(section, target, next - 1) : next;
    for (;; measured = next++) {
        if (next > measured)
            end = MAX(end, end_of_fields(section, target, measured, next) + margin);
        if (next == section->relocation_count || relocation_at(section, target, next).offset >= end + margin)
            break;
    }
    if (end >= section->size)
        next = section->relocation_count;
    slice->size = MIN(end, section->size) - slice->offset;
    slice->relocation_count = next - slice->first_relocation;
}

static slice_vector slice_between_stretches(const struct input_section *section, uint64_t size)
{
    const struct piece_table *table = section->merged->pieces;
    slice_vector slices = { 0 };
    uint64_t start = 0;
    for (uint32_t i = 1; i <= table->stretch_count && start < section->size; i++) {
        uint64_t end = i < table->stretch_count ? table->stretches[i].kept_offset : section->size;
        if (end - start >= size || end == section->size) {
            PUSH(&slices, (struct section_slice){ .offset = start, .size = end - start });
            start = end;
        }
    }
    return slices;
}

slice_vector slice_section(const struct program *program, const struct input_section *section, uint64_t size)
{
    if (section->kind == SECTION_MERGED)
        return slice_between_stretches(section, size);
    slice_vector slices = { 0 };
    if (!can_be_sliced(program, section)) {
        PUSH(&slices, whole_section(section));
        return slices;
    }
    for (struct section_slice slice = { 0 }; slice.offset < section->size; slice.offset += slice.size) {
        slice.first_relocation += slice.relocation_count;
        slice.size = size;
        find_cut(section, program->target, &slice);
        PUSH(&slices, slice);
    }
    return slices;
}
