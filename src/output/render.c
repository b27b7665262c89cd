#include "output/render.h"

#include "base/search.h"
#include "layout/place/islands.h"
#include "sections/relocations.h"

enum {
    PREFETCH_DISTANCE = 4
};

/* Fills `to` with the repeated pattern, as if `skipped` bytes of the repetition came before it. */
static void repeat_pattern(uint8_t *to, size_t size, const uint8_t *pattern, size_t pattern_size,
                           uint64_t skipped)
{
    size_t done = MIN(size, pattern_size);
    for (size_t i = 0; i < done; i++)
        to[i] = pattern[(skipped + i) % pattern_size];
    for (; done < size; done *= 2)
        memcpy(to + done, to, MIN(done, size - done));
}

/* Execution may run through padding, as it does in .init, so code is padded with no-op instructions. */
static void write_default_padding(const struct relocator *relocator, const struct output_section *output,
                                  uint64_t file_offset, uint8_t *to, size_t size)
{
    const struct target *target = relocator->rules->target;
    const uint8_t *fill = target->code_fill;
    bool is_code = output->flags & SHF_EXECINSTR;
    if (!is_code || (fill[0] == fill[1] && fill[1] == fill[2] && fill[2] == fill[3])) {
        memset(to, is_code ? fill[0] : 0, size);
        return;
    }
    uint64_t address = output->address + (file_offset - output->file_offset);
    repeat_pattern(to, size, fill, sizeof target->code_fill, address);
}

static void write_literals(const struct output_section *output, uint64_t start, uint8_t *to, size_t size)
{
    const struct literal *literals = output->literals.items;
    size_t count = output->literals.count;
    size_t first = FIRST_NOT_BEFORE(i, 0, count, literals[i].offset + literals[i].size <= start);
    for (size_t i = first; i < count && literals[i].offset < start + size; i++) {
        const struct literal *literal = &literals[i];
        uint64_t end = MIN(literal->offset + literal->size, start + size);
        uint64_t begin = MAX(literal->offset, start);
        repeat_pattern(to + (begin - start), end - begin, literal->pattern, literal->pattern_size,
                       begin - literal->offset);
    }
}

static void write_islands(const struct output_section *output, uint64_t address, uint8_t *to, size_t size)
{
    for (size_t i = first_island_from(output, address); i < output->islands.count; i++) {
        const struct island *island = output->islands.items[i];
        if (island->address >= address + size)
            break;
        copy_overlap(to, address, size, island->contents, island->address, island->size);
    }
}

/* Whatever lies between members. */
static void write_padding(const struct relocator *relocator, const struct output_section *output,
                          uint64_t file_offset, uint8_t *to, size_t size)
{
    if (size == 0)
        return;
    write_default_padding(relocator, output, file_offset, to, size);
    if (UNLIKELY(output->literals.count))
        write_literals(output, file_offset - output->file_offset, to, size);
    if (UNLIKELY(output->islands.count))
        write_islands(output, output->address + (file_offset - output->file_offset), to, size);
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

static void write_branches_to_patches(const struct layout *layout, uint32_t id, struct section_slice slice,
                                      uint8_t *to)
{
    const struct patch *end = first_patch_from(layout, id, slice.offset + slice.size);
    uint64_t earliest = slice.offset - MIN(slice.offset, PATCHED_INSTRUCTION_SIZE);
    for (const struct patch *patch = first_patch_from(layout, id, earliest); patch < end; patch++) {
        if (patch->is_used)
            copy_overlap(to, slice.offset, slice.size, patch->branch, patch->offset, sizeof patch->branch);
    }
}

static void relocate(const struct relocator *relocator, uint32_t id, struct section_slice slice, uint8_t *to)
{
    relocate_section(relocator, id, slice, to);
    if (LIKELY(!relocator->observer.see))
        return;
    const struct program *program = relocator->rules->program;
    const struct elf_relocation *relocations =
        some_relocations_of(&program->sections[id], program->target, slice.first_relocation,
                            slice.relocation_count, &relocator->scratches[thread_number()].relocations);
    relocator->observer.see(relocator->observer.context, id, relocations, slice.relocation_count);
}

static void render_shrunk(const struct relocator *relocator, uint32_t id, uint8_t *to)
{
    const struct program *program = relocator->rules->program;
    const struct input_section *section = &program->sections[id];
    const struct shrunk_section *shrunk = shrunk_of(program, id);
    uint8_t *whole = scratch_reserve(&relocator->scratches[thread_number()].contents, shrunk->input_size);
    memcpy(whole, section->contents, shrunk->input_size);
    relocate(relocator, id, whole_section(section), whole);
    copy_remaining_bytes(shrunk, whole, to);
}

static void render_slice(const struct relocator *relocator, uint32_t id, struct section_slice slice,
                         uint8_t *to)
{
    const struct input_section *section = &relocator->rules->program->sections[id];
    if (section->kind == SECTION_MERGED)
        write_merged_part(relocator->slots->layout, section, slice.offset, slice.size, to);
    else
        memcpy(to, section->contents + slice.offset, slice.size);
    if (slice.relocation_count)
        relocate(relocator, id, slice, to);
    if (section->is_patched)
        write_branches_to_patches(relocator->slots->layout, id, slice, to);
}

void render_section(const struct relocator *relocator, uint32_t id, uint8_t *to)
{
    const struct input_section *section = &relocator->slots->layout->program->sections[id];
    if (UNLIKELY(section->is_shrunk || section->is_patched)) {
        if (section->is_shrunk)
            render_shrunk(relocator, id, to);
        else
            render_slice(relocator, id, whole_section(section), to);
        return;
    }
    if (LIKELY(section->kind == SECTION_PLAIN && section->contents))
        memcpy(to, section->contents, section->size);
    else if (section->kind == SECTION_MERGED)
        write_merged_section(relocator->slots->layout, section, to);
    else if (section->kind == SECTION_FRAMES)
        copy_frames(relocator->unwind, id, to);
    else if (section->kind == SECTION_GENERATED)
        write_parts(section->generator, 0, section->generator->part_count, to);
    else
        memset(to, 0, section->size);
    if (section->relocation_count)
        relocate(relocator, id, whole_section(section), to);
}

SPECIALIZED void prefetch_targets(const struct layout *layout, const struct input_section *section)
{
    /* The scan has checked the symbol indexes of just these sections. */
    if (section->kind != SECTION_PLAIN || !is_allocated(section)
        || section->relocation_encoding != RELOCATIONS_IN_HOST_FORM)
        return;
    const uint32_t *ids = object_of(layout->program, section)->source->symbol_ids;
    size_t count = MIN(section->relocation_count, LOOK_AHEAD / sizeof(struct elf_relocation));
    prefetch_symbols_of(layout, ids, section->relocations, count);
}

/* Each step needs what the step before it has fetched: a section leads to its relocations, and those to their
 * symbols. */
SPECIALIZED void prefetch_members(const struct layout *layout, const uint32_t *members, size_t count)
{
    const struct input_section *sections = layout->program->sections;
    const size_t step = PREFETCH_DISTANCE;
    if (count > 3 * step) {
        __builtin_prefetch(&sections[members[3 * step]]);
        __builtin_prefetch(&layout->section_addresses[members[3 * step]]);
    }
    if (count > 2 * step && sections[members[2 * step]].kind == SECTION_PLAIN) {
        const struct input_section *section = &sections[members[2 * step]];
        size_t relocation_bytes = section->relocation_count * sizeof(struct elf_relocation);
        if (section->contents)
            prefetch_range(section->contents, MIN(section->size + CACHE_LINE - 1, LOOK_AHEAD));
        if (relocation_bytes)
            prefetch_range(section->relocations, MIN(relocation_bytes + CACHE_LINE - 1, LOOK_AHEAD));
    }
    if (count > step)
        prefetch_targets(layout, &sections[members[step]]);
}

static void write_members(const struct relocator *relocator, const struct output_piece *piece, uint8_t *to)
{
    const struct layout *layout = relocator->slots->layout;
    const struct input_section *sections = layout->program->sections;
    const struct output_section *output = piece->output;
    const uint32_t *members = output->members + piece->first;
    uint64_t start = output->address + (piece->file_offset - output->file_offset);
    uint64_t written = 0;
    for (uint32_t i = 0; i < piece->count; i++) {
        prefetch_members(layout, members + i, piece->count - i);
        uint64_t offset = layout->section_addresses[members[i]] - start;
        write_padding(relocator, output, piece->file_offset + written, to + written, offset - written);
        render_section(relocator, members[i], to + offset);
        written = offset + sections[members[i]].size;
    }
    write_padding(relocator, output, piece->file_offset + written, to + written, piece->size - written);
}

static void write_piece(const struct relocator *relocator, const struct output_piece *piece, uint8_t *to)
{
    switch (piece->kind) {
    case PIECE_MEMBERS:
        write_members(relocator, piece, to);
        break;
    case PIECE_PARTS:
        write_parts(piece->generator, piece->first, piece->count, to);
        break;
    case PIECE_SLICE:
        render_slice(relocator, piece->output->members[piece->first], piece->slice, to);
        break;
    case PIECE_PADDING:
        write_padding(relocator, piece->output, piece->file_offset, to, piece->size);
        break;
    }
}

void render_block(const struct relocator *relocator, const struct block *block, uint8_t *to)
{
    uint64_t written = 0;
    for (size_t i = 0; i < block->piece_count; i++) {
        const struct output_piece *piece = &block->pieces[i];
        uint64_t offset = piece->file_offset - block->file_offset;
        memset(to + written, 0, offset - MIN(written, offset));
        write_piece(relocator, piece, to + offset);
        written = MAX(written, offset + piece->size);
    }
    memset(to + written, 0, block->size - written);
}
