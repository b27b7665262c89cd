/* A made-up target, with AArch64's large type numbers and RISC-V's pairs, in a made-up program that has one
 * section of code. */
#include "output/slices.h"
#include "relocate/evaluate.h"
#include "sections/relocations.h"

#include <criterion/criterion.h>

enum {
    R_NONE = 0,
    R_HI20 = 23,
    R_LO12 = 24,
    R_SET_ULEB128 = 60,
    R_SUB_ULEB128 = 61,
    R_ADD32 = 62,
    R_PAGE = 275,
    R_LOW_BITS = 277,
    R_CALL = 283,
    R_MOVW = 263,
    R_TPOFF = 549,
    R_TLSDESC_HI20 = 1031,
    R_TLSDESC_LO12 = 1032,
};

/* clang-format off */
static const struct howto howtos[] = {
    HOWTO(R_NONE,         TERM_NONE,    FROM_ZERO,  0, TRUNCATED),
    HOWTO(R_HI20,         TERM_SYMBOL,  FROM_PLACE, 4, SIGNED(20), .shift = 12, .mask = 0xfffff000, ENCODED(.rounds = true), .leads_pair = true),
    HOWTO(R_LO12,         TERM_PAIRED,  FROM_ZERO,  4, TRUNCATED, .mask = 0xfff00000),
    HOWTO(R_SET_ULEB128,  TERM_SYMBOL,  FROM_ZERO,  1, TRUNCATED, ENCODED(.operation = OPERATION_SET, .is_uleb128 = true)),
    HOWTO(R_SUB_ULEB128,  TERM_SYMBOL,  FROM_ZERO,  1, TRUNCATED, ENCODED(.operation = OPERATION_SUBTRACT, .is_uleb128 = true)),
    HOWTO(R_ADD32,        TERM_SYMBOL,  FROM_ZERO,  4, TRUNCATED, ENCODED(.operation = OPERATION_ADD)),
    HOWTO(R_MOVW,         TERM_SYMBOL,  FROM_ZERO,  4, TRUNCATED, .mask = 0xffff << 5),
    HOWTO(R_PAGE,         TERM_SYMBOL,  FROM_PAGE,  4, SIGNED(21), .shift = 12, .mask = 0x1fffff),
    HOWTO(R_LOW_BITS,     TERM_SYMBOL,  FROM_ZERO,  4, TRUNCATED, .mask = 0xfff << 10, .is_low_bits = true),
    HOWTO(R_CALL,         TERM_PLT,     FROM_PLACE, 4, SIGNED(26), .shift = 2, .mask = 0x3ffffff, .sequence = SEQUENCE_BRANCH),
    HOWTO(R_TPOFF,        TERM_TPOFF,   FROM_ZERO,  4, TRUNCATED),
    HOWTO(R_TLSDESC_HI20, TERM_TLSDESC, FROM_PLACE, 4, TRUNCATED, .sequence = SEQUENCE_TLSGD, .leads_pair = true),
    HOWTO(R_TLSDESC_LO12, TERM_PAIRED,  FROM_ZERO,  4, TRUNCATED, .sequence = SEQUENCE_TLSGD),
};
/* clang-format on */

static bool relax(const struct code_site *site, enum relaxation relaxation, struct fixup *fixup)
{
    (void)site;
    if (relaxation == RELAX_TO_LOCAL_EXEC)
        fixup->howto = &howtos[fixup->howto->leads_pair ? R_NONE : R_TPOFF];
    if (relaxation == RELAX_BRANCH_TO_NULL)
        fixup->howto = &howtos[R_NONE];
    return true;
}

static const struct target target = {
    .format = &elf64_little,
    .howtos = howtos,
    .howto_count = ARRAY_LENGTH(howtos),
    .relocation_type_mask = UINT32_MAX,
    .pairs_relocations = true,
    .relax = relax,
    .tls = { .variant = TLS_VARIANT_I, .tcb_size = 16, .dtp_bias = 0x800 },
};

/* A symbol's index is also its id. */
enum {
    LABEL = 1,
    VARIABLE,
    THREAD_VARIABLE,
    IMPORT,
    WEAK,
    SYMBOL_COUNT,
};

enum {
    CODE_ADDRESS = 0x10000,
    CODE_SIZE = 0x4000,
    LABEL_OFFSET = 0x10,
};

static uint8_t code[CODE_SIZE];
static struct input_section sections[2];
static struct symbol symbols[SYMBOL_COUNT] = {
    [LABEL] = { .index = LABEL, .section = 1, .strength = STRENGTH_STRONG },
    [VARIABLE] = { .index = VARIABLE, .strength = STRENGTH_STRONG },
    [THREAD_VARIABLE] = { .index = THREAD_VARIABLE, .strength = STRENGTH_STRONG, .flags = SYMBOL_TLS },
    [IMPORT] = { .strength = STRENGTH_SHARED, .flags = SYMBOL_PREEMPTIBLE },
    [WEAK] = { .strength = STRENGTH_UNDEFINED, .flags = SYMBOL_ABSOLUTE },
};
static uint64_t addresses[SYMBOL_COUNT] = {
    [LABEL] = CODE_ADDRESS + LABEL_OFFSET, [VARIABLE] = 0x23456, [THREAD_VARIABLE] = 0x30008
};
static struct options options;
static struct program program;
static struct layout layout = { .program = &program,
                                .symbol_addresses = addresses,
                                .tls = { .address = 0x30000, .alignment = 64 } };
static const struct slots slots = { .layout = &layout };
static struct relocation_rules rules;

static void make_program(enum output_kind kind, const struct elf_relocation *relocations, size_t count)
{
    static const struct elf_symbol records[SYMBOL_COUNT] = { [LABEL] = { .value = LABEL_OFFSET } };
    static uint32_t ids[SYMBOL_COUNT] = { 0, LABEL, VARIABLE, THREAD_VARIABLE, IMPORT, WEAK };
    static struct object object = { .table = { .symbols = records, .count = SYMBOL_COUNT },
                                    .symbol_ids = ids };
    options = (struct options){ .kind = kind, .copy_relocations = true };
    program =
        (struct program){ .options = &options, .target = &target, .sections = sections, .symbols = symbols };
    PUSH(&program.objects, (struct linked_object){ .source = &object });
    sections[1] = (struct input_section){ .contents = code,
                                          .size = CODE_SIZE,
                                          .kind = SECTION_PLAIN,
                                          .flags = SHF_ALLOC | SHF_EXECINSTR,
                                          .relocations = relocations,
                                          .relocation_count = count };
    sort_relocations(&sections[1], &target);
    layout.thread_pointer = thread_pointer_for(&target.tls, &layout.tls);
    rules = make_relocation_rules(&program);
}

/* The cursor is aimed at that one alone, as if the others were in another slice. */
static struct relaxed_relocation take(size_t index, uint64_t *value)
{
    struct relocation_cursor cursor;
    start_cursor(&cursor, &rules, &sections[1]);
    aim_cursor(&cursor, (const struct elf_relocation *)sections[1].relocations + index, 1);
    struct relaxed_relocation relocation;
    take_relocation(&cursor, &relocation);
    cr_assert_eq(relocations_left(&cursor), 0);
    if (value)
        cr_assert(evaluate_relocation(&slots, &cursor, &relocation, CODE_ADDRESS, value));
    return relocation;
}

static enum action action(unsigned type, uint32_t symbol)
{
    return choose_action(&rules, howto_of(&target, type), &symbols[symbol], false);
}

Test(relocation_rules, types_are_large_and_sparse)
{
    make_program(OUTPUT_PIE, NULL, 0);
    cr_assert_eq(howto_of(&target, R_TLSDESC_LO12)->type, R_TLSDESC_LO12);
    cr_assert_eq(howto_of(&target, R_PAGE - 256)->term, TERM_UNSUPPORTED);
    cr_assert_eq(howto_of(&target, R_PAGE + 65536)->term, TERM_UNSUPPORTED);
    cr_assert_eq(usual_action(&rules, &howtos[R_PAGE], &symbols[VARIABLE]), ACTION_NONE);
    cr_assert_eq(usual_action(&rules, &howtos[R_TLSDESC_HI20], &symbols[VARIABLE]), ACTION_UNKNOWN);
}

Test(relocation_rules, low_bits_and_differences_are_position_independent)
{
    make_program(OUTPUT_SHARED, NULL, 0);
    cr_assert_eq(action(R_LOW_BITS, VARIABLE), ACTION_NONE);
    cr_assert_eq(action(R_ADD32, VARIABLE), ACTION_NONE);
    cr_assert_eq(action(R_MOVW, VARIABLE), ACTION_IMPOSSIBLE);
    cr_assert_eq(action(R_LOW_BITS, IMPORT), ACTION_IMPOSSIBLE);
    cr_assert_eq(action(R_ADD32, IMPORT), ACTION_IMPOSSIBLE);
    make_program(OUTPUT_PIE, NULL, 0);
    cr_assert_eq(action(R_PAGE, IMPORT), ACTION_FIX_ADDRESS);
    cr_assert_eq(action(R_LOW_BITS, IMPORT), ACTION_FIX_ADDRESS);
}

Test(relocation_rules, paired_relocation_finds_its_leader)
{
    static const struct elf_relocation relocations[] = {
        { 0x3000, ELF64_R_INFO(LABEL, R_LO12), 0 },
        { LABEL_OFFSET, ELF64_R_INFO(0, R_NONE), 0 },
        { LABEL_OFFSET, ELF64_R_INFO(VARIABLE, R_HI20), 8 },
        { 0, ELF64_R_INFO(LABEL, R_LO12), 0 },
    };
    make_program(OUTPUT_PIE, relocations, ARRAY_LENGTH(relocations));
    for (size_t index = 0; index <= 3; index += 3) {
        uint64_t value;
        struct relaxed_relocation relocation = take(index, &value);
        cr_assert(relocation.fault == FAULT_NONE && relocation.symbol == VARIABLE);
        cr_assert_eq(relocation.fixup.howto, &howtos[R_LO12]);
        cr_assert_eq(relocation.fixup.offset, index ? 0x3000 : 0);
        cr_assert_eq(value, addresses[VARIABLE] + 8 - addresses[LABEL]);
    }
}

Test(relocation_rules, paired_relocation_without_a_leader_is_a_fault)
{
    static const struct elf_relocation relocations[] = {
        { 0, ELF64_R_INFO(LABEL, R_LO12), 0 },    /* At the label is one that leads no pair. */
        { 4, ELF64_R_INFO(VARIABLE, R_LO12), 8 }, /* The label is in another section. */
        { 8, ELF64_R_INFO(VARIABLE, R_HI20), 0 },
        { 12, ELF64_R_INFO(LABEL, R_LO12), 4 }, /* The leader's symbol does not exist. */
        { LABEL_OFFSET, ELF64_R_INFO(VARIABLE, R_PAGE), 0 },
        { LABEL_OFFSET + 4, ELF64_R_INFO(SYMBOL_COUNT, R_HI20), 0 },
    };
    make_program(OUTPUT_PIE, relocations, ARRAY_LENGTH(relocations));
    cr_assert_eq(take(0, NULL).fault, FAULT_NO_LEADER);
    cr_assert_eq(take(1, NULL).fault, FAULT_NO_LEADER);
    cr_assert_eq(take(3, NULL).fault, FAULT_NO_LEADER);
}

Test(relocation_rules, pair_is_relaxed_by_the_leaders_symbol)
{
    static const struct elf_relocation relocations[] = {
        { LABEL_OFFSET, ELF64_R_INFO(THREAD_VARIABLE, R_TLSDESC_HI20), 4 },
        { 0x2000, ELF64_R_INFO(LABEL, R_TLSDESC_LO12), 0 },
    };
    make_program(OUTPUT_SHARED, relocations, ARRAY_LENGTH(relocations));
    cr_assert_eq(take(1, NULL).formula->term, TERM_TLSDESC);
    make_program(OUTPUT_PIE, relocations, ARRAY_LENGTH(relocations));
    uint64_t value;
    cr_assert_eq(take(1, &value).fixup.howto, &howtos[R_TPOFF]);
    cr_assert_eq(value, 64 + 8 + 4); /* The TCB is padded to the block's alignment. */
}

Test(relocation_rules, branch_to_null_can_be_removed)
{
    static const struct elf_relocation relocations[] = { { 0, ELF64_R_INFO(WEAK, R_CALL), 0 },
                                                         { 4, ELF64_R_INFO(LABEL, R_CALL), 0 } };
    make_program(OUTPUT_EXECUTABLE, relocations, ARRAY_LENGTH(relocations));
    cr_assert_eq(take(0, NULL).fixup.howto, &howtos[R_NONE]);
    cr_assert_eq(take(1, NULL).fixup.howto, &howtos[R_CALL]);
}

Test(relocation_rules, slices_keep_a_difference_whole)
{
    struct elf_relocation relocations[3 * CODE_SIZE / 8];
    for (size_t i = 0; i < ARRAY_LENGTH(relocations); i++) {
        const unsigned types[] = { R_SET_ULEB128, R_SUB_ULEB128, R_NONE };
        relocations[i] = (struct elf_relocation){ i / 3 * 8, ELF64_R_INFO(LABEL, types[i % 3]), 0 };
        memset(code + relocations[i].offset, 0x80, 4); /* Five bytes in all. */
    }
    make_program(OUTPUT_PIE, relocations, ARRAY_LENGTH(relocations));
    sections[1].flags = 0;
    slice_vector slices = slice_section(&program, &sections[1], 101);
    cr_assert_gt(slices.count, 100);
    FOR_EACH(slice, &slices) {
        uint64_t end = slice->offset + slice->size;
        cr_assert(end % 8 == 0 || end % 8 >= 5);
        cr_assert_eq(slice->first_relocation + slice->relocation_count, 3 * divide_rounding_up(end, 8));
    }
}

Test(relocation_rules, tls_layouts)
{
    const struct elf_segment block = { .address = 0x1000, .memory_size = 0x14, .alignment = 8 };
    cr_assert_eq(thread_pointer_for(&(struct tls_layout){ .variant = TLS_VARIANT_II }, &block), 0x1018);
    cr_assert_eq(thread_pointer_for(&(struct tls_layout){ .variant = TLS_VARIANT_I }, &block), 0x1000);
    cr_assert_eq(thread_pointer_for(&(struct tls_layout){ .variant = TLS_VARIANT_I, .tcb_size = 16 }, &block),
                 0xff0);
    cr_assert_eq(
        thread_pointer_for(&(struct tls_layout){ .variant = TLS_VARIANT_I, .tp_bias = 0x7000 }, &block),
        0x8000);
    make_program(OUTPUT_SHARED, NULL, 0);
    cr_assert_eq(term_value(&slots, TERM_DTPOFF, THREAD_VARIABLE, 0), (uint64_t)8 - 0x800);
    cr_assert_eq(term_value(&slots, TERM_BLOCK_OFFSET, THREAD_VARIABLE, 0), 8);
}
