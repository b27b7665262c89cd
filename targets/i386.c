/* i386. Position-independent code keeps the GOT's address in a register, which is %ebx at a call to the PLT.
 */
#include "targets/rewrite.h"
#include "targets/system_calls.h"
#include "targets/x86.h"
#include "targets/x86_frames.h"

/* Hints for collecting virtual functions, which <elf.h> lacks. */
#define R_386_GNU_VTINHERIT 250
#define R_386_GNU_VTENTRY 251

/* clang-format off */
static const struct howto howtos[] = {
    /*    type                 term                    origin      bytes, range */
    HOWTO(R_386_NONE,          TERM_NONE,              FROM_ZERO,  0, TRUNCATED),
    HOWTO(R_386_32,            TERM_SYMBOL,            FROM_ZERO,  4, TRUNCATED, LOADER),
    HOWTO(R_386_16,            TERM_SYMBOL,            FROM_ZERO,  2, EITHER_SIGN(16)),
    HOWTO(R_386_8,             TERM_SYMBOL,            FROM_ZERO,  1, EITHER_SIGN(8)),
    HOWTO(R_386_PC32,          TERM_SYMBOL,            FROM_PLACE, 4, TRUNCATED, LOADER, .sequence = SEQUENCE_BRANCH),
    HOWTO(R_386_PC16,          TERM_SYMBOL,            FROM_PLACE, 2, EITHER_SIGN(16)),
    HOWTO(R_386_PC8,           TERM_SYMBOL,            FROM_PLACE, 1, SIGNED(8)),
    HOWTO(R_386_GOTOFF,        TERM_SYMBOL,            FROM_GOT,   4, TRUNCATED, .binds_locally = true),
    HOWTO(R_386_PLT32,         TERM_PLT,               FROM_PLACE, 4, TRUNCATED),
    HOWTO(R_386_GOT32,         TERM_GOT_SLOT,          FROM_GOT,   4, TRUNCATED, .sequence = SEQUENCE_GOT_LOAD),
    HOWTO(R_386_GOT32X,        TERM_GOT_SLOT,          FROM_GOT,   4, TRUNCATED, .sequence = SEQUENCE_GOT_LOAD),
    HOWTO(R_386_GOTPC,         TERM_GOT_BASE,          FROM_PLACE, 4, TRUNCATED),
    HOWTO(R_386_SIZE32,        TERM_SIZE,              FROM_ZERO,  4, TRUNCATED, LOADER),
    HOWTO(R_386_TLS_GD,        TERM_TLSGD,             FROM_GOT,   4, TRUNCATED, .sequence = SEQUENCE_TLSGD),
    HOWTO(R_386_TLS_GOTDESC,   TERM_TLSDESC,           FROM_GOT,   4, TRUNCATED, .sequence = SEQUENCE_TLSGD),
    HOWTO(R_386_TLS_DESC_CALL, TERM_NONE,              FROM_ZERO,  0, TRUNCATED, .sequence = SEQUENCE_TLSGD),
    HOWTO(R_386_TLS_LDM,       TERM_TLSLD,             FROM_GOT,   4, TRUNCATED, .sequence = SEQUENCE_TLSLD),
    HOWTO(R_386_TLS_LDO_32,    TERM_DTPOFF,            FROM_ZERO,  4, TRUNCATED, .sequence = SEQUENCE_TLSLD),
    HOWTO(R_386_TLS_DTPOFF32,  TERM_DTPOFF,            FROM_ZERO,  4, TRUNCATED),
    HOWTO(R_386_TLS_IE,        TERM_GOTTPOFF,          FROM_ZERO,  4, TRUNCATED, .sequence = SEQUENCE_TLSIE),
    HOWTO(R_386_TLS_GOTIE,     TERM_GOTTPOFF,          FROM_GOT,   4, TRUNCATED, .sequence = SEQUENCE_TLSIE),
    HOWTO(R_386_TLS_IE_32,     TERM_NEGATED_GOTTPOFF,  FROM_GOT,   4, TRUNCATED, .sequence = SEQUENCE_TLSIE),
    HOWTO(R_386_TLS_LE,        TERM_TPOFF,             FROM_ZERO,  4, TRUNCATED, LOADER),
    HOWTO(R_386_TLS_LE_32,     TERM_NEGATED_TPOFF,     FROM_ZERO,  4, TRUNCATED, LOADER),
    HOWTO(R_386_GNU_VTINHERIT, TERM_NONE,              FROM_ZERO,  0, TRUNCATED),
    HOWTO(R_386_GNU_VTENTRY,   TERM_NONE,              FROM_ZERO,  0, TRUNCATED),
};

static const struct howto slot_address     = VARIANT(R_386_GOT32, TERM_GOT_SLOT, FROM_ZERO,  4, TRUNCATED);
static const struct howto call_through_plt = VARIANT(R_386_PC32,  TERM_PLT,      FROM_PLACE, 4, TRUNCATED);
static const struct howto direct_branch    = VARIANT(R_386_PC32,  TERM_SYMBOL,   FROM_PLACE, 4, TRUNCATED, LOADER, .is_dereferenced = true);
static const struct howto operand          = VARIANT(R_386_GOTOFF, TERM_SYMBOL,  FROM_GOT,   4, TRUNCATED, .is_dereferenced = true);
/* clang-format on */

enum {
    OPCODE_MOV_TO_EAX = 0xa1,
    OPCODE_MOV_IMMEDIATE_TO_EAX = 0xb8,
    REGISTER_EAX = 0,
    REGISTER_EBX = 3,
    /* A ModRM byte has a mode in its top two bits, then a register or operation, then the other operand. */
    MODRM_REGISTER = 0x38,
    MODRM_INDEX_FOLLOWS = 0x04,
    MODRM_NO_BASE = 0x05,
    MODRM_BASE = 0x80,
    MODRM_DIRECT = 0xc0,
    MODRM_SUBTRACT = 0x28,
};

#define LOAD_THREAD_POINTER "\x65\xa1\0\0\0\0" /* mov %gs:0, %eax */

/* Whether the byte before the field is a SIB byte. No opcode that takes an address looks like the ModRM
 * byte that would announce it. */
static bool has_index(const struct code_site *site)
{
    return (code_byte(site, -2) & ~(MODRM_BASE | MODRM_REGISTER)) == MODRM_INDEX_FOLLOWS;
}

/* Whether the field is the displacement in "op field, %reg". */
static bool has_no_base(const struct code_site *site)
{
    return code_exists(site, -2, 2 + FIELD_SIZE) && (code_byte(site, -1) & ~MODRM_REGISTER) == MODRM_NO_BASE
           && !has_index(site);
}

/* Or in "op field(%base), %reg". */
static bool has_base(const struct code_site *site)
{
    int modrm = code_byte(site, -1);
    return code_exists(site, -2, 2 + FIELD_SIZE) && (modrm & MODRM_DIRECT) == MODRM_BASE
           && (modrm & 7) != MODRM_INDEX_FOLLOWS;
}

/* Or in "op field(%base,%index), %reg". */
static bool has_base_and_index(const struct code_site *site)
{
    return code_exists(site, -3, 3 + FIELD_SIZE)
           && (code_byte(site, -2) & ~MODRM_REGISTER) == (MODRM_BASE | MODRM_INDEX_FOLLOWS);
}

/* Turns a mov, add or sub from memory into one of a constant. False if it is none of those. */
static bool use_immediate(const struct code_site *site)
{
    int opcode = code_byte(site, -2);
    if (opcode != OPCODE_MOV && opcode != OPCODE_ADD && opcode != OPCODE_SUB)
        return false;
    int destination = (code_byte(site, -1) & MODRM_REGISTER) >> 3;
    replace_byte(site, -2, opcode == OPCODE_MOV ? OPCODE_MOV_IMMEDIATE : OPCODE_ADD_IMMEDIATE);
    replace_byte(site, -1, MODRM_DIRECT | (opcode == OPCODE_SUB ? MODRM_SUBTRACT : 0) | destination);
    return true;
}

/* A call from fixed code does not take the function's address, so it needs no canonical PLT entry. */
static void recognize_branch(const struct code_site *site, struct fixup *fixup)
{
    if (!site->position_independent && x86_is_branch(site))
        fixup->howto = &call_through_plt;
}

static void relax_got_load(const struct code_site *site, enum relaxation relaxation, struct fixup *fixup)
{
    bool may_rewrite =
        relaxation != RELAX_NOTHING && fixup->howto->type == R_386_GOT32X && fixup->addend == 0;
    /* The one type means the slot's offset in an instruction with a base register, and else its address. */
    bool wants_address = site->is_code && has_no_base(site) && code_byte(site, -2) != OPCODE_LEA;
    if (wants_address)
        fixup->howto = &slot_address;
    if (!may_rewrite || !(wants_address || has_base(site)))
        return;
    /* Boot code may run away from its address, and a distance would then miss an absolute symbol. */
    bool takes_distance = relaxation == RELAX_TO_DIRECT;
    if (takes_distance && x86_make_branch_direct(site, fixup)) {
        fixup->howto = &howtos[R_386_PC32];
        fixup->addend = -FIELD_SIZE;
    } else if (takes_distance && !wants_address && code_byte(site, -2) == OPCODE_MOV) {
        replace_byte(site, -2, OPCODE_LEA);
        fixup->howto = &howtos[R_386_GOTOFF];
    } else if (!site->position_independent && use_immediate(site)) {
        fixup->howto = &howtos[R_386_32];
    }
}

static void allow_for_null(const struct code_site *site, struct fixup *fixup)
{
    if (x86_is_branch(site))
        fixup->howto = &direct_branch;
    if (fixup->howto->type != R_386_GOTOFF)
        return;
    if (has_base(site) && code_byte(site, -2) == OPCODE_LEA && fixup->addend == 0) {
        replace_byte(site, -2, OPCODE_MOV);
        fixup->howto = &howtos[R_386_GOT32];
    } else if (has_base(site) || has_base_and_index(site)) {
        fixup->howto = &operand;
    }
}

/* "lea x(%base), %eax" or "lea x(,%ebx,1), %eax", then a call: direct, padded, or through the GOT. */
static struct tls_call find_tls_call(const struct code_site *site)
{
    bool is_indexed = code_matches(site, -3, CODE("\x8d\x04\x1d"));
    bool is_based =
        has_base(site) && code_byte(site, -2) == OPCODE_LEA && !(code_byte(site, -1) & MODRM_REGISTER);
    bool is_direct = code_byte(site, FIELD_SIZE) == OPCODE_CALL;
    bool is_long = code_matches(site, FIELD_SIZE, CODE("\x67\xe8"))
                   || (code_byte(site, FIELD_SIZE) == OPCODE_INDIRECT
                       && (code_byte(site, FIELD_SIZE + 1) & 0xf8) == 0x90);
    int start = is_indexed ? -3 : -2;
    int second_field = FIELD_SIZE + (is_direct ? 1 : 2);
    bool is_known = is_indexed ? is_direct : is_based && (is_direct || is_long);
    if (!is_known || !next_relocation_is_at(site, second_field)
        || !code_exists(site, second_field, FIELD_SIZE))
        return (struct tls_call){ 0, 0 };
    return (struct tls_call){ start, second_field + FIELD_SIZE - start };
}

static void relax_general_dynamic(const struct code_site *site, enum relaxation relaxation,
                                  struct fixup *fixup)
{
    const int new_size = 12;
    struct tls_call call = find_tls_call(site);
    int base = call.start == -3 ? REGISTER_EBX : code_byte(site, -1) & 7;
    bool has_room =
        call.size == new_size || (call.size && code_byte(site, call.start + call.size) == OPCODE_NOP);
    if (!has_room || (relaxation == RELAX_TO_INITIAL_EXEC && base == REGISTER_EAX))
        return; /* The call still works as it stands. */
    if (relaxation == RELAX_TO_LOCAL_EXEC) {
        replace_code(site, call.start, CODE(LOAD_THREAD_POINTER "\x8d\x80")); /* lea x(%eax), %eax */
        fixup->howto = &howtos[R_386_TLS_LE];
    } else {
        replace_code(site, call.start, CODE(LOAD_THREAD_POINTER "\x03")); /* add x(%base), %eax */
        replace_byte(site, call.start + new_size - FIELD_SIZE - 1, MODRM_BASE | base);
        fixup->howto = &howtos[R_386_TLS_GOTIE];
    }
    fixup->offset += call.start + new_size - FIELD_SIZE;
    fixup->consumed = 2;
}

static bool relax_local_dynamic(const struct code_site *site, struct fixup *fixup)
{
    /* The padding copies %esi to itself, as the oldest processors have no long nop. */
    struct tls_call call = find_tls_call(site);
    if (call.size == 11)
        replace_code(site, call.start, CODE(LOAD_THREAD_POINTER "\x90\x8d\x74\x26\0"));
    else if (call.size == 12)
        replace_code(site, call.start, CODE(LOAD_THREAD_POINTER "\x8d\xb6\0\0\0\0"));
    else
        return false;
    fixup->howto = &howtos[R_386_NONE];
    fixup->consumed = 2;
    return true;
}

static bool relax_descriptor(const struct code_site *site, enum relaxation relaxation, struct fixup *fixup)
{
    if (!has_base(site) || code_byte(site, -2) != OPCODE_LEA)
        return false;
    if (relaxation == RELAX_TO_LOCAL_EXEC) {
        replace_byte(site, -1, (code_byte(site, -1) & MODRM_REGISTER) | MODRM_NO_BASE);
        fixup->howto = &howtos[R_386_TLS_LE];
    } else {
        replace_byte(site, -2, OPCODE_MOV);
        fixup->howto = &howtos[R_386_TLS_GOTIE];
    }
    return true;
}

static void relax_initial_exec(const struct code_site *site, struct fixup *fixup)
{
    unsigned type = fixup->howto->type;
    bool has_modrm = type == R_386_TLS_IE ? has_no_base(site) : has_base(site);
    if (type == R_386_TLS_IE && code_byte(site, -1) == OPCODE_MOV_TO_EAX)
        replace_byte(site, -1, OPCODE_MOV_IMMEDIATE_TO_EAX);
    else if (!has_modrm || !use_immediate(site))
        return;
    fixup->howto = &howtos[type == R_386_TLS_IE_32 ? R_386_TLS_LE_32 : R_386_TLS_LE];
}

static bool relax_tls(const struct code_site *site, enum relaxation relaxation, struct fixup *fixup)
{
    switch (fixup->howto->type) {
    case R_386_TLS_GD:
        relax_general_dynamic(site, relaxation, fixup);
        return true;
    case R_386_TLS_LDM:
        return relax_local_dynamic(site, fixup);
    case R_386_TLS_LDO_32:
        /* Code adds it to the result of the call, which has become the thread pointer. */
        if (site->is_code)
            fixup->howto = &howtos[R_386_TLS_LE];
        return true;
    case R_386_TLS_GOTDESC:
        return relax_descriptor(site, relaxation, fixup);
    case R_386_TLS_DESC_CALL:
        return x86_remove_descriptor_call(site);
    default:
        relax_initial_exec(site, fixup);
        return true;
    }
}

static bool relax(const struct code_site *site, enum relaxation relaxation, struct fixup *fixup)
{
    if (fixup->howto->sequence == SEQUENCE_BRANCH)
        recognize_branch(site, fixup);
    else if (fixup->howto->sequence == SEQUENCE_GOT_LOAD)
        relax_got_load(site, relaxation, fixup);
    else if (relaxation != RELAX_NOTHING)
        return relax_tls(site, relaxation, fixup);
    return true;
}

static struct plt_entry plt_entry(const struct plt *plt, uint32_t index)
{
    struct plt_entry entry = x86_plt_entry(plt, index, 4);
    entry.relocation_type = index < plt->import_count ? R_386_JMP_SLOT : R_386_IRELATIVE;
    return entry;
}

/* Completes a push or jump whose operand is a slot: by its address, or by its offset from %ebx. */
static void set_operand(const struct plt *plt, uint8_t *instruction, uint64_t slot)
{
    if (plt->position_independent)
        instruction[1] = (instruction[1] & MODRM_REGISTER) | MODRM_BASE | REGISTER_EBX;
    store(instruction + 2, FIELD_SIZE, false, slot - (plt->position_independent ? plt->got_base : 0));
}

/* A call through a pointer sets no %ebx, so an entry that may get one finds its own address. */
static uint32_t first_self_locating(const struct plt *plt)
{
    return plt->position_independent ? plt->first_canonical : plt->count;
}

/* Any register may hold an argument, so such an entry jumps by way of the stack, in code that follows the
 * last entry. */
static bool jumps_by_stack(const struct plt *plt)
{
    return first_self_locating(plt) < plt->count;
}

static const char *canonical_plt_problem(const struct plt *plt)
{
    if (!jumps_by_stack(plt) || !(plt->features & GNU_PROPERTY_X86_FEATURE_1_SHSTK))
        return NULL;
    return "a position-independent PLT entry cannot keep every register under a shadow stack\n"
           "  hint: load the address from the GOT, or link without -z shstk and -fcf-protection";
}

/* The return address points at "mov $distance_to_slot, %eax", which never runs. */
static const uint8_t stack_jump[X86_PLT_ENTRY_SIZE] = {
    0x50,                   /* push %eax */
    0x8b, 0x44, 0x24, 0x04, /* mov 4(%esp), %eax */
    0x03, 0x40, 0x01,       /* add 1(%eax), %eax */
    0x8b, 0x00,             /* mov (%eax), %eax */
    0x89, 0x44, 0x24, 0x04, /* mov %eax, 4(%esp) */
    0x58,                   /* pop %eax */
    0xc3,                   /* ret */
};

static struct plt_sizes plt_sizes(const struct plt *plt)
{
    struct plt_sizes sizes = x86_plt_sizes(plt);
    sizes.first += jumps_by_stack(plt) ? sizeof stack_jump : 0;
    return sizes;
}

/* `offset` is that of the jump within the entry, and `code` points at the entry. */
static void write_jump(const struct plt *plt, uint32_t index, uint8_t *code, unsigned offset)
{
    struct plt_entry entry = plt_entry(plt, index);
    if (index < first_self_locating(plt)) {
        set_operand(plt, code + offset, entry.slot);
        return;
    }
    uint64_t after_call = entry.address + offset + X86_CALL_SIZE;
    uint8_t *next = code + offset;
    memset(next, OPCODE_NOP, X86_PLT_ENTRY_SIZE - offset);
    next = mempcpy(next, CODE("\xe8\0\0\0\0\xb8")); /* call stack_jump; mov $x, %eax */
    store(code + offset + 1, FIELD_SIZE, false,
          plt->address + x86_plt_stub_offset(plt, plt->count) - after_call);
    store(next, FIELD_SIZE, false, entry.slot - after_call);
}

static bool write_plt(const struct plt *plt, uint8_t *code)
{
    if (plt->is_dynamic) {
        memcpy(code, "\xff\x35\0\0\0\0\xff\x25\0\0\0\0\0\0\0\0", X86_PLT_ENTRY_SIZE); /* push; jmp * */
        set_operand(plt, code, plt->got_base + 4);
        set_operand(plt, code + 6, plt->got_base + 8);
    }
    for (uint32_t i = 0; i < plt->count; i++) {
        uint64_t offset = x86_plt_stub_offset(plt, i);
        x86_write_plt_stub(plt, code + offset, offset, X86_ENDBR32, i * sizeof(Elf32_Rel));
        if (!x86_tracks_branches(plt))
            write_jump(plt, i, code + offset, 0);
    }
    if (jumps_by_stack(plt))
        memcpy(code + x86_plt_stub_offset(plt, plt->count), stack_jump, sizeof stack_jump);
    return true;
}

static bool write_second_plt(const struct plt *plt, uint8_t *code)
{
    for (uint32_t i = 0; i < plt->count; i++, code += X86_PLT_ENTRY_SIZE) {
        x86_write_second_plt_entry(code, X86_ENDBR32);
        write_jump(plt, i, code, X86_ENDBR_SIZE);
    }
    return true;
}

static struct plt_frames describe_plt_frames(const struct plt *plt)
{
    const struct x86_registers registers = { .word_size = 4, .stack_pointer = 4, .instruction_pointer = 8 };
    struct plt_frames frames = x86_plt_frames(plt, registers);
    if (jumps_by_stack(plt))
        x86_describe_stack_jump(&frames, plt, registers);
    return frames;
}

static bool widen_stack_check(uint8_t *code, size_t size, uint64_t margin)
{
    static const struct stack_check check = {
        .compare = "\x65\x3b\x25",                       /* cmp %gs:x, %esp */
        .subtracts = { "\x8d\x8c\x24", "\x8d\x94\x24" }, /* lea x(%esp), %ecx or %edx */
    };
    return x86_widen_stack_check(&check, code, size, margin);
}

const struct target i386_target = {
    X86_COMMON_PROPERTIES,
    .emulation = "elf_i386",
    .format_name = "elf32-i386",
    .architecture = "i386",
    .family_pattern = "*86*",
    .format = &elf32_little,
    .machine = EM_386,
    .dynamic_linker = "/lib/ld-linux.so.2",
    .library_directories = (const char *const[]){ "/lib/i386-linux-gnu", "/usr/lib/i386-linux-gnu", "/lib32",
                                                  "/usr/lib32", "/lib", "/usr/lib", NULL },
    .image_base = 0x8048000,
    .howtos = howtos,
    .howto_count = ARRAY_LENGTH(howtos),
    .other_label_prefix = ".X",
    .has_implicit_addends = true,
    .dynamic = {
        .relative = R_386_RELATIVE,
        .indirect = R_386_IRELATIVE,
        .got_slot = R_386_GLOB_DAT,
        .copy = R_386_COPY,
        .dtpmod = R_386_TLS_DTPMOD32,
        .dtpoff = R_386_TLS_DTPOFF32,
        .tpoff = R_386_TLS_TPOFF,
        .negated_tpoff = R_386_TLS_TPOFF32,
        .tlsdesc = R_386_TLS_DESC,
    },
    .relax = relax,
    .has_address_immediates = true,
    .allow_for_null = allow_for_null,
    .plt_needs_got_register = true,
    .canonical_plt_problem = canonical_plt_problem,
    .plt_sizes = plt_sizes,
    .plt_entry = plt_entry,
    .write_plt = write_plt,
    .system_calls = &i386_system_calls,
    .supports_updates = true,
    .write_second_plt = write_second_plt,
    .describe_plt_frames = describe_plt_frames,
    .widen_stack_check = widen_stack_check,
};
