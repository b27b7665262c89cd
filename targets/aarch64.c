/* Little-endian AArch64 with 64-bit pointers, as in Arm's documents aaelf64 and sysvabi64. */
#include "targets/aarch64_errata.h"
#include "targets/aarch64_plt.h"
#include "targets/aarch64_properties.h"
#include "targets/aarch64_relocations.h"
#include "targets/aarch64_rewrite.h"
#include "targets/aarch64_thunks.h"
#include "targets/system_calls.h"

enum {
    /* The type of .ARM.attributes. It repeats what the GNU properties say, and is dropped. */
    BUILD_ATTRIBUTES = 0x70000003
};

/* DT_AARCH64_MEMTAG_MODE, _HEAP and _STACK */
static const struct memory_tagging_tags memory_tagging = { 0x70000009, 0x7000000b, 0x7000000c };

static bool is_jump(const struct code_site *site)
{
    return ELF64_R_TYPE(site->relocation->info) == R_AARCH64_JUMP26;
}

static const struct jump_shape jumps = { is_jump, 0, 4, "\x1f\x20\x03\xd5" };

static bool is_branch(const struct code_site *site)
{
    uint32_t type = ELF64_R_TYPE(site->relocation->info);
    return type == R_AARCH64_CALL26 || type == R_AARCH64_JUMP26 || type == R_AARCH64_CONDBR19
           || type == R_AARCH64_TSTBR14;
}

/* Follows the register that a GOT slot is loaded into, up to the next branch. */
static bool is_indirect_branch(const struct code_site *site)
{
    const int furthest = 16;
    const uint32_t class_bits = 0x1c000000;
    const uint32_t branch_class = 0x14000000;
    uint32_t load = a64_instruction_at(site, 0);
    if (!a64_matches(load, A64_LDR_IMMEDIATE, A64_IMM12 | A64_RN | A64_RD)
        && !a64_matches(load, A64_LDR_LITERAL, A64_IMM19 | A64_RD))
        return false;
    uint32_t holder = a64_rd(load);
    for (int i = 1; i <= furthest; i++) {
        uint32_t next = a64_instruction_at(site, i);
        if ((next & class_bits) == branch_class)
            return next == a64_with_registers(A64_BLR, 0, holder)
                   || next == a64_with_registers(A64_BR, 0, holder);
        if (a64_matches(next, A64_MOV_REGISTER, A64_RM | A64_RD) && a64_rm(next) == holder)
            holder = a64_rd(next);
        else if (a64_rd(next) == holder)
            return false;
    }
    return false;
}

/* Looks for "adr reg, start". An ADRP always has a relocation. */
static bool takes_own_address(const uint8_t *code, size_t size)
{
    for (size_t at = 0; at + A64_SIZE <= size; at += A64_SIZE) {
        uint32_t instruction = a64_load(code + at);
        if (a64_matches(instruction, A64_ADR, A64_IMM21 | A64_RD)
            && a64_read_imm21(instruction) == -(int64_t)at)
            return true;
    }
    return false;
}

/* GNU ld defines these, and newlib's start-up code uses them. */
static const struct symbol_synonym synonyms[] = {
    { "__data_start", ".data" }, { "__bss_start__", "__bss_start" },
    { "__bss_end__", "_end" },   { "_bss_end__", "_end" },
    { "__end__", "_end" },       { NULL, NULL },
};

/* clang-format off */
#define COMMON_PROPERTIES \
    .format_name = "elf64-littleaarch64", \
    .architecture = "aarch64", \
    .family_pattern = "aarch64", \
    .format = &elf64_little, \
    .machine = EM_AARCH64, \
    .dynamic_linker = "/lib/ld-linux-aarch64.so.1", \
    .image_base = 0x400000, \
    .max_page_size = 0x10000, \
    .common_page_size = 0x1000, \
    .code_fill = { 0x1f, 0x20, 0x03, 0xd5 }, /* nop */ \
    .howtos = aarch64_howtos, \
    .howto_count = AARCH64_HOWTO_COUNT, \
    .relocation_type_mask = UINT32_MAX, \
    .dynamic = { \
        .relative = R_AARCH64_RELATIVE, \
        .indirect = R_AARCH64_IRELATIVE, \
        .got_slot = R_AARCH64_GLOB_DAT, \
        .copy = R_AARCH64_COPY, \
        .dtpmod = R_AARCH64_TLS_DTPMOD, \
        .dtpoff = R_AARCH64_TLS_DTPREL, \
        .tpoff = R_AARCH64_TLS_TPREL, \
        .tlsdesc = R_AARCH64_TLSDESC, \
    }, \
    .relax = aarch64_relax, \
    .supports_updates = true, \
    .splits_got_loads = true, \
    .relaxes_only_default_layout = true, \
    .tls = { .variant = TLS_VARIANT_I, .tcb_size = 16 }, \
    .has_got_plt = true, \
    .base_is_in_got = true, \
    .reserved_got_slots = AARCH64_RESERVED_GOT_SLOTS, \
    .plt_sizes = aarch64_plt_sizes, \
    .plt_entry = aarch64_plt_entry, \
    .write_plt = aarch64_write_plt, \
    .plt_tags = aarch64_plt_tags, \
    .variant_call_flag = STO_AARCH64_VARIANT_PCS, \
    .memory_tagging = &memory_tagging, \
    .pure_code_flag = 0x20000000, /* SHF_AARCH64_PURECODE */ \
    .system_calls = &aarch64_system_calls, \
    .thunks = &aarch64_thunks, \
    .errata = aarch64_errata, \
    .finish_code = aarch64_finish_code, \
    .resolve_to_null = aarch64_resolve_to_null, \
    .is_branch = is_branch, \
    .jumps = &jumps, \
    .is_indirect_branch = is_indirect_branch, \
    .takes_own_address = takes_own_address, \
    .property_rule = aarch64_property_rule, \
    .property_keywords = aarch64_property_keywords, \
    .mapping_symbol_prefix = "$", \
    .synonyms = synonyms, \
    .attributes_type = BUILD_ATTRIBUTES, \
    .feature_property = GNU_PROPERTY_AARCH64_FEATURE_1_AND
/* clang-format on */

const struct target aarch64_target = {
    COMMON_PROPERTIES,
    .emulation = "aarch64linux",
    .library_directories = (const char *const[]){ "/lib/aarch64-linux-gnu", "/usr/lib/aarch64-linux-gnu",
                                                  "/lib64", "/usr/lib64", "/lib", "/usr/lib", NULL },
};

const struct target aarch64_bare_metal_target = {
    COMMON_PROPERTIES,
    .emulation = "aarch64elf",
    .library_directories = (const char *const[]){ NULL },
};
