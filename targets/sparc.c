/* SPARC V9 and 32-bit SPARC, which share their relocations. */
#include "targets/sparc.h"

#include "targets/sparc_needs.h"
#include "targets/sparc_plt.h"
#include "targets/sparc_rewrite.h"
#include "targets/system_calls.h"

enum {
    LOW_BITS = 0x3ff,      /* What sethi leaves for the next instruction. */
    NEGATIVE_LOW = 0x1c00, /* The rest of that instruction's 13-bit signed constant. */
};

static uint64_t reverse_bytes(uint64_t value, uint64_t info)
{
    (void)info;
    return __builtin_bswap32(value);
}

/* The relocation has a second addend, in the upper 24 bits of its type. */
static uint64_t low_plus_offset(uint64_t value, uint64_t info)
{
    return (value & LOW_BITS) + sign_extend(info >> 8, 24);
}

/* To load a negative number, sethi takes its complement, and xor with a negative constant restores it. */
static uint64_t complement(uint64_t value, uint64_t info)
{
    (void)info;
    return ~value;
}

static uint64_t negative_low(uint64_t value, uint64_t info)
{
    (void)info;
    return (value & LOW_BITS) | NEGATIVE_LOW;
}

static uint64_t signed_high(uint64_t value, uint64_t info)
{
    return (int64_t)value < 0 ? complement(value, info) : value;
}

static uint64_t signed_low(uint64_t value, uint64_t info)
{
    return (int64_t)value < 0 ? negative_low(value, info) : value & LOW_BITS;
}

/* The low `count` bits of an instruction take the value, less its lowest `dropped` bits. */
#define BITS(count, dropped) .mask = (1U << (count)) - 1, .shift = (dropped)

/* The halves of an offset from the GOT or within TLS: for sethi and add, or for sethi and xor. */
#define HIGH UNSIGNED(22), BITS(22, 10)
#define LOW TRUNCATED, BITS(10, 0)
#define SIGNED_HIGH HIGH, ENCODED(.adjust = signed_high)
#define SIGNED_LOW TRUNCATED, BITS(13, 0), ENCODED(.adjust = signed_low)

/* The 64-bit loader knows more types than are marked here, but would cut addresses short without a word. */
/* clang-format off */
const struct howto sparc_howtos[TYPE_MASK + 1] = {
    /*    type                      term                origin      bytes, range, field */
    /* Data. */
    HOWTO(R_SPARC_NONE,             TERM_NONE,          FROM_ZERO,  0, TRUNCATED),
    HOWTO(R_SPARC_GNU_VTINHERIT,    TERM_NONE,          FROM_ZERO,  0, TRUNCATED),
    HOWTO(R_SPARC_GNU_VTENTRY,      TERM_NONE,          FROM_ZERO,  0, TRUNCATED),
    HOWTO(R_SPARC_8,                TERM_SYMBOL,        FROM_ZERO,  1, EITHER_SIGN(8)),
    HOWTO(R_SPARC_16,               TERM_SYMBOL,        FROM_ZERO,  2, EITHER_SIGN(16)),
    HOWTO(R_SPARC_32,               TERM_SYMBOL,        FROM_ZERO,  4, EITHER_SIGN(32), LOADER_32, .sequence = SEQUENCE_POINTER),
    HOWTO(R_SPARC_64,               TERM_SYMBOL,        FROM_ZERO,  8, TRUNCATED, LOADER_64, .sequence = SEQUENCE_POINTER),
    HOWTO(R_SPARC_UA16,             TERM_SYMBOL,        FROM_ZERO,  2, EITHER_SIGN(16), .unaligned = true),
    HOWTO(R_SPARC_UA32,             TERM_SYMBOL,        FROM_ZERO,  4, EITHER_SIGN(32), LOADER_32, .unaligned = true),
    HOWTO(R_SPARC_UA64,             TERM_SYMBOL,        FROM_ZERO,  8, TRUNCATED, LOADER_64, .unaligned = true),
    HOWTO(R_SPARC_REV32,            TERM_SYMBOL,        FROM_ZERO,  4, TRUNCATED, .unaligned = true, ENCODED(.adjust = reverse_bytes)),
    HOWTO(R_SPARC_DISP8,            TERM_SYMBOL,        FROM_PLACE, 1, SIGNED(8)),
    HOWTO(R_SPARC_DISP16,           TERM_SYMBOL,        FROM_PLACE, 2, SIGNED(16)),
    HOWTO(R_SPARC_DISP32,           TERM_SYMBOL,        FROM_PLACE, 4, SIGNED(32), LOADER_32),
    HOWTO(R_SPARC_DISP64,           TERM_SYMBOL,        FROM_PLACE, 8, TRUNCATED, LOADER_64),
    HOWTO(R_SPARC_PLT32,            TERM_PLT,           FROM_ZERO,  4, EITHER_SIGN(32)),
    HOWTO(R_SPARC_PLT64,            TERM_PLT,           FROM_ZERO,  8, TRUNCATED),
    HOWTO(R_SPARC_PCPLT32,          TERM_PLT,           FROM_PLACE, 4, SIGNED(32)),
    HOWTO(R_SPARC_SIZE32,           TERM_SIZE,          FROM_ZERO,  4, EITHER_SIGN(32)),
    HOWTO(R_SPARC_SIZE64,           TERM_SIZE,          FROM_ZERO,  8, TRUNCATED),
    HOWTO(R_SPARC_TLS_DTPOFF32,     TERM_DTPOFF,        FROM_ZERO,  4, EITHER_SIGN(32)),
    HOWTO(R_SPARC_TLS_DTPOFF64,     TERM_DTPOFF,        FROM_ZERO,  8, TRUNCATED),

    /* Calls and branches. The PLT works from any code, so all of them may use it. */
    HOWTO(R_SPARC_WDISP30,          TERM_PLT,           FROM_PLACE, 4, SIGNED(30), BITS(30, 2)),
    HOWTO(R_SPARC_WPLT30,           TERM_PLT,           FROM_PLACE, 4, SIGNED(30), BITS(30, 2)),
    HOWTO(R_SPARC_WDISP22,          TERM_PLT,           FROM_PLACE, 4, SIGNED(22), BITS(22, 2)),
    HOWTO(R_SPARC_WDISP19,          TERM_PLT,           FROM_PLACE, 4, SIGNED(19), BITS(19, 2)),
    HOWTO(R_SPARC_WDISP16,          TERM_PLT,           FROM_PLACE, 4, SIGNED(16), .mask = 0x303fff, .shift = 2),
    HOWTO(R_SPARC_WDISP10,          TERM_PLT,           FROM_PLACE, 4, SIGNED(10), .mask = 0x181fe0, .shift = 2),

    /* Small constants. */
    HOWTO(R_SPARC_5,                TERM_SYMBOL,        FROM_ZERO,  4, EITHER_SIGN(5), BITS(5, 0)),
    HOWTO(R_SPARC_6,                TERM_SYMBOL,        FROM_ZERO,  4, EITHER_SIGN(6), BITS(6, 0)),
    HOWTO(R_SPARC_7,                TERM_SYMBOL,        FROM_ZERO,  4, EITHER_SIGN(7), BITS(7, 0)),
    HOWTO(R_SPARC_10,               TERM_SYMBOL,        FROM_ZERO,  4, EITHER_SIGN(10), BITS(10, 0)),
    HOWTO(R_SPARC_11,               TERM_SYMBOL,        FROM_ZERO,  4, EITHER_SIGN(11), BITS(11, 0)),
    HOWTO(R_SPARC_13,               TERM_SYMBOL,        FROM_ZERO,  4, EITHER_SIGN(13), BITS(13, 0)),
    HOWTO(R_SPARC_22,               TERM_SYMBOL,        FROM_ZERO,  4, EITHER_SIGN(22), BITS(22, 0)),

    /* Addresses in parts: of 32 bits (medlow), 34, 44 (medmid) and 64 (medany). */
    HOWTO(R_SPARC_HI22,             TERM_SYMBOL,        FROM_ZERO,  4, UNSIGNED(22), BITS(22, 10), LOADER_32),
    HOWTO(R_SPARC_LO10,             TERM_SYMBOL,        FROM_ZERO,  4, TRUNCATED, BITS(10, 0), LOADER),
    HOWTO(R_SPARC_OLO10,            TERM_SYMBOL,        FROM_ZERO,  4, SIGNED(13), BITS(13, 0), LOADER_64, ENCODED(.adjust = low_plus_offset)),
    HOWTO(R_SPARC_HIX22,            TERM_SYMBOL,        FROM_ZERO,  4, UNSIGNED(22), BITS(22, 10), ENCODED(.adjust = complement)),
    HOWTO(R_SPARC_LOX10,            TERM_SYMBOL,        FROM_ZERO,  4, TRUNCATED, BITS(13, 0), ENCODED(.adjust = negative_low)),
    HOWTO(R_SPARC_H34,              TERM_SYMBOL,        FROM_ZERO,  4, UNSIGNED(22), BITS(22, 12)),
    HOWTO(R_SPARC_H44,              TERM_SYMBOL,        FROM_ZERO,  4, UNSIGNED(22), BITS(22, 22), LOADER_64),
    HOWTO(R_SPARC_M44,              TERM_SYMBOL,        FROM_ZERO,  4, TRUNCATED, BITS(10, 12), LOADER_64),
    HOWTO(R_SPARC_L44,              TERM_SYMBOL,        FROM_ZERO,  4, TRUNCATED, BITS(12, 0), LOADER_64),
    HOWTO(R_SPARC_HH22,             TERM_SYMBOL,        FROM_ZERO,  4, TRUNCATED, BITS(22, 42), LOADER_64),
    HOWTO(R_SPARC_HM10,             TERM_SYMBOL,        FROM_ZERO,  4, TRUNCATED, BITS(10, 32), LOADER_64),
    HOWTO(R_SPARC_LM22,             TERM_SYMBOL,        FROM_ZERO,  4, TRUNCATED, BITS(22, 10), LOADER_64),
    HOWTO(R_SPARC_HIPLT22,          TERM_PLT,           FROM_ZERO,  4, UNSIGNED(22), BITS(22, 10)),
    HOWTO(R_SPARC_LOPLT10,          TERM_PLT,           FROM_ZERO,  4, TRUNCATED, BITS(10, 0)),

    /* Distances in parts. */
    HOWTO(R_SPARC_PC22,             TERM_SYMBOL,        FROM_PLACE, 4, EITHER_SIGN(22), BITS(22, 10)),
    HOWTO(R_SPARC_PC10,             TERM_SYMBOL,        FROM_PLACE, 4, TRUNCATED, BITS(10, 0)),
    HOWTO(R_SPARC_PC_HH22,          TERM_SYMBOL,        FROM_PLACE, 4, TRUNCATED, BITS(22, 42)),
    HOWTO(R_SPARC_PC_HM10,          TERM_SYMBOL,        FROM_PLACE, 4, TRUNCATED, BITS(10, 32)),
    HOWTO(R_SPARC_PC_LM22,          TERM_SYMBOL,        FROM_PLACE, 4, TRUNCATED, BITS(22, 10)),
    HOWTO(R_SPARC_PCPLT22,          TERM_PLT,           FROM_PLACE, 4, EITHER_SIGN(22), BITS(22, 10)),
    HOWTO(R_SPARC_PCPLT10,          TERM_PLT,           FROM_PLACE, 4, TRUNCATED, BITS(10, 0)),

    /* The GOT. */
    HOWTO(R_SPARC_GOT13,            TERM_GOT_SLOT,      FROM_GOT,   4, SIGNED(13), BITS(13, 0)),
    HOWTO(R_SPARC_GOT22,            TERM_GOT_SLOT,      FROM_GOT,   4, HIGH),
    HOWTO(R_SPARC_GOT10,            TERM_GOT_SLOT,      FROM_GOT,   4, LOW),
    HOWTO(R_SPARC_GOTDATA_HIX22,    TERM_SYMBOL,        FROM_GOT,   4, SIGNED_HIGH),
    HOWTO(R_SPARC_GOTDATA_LOX10,    TERM_SYMBOL,        FROM_GOT,   4, SIGNED_LOW),
    HOWTO(R_SPARC_GOTDATA_OP_HIX22, TERM_GOT_SLOT,      FROM_GOT,   4, SIGNED_HIGH, .sequence = SEQUENCE_GOT_LOAD),
    HOWTO(R_SPARC_GOTDATA_OP_LOX10, TERM_GOT_SLOT,      FROM_GOT,   4, SIGNED_LOW, .sequence = SEQUENCE_GOT_LOAD),
    HOWTO(R_SPARC_GOTDATA_OP,       TERM_NONE,          FROM_ZERO,  0, TRUNCATED, .sequence = SEQUENCE_GOT_LOAD),

    /* Thread-local storage. */
    HOWTO(R_SPARC_TLS_GD_HI22,      TERM_TLSGD,         FROM_GOT,   4, HIGH, .sequence = SEQUENCE_TLSGD),
    HOWTO(R_SPARC_TLS_GD_LO10,      TERM_TLSGD,         FROM_GOT,   4, LOW, .sequence = SEQUENCE_TLSGD),
    HOWTO(R_SPARC_TLS_GD_ADD,       TERM_NONE,          FROM_ZERO,  0, TRUNCATED, .sequence = SEQUENCE_TLSGD),
    HOWTO(R_SPARC_TLS_GD_CALL,      TERM_TLS_GET_ADDR,  FROM_PLACE, 4, SIGNED(30), BITS(30, 2), .sequence = SEQUENCE_TLSGD),
    HOWTO(R_SPARC_TLS_LDM_HI22,     TERM_TLSLD,         FROM_GOT,   4, HIGH, .sequence = SEQUENCE_TLSLD),
    HOWTO(R_SPARC_TLS_LDM_LO10,     TERM_TLSLD,         FROM_GOT,   4, LOW, .sequence = SEQUENCE_TLSLD),
    HOWTO(R_SPARC_TLS_LDM_ADD,      TERM_NONE,          FROM_ZERO,  0, TRUNCATED, .sequence = SEQUENCE_TLSLD),
    HOWTO(R_SPARC_TLS_LDM_CALL,     TERM_TLS_GET_ADDR,  FROM_PLACE, 4, SIGNED(30), BITS(30, 2), .sequence = SEQUENCE_TLSLD),
    HOWTO(R_SPARC_TLS_LDO_HIX22,    TERM_DTPOFF,        FROM_ZERO,  4, SIGNED_HIGH, .sequence = SEQUENCE_TLSLD),
    HOWTO(R_SPARC_TLS_LDO_LOX10,    TERM_DTPOFF,        FROM_ZERO,  4, SIGNED_LOW, .sequence = SEQUENCE_TLSLD),
    HOWTO(R_SPARC_TLS_LDO_ADD,      TERM_NONE,          FROM_ZERO,  0, TRUNCATED, .sequence = SEQUENCE_TLSLD),
    HOWTO(R_SPARC_TLS_IE_HI22,      TERM_GOTTPOFF,      FROM_GOT,   4, HIGH, .sequence = SEQUENCE_TLSIE),
    HOWTO(R_SPARC_TLS_IE_LO10,      TERM_GOTTPOFF,      FROM_GOT,   4, LOW, .sequence = SEQUENCE_TLSIE),
    HOWTO(R_SPARC_TLS_IE_LD,        TERM_NONE,          FROM_ZERO,  0, TRUNCATED, .sequence = SEQUENCE_TLSIE),
    HOWTO(R_SPARC_TLS_IE_LDX,       TERM_NONE,          FROM_ZERO,  0, TRUNCATED, .sequence = SEQUENCE_TLSIE),
    HOWTO(R_SPARC_TLS_IE_ADD,       TERM_NONE,          FROM_ZERO,  0, TRUNCATED),

    /* Unchecked, because an undefined weak variable may be any distance from the thread pointer. */
    HOWTO(R_SPARC_TLS_LE_HIX22,     TERM_TPOFF,         FROM_ZERO,  4, TRUNCATED, BITS(22, 10), LOADER, ENCODED(.adjust = signed_high)),
    HOWTO(R_SPARC_TLS_LE_LOX10,     TERM_TPOFF,         FROM_ZERO,  4, SIGNED_LOW, LOADER),
};
/* clang-format on */

/* With -fpic, offsets have 13 signed bits, and a base inside the GOT doubles their reach. That would not do
 * for 64 bits, where -fPIC code cannot make a negative offset. */
static uint64_t sparc32_got_base_offset(uint64_t got_size)
{
    const uint64_t reach = 0x1000;
    return got_size > reach ? reach : 0;
}

#define COMMON_PROPERTIES \
    .max_page_size = 0x10000, .common_page_size = 0x2000, .code_fill = { NOP >> 24, 0, 0, 0 }, \
    .howtos = sparc_howtos, .howto_count = ARRAY_LENGTH(sparc_howtos), .relocation_type_mask = TYPE_MASK, \
    .loader_adds_to_field = true, .relax = sparc_relax, .finish_code = sparc_finish_code, \
    .tls = { .variant = TLS_VARIANT_II, .relaxes_dtpoff = true }, .base_is_in_got = true, \
    .processor_symbol_type = STT_SPARC_REGISTER, .processor_symbol_tag = DT_SPARC_REGISTER, \
    .sections = sparc_sections, .attributes_type = SHT_GNU_ATTRIBUTES, \
    .merge_processor_needs = sparc_merge_needs

#define DYNAMIC_TYPES(bits) \
    { \
        .relative = R_SPARC_RELATIVE, .indirect = R_SPARC_IRELATIVE, .got_slot = R_SPARC_GLOB_DAT, \
        .copy = R_SPARC_COPY, .dtpmod = R_SPARC_TLS_DTPMOD##bits, .dtpoff = R_SPARC_TLS_DTPOFF##bits, \
        .tpoff = R_SPARC_TLS_TPOFF##bits \
    }

const struct target sparc64_target = {
    COMMON_PROPERTIES,
    .emulation = "elf64_sparc",
    .format_name = "elf64-sparc",
    .architecture = "sparc:v9",
    .family_pattern = "sparc",
    .format = &elf64_big,
    .machine = EM_SPARCV9,
    .dynamic_linker = "/lib64/ld-linux.so.2",
    .library_directories = (const char *const[]){ "/lib/sparc64-linux-gnu", "/usr/lib/sparc64-linux-gnu",
                                                  "/lib64", "/usr/lib64", "/lib", "/usr/lib", NULL },
    .image_base = 0x100000,
    .dynamic = DYNAMIC_TYPES(64),
    .plt_sizes = sparc64_plt_sizes,
    .plt_entry = sparc64_plt_entry,
    .write_plt = sparc64_write_plt,
    .system_calls = &sparc64_system_calls,
    .supports_updates = true,
};

const struct target sparc32_target = {
    COMMON_PROPERTIES,
    .emulation = "elf32_sparc",
    .format_name = "elf32-sparc",
    .architecture = "sparc",
    .family_pattern = "sparc",
    .format = &elf32_big,
    .machine = EM_SPARC,
    .other_machine = EM_SPARC32PLUS,
    .dynamic_linker = "/lib/ld-linux.so.2",
    .library_directories = (const char *const[]){ "/lib/sparc-linux-gnu", "/usr/lib/sparc-linux-gnu",
                                                  "/lib32", "/usr/lib32", "/lib", "/usr/lib", NULL },
    .image_base = 0x10000,
    .dynamic = DYNAMIC_TYPES(32),
    .got_base_offset = sparc32_got_base_offset,
    .plt_sizes = sparc32_plt_sizes,
    .plt_entry = sparc32_plt_entry,
    .write_plt = sparc32_write_plt,
    .system_calls = &sparc32_system_calls,
    .supports_updates = true,
};
