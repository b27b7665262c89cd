#include "output/stubs.h"

#include "output/blocks.h"
#include "output/render.h"
#include "output/slices.h"
#include "relocate/adjust/thunks.h"

enum {
    STUBS_PER_TASK = 4096
};

struct island_writer {
    const struct slots *slots;
    const struct island *island;
};

static struct stub_site site_of(const struct stub *stub, uint64_t destination)
{
    return (struct stub_site){ stub->island->contents + stub->offset, stub_address(stub), destination, 0 };
}

static void write_thunks(void *context, size_t begin, size_t end)
{
    const struct island_writer *writer = context;
    const struct island *island = writer->island;
    for (size_t i = begin; i < end; i++) {
        const struct stub *stub = island->stubs.items[i];
        if (!stub->route && stub != island->bypass)
            continue;
        struct stub_site site = site_of(stub, stub->route ? destination_of_stub(writer->slots, stub)
                                                          : island->address + room_for_island(island));
        if (!stub->kind->write(&site))
            report_error("%s cannot reach its destination, or that is misaligned", stub->name);
    }
}

/* `patch->branch` holds the instruction so far. */
static void write_patch(const struct layout *layout, struct patch *patch)
{
    const struct program *program = layout->program;
    uint64_t place = address_at(layout, patch->section, patch->offset);
    struct stub_site moved = site_of(patch->stub, place + PATCHED_INSTRUCTION_SIZE);
    moved.instruction = read_number(program->target->format, patch->branch, PATCHED_INSTRUCTION_SIZE);
    patch->is_used = patch->erratum->affects(moved.instruction);
    if (!patch->is_used)
        return;
    struct stub_site diversion = { patch->branch, place, moved.address, 0 };
    const struct input_section *section = &program->sections[patch->section];
    if (!patch->stub->kind->write(&moved) || !patch->erratum->divert(&diversion))
        report_error("%s cannot reach its patch for %s",
                     describe_place(object_of(program, section), section, patch->offset),
                     patch->stub->kind->name);
}

/* An instruction moves as it is after relaxation and relocation, and its island may be written before its
 * section. So the slices that hold such instructions are rendered an extra time here. */
static void collect_instructions(const struct relocator *relocator, struct patch *first,
                                 const struct patch *end)
{
    const struct program *program = relocator->rules->program;
    const struct input_section *section = &program->sections[first->section];
    struct scratch *scratch = &relocator->scratches[thread_number()].contents;
    slice_vector slices = { 0 };
    if (section->size > BLOCK_SIZE)
        slices = slice_section(program, section, BLOCK_SIZE);
    else
        PUSH(&slices, whole_section(section));
    FOR_EACH(slice, &slices) {
        uint64_t slice_end = slice->offset + slice->size;
        while (first < end && first->offset + PATCHED_INSTRUCTION_SIZE <= slice->offset)
            first++;
        if (first == end || first->offset >= slice_end)
            continue;
        uint8_t *bytes =
            memcpy(scratch_reserve(scratch, slice->size), section->contents + slice->offset, slice->size);
        relocate_section(relocator, first->section, *slice, bytes);
        for (struct patch *patch = first; patch < end && patch->offset < slice_end; patch++)
            copy_overlap(patch->branch, patch->offset, PATCHED_INSTRUCTION_SIZE, bytes, slice->offset,
                         slice->size);
    }
}

/* The task of a section's first patch does them all. */
static void write_patches(void *context, size_t index)
{
    const struct relocator *relocator = context;
    const struct layout *layout = relocator->slots->layout;
    struct patch *first = &layout->patches.items[index];
    if (index > 0 && first[-1].section == first->section)
        return;
    const struct patch *end = first_patch_from(layout, first->section + 1, 0);
    collect_instructions(relocator, first, end);
    for (struct patch *patch = first; patch < end; patch++)
        write_patch(layout, patch);
}

void render_stubs(const struct relocator *relocator)
{
    const struct layout *layout = relocator->slots->layout;
    FOR_EACH(output, &layout->outputs) {
        FOR_EACH(island, &(*output)->islands) {
            (*island)->contents = allocate((*island)->size);
            parallel_for_ranges((*island)->stubs.count, STUBS_PER_TASK, write_thunks,
                                &(struct island_writer){ relocator->slots, *island });
        }
    }
    parallel_for(layout->patches.count, write_patches, (void *)relocator);
}
