/* Interworking is going from ARM code to Thumb code, or back. The lowest bit of a function's address says
 * which it is, and so does the lowest bit of every branch's value here:
 *
 *     from Thumb code     to a Thumb function     to an ARM function
 *     bl  f               bl  f                   blx f, or a thunk before ARMv5
 *     b.w f               b.w f                   b.w f.thunk, since no jump changes the instruction set
 *
 * A label that is no function has no such bit, so it gets the one that its instruction implies.
 *
 * A thunk starts in the instruction set of its branch, and jumps in a way that honours the bit. So one kind
 * serves both for interworking and for distance. The procedure call standard lets it change ip. */
#include "targets/arm_thunks.h"

#include "targets/arm_instructions.h"
#include "targets/arm_needs.h"
#include "targets/arm_plt.h"
#include "targets/arm_relocations.h"
#include "targets/fields.h"

#define ARM_BX_IP 0xe12fff1cU
#define ARM_ADD_IP_PC 0xe08fc00cU
#define THUMB_BX_IP 0x4760U
#define THUMB_PUSH_R0_R1 0xb403U
#define THUMB_POP_SECOND_INTO_PC WIDE_THUMB(0x9001, 0xbd01) /* str r0, [sp, #4]; pop {r0, pc} */

static bool is_from_thumb(const struct howto *howto)
{
    return howto->mode == MODE_BRANCH_FROM_ODD;
}

static bool can_exchange(const struct howto *howto, const struct arm_features *features)
{
    return features->has_blx && (howto->type == R_ARM_CALL || howto->type == R_ARM_THM_CALL);
}

static bool implies_thumb(const struct interworking_site *site)
{
    if (site->howto->size < ARM_SIZE)
        return true;
    return is_from_thumb(site->howto) ? !thumb_is_blx(arm_load(site->field))
                                      : arm_is_blx(arm_load(site->field));
}

int64_t arm_interwork(const struct interworking_site *site, int64_t addend)
{
    const struct arm_features *features = arm_features_of(site->processor);
    int64_t bit = (int64_t)(site->address & THUMB_BIT);
    if (site->howto->mode == MODE_BIT_KEPT)
        return site->is_function ? addend & ~bit : addend;
    if (site->howto->mode == MODE_BIT_DROPPED)
        return site->is_function ? addend - bit : addend;
    if (features->is_thumb_only && is_from_thumb(site->howto))
        return addend - bit + THUMB_BIT;
    if (site->is_plt_entry && is_from_thumb(site->howto) && !can_exchange(site->howto, features))
        return addend - ARM_PLT_PREFIX_SIZE + THUMB_BIT;
    return site->is_function ? addend : addend - bit + implies_thumb(site);
}

/* Before ARMv5, a load into pc does not change the instruction set. */
static void write_arm_code(uint8_t *code, uint64_t destination)
{
    code = arm_store(code, 0xe59fc000); /* ldr ip, literal */
    arm_store(arm_store(code, ARM_BX_IP), destination);
}

static void write_arm_pic_code(uint8_t *code, uint64_t address, uint64_t destination)
{
    code = arm_store(code, 0xe59fc004); /* ldr ip, literal */
    code = arm_store(code, ARM_ADD_IP_PC);
    arm_store(arm_store(code, ARM_BX_IP), destination - (address + ARM_SIZE + ARM_PC_BIAS));
}

static bool write_arm_thunk(const struct stub_site *site)
{
    write_arm_code(site->code, site->destination);
    return true;
}

static bool write_short_arm_thunk(const struct stub_site *site)
{
    arm_store(arm_store(site->code, 0xe51ff004), site->destination); /* ldr pc, literal */
    return true;
}

static bool write_arm_pic_thunk(const struct stub_site *site)
{
    write_arm_pic_code(site->code, site->address, site->destination);
    return true;
}

static uint8_t *store_move_to_ip(uint8_t *code, uint32_t value)
{
    code = arm_store(code, 0xe300c000 | (value & 0xf000) << 4 | (value & 0xfff));     /* movw ip, #low */
    return arm_store(code, 0xe340c000 | (value >> 28) << 16 | (value >> 16 & 0xfff)); /* movt ip, #high */
}

static bool write_arm_pure_thunk(const struct stub_site *site)
{
    arm_store(store_move_to_ip(site->code, site->destination), ARM_BX_IP);
    return true;
}

static bool write_arm_pure_pic_thunk(const struct stub_site *site)
{
    uint64_t addition = site->address + 2ULL * ARM_SIZE;
    uint8_t *code = store_move_to_ip(site->code, site->destination - (addition + ARM_PC_BIAS));
    arm_store(arm_store(code, ARM_ADD_IP_PC), ARM_BX_IP);
    return true;
}

static bool write_switching_thunk(const struct stub_site *site)
{
    write_arm_code(store_switch_to_arm(site->code), site->destination);
    return true;
}

static bool write_switching_pic_thunk(const struct stub_site *site)
{
    write_arm_pic_code(store_switch_to_arm(site->code), site->address + ARM_SIZE, site->destination);
    return true;
}

static bool write_thumb2_thunk(const struct stub_site *site)
{
    thumb_store(thumb_store_move_to_ip(site->code, site->destination), THUMB_BX_IP);
    return true;
}

static bool write_thumb2_pic_thunk(const struct stub_site *site)
{
    uint64_t addition = site->address + 2ULL * WIDE_THUMB_SIZE;
    uint8_t *code = thumb_store_move_to_ip(site->code, site->destination - (addition + THUMB_PC_BIAS));
    thumb_store(thumb_store(code, THUMB_ADD_IP_PC), THUMB_BX_IP);
    return true;
}

/* ARMv6-M can load only into the low registers, so these borrow r0. */
static bool write_thumb1_thunk(const struct stub_site *site)
{
    uint8_t *code = thumb_store(site->code, THUMB_PUSH_R0_R1);
    code = thumb_store(code, 0x4801); /* ldr r0, literal */
    arm_store(arm_store(code, THUMB_POP_SECOND_INTO_PC), site->destination);
    return true;
}

/* It takes seven instructions. */
static uint8_t *build_in_r0(uint8_t *code, uint32_t value)
{
    code = thumb_store(code, 0x2000 | value >> 24); /* movs r0, #byte */
    for (int shift = 16; shift >= 0; shift -= 8)
        code = arm_store(code, WIDE_THUMB(0x0200, 0x3000 | (value >> shift & 0xff))); /* lsls; adds */
    return code;
}

static bool write_thumb1_pure_thunk(const struct stub_site *site)
{
    arm_store(build_in_r0(thumb_store(site->code, THUMB_PUSH_R0_R1), site->destination),
              THUMB_POP_SECOND_INTO_PC);
    return true;
}

static bool write_thumb1_pic_thunk(const struct stub_site *site)
{
    uint64_t addition = site->address + 8ULL * THUMB_SIZE;
    uint8_t *code = build_in_r0(thumb_store(site->code, THUMB_PUSH_R0_R1),
                                site->destination - (addition + THUMB_PC_BIAS));
    arm_store(thumb_store(code, 0x4478), THUMB_POP_SECOND_INTO_PC); /* add r0, pc */
    return true;
}

/* It calls a TLS descriptor's function. r0 has the distance from the return address to the descriptor. */
static bool write_arm_trampoline(const struct stub_site *site)
{
    uint8_t *code = arm_store(site->code, 0xe08e0000); /* add r0, lr, r0 */
    code = arm_store(code, 0xe5901004);                /* ldr r1, [r0, #4] */
    arm_store(code, 0xe12fff11);                       /* bx r1 */
    return true;
}

static bool write_thumb_trampoline(const struct stub_site *site)
{
    thumb_store(thumb_store(thumb_store(site->code, 0x4470), 0x6841), 0x4708);
    return true;
}

/* An island may end halfway through a word, and ARM code starts at the next one. */
static bool write_arm_bypass(const struct stub_site *site)
{
    int64_t distance = (int64_t)(align_up(site->destination, ARM_SIZE) - site->address) - ARM_PC_BIAS;
    arm_store(site->code, arm_with_branch_offset(ARM_B, distance));
    return is_in_range(&arm_howtos[R_ARM_JUMP24], distance);
}

static bool write_thumb_bypass(const struct stub_site *site, uint32_t far_branch)
{
    const uint32_t short_jump = 0xe000;
    const int64_t short_reach = 2048;
    int64_t distance = (int64_t)(site->destination - site->address) - THUMB_PC_BIAS;
    arm_store(site->code, distance < short_reach
                              ? WIDE_THUMB(short_jump | (uint32_t)distance / THUMB_SIZE, THUMB_NOP)
                              : thumb_with_branch_offset(far_branch, distance));
    return is_in_range(&arm_howtos[R_ARM_THM_JUMP24], distance);
}

static bool write_thumb2_bypass(const struct stub_site *site)
{
    return write_thumb_bypass(site, THUMB_B_WIDE);
}

/* The only far branch here is BL. Compilers use it as a jump too, in code that has saved lr, as .init has. */
static bool write_thumb1_bypass(const struct stub_site *site)
{
    return write_thumb_bypass(site, THUMB_BL);
}

#define ARM_STUB(name_, size_, writer, ...) \
    { \
        .name = (name_), .size = (size_), .alignment = ARM_SIZE, .branch_bias = ARM_PC_BIAS, \
        .write = (writer), .mapping_symbols = { \
            { "$a", 0 }, \
            __VA_ARGS__ \
        } \
    }
#define THUMB_STUB(name_, size_, writer, ...) \
    { \
        .name = (name_), .size = (size_), .alignment = ARM_SIZE, .entry_bits = THUMB_BIT, \
        .branch_bias = THUMB_PC_BIAS, .write = (writer), .mapping_symbols = { \
            { "$t", 0 }, \
            __VA_ARGS__ \
        } \
    }

static const struct stub_kind arm_thunk = ARM_STUB("arm_thunk", 12, write_arm_thunk, { "$d", 8 });
static const struct stub_kind short_arm_thunk = ARM_STUB("arm_thunk", 8, write_short_arm_thunk, { "$d", 4 });
static const struct stub_kind arm_pic_thunk = ARM_STUB("arm_thunk", 16, write_arm_pic_thunk, { "$d", 12 });
static const struct stub_kind arm_pure_thunk = ARM_STUB("arm_thunk", 12, write_arm_pure_thunk, );
static const struct stub_kind arm_pure_pic_thunk = ARM_STUB("arm_thunk", 16, write_arm_pure_pic_thunk, );
static const struct stub_kind switching_thunk =
    THUMB_STUB("thunk", 16, write_switching_thunk, { "$a", 4 }, { "$d", 12 });
static const struct stub_kind switching_pic_thunk =
    THUMB_STUB("thunk", 20, write_switching_pic_thunk, { "$a", 4 }, { "$d", 16 });
static const struct stub_kind thumb2_thunk = THUMB_STUB("thunk", 10, write_thumb2_thunk, );
static const struct stub_kind thumb2_pic_thunk = THUMB_STUB("thunk", 12, write_thumb2_pic_thunk, );
static const struct stub_kind thumb1_thunk = THUMB_STUB("thunk", 12, write_thumb1_thunk, { "$d", 8 });
static const struct stub_kind thumb1_pure_thunk = THUMB_STUB("thunk", 20, write_thumb1_pure_thunk, );
static const struct stub_kind thumb1_pic_thunk = THUMB_STUB("thunk", 22, write_thumb1_pic_thunk, );
static const struct stub_kind arm_trampoline = ARM_STUB("arm_tls_trampoline", 12, write_arm_trampoline, );
static const struct stub_kind thumb_trampoline = THUMB_STUB("tls_trampoline", 6, write_thumb_trampoline, );
static const struct stub_kind arm_bypass = ARM_STUB("bypass", 4, write_arm_bypass, );
static const struct stub_kind thumb2_bypass = THUMB_STUB("bypass", 4, write_thumb2_bypass, );
static const struct stub_kind thumb1_bypass = THUMB_STUB("bypass", 4, write_thumb1_bypass, );

static const struct stub_kind *bypass_after(const struct processor_needs *processor, char mapping_letter)
{
    if (mapping_letter == 't')
        return arm_features_of(processor)->has_movw ? &thumb2_bypass : &thumb1_bypass;
    return mapping_letter == 'a' ? &arm_bypass : NULL;
}

static const struct stub_kind *kind_for(const struct branch *branch, const struct arm_features *features)
{
    bool is_pic = branch->position_independent || branch->processor->options->pic_thunks;
    bool is_pure = branch->section_flags & SHF_ARM_PURECODE;
    if (!is_from_thumb(branch->howto)) {
        if (is_pure && features->has_movw)
            return is_pic ? &arm_pure_pic_thunk : &arm_pure_thunk;
        bool load_suffices = features->has_blx || !(branch->destination & THUMB_BIT);
        return is_pic ? &arm_pic_thunk : load_suffices ? &short_arm_thunk : &arm_thunk;
    }
    if (features->has_movw)
        return is_pic ? &thumb2_pic_thunk : &thumb2_thunk;
    if (!features->is_thumb_only)
        return is_pic ? &switching_pic_thunk : &switching_thunk;
    if (is_pic)
        return &thumb1_pic_thunk;
    return is_pure ? &thumb1_pure_thunk : &thumb1_thunk;
}

static const struct stub_kind *choose_thunk(const struct branch *branch)
{
    const struct arm_features *features = arm_features_of(branch->processor);
    const struct howto *howto = branch->howto;
    if (howto->sequence == SEQUENCE_TLSGD)
        return is_from_thumb(howto) ? &thumb_trampoline : &arm_trampoline;
    bool exchanges = (branch->destination & THUMB_BIT) != is_from_thumb(howto);
    /* Thumb's BLX rounds its distance up, which takes the largest out of reach. */
    bool rounds_too_far =
        exchanges && (uint32_t)(branch->destination - branch->place + THUMB_SIZE) == howto->bias;
    bool goes_straight =
        branch->is_in_reach && !rounds_too_far && (!exchanges || can_exchange(howto, features));
    return goes_straight ? NULL : kind_for(branch, features);
}

static const struct howto *row_for_reach(const struct processor_needs *processor, const struct howto *howto)
{
    static const struct howto near_call = VARIANT(R_ARM_THM_CALL, TERM_PLT, FROM_PLACE, WIDE_THUMB_SIZE,
                                                  SIGNED(23), .mode = MODE_BRANCH_FROM_ODD);
    static const struct howto near_tls_call =
        VARIANT(R_ARM_THM_TLS_CALL, TERM_GOT_BASE, FROM_PLACE, WIDE_THUMB_SIZE, SIGNED(23),
                .mode = MODE_BRANCH_FROM_ODD, .sequence = SEQUENCE_TLSGD);
    if (arm_features_of(processor)->has_far_bl)
        return howto;
    return howto->type == R_ARM_THM_CALL       ? &near_call
           : howto->type == R_ARM_THM_TLS_CALL ? &near_tls_call
                                               : howto;
}

const struct thunk_rules arm_thunks = { .choose = choose_thunk,
                                        .bypass = &arm_bypass,
                                        .bypass_after = bypass_after,
                                        .row_for_reach = row_for_reach };
