/* Builds the CIE and the FDEs that describe the PLT. */
#include "synthetic/plt_frames.h"

#include "sections/frames.h"

enum {
    FIELD_SIZE = 4,
    /* An FDE's length, CIE pointer, address and size, and an empty augmentation. */
    FDE_HEADER_SIZE = 4 * FIELD_SIZE + 1,
};

/* Appends a CIE or FDE, and returns its offset. It is padded with DW_CFA_nop, so that no gap comes before the
 * first input's records. */
static uint32_t add_record(struct plt_unwind *frames, const uint8_t *header, size_t header_size,
                           const byte_vector *instructions)
{
    const struct elf_format *format = frames->layout->program->target->format;
    uint32_t offset = frames->bytes.count;
    size_t size = align_up(header_size + instructions->count, format->word_size);
    for (size_t i = 0; i < header_size; i++)
        PUSH(&frames->bytes, header[i]);
    for (size_t i = 0; i < size - header_size; i++)
        PUSH(&frames->bytes, i < instructions->count ? instructions->items[i] : 0);
    write_number(format, frames->bytes.items + offset, FIELD_SIZE, size - FIELD_SIZE);
    return offset;
}

static void write_frames(const void *context, size_t part, uint8_t *to)
{
    (void)part;
    const struct plt_unwind *frames = context;
    const struct layout *layout = frames->layout;
    const struct elf_format *format = layout->program->target->format;
    memcpy(to, frames->bytes.items, frames->bytes.count);
    for (const struct plt_record *record = frames->records; record < frames->records + frames->count;
         record++) {
        uint32_t pointer = record->offset + FRAME_CIE_POINTER_OFFSET;
        uint64_t place =
            synthetic_address(layout, SYNTHETIC_PLT_FRAMES) + record->offset + FRAME_ADDRESS_OFFSET;
        int64_t distance =
            sign_extend(synthetic_address(layout, record->code) - place, 8 * format->word_size);
        if (distance != (int32_t)distance)
            report_error(
                "the PLT is more than 2 GiB from .eh_frame\n  hint: link with --no-ld-generated-unwind-info");
        uint8_t *next = write_number(format, to + pointer, FIELD_SIZE, pointer);
        next = write_number(format, next, FIELD_SIZE, distance);
        write_number(format, next, FIELD_SIZE, synthetic_size(layout, record->code));
    }
}

void size_plt_frames(struct plt_unwind *frames, const struct slots *slots, struct program *program)
{
    const struct layout *layout = slots->layout;
    const struct target *target = layout->program->target;
    *frames = (struct plt_unwind){ .layout = layout };
    if (!target->describe_plt_frames || !layout->program->options->plt_unwind_information
        || !synthetic_size(layout, SYNTHETIC_PLT)
        || !is_live(layout->liveness, synthetic_id(SYNTHETIC_PLT_FRAMES)))
        return;
    struct plt_frames described = target->describe_plt_frames(&slots->plt);
    /* clang-format off */
    const uint8_t cie[] = {
        [2 * FIELD_SIZE] = 1,              /* The version, after the length and a zero id. */
        'z', 'R', 0,
        1,                                 /* Code is counted in bytes, */
        -target->format->word_size & 0x7f, /* and the stack in words, downwards. */
        described.return_address_column,
        1, 0x1b,                           /* Addresses are signed 32-bit distances. */
    };
    /* clang-format on */
    add_record(frames, cie, sizeof cie, &described.initial);
    static const enum synthetic_section tables[] = { SYNTHETIC_PLT, SYNTHETIC_SECOND_PLT };
    for (size_t i = 0; i < ARRAY_LENGTH(tables) && synthetic_size(layout, tables[i]); i++) {
        enum synthetic_section code = tables[i];
        uint32_t offset = add_record(frames, (const uint8_t[FDE_HEADER_SIZE]){ 0 }, FDE_HEADER_SIZE,
                                     code == SYNTHETIC_PLT ? &described.first : &described.second);
        frames->records[frames->count++] = (struct plt_record){ code, offset };
    }
    fill_with_generator(program, SYNTHETIC_PLT_FRAMES,
                        generate_whole(write_frames, frames, frames->bytes.count));
}
