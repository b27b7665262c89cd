#include "targets/riscv_relocations.h"

/* Bits `high` to `low` of the value, moved so that the lowest is at bit `to`. */
static uint32_t move_bits(uint64_t value, unsigned high, unsigned low, unsigned to)
{
    return (value >> low & ((2U << (high - low)) - 1)) << to;
}

static uint64_t encode_s_type(uint64_t instruction, int64_t value)
{
    return (instruction & 0x01fff07f) | move_bits(value, 11, 5, 25) | move_bits(value, 4, 0, 7);
}

static uint64_t encode_b_type(uint64_t instruction, int64_t value)
{
    return (instruction & 0x01fff07f) | move_bits(value, 12, 12, 31) | move_bits(value, 10, 5, 25)
           | move_bits(value, 4, 1, 8) | move_bits(value, 11, 11, 7);
}

static uint64_t encode_j_type(uint64_t instruction, int64_t value)
{
    return (instruction & ~RV_U_IMMEDIATE) | move_bits(value, 20, 20, 31) | move_bits(value, 10, 1, 21)
           | move_bits(value, 11, 11, 20) | move_bits(value, 19, 12, 12);
}

static uint64_t encode_u_type(uint64_t instruction, int64_t value)
{
    return rv_u_type((uint32_t)instruction & ~RV_U_IMMEDIATE, 0, value);
}

/* An AUIPC, and the JALR after it. */
static uint64_t encode_call(uint64_t instructions, int64_t value)
{
    uint64_t jump = rv_i_type((instructions >> 32) & ~RV_I_IMMEDIATE, 0, 0, value);
    return encode_u_type(instructions, value) | jump << 32;
}

static uint64_t encode_compressed_branch(uint64_t instruction, int64_t value)
{
    return (instruction & 0xe383) | move_bits(value, 8, 8, 12) | move_bits(value, 4, 3, 10)
           | move_bits(value, 7, 6, 5) | move_bits(value, 2, 1, 3) | move_bits(value, 5, 5, 2);
}

static uint64_t encode_compressed_jump(uint64_t instruction, int64_t value)
{
    return (instruction & 0xe003) | move_bits(value, 11, 11, 12) | move_bits(value, 4, 4, 11)
           | move_bits(value, 9, 8, 9) | move_bits(value, 10, 10, 8) | move_bits(value, 6, 6, 7)
           | move_bits(value, 7, 7, 6) | move_bits(value, 3, 1, 3) | move_bits(value, 5, 5, 2);
}

/* C.LUI cannot load zero, so then it becomes C.LI. */
static uint64_t encode_compressed_lui(uint64_t instruction, int64_t value)
{
    uint32_t upper = rv_u_type(0, 0, value);
    if (upper == 0)
        return (instruction & RV_RD) | RV_C_LI;
    return (instruction & 0xef83) | move_bits(upper, 17, 17, 12) | move_bits(upper, 16, 12, 2);
}

static uint64_t encode_nothing(uint64_t instruction, int64_t value)
{
    (void)value;
    return instruction;
}

const struct encoding riscv_s_type = { .encode = encode_s_type };

#define UPPER_BITS(bits, encoder) SIGNED(bits), .shift = 12, ENCODED(.rounds = true, .encode = (encoder))
#define IN_U_TYPE RV_SIZE, UPPER_BITS(20, encode_u_type)
#define IN_CALL RV_CALL_SIZE, UPPER_BITS(20, encode_call), .shrinking = SHRINKS_ALONE
#define IN_BRANCH(size, bits, encoder) size, SIGNED(bits), ALIGNED(2), ENCODED(.encode = (encoder))

#define UPPER .shrinking = SHRINKS_AS_UPPER
#define LOWER .shrinking = SHRINKS_AS_LOWER
#define LEADER .leads_pair = true
#define SLOT LEADER, .takes_no_addend = true
#define DESCRIPTOR .sequence = SEQUENCE_TLSGD, .shrinking = SHRINKS_ALONE
#define SIGNED_OR_UNSIGNED_32 .bias = 1ULL << 31, .span = (3ULL << 31) - 1

/* The psABI lets these wrap around. */
#define DIFFERENCE(size, part) TERM_SYMBOL, FROM_ZERO, size, TRUNCATED, ENCODED(.operation = OPERATION_##part)
#define ULEB128_DIFFERENCE(part) \
    TERM_SYMBOL, FROM_ZERO, 1, TRUNCATED, ENCODED(.operation = OPERATION_##part, .is_uleb128 = true)

/* clang-format off */
const struct howto riscv_howtos[RISCV_HOWTO_COUNT] = {
    /* Marks. */
    HOWTO(R_RISCV_NONE,  TERM_NONE, FROM_ZERO, 0, TRUNCATED),
    HOWTO(R_RISCV_RELAX, TERM_NONE, FROM_ZERO, 0, TRUNCATED),
    HOWTO(R_RISCV_ALIGN, TERM_NONE, FROM_ZERO, 0, TRUNCATED, .shrinking = SHRINKS_AS_PADDING),

    /* Data. */
    HOWTO(R_RISCV_32,           TERM_SYMBOL,   FROM_ZERO,  4, SIGNED_OR_UNSIGNED_32, LOADER_32),
    HOWTO(R_RISCV_64,           TERM_SYMBOL,   FROM_ZERO,  8, TRUNCATED, LOADER_64),
    HOWTO(R_RISCV_32_PCREL,     TERM_SYMBOL,   FROM_PLACE, 4, SIGNED(32)),
    HOWTO(R_RISCV_PLT32,        TERM_PLT,      FROM_PLACE, 4, SIGNED(32)),
    HOWTO(R_RISCV_GOT32_PCREL,  TERM_GOT_SLOT, FROM_PLACE, 4, SIGNED(32)),
    HOWTO(R_RISCV_TLS_DTPREL32, TERM_DTPOFF,   FROM_ZERO,  4, SIGNED_OR_UNSIGNED_32),
    HOWTO(R_RISCV_TLS_DTPREL64, TERM_DTPOFF,   FROM_ZERO,  8, TRUNCATED),

    /* Differences between labels, which the assembler cannot know if the code between them may shrink. */
    HOWTO(R_RISCV_ADD8,        DIFFERENCE(1, ADD)),
    HOWTO(R_RISCV_ADD16,       DIFFERENCE(2, ADD)),
    HOWTO(R_RISCV_ADD32,       DIFFERENCE(4, ADD)),
    HOWTO(R_RISCV_ADD64,       DIFFERENCE(8, ADD)),
    HOWTO(R_RISCV_SET6,        DIFFERENCE(1, SET), .mask = 0x3f),
    HOWTO(R_RISCV_SET8,        DIFFERENCE(1, SET)),
    HOWTO(R_RISCV_SET16,       DIFFERENCE(2, SET)),
    HOWTO(R_RISCV_SET32,       DIFFERENCE(4, SET)),
    HOWTO(R_RISCV_SUB6,        DIFFERENCE(1, SUBTRACT), .mask = 0x3f),
    HOWTO(R_RISCV_SUB8,        DIFFERENCE(1, SUBTRACT)),
    HOWTO(R_RISCV_SUB16,       DIFFERENCE(2, SUBTRACT)),
    HOWTO(R_RISCV_SUB32,       DIFFERENCE(4, SUBTRACT)),
    HOWTO(R_RISCV_SUB64,       DIFFERENCE(8, SUBTRACT)),
    HOWTO(R_RISCV_SET_ULEB128, ULEB128_DIFFERENCE(SET)),
    HOWTO(R_RISCV_SUB_ULEB128, ULEB128_DIFFERENCE(SUBTRACT)),

    /* Branches and calls. */
    HOWTO(R_RISCV_BRANCH,     TERM_PLT, FROM_PLACE, IN_BRANCH(RV_SIZE, 13, encode_b_type)),
    HOWTO(R_RISCV_JAL,        TERM_PLT, FROM_PLACE, IN_BRANCH(RV_SIZE, 21, encode_j_type)),
    HOWTO(R_RISCV_RVC_BRANCH, TERM_PLT, FROM_PLACE, IN_BRANCH(RV_COMPRESSED_SIZE, 9, encode_compressed_branch)),
    HOWTO(R_RISCV_RVC_JUMP,   TERM_PLT, FROM_PLACE, IN_BRANCH(RV_COMPRESSED_SIZE, 12, encode_compressed_jump)),
    HOWTO(R_RISCV_CALL,       TERM_PLT, FROM_PLACE, IN_CALL),
    HOWTO(R_RISCV_CALL_PLT,   TERM_PLT, FROM_PLACE, IN_CALL),

    /* Absolute addresses. */
    HOWTO(R_RISCV_HI20,    TERM_SYMBOL, FROM_ZERO, IN_U_TYPE, UPPER),
    HOWTO(R_RISCV_RVC_LUI, TERM_SYMBOL, FROM_ZERO, RV_COMPRESSED_SIZE, UPPER_BITS(6, encode_compressed_lui)),
    HOWTO(R_RISCV_LO12_I,  TERM_SYMBOL, FROM_ZERO, IN_I_TYPE(TRUNCATED), LOWER, .is_low_bits = true),
    HOWTO(R_RISCV_LO12_S,  TERM_SYMBOL, FROM_ZERO, IN_S_TYPE(TRUNCATED), LOWER, .is_low_bits = true),

    /* An AUIPC, and the instructions that name it by a label. */
    HOWTO(R_RISCV_PCREL_HI20,   TERM_SYMBOL,   FROM_PLACE, IN_U_TYPE, LEADER, UPPER),
    HOWTO(R_RISCV_GOT_HI20,     TERM_GOT_SLOT, FROM_PLACE, IN_U_TYPE, SLOT),
    HOWTO(R_RISCV_TLS_GOT_HI20, TERM_GOTTPOFF, FROM_PLACE, IN_U_TYPE, SLOT),
    HOWTO(R_RISCV_TLS_GD_HI20,  TERM_TLSGD,    FROM_PLACE, IN_U_TYPE, SLOT),
    HOWTO(R_RISCV_PCREL_LO12_I, TERM_PAIRED,   FROM_PLACE, IN_I_TYPE(TRUNCATED), LOWER),
    HOWTO(R_RISCV_PCREL_LO12_S, TERM_PAIRED,   FROM_PLACE, IN_S_TYPE(TRUNCATED), LOWER),

    /* Local exec TLS. */
    HOWTO(R_RISCV_TPREL_HI20,   TERM_TPOFF, FROM_ZERO, IN_U_TYPE, UPPER),
    HOWTO(R_RISCV_TPREL_ADD,    TERM_TPOFF, FROM_ZERO, RV_SIZE, TRUNCATED, ENCODED(.encode = encode_nothing), UPPER),
    HOWTO(R_RISCV_TPREL_LO12_I, TERM_TPOFF, FROM_ZERO, IN_I_TYPE(TRUNCATED), LOWER),
    HOWTO(R_RISCV_TPREL_LO12_S, TERM_TPOFF, FROM_ZERO, IN_S_TYPE(TRUNCATED), LOWER),

    /* TLS descriptors. */
    HOWTO(R_RISCV_TLSDESC_HI20,      TERM_TLSDESC, FROM_PLACE, IN_U_TYPE, SLOT, DESCRIPTOR),
    HOWTO(R_RISCV_TLSDESC_LOAD_LO12, TERM_PAIRED,  FROM_ZERO,  IN_I_TYPE(TRUNCATED), DESCRIPTOR),
    HOWTO(R_RISCV_TLSDESC_ADD_LO12,  TERM_PAIRED,  FROM_ZERO,  IN_I_TYPE(TRUNCATED), DESCRIPTOR),
    HOWTO(R_RISCV_TLSDESC_CALL,      TERM_PAIRED,  FROM_ZERO,  RV_SIZE, TRUNCATED, ENCODED(.encode = encode_nothing),
          DESCRIPTOR),
};
/* clang-format on */
