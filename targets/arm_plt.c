/* An entry jumps through its slot, and leaves the slot's address in ip:
 *
 *                                       for the M profile
 *     bx  pc; nop        Thumb          movw ip, ...
 *     add ip, pc, #...   ARM            movt ip, ...
 *     add ip, ip, #...                  add  ip, pc
 *     ldr pc, [ip, #...]!               ldr  pc, [ip]
 *
 * Every ARM entry has the Thumb prefix, so that a tail call needs no thunk, even one that an update adds. The
 * three instructions reach 256 MiB ahead. With --long-plt there is a fourth, and they reach everywhere.
 *
 * Until its function is bound, a slot leads to the header. That saves lr, points it at the last reserved
 * slot, and jumps through that to the loader. */
#include "targets/arm_plt.h"

#include "base/diagnostics.h"
#include "targets/arm_instructions.h"
#include "targets/arm_needs.h"

enum {
    HEADER_SIZE = 20,
    HEADER_LITERAL = 16,
    ENTRY_SIZE = 16,
    SLOT_SIZE = 4,
    SHORT_REACH = 1 << 28,
};

static bool is_thumb(const struct plt *plt)
{
    return arm_features_of(plt->processor)->is_thumb_only;
}

static bool is_long(const struct plt *plt)
{
    return plt->processor->options->long_plt && !is_thumb(plt);
}

/* A static program binds nothing lazily, so its PLT has no header. */
static uint64_t entry_offset(const struct plt *plt, uint32_t index)
{
    return (plt->is_dynamic ? HEADER_SIZE : 0)
           + (uint64_t)index * (ENTRY_SIZE + (is_long(plt) ? ARM_SIZE : 0));
}

struct plt_sizes arm_plt_sizes(const struct plt *plt)
{
    if (is_thumb(plt) && !arm_features_of(plt->processor)->has_thumb2)
        report_error("the output needs a PLT, but its architecture has neither ARM nor Thumb-2 instructions");
    return (struct plt_sizes){ .first = entry_offset(plt, plt->count), .alignment = ARM_SIZE };
}

struct plt_entry arm_plt_entry(const struct plt *plt, uint32_t index)
{
    /* glibc's loader takes nothing but JUMP_SLOT from the table that it binds lazily. */
    uint32_t indirect_type = plt->is_dynamic ? R_ARM_NONE : R_ARM_IRELATIVE;
    return (struct plt_entry){
        .address =
            plt->address + entry_offset(plt, index) + (is_thumb(plt) ? THUMB_BIT : ARM_PLT_PREFIX_SIZE),
        .slot = plt->slots_address + (uint64_t)index * SLOT_SIZE,
        .initial_value = plt->address + (is_thumb(plt) ? THUMB_BIT : 0),
        .relocation_type = index < plt->import_count ? R_ARM_JUMP_SLOT : indirect_type,
    };
}

static void write_header(const struct plt *plt, uint8_t *code)
{
    /* push {lr}; ldr lr, literal; add lr, pc; ldr pc, [lr, #8]! */
    static const uint32_t arm_code[] = { 0xe52de004, 0xe59fe004, 0xe08fe00e, 0xe5bef008 };
    static const uint32_t thumb_code[] = { WIDE_THUMB(0xf84d, 0xed04), WIDE_THUMB(0xf8df, 0xe008),
                                           WIDE_THUMB(0x44fe, THUMB_NOP), WIDE_THUMB(0xf85e, 0xff08) };
    const unsigned addition = 2 * ARM_SIZE;
    for (size_t i = 0; i < ARRAY_LENGTH(arm_code); i++)
        code = arm_store(code, is_thumb(plt) ? thumb_code[i] : arm_code[i]);
    uint64_t reserved_slots = plt->slots_address - (uint64_t)ARM_RESERVED_GOT_SLOTS * SLOT_SIZE;
    arm_store(code,
              reserved_slots - (plt->address + addition + (is_thumb(plt) ? THUMB_PC_BIAS : ARM_PC_BIAS)));
}

static void write_thumb_entry(struct plt_entry entry, uint8_t *code)
{
    uint64_t addition = entry.address - THUMB_BIT + 2ULL * WIDE_THUMB_SIZE;
    code = thumb_store_move_to_ip(code, entry.slot - (addition + THUMB_PC_BIAS));
    code = thumb_store(code, THUMB_ADD_IP_PC);
    thumb_store(arm_store(code, WIDE_THUMB(0xf8dc, 0xf000)), THUMB_NOP);
}

static bool write_arm_entry(const struct plt *plt, struct plt_entry entry, uint8_t *code)
{
    uint32_t distance = entry.slot - (entry.address + ARM_PC_BIAS);
    code = store_switch_to_arm(code);
    if (is_long(plt))
        code = arm_store(code, 0xe28fc200 | distance >> 28);
    code = arm_store(code, (is_long(plt) ? 0xe28cc600 : 0xe28fc600) | (distance >> 20 & 0xff));
    code = arm_store(code, 0xe28cca00 | (distance >> 12 & 0xff));
    arm_store(code, 0xe5bcf000 | (distance & 0xfff));
    return is_long(plt) || distance < SHORT_REACH;
}

bool arm_write_plt(const struct plt *plt, uint8_t *code)
{
    bool reaches = true;
    if (plt->is_dynamic)
        write_header(plt, code);
    for (uint32_t i = 0; i < plt->count; i++) {
        if (is_thumb(plt))
            write_thumb_entry(arm_plt_entry(plt, i), code + entry_offset(plt, i));
        else
            reaches &= write_arm_entry(plt, arm_plt_entry(plt, i), code + entry_offset(plt, i));
    }
    return reaches;
}

mapping_vector arm_plt_mapping_symbols(const struct plt *plt)
{
    mapping_vector symbols = { 0 };
    if (plt->is_dynamic) {
        PUSH(&symbols, (struct mapping_symbol){ is_thumb(plt) ? "$t" : "$a", 0 });
        PUSH(&symbols, (struct mapping_symbol){ "$d", HEADER_LITERAL });
    }
    for (uint32_t i = 0; i < plt->count; i++) {
        PUSH(&symbols, (struct mapping_symbol){ "$t", entry_offset(plt, i) });
        if (!is_thumb(plt))
            PUSH(&symbols, (struct mapping_symbol){ "$a", entry_offset(plt, i) + ARM_PLT_PREFIX_SIZE });
    }
    return symbols;
}
