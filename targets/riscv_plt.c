/* An entry jumps through its slot, and leaves its own address plus 12 in t1:
 *
 *     1:  auipc t3, %pcrel_hi(slot)
 *         ld    t3, %pcrel_lo(1b)(t3)
 *         jalr  t1, t3
 *         nop
 *
 * Until its function is bound, a slot leads to the header, so t3 is then the header's address. The header
 * works out the slot's offset from t1 - t3, and jumps to the loader's resolver. */
#include "targets/riscv_plt.h"

#include "targets/riscv_instructions.h"

enum {
    HEADER_SIZE = 32,
    ENTRY_SIZE = 16,
    AFTER_JUMP = 12,
};

/* A static program binds nothing lazily, so its PLT has no header. */
static uint64_t entry_offset(const struct plt *plt, uint32_t index)
{
    return (plt->is_dynamic ? HEADER_SIZE : 0) + (uint64_t)index * ENTRY_SIZE;
}

struct plt_sizes riscv_plt_sizes(const struct plt *plt)
{
    return (struct plt_sizes){ entry_offset(plt, plt->count), .alignment = ENTRY_SIZE, .entry = ENTRY_SIZE };
}

static struct plt_entry describe_entry(const struct plt *plt, uint32_t index, unsigned word_size)
{
    return (struct plt_entry){
        .address = plt->address + entry_offset(plt, index),
        .slot = plt->slots_address + (uint64_t)index * word_size,
        .initial_value = plt->address,
        .relocation_type = index < plt->import_count ? R_RISCV_JUMP_SLOT : R_RISCV_IRELATIVE,
    };
}

struct plt_entry riscv32_plt_entry(const struct plt *plt, uint32_t index)
{
    return describe_entry(plt, index, 4);
}

struct plt_entry riscv64_plt_entry(const struct plt *plt, uint32_t index)
{
    return describe_entry(plt, index, 8);
}

static void store_all(uint8_t *code, const uint32_t *instructions, size_t count)
{
    for (size_t i = 0; i < count; i++)
        rv_store(code + i * RV_SIZE, instructions[i]);
}

/* On RV32 addresses wrap around, so AUIPC reaches all of them. */
static bool is_within_reach(uint64_t distance, unsigned word_size)
{
    int64_t rounded = (int64_t)(distance + 0x800);
    return word_size == 4 || rounded == (int32_t)rounded;
}

static bool write_header(const struct plt *plt, uint8_t *code, unsigned word_size)
{
    uint64_t distance = plt->slots_address - (uint64_t)RISCV_RESERVED_GOT_SLOTS * word_size - plt->address;
    const uint32_t instructions[] = {
        rv_u_type(RV_AUIPC, RV_T2, distance),
        rv_i_type(RV_SUB, RV_T1, RV_T1, RV_T3),
        rv_i_type(rv_word_load(word_size), RV_T3, RV_T2, distance),
        rv_i_type(RV_ADDI, RV_T1, RV_T1, -(HEADER_SIZE + AFTER_JUMP)),
        rv_i_type(RV_ADDI, RV_T0, RV_T2, distance),
        rv_i_type(RV_SRLI, RV_T1, RV_T1, log2_ceiling(ENTRY_SIZE / word_size)),
        rv_i_type(rv_word_load(word_size), RV_T0, RV_T0, word_size),
        rv_i_type(RV_JALR, RV_ZERO, RV_T3, 0),
    };
    store_all(code, instructions, ARRAY_LENGTH(instructions));
    return is_within_reach(distance, word_size);
}

static bool write_plt(const struct plt *plt, uint8_t *code, unsigned word_size)
{
    bool reaches = !plt->is_dynamic || write_header(plt, code, word_size);
    for (uint32_t i = 0; i < plt->count; i++) {
        struct plt_entry entry = describe_entry(plt, i, word_size);
        uint64_t distance = entry.slot - entry.address;
        const uint32_t instructions[] = {
            rv_u_type(RV_AUIPC, RV_T3, distance),
            rv_i_type(rv_word_load(word_size), RV_T3, RV_T3, distance),
            rv_i_type(RV_JALR, RV_T1, RV_T3, 0),
            RV_NOP,
        };
        store_all(code + entry_offset(plt, i), instructions, ARRAY_LENGTH(instructions));
        reaches &= is_within_reach(distance, word_size);
    }
    return reaches;
}

bool riscv32_write_plt(const struct plt *plt, uint8_t *code)
{
    return write_plt(plt, code, 4);
}

bool riscv64_write_plt(const struct plt *plt, uint8_t *code)
{
    return write_plt(plt, code, 8);
}

id_vector riscv_plt_tags(const struct plt *plt)
{
    id_vector tags = { 0 };
    if (plt->has_variant_calls)
        PUSH(&tags, DT_RISCV_VARIANT_CC);
    return tags;
}
