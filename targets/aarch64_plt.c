/* An entry jumps through its slot, and leaves the slot's address in x16:
 *
 *         bti  c                      only if the output is marked for BTI
 *         adrp x16, slot
 *         ldr  x17, [x16, :lo12:slot]
 *         add  x16, x16, :lo12:slot
 *         autia1716                   only with -z pac-plt
 *         br   x17
 *
 * Until its function is bound, a slot leads to the header. That saves x16, from which the loader tells which
 * function is meant, and jumps in the same way through the last reserved slot. */
#include "targets/aarch64_plt.h"

#include "targets/aarch64_instructions.h"

enum {
    HEADER_SIZE = 32,
    PLAIN_ENTRY_SIZE = 16,
    GUARDED_ENTRY_SIZE = 24,
    SLOT_SIZE = 8,
    X16 = 16,
    X17 = 17,
};

#define PUSH_X16_AND_X30 0xa9bf7bf0U /* stp x16, x30, [sp, #-16]! */

static bool has_landing_pads(const struct plt *plt)
{
    return plt->features & GNU_PROPERTY_AARCH64_FEATURE_1_BTI;
}

static bool has_signed_slots(const struct plt *plt)
{
    return plt->features & AARCH64_SIGNED_SLOTS;
}

static uint64_t entry_size(const struct plt *plt)
{
    return has_landing_pads(plt) || has_signed_slots(plt) ? GUARDED_ENTRY_SIZE : PLAIN_ENTRY_SIZE;
}

/* A static program binds nothing lazily, so its PLT has no header. */
static uint64_t entry_offset(const struct plt *plt, uint32_t index)
{
    return (plt->is_dynamic ? HEADER_SIZE : 0) + index * entry_size(plt);
}

struct plt_sizes aarch64_plt_sizes(const struct plt *plt)
{
    return (struct plt_sizes){ .first = entry_offset(plt, plt->count), .alignment = PLAIN_ENTRY_SIZE };
}

struct plt_entry aarch64_plt_entry(const struct plt *plt, uint32_t index)
{
    return (struct plt_entry){
        .address = plt->address + entry_offset(plt, index),
        .slot = plt->slots_address + (uint64_t)index * SLOT_SIZE,
        .initial_value = plt->address,
        .relocation_type = index < plt->import_count ? R_AARCH64_JUMP_SLOT : R_AARCH64_IRELATIVE,
    };
}

struct plt_writer {
    const struct plt *plt;
    uint8_t *code;
    uint64_t offset;
    bool reaches;
};

static void emit(struct plt_writer *writer, uint32_t instruction)
{
    a64_store(writer->code + writer->offset, instruction);
    writer->offset += A64_SIZE;
}

static void emit_landing_pad(struct plt_writer *writer)
{
    if (has_landing_pads(writer->plt))
        emit(writer, A64_BTI_C);
}

static void emit_slot_load(struct plt_writer *writer, uint64_t slot)
{
    uint64_t place = writer->plt->address + writer->offset;
    uint64_t in_page = slot % RELOCATION_PAGE_SIZE;
    int64_t pages = (int64_t)(slot - in_page - (place - place % RELOCATION_PAGE_SIZE)) / RELOCATION_PAGE_SIZE;
    writer->reaches &= a64_fits_imm21(pages) && slot % SLOT_SIZE == 0;
    emit(writer, A64_ADRP | a64_imm21(pages) | X16);
    emit(writer, a64_with_registers(A64_LDR_IMMEDIATE, X17, X16) | a64_imm12(in_page / SLOT_SIZE));
    emit(writer, a64_with_registers(A64_ADD_IMMEDIATE, X16, X16) | a64_imm12(in_page));
}

static void emit_jump_and_padding(struct plt_writer *writer, uint64_t end)
{
    emit(writer, a64_with_registers(A64_BR, 0, X17));
    while (writer->offset < end)
        emit(writer, A64_NOP);
}

bool aarch64_write_plt(const struct plt *plt, uint8_t *code)
{
    struct plt_writer writer = { .plt = plt, .reaches = true };
    writer.code = code;
    if (plt->is_dynamic) {
        emit_landing_pad(&writer);
        emit(&writer, PUSH_X16_AND_X30);
        emit_slot_load(&writer, plt->slots_address - SLOT_SIZE);
        emit_jump_and_padding(&writer, HEADER_SIZE);
    }
    for (uint32_t i = 0; i < plt->count; i++) {
        emit_landing_pad(&writer);
        emit_slot_load(&writer, aarch64_plt_entry(plt, i).slot);
        if (has_signed_slots(plt))
            emit(&writer, A64_AUTIA1716);
        emit_jump_and_padding(&writer, entry_offset(plt, i + 1));
    }
    return writer.reaches;
}

id_vector aarch64_plt_tags(const struct plt *plt)
{
    id_vector tags = { 0 };
    if (has_landing_pads(plt))
        PUSH(&tags, DT_AARCH64_BTI_PLT);
    if (has_signed_slots(plt))
        PUSH(&tags, DT_AARCH64_PAC_PLT);
    if (plt->has_variant_calls)
        PUSH(&tags, DT_AARCH64_VARIANT_PCS);
    return tags;
}
