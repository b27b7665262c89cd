/* Little-endian RV64 and RV32, for Linux and for bare metal, as in the RISC-V ELF psABI. */
#include "targets/riscv_needs.h"
#include "targets/riscv_plt.h"
#include "targets/riscv_relocations.h"
#include "targets/riscv_rewrite.h"
#include "targets/riscv_short_forms.h"
#include "targets/system_calls.h"

static bool is_branch(const struct code_site *site)
{
    uint32_t type = ELF64_R_TYPE(site->relocation->info);
    return type < RISCV_HOWTO_COUNT && riscv_howtos[type].term == TERM_PLT && type != R_RISCV_PLT32;
}

/* Looks for "auipc; ld x; jalr x" with nothing between them, as -fno-plt gives. */
static bool is_indirect_branch(const struct code_site *site)
{
    const uint32_t compressed_jump = 0x8002; /* C.JR, which one more bit makes C.JALR. */
    const uint32_t compressed_operation = 0xe07f;
    uint32_t slot_load = rv_instruction_at(site, RV_SIZE);
    int64_t jump_place = (int64_t)2 * RV_SIZE;
    if (rv_rs1(slot_load) != rv_rd(rv_instruction_at(site, 0))
        || !code_exists(site, jump_place, RV_COMPRESSED_SIZE))
        return false;
    uint32_t half = load(site->input + (site->relocation->offset + jump_place), RV_COMPRESSED_SIZE, false);
    if ((half & compressed_operation) == compressed_jump)
        return rv_rd(half) == rv_rd(slot_load);
    uint32_t jump = rv_instruction_at(site, jump_place);
    return (jump & RV_I_OPERATION) == RV_JALR && rv_rs1(jump) == rv_rd(slot_load);
}

/* Looks for "lla reg, start", which has no relocations in code that does not shrink. */
static bool takes_own_address(const uint8_t *code, size_t size)
{
    for (size_t at = 0; at + RV_CALL_SIZE <= size; at += RV_COMPRESSED_SIZE) {
        uint32_t holder = rv_rd(rv_load(code + at));
        if (rv_load(code + at) == rv_u_type(RV_AUIPC, holder, -at)
            && (rv_load(code + at + RV_SIZE) & ~RV_RD) == rv_i_type(RV_ADDI, 0, holder, -at))
            return true;
    }
    return false;
}

/* Small data lies where initialized and zeroed data meet, for the global pointer to reach both. */
static const struct known_section sections[] = {
    { DOTTED_NAME(".srodata"), .output_name = ".sdata" },
    { DOTTED_NAME(".sdata"), .writable = { ZONE_DATA, 120 }, .flags = SHF_WRITE },
    { DOTTED_NAME(".sbss"), .writable = { ZONE_BSS, 40 }, .flags = SHF_WRITE },
    /* The psABI no longer asks for this segment, but objcopy and strip add it, and fail if there is no room.
     */
    { EXACT_NAME(".riscv.attributes"), .type = SHT_RISCV_ATTRIBUTES, .segment_type = PT_RISCV_ATTRIBUTES,
      .alignment = 1, .synthesize = riscv_write_attributes },
    { .name = NULL },
};

static const struct symbol_synonym synonyms[] = {
    { "__DATA_BEGIN__", ".data" },
    { "__SDATA_BEGIN__", ".sdata" },
    { "__BSS_END__", "_end" },
    { NULL, NULL },
};

static const struct global_pointer global_pointer = { "__global_pointer$", ".sdata", 0x800 };

/* clang-format off */
/* The emulations of one word size differ only in where they look for libraries. */
#define RISCV_TARGET(bits, emulation_suffix, abi) { \
    .emulation = "elf" #bits "lriscv" emulation_suffix, \
    .format_name = "elf" #bits "-littleriscv", \
    .architecture = "riscv", \
    .family_pattern = "riscv", \
    .format = &elf##bits##_little, \
    .machine = EM_RISCV, \
    .dynamic_linker = "/lib/ld-linux-riscv" #bits "-" abi ".so.1", \
    .library_directories = (const char *const[]){ \
        "/lib/riscv" #bits "-linux-gnu", "/usr/lib/riscv" #bits "-linux-gnu", "/lib" #bits "/" abi, \
        "/usr/lib" #bits "/" abi, "/lib" #bits, "/usr/lib" #bits, "/lib", "/usr/lib", NULL }, \
    .image_base = 0x10000, \
    .max_page_size = 0x1000, \
    .common_page_size = 0x1000, \
    /* "mv zero, sp" does nothing, and its second half is C.NOP, for a gap that starts there. */ \
    .code_fill = { 0x13, 0x00, 0x01, 0x00 }, \
    .howtos = riscv_howtos, \
    .howto_count = RISCV_HOWTO_COUNT, \
    .relocation_type_mask = UINT32_MAX, \
    .pairs_relocations = true, \
    .dynamic = { \
        .relative = R_RISCV_RELATIVE, \
        .indirect = R_RISCV_IRELATIVE, \
        .got_slot = R_RISCV_##bits, \
        .copy = R_RISCV_COPY, \
        .dtpmod = R_RISCV_TLS_DTPMOD##bits, \
        .dtpoff = R_RISCV_TLS_DTPREL##bits, \
        .tpoff = R_RISCV_TLS_TPREL##bits, \
        .tlsdesc = R_RISCV_TLSDESC, \
    }, \
    .relax = riscv_relax, \
    .tls = { .variant = TLS_VARIANT_I, .dtp_bias = 0x800 }, \
    .has_got_plt = true, \
    .base_is_in_got = true, \
    .reserved_got_slots = RISCV_RESERVED_GOT_SLOTS, \
    .plt_sizes = riscv_plt_sizes, \
    .plt_entry = riscv##bits##_plt_entry, \
    .write_plt = riscv##bits##_write_plt, \
    .plt_tags = riscv_plt_tags, \
    .variant_call_flag = STO_RISCV_VARIANT_CC, \
    .system_calls = &riscv_system_calls, \
    .supports_updates = true, \
    .shrinking = &riscv_shrinking, \
    .global_pointer = &global_pointer, \
    .resolve_to_null = riscv_resolve_to_null, \
    .is_branch = is_branch, \
    .is_indirect_branch = is_indirect_branch, \
    .takes_own_address = takes_own_address, \
    .mapping_symbol_prefix = "$", \
    .synonyms = synonyms, \
    .sections = sections, \
    .attributes_type = SHT_RISCV_ATTRIBUTES, \
    .merge_processor_needs = riscv_merge_needs, \
    .check_library_needs = riscv_check_library, \
}

const struct target riscv64_target        = RISCV_TARGET(64, "",        "lp64d");
const struct target riscv64_single_target = RISCV_TARGET(64, "_lp64f",  "lp64f");
const struct target riscv64_soft_target   = RISCV_TARGET(64, "_lp64",   "lp64");
const struct target riscv32_target        = RISCV_TARGET(32, "",        "ilp32d");
const struct target riscv32_single_target = RISCV_TARGET(32, "_ilp32f", "ilp32f");
const struct target riscv32_soft_target   = RISCV_TARGET(32, "_ilp32",  "ilp32");
/* clang-format on */
