/* Made-up rows, modelled on AArch64, RISC-V and ARM, for the kinds of field that x86 and SPARC lack.
 * The expected instructions are those that llvm-mc assembles. */
#include "relocate/evaluate.h"

#include <criterion/criterion.h>
#include <stdlib.h>

#define ROW(...) VARIANT(0, TERM_SYMBOL, __VA_ARGS__)

/* auipc takes the rounded upper bits, and the jalr after it the rest. */
static uint64_t encode_call_pair(uint64_t contents, int64_t value)
{
    return (contents & 0x000fffff00000fff) | ((value + 0x800) & 0xfffff000) | (uint64_t)value << 52;
}

/* Thumb's bl stores bits 23 and 22 as "equal to the sign". Its first halfword is the low half here. */
static uint64_t encode_thumb_call(uint64_t contents, int64_t value)
{
    uint64_t sign = value >> 24 & 1;
    return (contents & 0xd000f800) | sign << 10 | (value >> 12 & 0x3ff) | ((value >> 23 & 1) ^ sign ^ 1) << 29
           | ((value >> 22 & 1) ^ sign ^ 1) << 27 | (value >> 1 & 0x7ff) << 16;
}

static int64_t decode_thumb_call(uint64_t contents)
{
    uint64_t sign = contents >> 10 & 1;
    return sign_extend(sign << 24 | ((contents >> 29 & 1) ^ sign ^ 1) << 23
                           | ((contents >> 27 & 1) ^ sign ^ 1) << 22 | (contents & 0x3ff) << 12
                           | (contents >> 16 & 0x7ff) << 1,
                       25);
}

/* clang-format off */
static const struct howto adrp       = ROW(FROM_PAGE,  4, SIGNED(21), .shift = 12, .mask = 0x60ffffe0, .rotation = 2);
static const struct howto load_lo12  = ROW(FROM_ZERO,  4, TRUNCATED, .shift = 3, .mask = 0x1ff << 10, ALIGNED(8), .is_low_bits = true);
static const struct howto got_lo15   = ROW(FROM_GOT_PAGE, 4, UNSIGNED(12), .shift = 3, .mask = 0xfff << 10, ALIGNED(8));
static const struct howto hi20       = ROW(FROM_ZERO,  4, SIGNED(20), .shift = 12, .mask = 0xfffff000, ENCODED(.rounds = true));
static const struct howto lo12       = ROW(FROM_ZERO,  4, TRUNCATED, .mask = 0xfff00000);
static const struct howto branch     = ROW(FROM_PLACE, 4, SIGNED(13), ALIGNED(2),
                                           ENCODED(.runs = { { 1, 8, 4 }, { 5, 25, 6 }, { 11, 7, 1 }, { 12, 31, 1 } }));
static const struct howto call_pair  = ROW(FROM_PLACE, 8, SIGNED(20), .shift = 12, ENCODED(.rounds = true, .encode = encode_call_pair));
static const struct howto add16      = ROW(FROM_ZERO,  2, TRUNCATED, ENCODED(.operation = OPERATION_ADD));
static const struct howto sub16      = ROW(FROM_ZERO,  2, TRUNCATED, ENCODED(.operation = OPERATION_SUBTRACT));
static const struct howto set6       = ROW(FROM_ZERO,  1, UNSIGNED(6), .mask = 0x3f, ENCODED(.operation = OPERATION_SET));
static const struct howto sub6       = ROW(FROM_ZERO,  1, UNSIGNED(6), .mask = 0x3f, ENCODED(.operation = OPERATION_SUBTRACT));
static const struct howto set_uleb   = ROW(FROM_ZERO,  1, TRUNCATED, ENCODED(.operation = OPERATION_SET, .is_uleb128 = true));
static const struct howto sub_uleb   = ROW(FROM_ZERO,  1, TRUNCATED, ENCODED(.operation = OPERATION_SUBTRACT, .is_uleb128 = true));
static const struct howto arm_call   = ROW(FROM_PLACE, 4, SIGNED(24), .shift = 2, .mask = 0xffffff, ALIGNED(4));
static const struct howto arm_movt   = ROW(FROM_ZERO,  4, TRUNCATED, .shift = 16, .mask = 0xf0fff, ENCODED(.addend_is_unshifted = true));
static const struct howto thumb_load = ROW(FROM_ALIGNED_PLACE, 2, UNSIGNED(8), .shift = 2, .mask = 0xff, ALIGNED(4));
static const struct howto thumb_call = ROW(FROM_PLACE, 4, SIGNED(25), ENCODED(.encode = encode_thumb_call, .decode = decode_thumb_call));
/* clang-format on */

static struct field_writer writer;

static enum field_outcome apply(const struct howto *howto, uint8_t *field, uint64_t room,
                                uint64_t destination, uint64_t place)
{
    static const struct slots slots = { .plt = { .got_base = 0x20fd8 } };
    return write_field(&writer, howto, 0, field, 0, room,
                       measure_from(howto->origin, destination, place, &slots), false);
}

static uint64_t patched(const struct howto *howto, uint64_t instruction, uint64_t destination, uint64_t place)
{
    uint8_t field[8];
    store(field, howto->size, false, instruction);
    cr_assert_eq(apply(howto, field, howto->size, destination, place), FIELD_WRITTEN);
    return load(field, howto->size, false);
}

static enum field_outcome outcome_of(const struct howto *howto, uint64_t destination, uint64_t place)
{
    uint8_t field[8] = { 0 };
    return apply(howto, field, sizeof field, destination, place);
}

static int64_t random_signed(unsigned bits)
{
    return sign_extend((uint64_t)random() << 31 | random(), bits);
}

Test(relocation_fields, origins)
{
    cr_assert_eq(patched(&adrp, 0x90000000, 0x11000, 0x10ffc), 0xb0000000);
    cr_assert_eq(patched(&adrp, 0x90000000, 0x10ffc, 0x10000), 0x90000000);
    cr_assert_eq(patched(&adrp, 0x90000000, 0x0ffff, 0x10000), 0xf0ffffe0);
    cr_assert_eq(outcome_of(&adrp, 0xffffffff, 0xffc), FIELD_WRITTEN);
    cr_assert_eq(outcome_of(&adrp, 0x100000000, 0xffc), FIELD_OVERFLOWS);
    cr_assert_eq(patched(&got_lo15, 0xf9400000, 0x21008, 0), 0xf9480400);
    cr_assert_eq(outcome_of(&got_lo15, 0x28000, 0), FIELD_OVERFLOWS);
    cr_assert_eq(patched(&thumb_load, 0x4800, 0x1008, 0x1002), 0x4802);
}

Test(relocation_fields, scaled_fields_check_alignment)
{
    cr_assert_eq(patched(&load_lo12, 0xf9400000, 0x12345ff8, 0), 0xf947fc00);
    cr_assert_eq(outcome_of(&load_lo12, 0x12345ff4, 0), FIELD_MISALIGNED);
    cr_assert_eq(writer.refused, 0x12345ff4);
    cr_assert_eq(outcome_of(&branch, 0x1003, 0x1000), FIELD_MISALIGNED);
}

Test(relocation_fields, scattered_fields)
{
    cr_assert_eq(patched(&branch, 0x00b50063, 0x1000 - 2, 0x1000), 0xfeb50fe3);
    cr_assert_eq(patched(&branch, 0x00b50063, 0x1800, 0x1000), 0x00b500e3);
    cr_assert_eq(outcome_of(&branch, 0x2000, 0x1000), FIELD_OVERFLOWS);
    cr_assert_eq(patched(&thumb_call, 0xf800f000, 0x1000 - 4, 0x1000), 0xfffef7ff);
    cr_assert_eq(patched(&arm_movt, 0xe3400000, 0x12345678, 0), 0xe3410234);
}

Test(relocation_fields, rounded_halves_add_up)
{
    for (int i = 0; i < 10000; i++) {
        int64_t value = random_signed(31);
        cr_assert_eq(sign_extend(patched(&hi20, 0, value, 0), 32)
                         + sign_extend(patched(&lo12, 0, value, 0) >> 20, 12),
                     value);
        uint64_t pair = patched(&call_pair, 0, value, 0);
        cr_assert_eq(sign_extend(pair, 32) + sign_extend(pair >> 52, 12), value);
    }
    cr_assert_eq(outcome_of(&hi20, 0x7ffff7ff, 0), FIELD_WRITTEN);
    cr_assert_eq(outcome_of(&hi20, 0x7ffff800, 0), FIELD_OVERFLOWS);
    cr_assert(writer.lowest == -0x80000800LL && writer.highest == 0x7ffff7ff);
    writer = make_field_writer(4); /* With 32-bit addresses the sum wraps, so every value can be reached. */
    cr_assert_eq(patched(&hi20, 0, 0x7ffff800, 0), 0x80000000);
    cr_assert_eq(patched(&hi20, 0, 0xfffff800, 0), 0);
}

Test(relocation_fields, differences)
{
    uint8_t field[2] = { 3, 0 };
    cr_assert_eq(apply(&add16, field, 2, 0x123456789, 0), FIELD_WRITTEN);
    cr_assert_eq(apply(&sub16, field, 2, 0x123456000, 0), FIELD_WRITTEN);
    cr_assert_eq(load(field, 2, false), 0x78c);
    cr_assert_eq(patched(&sub16, 10, 3, 0), 7);

    field[0] = 0x40; /* DW_CFA_advance_loc */
    cr_assert_eq(apply(&set6, field, 1, 0x10041, 0), FIELD_WRITTEN);
    cr_assert_eq(apply(&sub6, field, 1, 0x1003c, 0), FIELD_WRITTEN);
    cr_assert_eq(field[0], 0x45);
    cr_assert_eq(apply(&set6, field, 1, 0x10041, 0), FIELD_WRITTEN);
    cr_assert_eq(apply(&sub6, field, 1, 0x10001, 0), FIELD_OVERFLOWS);
}

Test(relocation_fields, uleb128_keeps_its_length)
{
    uint8_t field[] = { 0x80, 0x80, 0x00, 0x55 };
    cr_assert_eq(field_size(&set_uleb, field, 0, sizeof field), 3);
    cr_assert_eq(apply(&set_uleb, field, sizeof field, 0x7000000000 + 300, 0), FIELD_WRITTEN);
    cr_assert_eq(apply(&sub_uleb, field, sizeof field, 0x7000000000, 0), FIELD_WRITTEN);
    cr_assert_arr_eq(field, "\xac\x82\x00\x55", sizeof field);
    cr_assert_eq(apply(&sub_uleb, field, sizeof field, 299, 0), FIELD_WRITTEN);
    cr_assert_arr_eq(field, "\x81\x80\x00\x55", sizeof field);

    cr_assert_eq(apply(&set_uleb, field, sizeof field, 5 + (1 << 21), 0), FIELD_WRITTEN);
    cr_assert_eq(apply(&sub_uleb, field, sizeof field, 5, 0), FIELD_OVERFLOWS);
    cr_assert_eq(writer.highest, (1 << 21) - 1);
    cr_assert_eq(apply(&set_uleb, field, 2, 0, 0), FIELD_OUTSIDE);
}

Test(relocation_fields, implicit_addends)
{
    cr_assert_eq(read_addend(&arm_call, (const uint8_t *)"\xfe\xff\xff\xeb", false), -8);
    cr_assert_eq(read_addend(&thumb_call, (const uint8_t *)"\xff\xf7\xfe\xff", false), -4);
    cr_assert_eq(read_addend(&arm_movt, (const uint8_t *)"\xfc\x0f\x4f\xe3", false), -4);
    cr_assert_eq(read_addend(&thumb_load, (const uint8_t *)"\xff\x48", false), 1020);
}

Test(relocation_fields, decoding_undoes_encoding)
{
    static const struct {
        const struct howto *howto;
        unsigned bits;
        int64_t step;
        uint32_t other_bits;
    } cases[] = {
        { &adrp, 21, 4096, 0x9f00001f },    { &branch, 12, 2, 0x01fff07f },
        { &arm_call, 24, 4, 0xff000000 },   { &arm_movt, 16, 1, 0xfff0f000 },
        { &thumb_call, 24, 2, 0xd000f800 },
    };
    for (size_t i = 0; i < 2000 * ARRAY_LENGTH(cases); i++) {
        __auto_type one = &cases[i % ARRAY_LENGTH(cases)];
        bool big_endian = random() & 1;
        uint32_t before = random_signed(32);
        int64_t addend = random_signed(one->bits) * one->step;
        uint8_t field[8];
        store(field, 4, big_endian, before);
        cr_assert(write_addend(one->howto, field, addend, big_endian));
        cr_assert_eq(read_addend(one->howto, field, big_endian), addend);
        cr_assert_eq((load(field, 4, big_endian) ^ before) & one->other_bits, 0);
        cr_assert_not(write_addend(one->howto, field, one->step << (one->bits - 1), big_endian));
    }
}
