#include "targets/arm_fields.h"

#include "targets/arm_instructions.h"

#define ARM_ADDS_OFFSET (1U << 23) /* In a load or store. */
#define ARM_ADD_OPCODE (4U << 21)
#define ARM_SUB_OPCODE (2U << 21)
#define ARM_DATA_OPCODE (15U << 21)
#define THUMB_ADDS_OFFSET WIDE_THUMB(0x0080, 0)
#define THUMB_ADR_SUBTRACTS WIDE_THUMB(0x00a0, 0)

static uint32_t magnitude_of(int64_t value)
{
    return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

static int64_t with_sign(uint32_t magnitude, bool is_positive)
{
    return is_positive ? magnitude : -(int64_t)magnitude;
}

static bool leads_to_thumb(int64_t value)
{
    return value & THUMB_BIT;
}

/* A call's value has the lowest bit of its destination, which chooses between BL and BLX. */
static uint64_t encode_arm_branch(uint64_t instruction, int64_t value)
{
    if (leads_to_thumb(value))
        return arm_with_branch_offset(ARM_BLX, value);
    return arm_with_branch_offset(arm_is_blx(instruction) ? ARM_BL : instruction, value);
}

static bool is_aligned_for_call(int64_t value)
{
    return leads_to_thumb(value) || value % ARM_SIZE == 0;
}

/* BLX counts from its place rounded down to a word, which makes the distance to ARM code a multiple of 4. */
static uint64_t encode_thumb_call(uint64_t instruction, int64_t value)
{
    (void)instruction;
    if (leads_to_thumb(value))
        return thumb_with_branch_offset(THUMB_BL, value);
    return thumb_with_branch_offset(THUMB_BLX, (value + THUMB_SIZE) & -ARM_SIZE);
}

const struct encoding arm_call_field = { .encode = encode_arm_branch,
                                         .decode = arm_branch_offset,
                                         .encode_addend = arm_with_branch_offset,
                                         .fits = is_aligned_for_call };
const struct encoding arm_jump_field = { .encode = encode_arm_branch,
                                         .decode = arm_branch_offset,
                                         .encode_addend = arm_with_branch_offset };
const struct encoding thumb_call_field = { .encode = encode_thumb_call,
                                           .decode = thumb_branch_offset,
                                           .encode_addend = thumb_with_branch_offset };
const struct encoding thumb_jump_field = { .encode = thumb_with_branch_offset,
                                           .decode = thumb_branch_offset };
const struct encoding thumb_conditional_jump_field = {
    .runs = { { 0, 16, 11 }, { 11, 0, 6 }, { 17, 29, 1 }, { 18, 27, 1 }, { 19, 10, 1 } }
};
const struct encoding thumb_short_jump_field = { .fits = leads_to_thumb };

/* The fields that count only forwards hold the usual addend of -4 as their highest value. */
static int64_t forward_addend(uint64_t offset, uint64_t mask)
{
    return (int64_t)((offset + THUMB_PC_BIAS) & mask) - THUMB_PC_BIAS;
}

static int64_t decode_compare_and_jump(uint64_t instruction)
{
    return forward_addend((instruction >> 9 & 1) << 6 | (instruction >> 3 & 0x1f) << 1, 0x7f);
}

static int64_t decode_literal(uint64_t instruction)
{
    return forward_addend((instruction & 0xff) << 2, 0x3ff);
}

const struct encoding thumb_compare_and_jump_field = { .runs = { { 0, 3, 5 }, { 5, 9, 1 } },
                                                       .decode = decode_compare_and_jump,
                                                       .fits = leads_to_thumb };
const struct encoding thumb_literal_field = { .decode = decode_literal };

static int64_t decode_prel31(uint64_t word)
{
    return sign_extend(word & INT32_MAX, 31);
}

static int64_t decode_byte(uint64_t instruction)
{
    return (int64_t)(instruction & 0xff);
}

const struct encoding arm_prel31_field = { .decode = decode_prel31 };
const struct encoding arm_move_field = { .runs = { { 0, 0, 12 }, { 12, 16, 4 } },
                                         .addend_is_unshifted = true };
const struct encoding thumb_move_field = {
    .runs = { { 0, 16, 8 }, { 8, 28, 3 }, { 11, 10, 1 }, { 12, 0, 4 } },
    .addend_is_unshifted = true,
};
const struct encoding thumb_byte_field = { .decode = decode_byte, .addend_is_unshifted = true };

static uint64_t encode_wide_literal(uint64_t instruction, int64_t value)
{
    return (instruction & ~(THUMB_ADDS_OFFSET | WIDE_THUMB(0, 0x0fff))) | (value < 0 ? 0 : THUMB_ADDS_OFFSET)
           | WIDE_THUMB(0, magnitude_of(value) & 0xfff);
}

static int64_t decode_wide_literal(uint64_t instruction)
{
    return with_sign(instruction >> 16 & 0xfff, instruction & THUMB_ADDS_OFFSET);
}

/* Its twelve bits lie where the lowest twelve of MOVW do. */
static uint64_t encode_adr(uint64_t instruction, int64_t value)
{
    uint32_t bare = instruction & ~(THUMB_ADR_SUBTRACTS | WIDE_THUMB(0x0400, 0x70ff));
    return thumb_with_imm16(bare | (value < 0 ? THUMB_ADR_SUBTRACTS : 0), magnitude_of(value) & 0xfff);
}

static int64_t decode_adr(uint64_t instruction)
{
    return with_sign((instruction >> 16 & 0xff) | (instruction >> 28 & 7) << 8
                         | (instruction >> 10 & 1) << 11,
                     !(instruction & THUMB_ADR_SUBTRACTS));
}

const struct encoding thumb_wide_literal_field = { .encode = encode_wide_literal,
                                                   .decode = decode_wide_literal };
const struct encoding thumb_adr_field = { .encode = encode_adr, .decode = decode_adr };

/* An ADD or SUB holds only eight bits, at an even position. So a distance is cut into groups, from its
 * highest bits down, and a load at the end of the sequence takes whatever is left:
 *
 *     add r0, pc, #0x120000      G0 of 0x120345
 *     ldr r0, [r0, #0x345]       what remains after G0
 */
static unsigned shift_of_group(uint32_t rest)
{
    return rest > UINT8_MAX ? 24 - (__builtin_clz(rest) & ~1) : 0;
}

static uint32_t rest_before_group(int64_t value, unsigned group)
{
    uint32_t rest = magnitude_of(value);
    for (unsigned i = 0; i < group; i++)
        rest &= (1U << shift_of_group(rest)) - 1;
    return rest;
}

static uint64_t encode_add(uint64_t instruction, bool is_negative, uint32_t rest)
{
    unsigned shift = shift_of_group(rest);
    unsigned rotation = (32 - shift) % 32 / 2;
    return (instruction & ~(ARM_DATA_OPCODE | 0xfff)) | (is_negative ? ARM_SUB_OPCODE : ARM_ADD_OPCODE)
           | rotation << 8 | rest >> shift;
}

static int64_t decode_add(uint64_t instruction)
{
    unsigned rotation = 2 * (instruction >> 8 & 0xf);
    uint64_t bits = instruction & 0xff;
    return with_sign((bits << 32 | bits) >> rotation, (instruction & ARM_DATA_OPCODE) != ARM_SUB_OPCODE);
}

static bool fits_add(uint32_t rest)
{
    return rest % (1U << shift_of_group(rest)) == 0;
}

static uint64_t with_offset(uint64_t instruction, bool is_negative, uint32_t mask, uint32_t bits)
{
    return (instruction & ~(ARM_ADDS_OFFSET | mask)) | (is_negative ? 0 : ARM_ADDS_OFFSET) | (bits & mask);
}

static uint64_t encode_load(uint64_t instruction, bool is_negative, uint32_t rest)
{
    return with_offset(instruction, is_negative, 0xfff, rest);
}

static int64_t decode_load(uint64_t instruction)
{
    return with_sign(instruction & 0xfff, instruction & ARM_ADDS_OFFSET);
}

static bool fits_load(uint32_t rest)
{
    return rest <= 0xfff;
}

static uint64_t encode_halfword_load(uint64_t instruction, bool is_negative, uint32_t rest)
{
    return with_offset(instruction, is_negative, 0xf0f, (rest & 0xf0) << 4 | (rest & 0xf));
}

static int64_t decode_halfword_load(uint64_t instruction)
{
    return with_sign((instruction >> 4 & 0xf0) | (instruction & 0xf), instruction & ARM_ADDS_OFFSET);
}

static bool fits_halfword_load(uint32_t rest)
{
    return rest <= 0xff;
}

static uint64_t encode_coprocessor_load(uint64_t instruction, bool is_negative, uint32_t rest)
{
    return with_offset(instruction, is_negative, 0xff, rest / 4);
}

static int64_t decode_coprocessor_load(uint64_t instruction)
{
    return with_sign((instruction & 0xff) * 4, instruction & ARM_ADDS_OFFSET);
}

static bool fits_coprocessor_load(uint32_t rest)
{
    return rest % 4 == 0 && rest / 4 <= 0xff;
}

#define GROUP_FUNCTIONS(kind, group) \
    static uint64_t encode_##kind##_##group(uint64_t instruction, int64_t value) \
    { \
        return encode_##kind(instruction, value < 0, rest_before_group(value, group)); \
    } \
    static bool fits_##kind##_##group(int64_t value) \
    { \
        return fits_##kind(rest_before_group(value, group)); \
    }

/* In every group, the field holds the whole addend. */
#define GROUP_FIELD(kind, group, fits_) \
    { \
        .encode = encode_##kind##_##group, .decode = decode_##kind, .encode_addend = encode_##kind##_0, \
        .fits = (fits_) \
    }

#define GROUP_FIELDS(kind) \
    GROUP_FUNCTIONS(kind, 0) \
    GROUP_FUNCTIONS(kind, 1) \
    GROUP_FUNCTIONS(kind, 2) \
    const struct encoding arm_##kind##_fields[ARM_GROUP_COUNT] = { GROUP_FIELD(kind, 0, fits_##kind##_0), \
                                                                   GROUP_FIELD(kind, 1, fits_##kind##_1), \
                                                                   GROUP_FIELD(kind, 2, fits_##kind##_2) }

GROUP_FIELDS(add);
GROUP_FIELDS(load);
GROUP_FIELDS(halfword_load);
GROUP_FIELDS(coprocessor_load);

const struct encoding arm_unchecked_add_fields[ARM_GROUP_COUNT] = { GROUP_FIELD(add, 0, NULL),
                                                                    GROUP_FIELD(add, 1, NULL),
                                                                    GROUP_FIELD(add, 2, NULL) };
