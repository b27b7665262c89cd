/* The fields of ARM and Thumb instructions that a shift and a mask do not describe. */
#pragma once

#include "targets/howto.h"

enum {
    ARM_GROUP_COUNT = 3
};

extern const struct encoding arm_call_field, arm_jump_field, arm_prel31_field, arm_move_field,
    thumb_call_field, thumb_jump_field, thumb_conditional_jump_field, thumb_short_jump_field,
    thumb_compare_and_jump_field, thumb_move_field, thumb_byte_field, thumb_literal_field,
    thumb_wide_literal_field, thumb_adr_field;

/* By group. The unchecked fields of ADD and SUB let later instructions supply the rest of the value. */
extern const struct encoding arm_unchecked_add_fields[ARM_GROUP_COUNT], arm_add_fields[ARM_GROUP_COUNT],
    arm_load_fields[ARM_GROUP_COUNT], arm_halfword_load_fields[ARM_GROUP_COUNT],
    arm_coprocessor_load_fields[ARM_GROUP_COUNT];
