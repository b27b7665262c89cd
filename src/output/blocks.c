#include "output/blocks.h"

#include "base/scheduler.h"
#include "base/search.h"
#include "output/slices.h"
#include "sections/relocations.h"

#include <stdlib.h>

enum {
    OUTPUTS_PER_TASK = 4096
};

typedef VECTOR(struct output_piece) piece_vector;

static void add_generator(piece_vector *pieces, const struct output_section *output,
                          const struct generator *generator, uint64_t file_offset)
{
    const uint64_t *offsets = generator->part_offsets;
    for (uint32_t first = 0, end = 0; first < generator->part_count; first = end) {
        while (end < generator->part_count && offsets[end] - offsets[first] < BLOCK_SIZE)
            end++;
        PUSH(pieces, (struct output_piece){ .kind = PIECE_PARTS,
                                            .file_offset = file_offset + offsets[first],
                                            .size = offsets[end] - offsets[first],
                                            .output = output,
                                            .generator = generator,
                                            .first = first,
                                            .count = end - first });
    }
}

static void add_padding(piece_vector *pieces, const struct output_section *output, uint64_t file_offset,
                        uint64_t size)
{
    for (uint64_t done = 0; done < size && has_fill(output); done += BLOCK_SIZE) {
        PUSH(pieces, (struct output_piece){ .kind = PIECE_PADDING,
                                            .file_offset = file_offset + done,
                                            .size = MIN(size - done, BLOCK_SIZE),
                                            .output = output });
    }
}

static void add_slices(piece_vector *pieces, const struct program *program,
                       const struct output_section *output, uint32_t member, uint64_t file_offset)
{
    slice_vector slices = slice_section(program, &program->sections[output->members[member]], BLOCK_SIZE);
    FOR_EACH(slice, &slices) {
        PUSH(pieces, (struct output_piece){ .kind = PIECE_SLICE,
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
static void add_run(piece_vector *pieces, const struct layout *layout, const struct output_section *output,
                    uint32_t first, uint32_t end)
{
    const struct input_section *last = &layout->program->sections[output->members[end - 1]];
    uint64_t start = output->file_offset + member_offset(layout, output, first);
    uint64_t last_start = output->file_offset + member_offset(layout, output, end - 1);
    uint64_t last_end = last_start + last->size;
    uint64_t next_start = output->file_offset + member_offset(layout, output, end);
    bool cuts_last = is_worth_cutting(last);
    uint64_t run_end = cuts_last ? last_start : next_start - last_end > BLOCK_SIZE ? last_end : next_start;
    PUSH(pieces, (struct output_piece){ .kind = PIECE_MEMBERS,
                                        .file_offset = start,
                                        .size = run_end - start,
                                        .output = output,
                                        .first = first,
                                        .count = end - first - cuts_last });
    if (cuts_last && last->kind == SECTION_GENERATED)
        add_generator(pieces, output, last->generator, last_start);
    else if (cuts_last && last->contents)
        add_slices(pieces, layout->program, output, end - 1, last_start);
    uint64_t covered = MAX(run_end, last_end);
    add_padding(pieces, output, covered, next_start - covered);
}

static void add_output(piece_vector *pieces, const struct layout *layout, const struct output_section *output)
{
    if (output->generator) {
        add_generator(pieces, output, output->generator, output->file_offset);
        return;
    }
    add_padding(pieces, output, output->file_offset, member_offset(layout, output, 0));
    for (uint32_t first = 0, end; first < output->member_count; first = end) {
        end = end_of_run(layout, output, first);
        add_run(pieces, layout, output, first, end);
    }
}

static int compare_pieces(const void *left_pointer, const void *right_pointer)
{
    const struct output_piece *left = left_pointer;
    const struct output_piece *right = right_pointer;
    int by_offset = compare_numbers(left->file_offset, right->file_offset);
    return by_offset ? by_offset : compare_numbers(left->size, right->size);
}

/* The pieces are nearly always in order already. */
static void sort_pieces(const piece_vector *pieces)
{
    for (size_t i = 1; i < pieces->count; i++) {
        if (compare_pieces(&pieces->items[i - 1], &pieces->items[i]) > 0) {
            qsort(pieces->items, pieces->count, sizeof *pieces->items, compare_pieces);
            return;
        }
    }
}

static struct block_plan group_pieces(const piece_vector *pieces)
{
    struct block_plan plan = { 0 };
    sort_pieces(pieces);
    for (size_t next = 0; next < pieces->count;) {
        struct block block = { .file_offset = pieces->items[next].file_offset,
                               .pieces = &pieces->items[next] };
        for (; next < pieces->count; next++, block.piece_count++) {
            uint64_t size = pieces->items[next].file_offset + pieces->items[next].size - block.file_offset;
            if (size > BLOCK_SIZE && block.size > 0)
                break;
            block.size = MAX(block.size, size);
        }
        PUSH(&plan.blocks, block);
    }
    return plan;
}

bool is_stored(const struct layout *layout, const struct output_section *output)
{
    return !output->omitted && output->type != SHT_NOBITS
           && (has_section_table(layout) || (output->flags & SHF_ALLOC));
}

/* The headers go with the first and the last range of output sections. */
static struct block_plan plan_outputs(const struct headers *headers, size_t begin, size_t end)
{
    const struct layout *layout = headers->layout;
    piece_vector pieces = { 0 };
    RESERVE(&pieces, end - begin + 64);
    if (begin == 0 && !layout->raw_image)
        add_generator(&pieces, NULL, start_of_file(headers), 0);
    for (size_t i = begin; i < end; i++) {
        if (is_stored(layout, layout->outputs.items[i]))
            add_output(&pieces, layout, layout->outputs.items[i]);
    }
    if (end == layout->outputs.count && has_section_table(layout))
        add_generator(&pieces, NULL, headers->section_table, layout->section_headers_offset);
    return group_pieces(&pieces);
}

struct file_planner {
    const struct headers *headers;
    struct block_plan *parts;
};

static void plan_part(void *context, size_t begin, size_t end)
{
    const struct file_planner *planner = context;
    planner->parts[begin / OUTPUTS_PER_TASK] = plan_outputs(planner->headers, begin, end);
}

/* False if the parts do not follow one another in the file. */
static bool join_parts(struct block_plan *plan, const struct block_plan *parts, size_t count)
{
    uint64_t end = 0;
    for (const struct block_plan *part = parts; part < parts + count; part++) {
        FOR_EACH(block, &part->blocks) {
            if (block->file_offset < end)
                return false;
            end = block->file_offset + block->size;
            PUSH(&plan->blocks, *block);
        }
    }
    return true;
}

/* With -r there can be hundreds of thousands of output sections, so threads share them. */
void plan_file_blocks(struct block_plan *plan, const struct headers *headers)
{
    size_t output_count = headers->layout->outputs.count;
    size_t part_count = divide_rounding_up(output_count, OUTPUTS_PER_TASK);
    struct file_planner planner = { headers, NEW_ARRAY(struct block_plan, part_count) };
    parallel_for_ranges(output_count, OUTPUTS_PER_TASK, plan_part, &planner);
    *plan = (struct block_plan){ 0 };
    if (part_count == 0 || !join_parts(plan, planner.parts, part_count))
        *plan = plan_outputs(headers, 0, output_count);
}

void plan_section_blocks(struct block_plan *plan, const struct layout *layout,
                         const struct output_section *output)
{
    piece_vector pieces = { 0 };
    PUSH(&pieces, (struct output_piece){
                      .kind = PIECE_PADDING, .file_offset = output->file_offset, .output = output });
    add_output(&pieces, layout, output);
    *plan = group_pieces(&pieces);
    uint64_t end = output->file_offset + output->size;
    for (size_t i = plan->blocks.count; i-- > 0; end = plan->blocks.items[i].file_offset)
        plan->blocks.items[i].size = end - plan->blocks.items[i].file_offset;
    if (plan->blocks.count > 1 && plan->blocks.items[plan->blocks.count - 1].size == 0)
        plan->blocks.count--;
}
