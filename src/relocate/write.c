#include "relocate/write.h"

#include "base/output_file.h"
#include "relocate/blocks.h"
#include "relocate/build_id.h"
#include "synthetic/notes.h"

enum {
    PREFETCH_DISTANCE = 4
};

/* One thread's. */
struct workbench {
    struct scratch block;
    struct scratch relocations;
    char separation[CACHE_LINE];
};

struct writer {
    const struct relocator *relocator;
    const struct layout *layout;
    struct block_plan plan;
    struct output_file *file;
    struct workbench *workbenches;
    struct block_digest *digests; /* By block; NULL if the build id needs none. */
};

/* Code may run through padding, as in .init, so there it is made of instructions that do nothing. */
static void write_default_padding(const struct writer *writer, const struct output_section *output,
                                  uint64_t file_offset, uint8_t *to, size_t size)
{
    const struct target *target = writer->layout->program->target;
    const uint8_t *fill = target->code_fill;
    bool is_code = output->flags & SHF_EXECINSTR;
    if (!is_code || (fill[0] == fill[1] && fill[1] == fill[2] && fill[2] == fill[3])) {
        memset(to, is_code ? fill[0] : 0, size);
        return;
    }
    uint64_t address = output->address + (file_offset - output->file_offset);
    for (size_t i = 0; i < size; i++)
        to[i] = fill[(address + i) % sizeof target->code_fill];
}

static void write_literals(const struct output_section *output, uint64_t start, uint8_t *to, size_t size)
{
    const struct literal *literals = output->literals.items;
    size_t low = 0;
    for (size_t high = output->literals.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (literals[middle].offset + literals[middle].size <= start)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < output->literals.count && literals[low].offset < start + size; low++) {
        const struct literal *literal = &literals[low];
        uint64_t end = MIN(literal->offset + literal->size, start + size);
        for (uint64_t offset = MAX(literal->offset, start); offset < end; offset++)
            to[offset - start] = literal->pattern[(offset - literal->offset) % literal->pattern_size];
    }
}

static void write_padding(const struct writer *writer, const struct output_section *output,
                          uint64_t file_offset, uint8_t *to, size_t size)
{
    if (size == 0)
        return;
    write_default_padding(writer, output, file_offset, to, size);
    if (UNLIKELY(output->literals.count))
        write_literals(output, file_offset - output->file_offset, to, size);
}

static void write_parts(const struct generator *generator, size_t first, size_t count, uint8_t *to)
{
    const uint64_t *offsets = generator->part_offsets;
    memset(to, 0, offsets[first + count] - offsets[first]);
    for (size_t part = first; part < first + count; part++) {
        if (offsets[part + 1] > offsets[part])
            generator->write(generator->context, part, to + (offsets[part] - offsets[first]));
    }
}

static void write_member(const struct writer *writer, uint32_t id, uint8_t *to, struct workbench *workbench)
{
    const struct input_section *section = &writer->layout->program->sections[id];
    if (LIKELY(section->kind == SECTION_PLAIN && section->contents))
        memcpy(to, section->contents, section->size);
    else if (section->kind == SECTION_MERGED)
        write_merged_section(section, to);
    else if (section->kind == SECTION_FRAMES)
        copy_frames(writer->relocator->unwind, id, to);
    else if (section->kind == SECTION_GENERATED)
        write_parts(section->generator, 0, section->generator->part_count, to);
    else
        memset(to, 0, section->size);
    if (section->relocation_count)
        relocate_section(writer->relocator, id, to, &workbench->relocations);
}

static void write_members(const struct writer *writer, const struct output_piece *piece, uint8_t *to,
                          struct workbench *workbench)
{
    const struct layout *layout = writer->layout;
    const struct input_section *sections = layout->program->sections;
    const struct output_section *output = piece->output;
    const uint32_t *members = output->members + piece->first;
    uint64_t start = output->address + (piece->file_offset - output->file_offset);
    uint64_t written = 0;
    for (uint32_t i = 0; i < piece->count; i++) {
        if (i + 2 * PREFETCH_DISTANCE < piece->count) {
            __builtin_prefetch(&sections[members[i + 2 * PREFETCH_DISTANCE]]);
            __builtin_prefetch(sections[members[i + PREFETCH_DISTANCE]].contents);
            __builtin_prefetch(sections[members[i + PREFETCH_DISTANCE]].relocations);
        }
        uint64_t offset = layout->section_addresses[members[i]] - start;
        write_padding(writer, output, piece->file_offset + written, to + written, offset - written);
        write_member(writer, members[i], to + offset, workbench);
        written = offset + sections[members[i]].size;
    }
    write_padding(writer, output, piece->file_offset + written, to + written, piece->size - written);
}

static void write_piece(const struct writer *writer, const struct output_piece *piece, uint8_t *to,
                        struct workbench *workbench)
{
    switch (piece->kind) {
    case PIECE_MEMBERS:
        write_members(writer, piece, to, workbench);
        break;
    case PIECE_PARTS:
        write_parts(piece->generator, piece->first, piece->count, to);
        break;
    case PIECE_SLICE:
        memcpy(to, piece->bytes, piece->size);
        break;
    case PIECE_PADDING:
        write_padding(writer, piece->output, piece->file_offset, to, piece->size);
        break;
    }
}

static void write_block(void *context, size_t index)
{
    const struct writer *writer = context;
    struct workbench *workbench = &writer->workbenches[thread_number()];
    const struct block *block = &writer->plan.blocks.items[index];
    const struct output_piece *first = &writer->plan.pieces.items[block->first_piece];
    const struct output_piece *end = first + block->piece_count;
    uint64_t size = 0;
    for (const struct output_piece *piece = first; piece < end; piece++)
        size = MAX(size, piece->file_offset + piece->size - first->file_offset);
    uint8_t *bytes = scratch_reserve(&workbench->block, size);
    uint64_t written = 0;
    for (const struct output_piece *piece = first; piece < end; piece++) {
        uint64_t offset = piece->file_offset - first->file_offset;
        memset(bytes + written, 0, offset - MIN(written, offset));
        write_piece(writer, piece, bytes + offset, workbench);
        written = MAX(written, offset + piece->size);
    }
    if (writer->digests)
        digest_block(writer->layout->program->options->build_id, first->file_offset, bytes, size,
                     &writer->digests[index]);
    output_file_write(writer->file, first->file_offset, bytes, size);
}

static void write_build_id(const struct writer *writer)
{
    const struct layout *layout = writer->layout;
    const struct options *options = layout->program->options;
    const struct output_section *output = output_of(layout, own_id(OWN_BUILD_ID));
    uint8_t id[sizeof writer->digests->bytes];
    combine_digests(options->build_id, writer->digests, writer->plan.blocks.count, id);
    uint64_t note_offset = output->file_offset + (own_address(layout, OWN_BUILD_ID) - output->address);
    output_file_write(writer->file, note_offset + BUILD_ID_OFFSET, id, build_id_size(options));
}

void write_output(const struct relocator *relocator, const struct headers *headers)
{
    const struct layout *layout = headers->layout;
    const struct program *program = layout->program;
    struct writer writer = { .relocator = relocator,
                             .layout = layout,
                             .workbenches = NEW_ARRAY(struct workbench, scheduler_thread_count()) };
    plan_blocks(&writer.plan, headers);
    if (build_id_is_digest(program->options->build_id) && own_size(layout, OWN_BUILD_ID))
        writer.digests = NEW_ARRAY(struct block_digest, writer.plan.blocks.count);
    writer.file = output_file_create(output_path(program->inputs), layout->file_size,
                                     program->options->kind != OUTPUT_RELOCATABLE);
    parallel_for(writer.plan.blocks.count, write_block, &writer);
    if (writer.digests)
        write_build_id(&writer);
    if (errors_reported())
        output_file_discard(writer.file);
    else
        output_file_commit(writer.file);
}
