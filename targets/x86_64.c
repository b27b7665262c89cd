/* x86-64, as in the System V psABI, AMD64 supplement. */
#include "targets/rewrite.h"
#include "targets/system_calls.h"
#include "targets/x86.h"
#include "targets/x86_frames.h"

/* Retired, but still found in old objects. */
#define R_X86_64_PC32_BND 39
#define R_X86_64_PLT32_BND 40
#define R_X86_64_GNU_VTINHERIT 250
#define R_X86_64_GNU_VTENTRY 251

/* Newer than some <elf.h>. The number in CODE_n is how far before the field the instruction starts. */
#define R_X86_64_CODE_4_GOTPCRELX 43
#define R_X86_64_CODE_4_GOTTPOFF 44
#define R_X86_64_CODE_4_GOTPC32_TLSDESC 45
#define R_X86_64_CODE_5_GOTPCRELX 46
#define R_X86_64_CODE_5_GOTTPOFF 47
#define R_X86_64_CODE_6_GOTPCRELX 49
#define R_X86_64_CODE_6_GOTTPOFF 50

enum {
    LARGE_SECTION_FLAG = 0x10000000,
    LARGE_COMMON_SECTION = 0xff02,
};

/* clang-format off */
static const struct howto howtos[] = {
    /*    type                      term               origin      bytes, range */
    HOWTO(R_X86_64_NONE,            TERM_NONE,         FROM_ZERO,  0, TRUNCATED),
    HOWTO(R_X86_64_64,              TERM_SYMBOL,       FROM_ZERO,  8, TRUNCATED, LOADER),
    HOWTO(R_X86_64_32,              TERM_SYMBOL,       FROM_ZERO,  4, UNSIGNED(32)),
    HOWTO(R_X86_64_32S,             TERM_SYMBOL,       FROM_ZERO,  4, SIGNED(32)),
    HOWTO(R_X86_64_16,              TERM_SYMBOL,       FROM_ZERO,  2, EITHER_SIGN(16)),
    HOWTO(R_X86_64_8,               TERM_SYMBOL,       FROM_ZERO,  1, EITHER_SIGN(8)),
    HOWTO(R_X86_64_PC64,            TERM_SYMBOL,       FROM_PLACE, 8, TRUNCATED),
    HOWTO(R_X86_64_PC32,            TERM_SYMBOL,       FROM_PLACE, 4, SIGNED(32)),
    HOWTO(R_X86_64_PC16,            TERM_SYMBOL,       FROM_PLACE, 2, EITHER_SIGN(16)),
    HOWTO(R_X86_64_PC8,             TERM_SYMBOL,       FROM_PLACE, 1, SIGNED(8)),
    HOWTO(R_X86_64_GOTOFF64,        TERM_SYMBOL,       FROM_GOT,   8, TRUNCATED, .binds_locally = true),
    HOWTO(R_X86_64_PLT32,           TERM_PLT,          FROM_PLACE, 4, SIGNED(32)),
    HOWTO(R_X86_64_PLTOFF64,        TERM_PLT,          FROM_GOT,   8, TRUNCATED),
    HOWTO(R_X86_64_GOT32,           TERM_GOT_SLOT,     FROM_GOT,   4, SIGNED(32)),
    HOWTO(R_X86_64_GOT64,           TERM_GOT_SLOT,     FROM_GOT,   8, TRUNCATED),
    HOWTO(R_X86_64_GOTPLT64,        TERM_GOT_SLOT,     FROM_GOT,   8, TRUNCATED),
    HOWTO(R_X86_64_GOTPCREL,        TERM_GOT_SLOT,     FROM_PLACE, 4, SIGNED(32)),
    HOWTO(R_X86_64_GOTPCREL64,      TERM_GOT_SLOT,     FROM_PLACE, 8, TRUNCATED),
    HOWTO(R_X86_64_GOTPCRELX,       TERM_GOT_SLOT,     FROM_PLACE, 4, SIGNED(32), .sequence = SEQUENCE_GOT_LOAD),
    HOWTO(R_X86_64_REX_GOTPCRELX,   TERM_GOT_SLOT,     FROM_PLACE, 4, SIGNED(32), .sequence = SEQUENCE_GOT_LOAD),
    HOWTO(R_X86_64_GOTPC32,         TERM_GOT_BASE,     FROM_PLACE, 4, SIGNED(32)),
    HOWTO(R_X86_64_GOTPC64,         TERM_GOT_BASE,     FROM_PLACE, 8, TRUNCATED),
    HOWTO(R_X86_64_SIZE32,          TERM_SIZE,         FROM_ZERO,  4, UNSIGNED(32), LOADER),
    HOWTO(R_X86_64_SIZE64,          TERM_SIZE,         FROM_ZERO,  8, TRUNCATED, LOADER),
    HOWTO(R_X86_64_TLSGD,           TERM_TLSGD,        FROM_PLACE, 4, SIGNED(32), .sequence = SEQUENCE_TLSGD),
    HOWTO(R_X86_64_GOTPC32_TLSDESC, TERM_TLSDESC,      FROM_PLACE, 4, SIGNED(32), .sequence = SEQUENCE_TLSGD),
    HOWTO(R_X86_64_TLSDESC_CALL,    TERM_NONE,         FROM_ZERO,  0, TRUNCATED,  .sequence = SEQUENCE_TLSGD),
    HOWTO(R_X86_64_TLSLD,           TERM_TLSLD,        FROM_PLACE, 4, SIGNED(32), .sequence = SEQUENCE_TLSLD),
    HOWTO(R_X86_64_DTPOFF32,        TERM_DTPOFF,       FROM_ZERO,  4, SIGNED(32), .sequence = SEQUENCE_TLSLD),
    HOWTO(R_X86_64_DTPOFF64,        TERM_DTPOFF,       FROM_ZERO,  8, TRUNCATED,  .sequence = SEQUENCE_TLSLD),
    HOWTO(R_X86_64_GOTTPOFF,        TERM_GOTTPOFF,     FROM_PLACE, 4, SIGNED(32), .sequence = SEQUENCE_TLSIE),
    HOWTO(R_X86_64_TPOFF32,         TERM_TPOFF,        FROM_ZERO,  4, SIGNED(32)),
    HOWTO(R_X86_64_TPOFF64,         TERM_TPOFF,        FROM_ZERO,  8, TRUNCATED, LOADER),

    HOWTO(R_X86_64_PC32_BND,        TERM_SYMBOL,       FROM_PLACE, 4, SIGNED(32)),
    HOWTO(R_X86_64_PLT32_BND,       TERM_PLT,          FROM_PLACE, 4, SIGNED(32)),
    HOWTO(R_X86_64_GNU_VTINHERIT,   TERM_NONE,         FROM_ZERO,  0, TRUNCATED),
    HOWTO(R_X86_64_GNU_VTENTRY,     TERM_NONE,         FROM_ZERO,  0, TRUNCATED),

    HOWTO(R_X86_64_CODE_4_GOTPCRELX, TERM_GOT_SLOT,     FROM_PLACE, 4, SIGNED(32), .sequence = SEQUENCE_GOT_LOAD),
    HOWTO(R_X86_64_CODE_5_GOTPCRELX, TERM_GOT_SLOT,     FROM_PLACE, 4, SIGNED(32)),
    HOWTO(R_X86_64_CODE_6_GOTPCRELX, TERM_GOT_SLOT,     FROM_PLACE, 4, SIGNED(32)),
    HOWTO(R_X86_64_CODE_4_GOTTPOFF,  TERM_GOTTPOFF,     FROM_PLACE, 4, SIGNED(32)),
    HOWTO(R_X86_64_CODE_5_GOTTPOFF,  TERM_GOTTPOFF,     FROM_PLACE, 4, SIGNED(32)),
    HOWTO(R_X86_64_CODE_6_GOTTPOFF,  TERM_GOTTPOFF,     FROM_PLACE, 4, SIGNED(32)),
    HOWTO(R_X86_64_CODE_4_GOTPC32_TLSDESC, TERM_TLSDESC,      FROM_PLACE, 4, SIGNED(32),
          .sequence = SEQUENCE_TLSGD),
};

static const struct howto operand = VARIANT(R_X86_64_PC32, TERM_SYMBOL, FROM_PLACE, 4, SIGNED(32), .is_dereferenced = true);
/* clang-format on */

#define LOAD_THREAD_POINTER "\x64\x48\x8b\x04\x25\0\0\0\0" /* mov %fs:0, %rax */

static bool is_rip_relative(const struct code_site *site)
{
    return code_exists(site, -2, 2 + FIELD_SIZE) && (code_byte(site, -1) & 0xc7) == 0x05;
}

static bool has_rex_prefix(const struct code_site *site)
{
    return (code_byte(site, -3) & 0xf0) == 0x40;
}

/* Whether there is a REX2 prefix, and the opcode after it is from the one-byte map. */
static bool has_rex2_prefix(const struct code_site *site)
{
    const int second_map = 0x80;
    return code_byte(site, -4) == 0xd5 && !(code_byte(site, -3) & second_map);
}

/* The type only says where the instruction starts. "movrs" (0f 38 8b), for one, ends like "mov". */
static bool has_one_byte_opcode(const struct code_site *site, unsigned type)
{
    if (type == R_X86_64_CODE_4_GOTPCRELX)
        return has_rex2_prefix(site);
    if (type == R_X86_64_REX_GOTPCRELX)
        return has_rex_prefix(site);
    return !code_matches(site, -4, CODE("\x0f\x38"));
}

static void relax_got_load(const struct code_site *site, struct fixup *fixup)
{
    bool has_prefix = fixup->howto->type != R_X86_64_GOTPCRELX;
    if (fixup->addend != -FIELD_SIZE || !is_rip_relative(site)
        || !has_one_byte_opcode(site, fixup->howto->type))
        return;
    if (code_byte(site, -2) == OPCODE_MOV)
        replace_byte(site, -2, OPCODE_LEA);
    else if (has_prefix || !x86_make_branch_direct(site, fixup))
        return;
    fixup->howto = &howtos[R_X86_64_PC32];
}

static void allow_for_null(const struct code_site *site, struct fixup *fixup)
{
    if (fixup->howto->type != R_X86_64_PC32)
        return;
    if (x86_is_branch(site)) {
        fixup->howto = &howtos[R_X86_64_PLT32];
    } else if (is_rip_relative(site) && code_byte(site, -2) == OPCODE_LEA && fixup->addend == -FIELD_SIZE) {
        replace_byte(site, -2, OPCODE_MOV);
        fixup->howto = &howtos[R_X86_64_GOTPCREL];
    } else if (is_rip_relative(site)) {
        fixup->howto = &operand;
    }
}

/* In the large code model, "movabs $x, %rax" must be followed by "add %reg, %rax; call *%rax". */
static bool ends_large_tls_call(const struct code_site *site)
{
    const int add = FIELD_SIZE + 10;
    return (code_byte(site, add) & ~0x04) == 0x48 && code_byte(site, add + 1) == 0x01
           && (code_byte(site, add + 2) & 0xc7) == 0xc0 && code_matches(site, add + 3, CODE("\xff\xd0"));
}

static struct tls_call find_tls_call(const struct code_site *site)
{
    static const struct {
        const char *call; /* What lies between the two relocated fields. */
        struct tls_call extent;
        bool is_large;
    } forms[] = {
        { "\x66\x66\x48\xe8", { -4, 16 }, false }, /* General dynamic, padded to make room for the rewrite. */
        { "\x66\x48\xff\x15", { -4, 16 }, false }, /* The same with -fno-plt. */
        { "\xe8", { -3, 12 }, false },             /* Local dynamic. */
        { "\xff\x15", { -3, 13 }, false },         /* The same with -fno-plt. */
        { "\x48\xb8", { -3, 22 }, true },          /* Either, in the large code model. */
    };
    for (size_t i = 0; i < ARRAY_LENGTH(forms) && code_matches(site, -3, CODE("\x48\x8d\x3d")); i++) {
        size_t length = strlen(forms[i].call);
        struct tls_call extent = forms[i].extent;
        /* Hand-written code may lack the first padding, and the byte there is then another instruction's. */
        if (extent.start == -4 && code_byte(site, -4) != 0x66)
            extent = (struct tls_call){ extent.start + 1, extent.size - 1 };
        if (code_matches(site, FIELD_SIZE, (const uint8_t *)forms[i].call, length)
            && next_relocation_is_at(site, FIELD_SIZE + (int)length)
            && code_exists(site, extent.start, extent.size)
            && (!forms[i].is_large || ends_large_tls_call(site)))
            return extent;
    }
    return (struct tls_call){ 0, 0 };
}

/* Replaces the whole call, padding with one instruction that does nothing. */
static void replace_tls_call(const struct code_site *site, struct tls_call call, const uint8_t *code,
                             size_t size)
{
    static const char *const padding[] = {
        [0] = "",
        [3] = "\x0f\x1f\x00",
        [4] = "\x0f\x1f\x40\x00",
        [6] = "\x66\x0f\x1f\x44\x00\x00",
        [7] = "\x0f\x1f\x80\x00\x00\x00\x00",
        [13] = "\x66\x66\x66\x66\x2e\x0f\x1f\x84\x00\x00\x00\x00\x00",
    };
    size_t spare = call.size - size;
    replace_code(site, call.start, code, size);
    replace_code(site, call.start + (int)size, (const uint8_t *)padding[spare], spare);
}

static void use_tpoff(struct fixup *fixup)
{
    fixup->howto = &howtos[R_X86_64_TPOFF32];
    fixup->addend += (uint64_t)FIELD_SIZE; /* An absurd addend wraps. */
}

static void relax_general_dynamic(const struct code_site *site, enum relaxation relaxation,
                                  struct fixup *fixup)
{
    const int new_size = 16;
    struct tls_call call = find_tls_call(site);
    if (call.size < new_size)
        return; /* The call still works as it stands. */
    if (relaxation == RELAX_TO_LOCAL_EXEC) {
        replace_tls_call(site, call,
                         CODE(LOAD_THREAD_POINTER "\x48\x8d\x80\0\0\0\0")); /* lea x(%rax), %rax */
        use_tpoff(fixup);
    } else {
        replace_tls_call(site, call,
                         CODE(LOAD_THREAD_POINTER "\x48\x03\x05\0\0\0\0")); /* add x(%rip), %rax */
        fixup->howto = &howtos[R_X86_64_GOTTPOFF];
    }
    fixup->offset += call.start + new_size - FIELD_SIZE;
    fixup->consumed = 2;
}

static bool relax_local_dynamic(const struct code_site *site, struct fixup *fixup)
{
    struct tls_call call = find_tls_call(site);
    if (call.size == 0)
        return false;
    replace_tls_call(site, call, CODE(LOAD_THREAD_POINTER));
    fixup->howto = &howtos[R_X86_64_NONE];
    fixup->consumed = 2;
    return true;
}

static bool has_wide_prefix(const struct code_site *site)
{
    return code_byte(site, -3) == 0x48 || code_byte(site, -3) == 0x4c;
}

/* Turns "op x(%rip), %reg" into "opcode $x, %reg". The register moves to ModRM's other field, and its
 * high bits (one in a REX prefix, two in REX2) move with it. */
static void use_immediate(const struct code_site *site, uint8_t opcode, bool has_rex2, struct fixup *fixup)
{
    int prefix = code_byte(site, -3);
    int high_bits = has_rex2 ? 0x44 : 0x04;
    replace_byte(site, -3, (prefix & ~high_bits) | (prefix & high_bits) >> 2);
    replace_byte(site, -2, opcode);
    replace_byte(site, -1, 0xc0 | (code_byte(site, -1) >> 3 & 7));
    use_tpoff(fixup);
}

static bool relax_descriptor(const struct code_site *site, enum relaxation relaxation, bool has_rex2,
                             struct fixup *fixup)
{
    bool has_prefix = has_rex2 ? has_rex2_prefix(site) : has_wide_prefix(site);
    if (!has_prefix || !is_rip_relative(site) || code_byte(site, -2) != OPCODE_LEA)
        return false;
    if (relaxation == RELAX_TO_LOCAL_EXEC) {
        use_immediate(site, OPCODE_MOV_IMMEDIATE, has_rex2, fixup);
    } else {
        replace_byte(site, -2, OPCODE_MOV);
        fixup->howto = &howtos[R_X86_64_GOTTPOFF];
    }
    return true;
}

static void relax_initial_exec(const struct code_site *site, struct fixup *fixup)
{
    if (!has_wide_prefix(site) || !is_rip_relative(site))
        return;
    if (code_byte(site, -2) == OPCODE_MOV)
        use_immediate(site, OPCODE_MOV_IMMEDIATE, false, fixup);
    else if (code_byte(site, -2) == OPCODE_ADD)
        use_immediate(site, OPCODE_ADD_IMMEDIATE, false, fixup);
}

static bool relax(const struct code_site *site, enum relaxation relaxation, struct fixup *fixup)
{
    if (relaxation == RELAX_NOTHING)
        return true;
    unsigned type = fixup->howto->type;
    switch (type) {
    case R_X86_64_TLSGD:
        relax_general_dynamic(site, relaxation, fixup);
        return true;
    case R_X86_64_TLSLD:
        return relax_local_dynamic(site, fixup);
    case R_X86_64_DTPOFF32:
    case R_X86_64_DTPOFF64:
        /* Code adds these to the result of the call, which has become the thread pointer. */
        if (site->is_code)
            fixup->howto = &howtos[type == R_X86_64_DTPOFF32 ? R_X86_64_TPOFF32 : R_X86_64_TPOFF64];
        return true;
    case R_X86_64_GOTPC32_TLSDESC:
    case R_X86_64_CODE_4_GOTPC32_TLSDESC:
        return relax_descriptor(site, relaxation, type != R_X86_64_GOTPC32_TLSDESC, fixup);
    case R_X86_64_TLSDESC_CALL:
        return x86_remove_descriptor_call(site);
    case R_X86_64_GOTTPOFF:
        relax_initial_exec(site, fixup);
        return true;
    default:
        relax_got_load(site, fixup);
        return true;
    }
}

static struct plt_entry plt_entry(const struct plt *plt, uint32_t index)
{
    struct plt_entry entry = x86_plt_entry(plt, index, 8);
    entry.relocation_type = index < plt->import_count ? R_X86_64_JUMP_SLOT : R_X86_64_IRELATIVE;
    return entry;
}

/* Fills the field at `offset` of the code for `address`. False if the destination is out of reach. */
static bool set_displacement(uint8_t *code, uint64_t address, unsigned offset, uint64_t destination)
{
    int64_t displacement = (int64_t)(destination - (address + offset + FIELD_SIZE));
    store(code + offset, FIELD_SIZE, false, displacement);
    return displacement == (int32_t)displacement;
}

static bool write_plt(const struct plt *plt, uint8_t *code)
{
    bool reaches = true;
    if (plt->is_dynamic) {
        memcpy(code, "\xff\x35\0\0\0\0\xff\x25\0\0\0\0\x0f\x1f\x40\0",
               X86_PLT_ENTRY_SIZE); /* push; jmp *; nop */
        reaches &= set_displacement(code, plt->address, 2, plt->got_base + 8);
        reaches &= set_displacement(code, plt->address, 8, plt->got_base + 16);
    }
    for (uint32_t i = 0; i < plt->count; i++) {
        uint64_t offset = x86_plt_stub_offset(plt, i);
        x86_write_plt_stub(plt, code + offset, offset, X86_ENDBR64, i);
        if (!x86_tracks_branches(plt))
            reaches &= set_displacement(code + offset, plt->address + offset, 2, plt_entry(plt, i).slot);
    }
    return reaches;
}

static bool write_second_plt(const struct plt *plt, uint8_t *code)
{
    bool reaches = true;
    for (uint32_t i = 0; i < plt->count; i++, code += X86_PLT_ENTRY_SIZE) {
        struct plt_entry entry = plt_entry(plt, i);
        x86_write_second_plt_entry(code, X86_ENDBR64);
        reaches &= set_displacement(code, entry.address, 6, entry.slot);
    }
    return reaches;
}

static struct plt_frames describe_plt_frames(const struct plt *plt)
{
    const struct x86_registers registers = { .word_size = 8, .stack_pointer = 7, .instruction_pointer = 16 };
    return x86_plt_frames(plt, registers);
}

static bool widen_stack_check(uint8_t *code, size_t size, uint64_t margin)
{
    static const struct stack_check check = {
        .compare = "\x64\x48\x3b\x24\x25",                       /* cmp %fs:x, %rsp */
        .subtracts = { "\x4c\x8d\x94\x24", "\x4c\x8d\x9c\x24" }, /* lea x(%rsp), %r10 or %r11 */
    };
    return x86_widen_stack_check(&check, code, size, margin);
}

/* Looks for "lea start(%rip), %reg". A chance match only keeps a function from being folded. */
static bool takes_own_address(const uint8_t *code, size_t size)
{
    const size_t length = 6; /* The opcode, the ModRM byte and the distance. */
    for (size_t at = 0; at + length <= size; at++) {
        if (code[at] == OPCODE_LEA && (code[at + 1] & 0xc7) == 0x05
            && (uint32_t)(load(code + at + 2, 4, false) + at + length) == 0)
            return true;
    }
    return false;
}

const struct target x86_64_target = {
    X86_COMMON_PROPERTIES,
    .takes_own_address = takes_own_address,
.emulation = "elf_x86_64",
    .format_name = "elf64-x86-64",
    .architecture = "i386:x86-64",
    .family_pattern = "*86*",
    .format = &elf64_little,
    .machine = EM_X86_64,
    .dynamic_linker = "/lib64/ld-linux-x86-64.so.2",
    .library_directories = (const char *const[]){ "/lib/x86_64-linux-gnu", "/usr/lib/x86_64-linux-gnu", "/lib64",
                                                  "/usr/lib64", "/lib", "/usr/lib", NULL },
    .image_base = 0x400000,
    .unwind_section_type = SHT_X86_64_UNWIND,
    .large_section_flag = LARGE_SECTION_FLAG,
    .large_common_section = LARGE_COMMON_SECTION,
    .howtos = howtos,
    .howto_count = ARRAY_LENGTH(howtos),
    .dynamic = {
        .relative = R_X86_64_RELATIVE,
        .indirect = R_X86_64_IRELATIVE,
        .got_slot = R_X86_64_GLOB_DAT,
        .copy = R_X86_64_COPY,
        .dtpmod = R_X86_64_DTPMOD64,
        .dtpoff = R_X86_64_DTPOFF64,
        .tpoff = R_X86_64_TPOFF64,
        .tlsdesc = R_X86_64_TLSDESC,
    },
    .relax = relax,
    .allow_for_null = allow_for_null,
    .plt_sizes = x86_plt_sizes,
    .plt_entry = plt_entry,
    .write_plt = write_plt,
    .system_calls = &x86_64_system_calls,
    .supports_updates = true,
    .write_second_plt = write_second_plt,
    .describe_plt_frames = describe_plt_frames,
    .widen_stack_check = widen_stack_check,
};
