/* The relocation types of aaelf32. Those that count from a static base (SB) are left out, since no layout
 * here has one. */
#include "targets/arm_relocations.h"

#include "targets/arm_fields.h"

#define WORD 4, TRUNCATED
#define SIGNED_WORD 4, SIGNED(32)
#define EITHER_DIRECTION(most) .bias = (most), .span = 2ULL * (most)
#define NO_THUMB_BIT .mode = MODE_BIT_DROPPED

#define ARM_BRANCH(field) FROM_PLACE, 4, SIGNED(26), .encoding = &(field), .mode = MODE_BRANCH_FROM_EVEN
#define THUMB_BRANCH(size, ...) FROM_PLACE, size, .mode = MODE_BRANCH_FROM_ODD, __VA_ARGS__
#define FAR .sequence = SEQUENCE_BRANCH, .may_use_thunk = true
#define ARM_JUMP TERM_PLT, ARM_BRANCH(arm_jump_field), ALIGNED(4), FAR
/* These reach neither the PLT nor a thunk. */
#define NEAR(size, ...) \
    TERM_SYMBOL, THUMB_BRANCH(size, .shift = 1, .binds_locally = true, .is_dereferenced = true, __VA_ARGS__)
#define FUTURE_BRANCH(bits) \
    NEAR(4, SIGNED(bits), ENCODED(.runs = { { 0, 27, 1 }, { 1, 17, 10 }, { 11, 0, (bits)-11 } }))

#define LOW_HALF(field) WORD, .encoding = &(field)
#define HIGH_HALF(field) WORD, .encoding = &(field), .shift = 16
#define BYTE_NUMBER(number) \
    TERM_SYMBOL, FROM_ZERO, 2, TRUNCATED, .mask = 0xff, .shift = 8 * (number), .encoding = &thumb_byte_field
#define OFFSET12 4, EITHER_DIRECTION(0xfff), .encoding = &arm_load_fields[0]
#define ADD_GROUP(field) TERM_SYMBOL, FROM_PLACE, SIGNED_WORD, .encoding = &(field), .binds_locally = true
#define LOAD_GROUP(field) ADD_GROUP(field), NO_THUMB_BIT
#define LITERAL(size, ...) TERM_SYMBOL, FROM_ALIGNED_PLACE, size, .binds_locally = true, __VA_ARGS__
#define MARKER(sequence_) TERM_NONE, FROM_ZERO, 0, .sequence = (sequence_)

/* Lets a macro above stand for several of a row's arguments. */
#define ROW(type, ...) [type] = EXPANDED_ROW(#type, type, __VA_ARGS__)
#define EXPANDED_ROW(...) NAMED_HOWTO(__VA_ARGS__)

const struct howto arm_howtos[ARM_HOWTO_COUNT] = {
    ROW(R_ARM_NONE, MARKER(SEQUENCE_NONE)),
    ROW(R_ARM_GNU_VTENTRY, MARKER(SEQUENCE_NONE)),
    ROW(R_ARM_GNU_VTINHERIT, MARKER(SEQUENCE_NONE)),
    ROW(R_ARM_V4BX, MARKER(SEQUENCE_CONFIGURED)),

    /* Data */
    ROW(R_ARM_ABS32, TERM_SYMBOL, FROM_ZERO, WORD, LOADER),
    ROW(R_ARM_REL32, TERM_SYMBOL, FROM_PLACE, WORD),
    ROW(R_ARM_ABS32_NOI, TERM_SYMBOL, FROM_ZERO, WORD, NO_THUMB_BIT),
    ROW(R_ARM_REL32_NOI, TERM_SYMBOL, FROM_PLACE, WORD, NO_THUMB_BIT),
    ROW(R_ARM_ABS16, TERM_SYMBOL, FROM_ZERO, 2, .bias = 0x8000, .span = 0x17fff, NO_THUMB_BIT),
    ROW(R_ARM_ABS8, TERM_SYMBOL, FROM_ZERO, 1, .bias = 0x80, .span = 0x17f, NO_THUMB_BIT),
    /* An exception table names its personality routine by this, and that may be in a library. */
    ROW(R_ARM_PREL31, TERM_PLT, FROM_PLACE, 4, SIGNED(31), .mask = INT32_MAX, .encoding = &arm_prel31_field),
    ROW(R_ARM_TARGET1, TERM_SYMBOL, FROM_ZERO, WORD, .sequence = SEQUENCE_CONFIGURED),
    ROW(R_ARM_TARGET2, TERM_GOT_SLOT, FROM_PLACE, WORD, .sequence = SEQUENCE_CONFIGURED),

    /* Branches */
    ROW(R_ARM_CALL, TERM_PLT, ARM_BRANCH(arm_call_field), FAR),
    ROW(R_ARM_JUMP24, ARM_JUMP),
    ROW(R_ARM_PC24, ARM_JUMP),
    ROW(R_ARM_PLT32, ARM_JUMP),
    ROW(R_ARM_THM_CALL, TERM_PLT, THUMB_BRANCH(4, SIGNED(25), .encoding = &thumb_call_field, FAR)),
    ROW(R_ARM_THM_JUMP24, TERM_PLT, THUMB_BRANCH(4, SIGNED(25), .encoding = &thumb_jump_field, FAR)),
    ROW(R_ARM_THM_JUMP19, TERM_PLT,
        THUMB_BRANCH(4, SIGNED(20), .shift = 1, .encoding = &thumb_conditional_jump_field, FAR)),
    ROW(R_ARM_THM_JUMP11,
        NEAR(2, SIGNED(11), .mask = 0x7ff, .encoding = &thumb_short_jump_field, .sequence = SEQUENCE_BRANCH)),
    ROW(R_ARM_THM_JUMP8,
        NEAR(2, SIGNED(8), .mask = 0xff, .encoding = &thumb_short_jump_field, .sequence = SEQUENCE_BRANCH)),
    ROW(R_ARM_THM_JUMP6,
        NEAR(2, UNSIGNED(6), .encoding = &thumb_compare_and_jump_field, .sequence = SEQUENCE_BRANCH)),
    ROW(R_ARM_THM_BF12, FUTURE_BRANCH(12)),
    ROW(R_ARM_THM_BF16, FUTURE_BRANCH(16)),
    ROW(R_ARM_THM_BF18, FUTURE_BRANCH(18)),

    /* Addresses that are built from pieces */
    ROW(R_ARM_MOVW_ABS_NC, TERM_SYMBOL, FROM_ZERO, LOW_HALF(arm_move_field)),
    ROW(R_ARM_MOVT_ABS, TERM_SYMBOL, FROM_ZERO, HIGH_HALF(arm_move_field)),
    ROW(R_ARM_MOVW_PREL_NC, TERM_SYMBOL, FROM_PLACE, LOW_HALF(arm_move_field)),
    ROW(R_ARM_MOVT_PREL, TERM_SYMBOL, FROM_PLACE, HIGH_HALF(arm_move_field)),
    ROW(R_ARM_THM_MOVW_ABS_NC, TERM_SYMBOL, FROM_ZERO, LOW_HALF(thumb_move_field)),
    ROW(R_ARM_THM_MOVT_ABS, TERM_SYMBOL, FROM_ZERO, HIGH_HALF(thumb_move_field)),
    ROW(R_ARM_THM_MOVW_PREL_NC, TERM_SYMBOL, FROM_PLACE, LOW_HALF(thumb_move_field)),
    ROW(R_ARM_THM_MOVT_PREL, TERM_SYMBOL, FROM_PLACE, HIGH_HALF(thumb_move_field)),
    ROW(R_ARM_THM_ALU_ABS_G0_NC, BYTE_NUMBER(0)),
    ROW(R_ARM_THM_ALU_ABS_G1_NC, BYTE_NUMBER(1)),
    ROW(R_ARM_THM_ALU_ABS_G2_NC, BYTE_NUMBER(2)),
    ROW(R_ARM_THM_ALU_ABS_G3, BYTE_NUMBER(3)),
    ROW(R_ARM_ALU_PC_G0_NC, ADD_GROUP(arm_unchecked_add_fields[0])),
    ROW(R_ARM_ALU_PC_G1_NC, ADD_GROUP(arm_unchecked_add_fields[1])),
    ROW(R_ARM_ALU_PC_G0, ADD_GROUP(arm_add_fields[0])),
    ROW(R_ARM_ALU_PC_G1, ADD_GROUP(arm_add_fields[1])),
    ROW(R_ARM_ALU_PC_G2, ADD_GROUP(arm_add_fields[2])),
    ROW(R_ARM_LDR_PC_G0, LOAD_GROUP(arm_load_fields[0])),
    ROW(R_ARM_LDR_PC_G1, LOAD_GROUP(arm_load_fields[1])),
    ROW(R_ARM_LDR_PC_G2, LOAD_GROUP(arm_load_fields[2])),
    ROW(R_ARM_LDRS_PC_G0, LOAD_GROUP(arm_halfword_load_fields[0])),
    ROW(R_ARM_LDRS_PC_G1, LOAD_GROUP(arm_halfword_load_fields[1])),
    ROW(R_ARM_LDRS_PC_G2, LOAD_GROUP(arm_halfword_load_fields[2])),
    ROW(R_ARM_LDC_PC_G0, LOAD_GROUP(arm_coprocessor_load_fields[0])),
    ROW(R_ARM_LDC_PC_G1, LOAD_GROUP(arm_coprocessor_load_fields[1])),
    ROW(R_ARM_LDC_PC_G2, LOAD_GROUP(arm_coprocessor_load_fields[2])),

    /* Offsets in loads */
    ROW(R_ARM_ABS12, TERM_SYMBOL, FROM_ZERO, OFFSET12, NO_THUMB_BIT),
    ROW(R_ARM_THM_ABS5, TERM_SYMBOL, FROM_ZERO, 2, UNSIGNED(5), .shift = 2, .mask = 0x7c0, ALIGNED(4)),
    ROW(R_ARM_THM_PC8, LITERAL(2, UNSIGNED(8), .shift = 2, .mask = 0xff, ALIGNED(4),
                               .encoding = &thumb_literal_field, NO_THUMB_BIT)),
    ROW(R_ARM_THM_PC12,
        LITERAL(4, EITHER_DIRECTION(0xfff), .encoding = &thumb_wide_literal_field, NO_THUMB_BIT)),
    ROW(R_ARM_THM_ALU_PREL_11_0, LITERAL(4, EITHER_DIRECTION(0xfff), .encoding = &thumb_adr_field)),

    /* The GOT */
    ROW(R_ARM_BASE_PREL, TERM_GOT_BASE, FROM_PLACE, WORD),
    ROW(R_ARM_BASE_ABS, TERM_GOT_BASE, FROM_ZERO, WORD),
    ROW(R_ARM_GOT_BREL, TERM_GOT_SLOT, FROM_GOT, WORD),
    ROW(R_ARM_GOT_PREL, TERM_GOT_SLOT, FROM_PLACE, WORD),
    ROW(R_ARM_GOT_ABS, TERM_GOT_SLOT, FROM_ZERO, WORD),
    ROW(R_ARM_GOT_BREL12, TERM_GOT_SLOT, FROM_GOT, OFFSET12),
    ROW(R_ARM_THM_GOT_BREL12, TERM_GOT_SLOT, FROM_GOT, 4, UNSIGNED(12), .mask = 0x0fff0000),
    ROW(R_ARM_GOTOFF32, TERM_SYMBOL, FROM_GOT, WORD, .binds_locally = true),
    ROW(R_ARM_GOTOFF12, TERM_SYMBOL, FROM_GOT, OFFSET12, .binds_locally = true, NO_THUMB_BIT),

    /* Thread-local storage. Only descriptors have markers on their code, so nothing else can be relaxed. */
    ROW(R_ARM_TLS_GD32, TERM_TLSGD, FROM_PLACE, WORD),
    ROW(R_ARM_TLS_LDM32, TERM_TLSLD, FROM_PLACE, WORD),
    ROW(R_ARM_TLS_LDO32, TERM_DTPOFF, FROM_ZERO, WORD),
    ROW(R_ARM_TLS_DTPOFF32, TERM_DTPOFF, FROM_ZERO, WORD),
    ROW(R_ARM_TLS_LDO12, TERM_DTPOFF, FROM_ZERO, OFFSET12),
    ROW(R_ARM_TLS_IE32, TERM_GOTTPOFF, FROM_PLACE, WORD),
    ROW(R_ARM_TLS_IE12GP, TERM_GOTTPOFF, FROM_GOT, OFFSET12),
    ROW(R_ARM_TLS_LE32, TERM_TPOFF, FROM_ZERO, WORD),
    ROW(R_ARM_TLS_LE12, TERM_TPOFF, FROM_ZERO, OFFSET12),
    ROW(R_ARM_TLS_GOTDESC, TERM_TLSDESC, FROM_PLACE, WORD, .sequence = SEQUENCE_TLSGD),
    /* These calls go to a trampoline, which is made as a thunk. Their term only has to be the same for all.
     */
    ROW(R_ARM_TLS_CALL, TERM_GOT_BASE, ARM_BRANCH(arm_call_field), .sequence = SEQUENCE_TLSGD,
        .may_use_thunk = true),
    ROW(R_ARM_THM_TLS_CALL, TERM_GOT_BASE,
        THUMB_BRANCH(4, SIGNED(25), .encoding = &thumb_call_field, .sequence = SEQUENCE_TLSGD,
                     .may_use_thunk = true)),
    ROW(R_ARM_TLS_DESCSEQ, MARKER(SEQUENCE_TLSGD)),
    ROW(R_ARM_THM_TLS_DESCSEQ16, MARKER(SEQUENCE_TLSGD)),
};
