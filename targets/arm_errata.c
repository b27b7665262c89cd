/* Erratum 657417 of the Cortex-A8: a wide Thumb branch may go astray if it lies across the end of a 4 KiB
 * page, leads into that page, and follows a wide instruction that is no branch.
 *
 *     0x1ffa  add.w r0, r1, r2             0x1ffa  add.w r0, r1, r2
 *     0x1ffe  bne.w 0x1800                 0x1ffe  b.w   patch
 *                                          patch:  bne.n 1f
 *                                                  b.w   0x2002
 *                                          1:      b.w   0x1800
 *
 * The patch lies in another page. A call stays a call, so that it returns to where it did. */
#include "targets/arm_errata.h"

#include "targets/arm_instructions.h"
#include "targets/arm_relocations.h"
#include "targets/fields.h"

enum {
    PAGE = 4096,
    PLACE_IN_PAGE = PAGE - THUMB_SIZE,
    /* A patch has room for each form: the test and the way back, a Thumb jump, and an ARM jump. */
    WAY_BACK = THUMB_SIZE,
    THUMB_JUMP = 8,
    ARM_JUMP = 12,
    PATCH_SIZE = 16,
};

static bool starts_wide_instruction(uint32_t halfword)
{
    return halfword >= 0xe800;
}

static bool is_conditional(uint32_t instruction)
{
    return (instruction & THUMB_BRANCH_OPCODE) == THUMB_B_CONDITIONAL_WIDE;
}

static uint32_t condition_of(uint32_t instruction)
{
    return instruction >> 6 & 0xf;
}

/* The two highest conditions stand for other instructions. */
static bool is_wide_branch(uint32_t instruction)
{
    return (instruction & WIDE_THUMB(0xf800, 0x8000)) == THUMB_B_CONDITIONAL_WIDE
           && (!is_conditional(instruction) || condition_of(instruction) < 14);
}

static uint64_t destination_of(uint32_t instruction, uint64_t place)
{
    uint8_t field[sizeof(uint64_t)] = { 0 };
    arm_store(field, instruction);
    uint64_t origin = (thumb_is_blx(instruction) ? place & -(uint64_t)ARM_SIZE : place) + THUMB_PC_BIAS;
    unsigned type = is_conditional(instruction) ? R_ARM_THM_JUMP19 : R_ARM_THM_JUMP24;
    return origin + read_addend(&arm_howtos[type], field, false);
}

/* This also holds for a branch that is yet to be relocated, since that leads to itself. */
static bool leads_into_own_page(uint32_t instruction)
{
    return is_wide_branch(instruction) && destination_of(instruction, PLACE_IN_PAGE) < PAGE;
}

static void find_branches(const uint8_t *code, uint64_t size, uint64_t address, offset_vector *found)
{
    for (uint64_t at = (PLACE_IN_PAGE - address) % PAGE; at + WIDE_THUMB_SIZE <= size; at += PAGE) {
        if (at < WIDE_THUMB_SIZE || !leads_into_own_page(arm_load(code + at)))
            continue;
        const uint8_t *before = code + at - WIDE_THUMB_SIZE;
        if (starts_wide_instruction(thumb_load(before)) && !is_wide_branch(arm_load(before)))
            PUSH(found, at);
    }
}

/* An instruction starts after any halfword that cannot start a wide one. From there, wide ones follow. */
static bool follows_wide_instruction(const uint8_t *code, uint64_t offset)
{
    if (offset < WIDE_THUMB_SIZE)
        return false;
    uint64_t before = offset - WIDE_THUMB_SIZE;
    uint64_t start = before;
    while (start >= THUMB_SIZE && starts_wide_instruction(thumb_load(code + start - THUMB_SIZE)))
        start -= THUMB_SIZE;
    return (before - start) % WIDE_THUMB_SIZE == 0;
}

static bool write_branch(uint8_t *code, uint32_t instruction, uint64_t origin, uint64_t destination)
{
    int64_t distance = (int32_t)(destination - origin - THUMB_PC_BIAS);
    arm_store(code, thumb_with_branch_offset(instruction, distance));
    return is_in_range(&arm_howtos[R_ARM_THM_JUMP24], distance);
}

static bool write_patch(const struct stub_site *site)
{
    const uint32_t short_conditional_jump = 0xd000;
    uint64_t destination = destination_of(site->instruction, site->destination - WIDE_THUMB_SIZE);
    if (thumb_is_blx(site->instruction)) {
        int64_t distance = (int32_t)(destination - (site->address + ARM_JUMP + ARM_PC_BIAS));
        arm_store(site->code + ARM_JUMP, arm_with_branch_offset(ARM_B, distance));
        return is_in_range(&arm_howtos[R_ARM_JUMP24], distance);
    }
    if (!is_conditional(site->instruction))
        return write_branch(site->code, THUMB_B_WIDE, site->address, destination);
    thumb_store(site->code, short_conditional_jump | condition_of(site->instruction) << 8
                                | (THUMB_JUMP - THUMB_PC_BIAS) / THUMB_SIZE);
    return write_branch(site->code + WAY_BACK, THUMB_B_WIDE, site->address + WAY_BACK, site->destination)
           && write_branch(site->code + THUMB_JUMP, THUMB_B_WIDE, site->address + THUMB_JUMP, destination);
}

static bool divert(const struct stub_site *site)
{
    uint32_t instruction = arm_load(site->code);
    if (thumb_is_blx(instruction))
        return write_branch(site->code, instruction, site->address & -(uint64_t)ARM_SIZE,
                            site->destination + ARM_JUMP);
    return write_branch(site->code, is_conditional(instruction) ? THUMB_B_WIDE : instruction, site->address,
                        site->destination);
}

static const struct stub_kind patch = { .name = "erratum_657417",
                                        .size = PATCH_SIZE,
                                        .alignment = ARM_SIZE,
                                        .entry_bits = THUMB_BIT,
                                        .follows_branch = true,
                                        .mapping_symbols = { { "$t", 0 }, { "$a", ARM_JUMP } },
                                        .jump = &arm_howtos[R_ARM_THM_JUMP24],
                                        .write = write_patch };

const struct erratum arm_errata[] = {
    { .flag = ERRATUM_CORTEX_A8,
      .period = PAGE,
      .find = find_branches,
      .is_instruction = follows_wide_instruction,
      .affects = leads_into_own_page,
      .divert = divert,
      .patch = &patch },
    { 0 },
};
