/* Little-endian 32-bit ARM with the EABI, as in Arm's documents aaelf32 and ehabi32. */
#include "targets/arm_errata.h"
#include "targets/arm_instructions.h"
#include "targets/arm_needs.h"
#include "targets/arm_plt.h"
#include "targets/arm_relocations.h"
#include "targets/arm_rewrite.h"
#include "targets/arm_thunks.h"
#include "targets/system_calls.h"

static bool is_branch(const struct code_site *site)
{
    uint32_t type = ELF64_R_TYPE(site->relocation->info);
    return type < ARM_HOWTO_COUNT && arm_howtos[type].sequence == SEQUENCE_BRANCH;
}

/* Assemblers leave a relocation on a literal that holds a function's address, but not on an ADR. This looks
 * for "sub reg, pc, #distance" in either instruction set, at every place where one might be. */
static bool takes_own_address(const uint8_t *code, size_t size)
{
    for (size_t at = 0; at + ARM_SIZE <= size; at += THUMB_SIZE) {
        uint32_t instruction = arm_load(code + at);
        if ((instruction & 0x0fff0000) == 0x024f0000 && at % ARM_SIZE == 0)
            return true;
        if ((instruction & WIDE_THUMB(0xfbff, 0x8000)) == WIDE_THUMB(0xf2af, 0))
            return true;
    }
    return false;
}

static bool has_security_extension(const struct processor_needs *needs)
{
    return arm_features_of(needs)->has_security_extension;
}

static const uint8_t gateway_code[] = { 0x7f, 0xe9, 0x7f, 0xe9, 0x00, 0xf0, 0x00, 0xb8 }; /* sg; b.w */

static const struct gateway_rules gateways = {
    .prefix = "__acle_se_",
    .size = sizeof gateway_code,
    .code = gateway_code,
    .jump = { WIDE_THUMB_SIZE, R_ARM_THM_JUMP24, -THUMB_PC_BIAS },
    .is_available = has_security_extension,
};

#define EXCEPTION_SECTIONS \
    { NAME_PREFIX(".ARM.extab"), .traits = NAME_EXCEPTION_TABLE, .read_only = { ZONE_READ_ONLY, 113 } }, \
    { \
        NAME_PREFIX(".ARM.exidx"), .read_only = { ZONE_READ_ONLY, 116 }, .type = SHT_ARM_EXIDX, \
                                   .flags = SHF_ALLOC, .alignment = 4, .segment_type = PT_ARM_EXIDX, \
                                   .start_symbol = "__exidx_start", .end_symbol = "__exidx_end" \
    }

#define ATTRIBUTES_SECTION \
    { \
        EXACT_NAME(".ARM.attributes"), .type = SHT_ARM_ATTRIBUTES, .alignment = 1, \
                                       .synthesize = arm_attributes_section \
    }

#define PERSISTENT_SECTION \
    { \
        DOTTED_NAME(".persistent"), .traits = NAME_SURVIVES_RESET, .writable = { ZONE_DATA, 200 }, \
                                    .flags = SHF_WRITE, .start_symbol = "__persistent_start", \
                                    .end_symbol = "__persistent_end" \
    }

#define NOINIT_SECTION \
    { \
        DOTTED_NAME(".noinit"), .traits = NAME_SURVIVES_RESET, .writable = { ZONE_BSS, 200 }, \
                                .type = SHT_NOBITS, .flags = SHF_WRITE, .start_symbol = "__noinit_start", \
                                .end_symbol = "__noinit_end" \
    }

/* GNU ld defines these, and newlib's start-up code uses them. */
#define SYNONYMS \
    { "__data_start", ".data" }, { "__bss_start__", "__bss_start" }, { "__bss_end__", END_OF_BSS }, \
        { "_bss_end__", END_OF_BSS }, \
    { \
        "__end__", "_end" \
    }

/* clang-format off */
#define COMMON_PROPERTIES \
    .format_name = "elf32-littlearm", \
    .architecture = "arm", \
    .family_pattern = "arm*", \
    .format = &elf32_little, \
    .machine = EM_ARM, \
    .dynamic_linker = "/lib/ld-linux-armhf.so.3", \
    .max_page_size = 0x1000, \
    .common_page_size = 0x1000, \
    .howtos = arm_howtos, \
    .howto_count = ARM_HOWTO_COUNT, \
    .relocation_type_mask = UINT32_MAX, \
    .has_implicit_addends = true, \
    .dynamic = { \
        .relative = R_ARM_RELATIVE, \
        .indirect = R_ARM_IRELATIVE, \
        .got_slot = R_ARM_GLOB_DAT, \
        .copy = R_ARM_COPY, \
        .dtpmod = R_ARM_TLS_DTPMOD32, \
        .dtpoff = R_ARM_TLS_DTPOFF32, \
        .tpoff = R_ARM_TLS_TPOFF32, \
        .tlsdesc = R_ARM_TLS_DESC, \
    }, \
    .tls = { .variant = TLS_VARIANT_I, .tcb_size = 8, .descriptor_starts_with_argument = true }, \
    .has_got_plt = true, \
    .base_is_in_got = true, \
    .reserved_got_slots = ARM_RESERVED_GOT_SLOTS, \
    .plt_sizes = arm_plt_sizes, \
    .plt_entry = arm_plt_entry, \
    .write_plt = arm_write_plt, \
    .plt_mapping_symbols = arm_plt_mapping_symbols, \
    .system_calls = &arm_system_calls, \
    .interwork = arm_interwork, \
    .thunks = &arm_thunks, \
    .errata = arm_errata, \
    .is_branch = is_branch, \
    .takes_own_address = takes_own_address, \
    .mapping_symbol_prefix = "$", \
    .pure_code_flag = SHF_ARM_PURECODE, \
    .exception_index_type = SHT_ARM_EXIDX, \
    .exception_index_relocation = R_ARM_PREL31, \
    .attributes_type = SHT_ARM_ATTRIBUTES, \
    .merge_processor_needs = arm_merge_needs, \
    .check_library_needs = arm_check_library_needs, \
    .conclude_processor_needs = arm_conclude_needs
/* clang-format on */

const struct target arm_target = {
    COMMON_PROPERTIES,
    .emulation = "armelf_linux_eabi",
    .library_directories = (const char *const[]){ "/lib/arm-linux-gnueabihf", "/usr/lib/arm-linux-gnueabihf",
                                                  "/lib", "/usr/lib", NULL },
    .image_base = 0x10000,
    .supports_updates = true,
    .relax = arm_relax_for_linux,
    .synonyms = (const struct symbol_synonym[]){ SYNONYMS, { 0 } },
    .sections = (const struct known_section[]){ EXCEPTION_SECTIONS, ATTRIBUTES_SECTION, { 0 } },
};

const struct target arm_bare_metal_target = {
    COMMON_PROPERTIES,
    .emulation = "armelf",
    .library_directories = (const char *const[]){ NULL },
    .image_base = 0x8000,
    .has_flat_images = true,
    .relax = arm_relax_for_bare_metal,
    .synonyms = (const struct symbol_synonym[]){ SYNONYMS, { "_stack", "0x80000" }, { 0 } },
    .sections = (const struct known_section[]){ EXCEPTION_SECTIONS,
                                                PERSISTENT_SECTION,
                                                NOINIT_SECTION,
                                                { EXACT_NAME(".gnu.sgstubs"), .alignment = 32,
                                                  .gateways = &gateways },
                                                ATTRIBUTES_SECTION,
                                                { 0 } },
};
