#include "output/blocks.h"

#include "base/search.h"
#include "output/slices.h"
#include "sections/relocations.h"

#include <stdlib.h>

static void add_generator(struct block_plan *plan, const struct output_section *output,
                          const struct generator *generator, uint64_t file_offset)
{
    const uint64_t *offsets = generator->part_offsets;
    for (uint32_t first = 0, end = 0; first < generator->part_count; first = end) {
        while (end < generator->part_count && offsets[end] - offsets[first] < BLOCK_SIZE)
            end++;
        PUSH(&plan->pieces, (struct output_piece){ .kind = PIECE_PARTS,
                                                   .file_offset = file_offset + offsets[first],
                                                   .size = offsets[end] - offsets[first],
                                                   .output = output,
                                                   .generator = generator,
                                                   .first = first,
                                                   .count = end - first });
    }
}

static void add_padding(struct block_plan *plan, const struct output_section *output, uint64_t file_offset,
                        uint64_t size)
{
    for (uint64_t done = 0; done < size && has_fill(output); done += BLOCK_SIZE) {
        PUSH(&plan->pieces, (struct output_piece){ .kind = PIECE_PADDING,
                                                   .file_offset = file_offset + done,
                                                   .size = MIN(size - done, BLOCK_SIZE),
                                                   .output = output });
    }
}

static void add_slices(struct block_plan *plan, const struct program *program,
                       const struct output_section *output, uint32_t member, uint64_t file_offset)
{
    slice_vector slices = slice_section(program, &program->sections[output->members[member]], BLOCK_SIZE);
    FOR_EACH(slice, &slices) {
        PUSH(&plan->pieces, (struct output_piece){ .kind = PIECE_SLICE,
                                                   .file_offset = file_offset + slice->offset,
                                                   .size = slice->size,
                                                   .output = output,
                                                   .slice = *slice,
                                                   .first = member });
    }
}

/* The member's offset in the output section. For the index after the last member, the section's size. */
static uint64_t member_offset(const struct layout *layout, const struct output_section *output,
                              uint32_t member)
{
    return member < output->member_count
               ? layout->section_addresses[output->members[member]] - output->address
               : output->size;
}

static uint32_t end_of_run(const struct layout *layout, const struct output_section *output, uint32_t first)
{
    uint64_t limit = member_offset(layout, output, first) + BLOCK_SIZE;
    return FIRST_NOT_BEFORE(member, first + 1, output->member_count,
                            member_offset(layout, output, member) < limit);
}

static bool is_worth_cutting(const struct input_section *section)
{
    uint64_t smallest = section->relocation_count ? LARGEST_UNSLICED_SECTION : BLOCK_SIZE;
    return section->size > smallest && section->kind != SECTION_FRAMES && !section->is_shrunk;
}

/* A run is the members that start within one block's length. Only its last member can be large or have a
 * large gap after it, so the others need not be examined. */
static void add_run(struct block_plan *plan, const struct layout *layout, const struct output_section *output,
                    uint32_t first, uint32_t end)
{
    const struct input_section *last = &layout->program->sections[output->members[end - 1]];
    uint64_t start = output->file_offset + member_offset(layout, output, first);
    uint64_t last_start = output->file_offset + member_offset(layout, output, end - 1);
    uint64_t last_end = last_start + last->size;
    uint64_t next_start = output->file_offset + member_offset(layout, output, end);
    bool cuts_last = is_worth_cutting(last);
    uint64_t run_end = cuts_last ? last_start : next_start - last_end > BLOCK_SIZE ? last_end : next_start;
    PUSH(&plan->pieces, (struct output_piece){ .kind = PIECE_MEMBERS,
                                               .file_offset = start,
                                               .size = run_end - start,
                                               .output = output,
                                               .first = first,
                                               .count = end - first - cuts_last });
    if (cuts_last && last->kind == SECTION_GENERATED)
        add_generator(plan, output, last->generator, last_start);
    else if (cuts_last && last->contents)
        add_slices(plan, layout->program, output, end - 1, last_start);
    uint64_t covered = MAX(run_end, last_end);
    add_padding(plan, output, covered, next_start - covered);
}

static void add_output(struct block_plan *plan, const struct layout *layout,
                       const struct output_section *output)
{
    if (output->generator) {
        add_generator(plan, output, output->generator, output->file_offset);
        return;
    }
    add_padding(plan, output, output->file_offset, member_offset(layout, output, 0));
    for (uint32_t first = 0, end; first < output->member_count; first = end) {
        end = end_of_run(layout, output, first);
        add_run(plan, layout, output, first, end);
    }
}

static int compare_pieces(const void *left_pointer, const void *right_pointer)
{
    const struct output_piece *left = left_pointer;
    const struct output_piece *right = right_pointer;
    int by_offset = compare_numbers(left->file_offset, right->file_offset);
    return by_offset ? by_offset : compare_numbers(left->size, right->size);
}

/* The pieces are nearly always in order already, and with -r there can be hundreds of thousands. */
static void sort_pieces(struct block_plan *plan)
{
    for (size_t i = 1; i < plan->pieces.count; i++) {
        if (compare_pieces(&plan->pieces.items[i - 1], &plan->pieces.items[i]) > 0) {
            qsort(plan->pieces.items, plan->pieces.count, sizeof *plan->pieces.items, compare_pieces);
            return;
        }
    }
}

static void group_pieces(struct block_plan *plan)
{
    const struct output_piece *pieces = plan->pieces.items;
    sort_pieces(plan);
    for (uint32_t next = 0; next < plan->pieces.count;) {
        struct block block = { .file_offset = pieces[next].file_offset, .first_piece = next };
        for (; next < plan->pieces.count; next++, block.piece_count++) {
            uint64_t size = pieces[next].file_offset + pieces[next].size - block.file_offset;
            if (size > BLOCK_SIZE && block.size > 0)
                break;
            block.size = MAX(block.size, size);
        }
        PUSH(&plan->blocks, block);
    }
}

bool is_stored(const struct layout *layout, const struct output_section *output)
{
    return !output->omitted && output->type != SHT_NOBITS
           && (has_section_table(layout) || (output->flags & SHF_ALLOC));
}

void plan_file_blocks(struct block_plan *plan, const struct headers *headers)
{
    const struct layout *layout = headers->layout;
    *plan = (struct block_plan){ 0 };
    RESERVE(&plan->pieces, layout->outputs.count + 2 * layout->section_headers_offset / BLOCK_SIZE + 64);
    if (!layout->raw_image)
        add_generator(plan, NULL, start_of_file(headers), 0);
    FOR_EACH(output, &layout->outputs) {
        if (is_stored(layout, *output))
            add_output(plan, layout, *output);
    }
    if (has_section_table(layout))
        add_generator(plan, NULL, headers->section_table, layout->section_headers_offset);
    group_pieces(plan);
}

void plan_section_blocks(struct block_plan *plan, const struct layout *layout,
                         const struct output_section *output)
{
    *plan = (struct block_plan){ 0 };
    PUSH(&plan->pieces, (struct output_piece){
                            .kind = PIECE_PADDING, .file_offset = output->file_offset, .output = output });
    add_output(plan, layout, output);
    group_pieces(plan);
    uint64_t end = output->file_offset + output->size;
    for (size_t i = plan->blocks.count; i-- > 0; end = plan->blocks.items[i].file_offset)
        plan->blocks.items[i].size = end - plan->blocks.items[i].file_offset;
    if (plan->blocks.count > 1 && plan->blocks.items[plan->blocks.count - 1].size == 0)
        plan->blocks.count--;
}
