#include "targets/x86.h"

#include "targets/rewrite.h"

const struct property_keyword x86_property_keywords[] = {
    { "ibt", GNU_PROPERTY_X86_FEATURE_1_AND, GNU_PROPERTY_X86_FEATURE_1_IBT, KEYWORD_SETS,
      .help = "Mark x86 output for indirect branch tracking" },
    { "force-ibt", GNU_PROPERTY_X86_FEATURE_1_AND, GNU_PROPERTY_X86_FEATURE_1_IBT, KEYWORD_FORCES,
      .help = "Like -z ibt, but warn of objects that are not marked" },
    { "ibt-report", GNU_PROPERTY_X86_FEATURE_1_AND, GNU_PROPERTY_X86_FEATURE_1_IBT, KEYWORD_REPORTS_OBJECTS,
      .help = "Report x86 objects that are not marked for branch tracking", .feature_name = "IBT" },
    { "ibtplt", GNU_PROPERTY_X86_FEATURE_1_AND, GNU_PROPERTY_X86_FEATURE_1_IBT, KEYWORD_SHAPES_PLT,
      .help = "Write the PLT that branch tracking needs" },
    { "shstk", GNU_PROPERTY_X86_FEATURE_1_AND, GNU_PROPERTY_X86_FEATURE_1_SHSTK, KEYWORD_SETS,
      .help = "Mark x86 output for the shadow stack" },
    { "x86-64-baseline", GNU_PROPERTY_X86_ISA_1_NEEDED, GNU_PROPERTY_X86_ISA_1_BASELINE, KEYWORD_SETS,
      .help = "Require the baseline x86-64 instructions" },
    { "x86-64-v2", GNU_PROPERTY_X86_ISA_1_NEEDED, GNU_PROPERTY_X86_ISA_1_V2, KEYWORD_SETS,
      .help = "Require x86-64 level 2" },
    { "x86-64-v3", GNU_PROPERTY_X86_ISA_1_NEEDED, GNU_PROPERTY_X86_ISA_1_V3, KEYWORD_SETS,
      .help = "Require x86-64 level 3" },
    { "x86-64-v4", GNU_PROPERTY_X86_ISA_1_NEEDED, GNU_PROPERTY_X86_ISA_1_V4, KEYWORD_SETS,
      .help = "Require x86-64 level 4" },
    { 0 },
};

enum property_rule x86_property_rule(uint32_t type)
{
    if (type >= 0xc0000002 && type <= 0xc0007fff)
        return PROPERTY_AND;
    if (type >= 0xc0008000 && type <= 0xc000ffff)
        return PROPERTY_OR;
    if (type >= 0xc0010000 && type <= 0xc0017fff)
        return PROPERTY_OR_IF_ALL;
    return PROPERTY_UNKNOWN;
}

struct plt_sizes x86_plt_sizes(const struct plt *plt)
{
    return (struct plt_sizes){
        .first = x86_plt_stub_offset(plt, plt->count),
        .second = x86_tracks_branches(plt) ? (uint64_t)plt->count * X86_PLT_ENTRY_SIZE : 0,
        .alignment = X86_PLT_ENTRY_SIZE,
        .entry = X86_PLT_ENTRY_SIZE,
    };
}

struct plt_entry x86_plt_entry(const struct plt *plt, uint32_t index, unsigned word_size)
{
    const unsigned indirect_jump_size = 6;
    uint64_t stub = plt->address + x86_plt_stub_offset(plt, index);
    bool split = x86_tracks_branches(plt);
    return (struct plt_entry){
        .address = split ? plt->second_address + (uint64_t)index * X86_PLT_ENTRY_SIZE : stub,
        .slot = plt->slots_address + (uint64_t)index * word_size,
        .initial_value = split ? stub : stub + indirect_jump_size,
    };
}

void x86_write_plt_stub(const struct plt *plt, uint8_t *code, uint64_t offset, uint8_t endbr,
                        uint32_t argument)
{
    unsigned push = 6;
    if (x86_tracks_branches(plt)) {
        memcpy(code, "\xf3\x0f\x1e\0\x68\0\0\0\0\xe9\0\0\0\0\x66\x90",
               X86_PLT_ENTRY_SIZE); /* endbr; push; jmp */
        code[3] = endbr;
        push = 4;
    } else {
        memcpy(code, "\xff\x25\0\0\0\0\x68\0\0\0\0\xe9\0\0\0\0", X86_PLT_ENTRY_SIZE); /* jmp *; push; jmp */
    }
    store(code + push + 1, 4, false, argument);
    store(code + push + 6, 4, false, -(offset + push + 10)); /* Back to the header. */
}

void x86_write_second_plt_entry(uint8_t *code, uint8_t endbr)
{
    memcpy(code, "\xf3\x0f\x1e\0\xff\x25\0\0\0\0\x66\x0f\x1f\x44\0\0",
           X86_PLT_ENTRY_SIZE); /* endbr; jmp *; nop */
    code[3] = endbr;
}

bool x86_remove_descriptor_call(const struct code_site *site)
{
    if (!code_matches(site, 0, CODE("\xff\x10")))
        return false;
    replace_code(site, 0, CODE("\x66\x90"));
    return true;
}

enum {
    OPERATION_CALL = 2,
    OPERATION_JUMP = 4,
};

static int operation_of(const struct code_site *site)
{
    return code_byte(site, -1) >> 3 & 7;
}

bool x86_is_indirect_branch(const struct code_site *site)
{
    return code_byte(site, -2) == OPCODE_INDIRECT
           && (operation_of(site) == OPERATION_CALL || operation_of(site) == OPERATION_JUMP);
}

bool x86_make_branch_direct(const struct code_site *site, struct fixup *fixup)
{
    if (!x86_is_indirect_branch(site))
        return false;
    if (operation_of(site) == OPERATION_CALL) {
        replace_code(site, -2, CODE("\x67\xe8")); /* addr32 call */
    } else {
        replace_code(site, -2, CODE("\xe9\0\0\0\0\x90")); /* jmp; nop */
        fixup->offset--;
    }
    return true;
}

bool x86_is_branch(const struct code_site *site)
{
    _Static_assert(R_386_PC32 == R_X86_64_PC32 && R_386_PLT32 == R_X86_64_PLT32, "the numbers are shared");
    uint32_t type = ELF64_R_TYPE(site->relocation->info);
    int opcode = code_byte(site, -1);
    bool is_conditional = code_byte(site, -2) == 0x0f && (opcode & 0xf0) == 0x80;
    return site->is_code && (type == R_386_PC32 || type == R_386_PLT32)
           && (opcode == OPCODE_CALL || opcode == OPCODE_JUMP || is_conditional);
}

static bool is_jump(const struct code_site *site)
{
    return code_byte(site, -1) == OPCODE_JUMP;
}

const struct jump_shape x86_jumps = { is_jump, 1, 1 + FIELD_SIZE, "\x0f\x1f\x44\x00\x00" };

bool x86_remove_landing_pad(uint8_t *code)
{
    static const uint8_t endbr64[] = { 0xf3, 0x0f, 0x1e, 0xfa };
    static const uint8_t endbr32[] = { 0xf3, 0x0f, 0x1e, 0xfb };
    static const uint8_t no_op[] = { 0x0f, 0x1f, 0x40, 0x00 };
    if (memcmp(code, endbr64, LANDING_PAD_SIZE) != 0 && memcmp(code, endbr32, LANDING_PAD_SIZE) != 0)
        return false;
    memcpy(code, no_op, LANDING_PAD_SIZE);
    return true;
}

static bool starts_with_instruction(const uint8_t *code, size_t size, const char *before_field)
{
    return size >= strlen(before_field) + FIELD_SIZE && memcmp(code, before_field, strlen(before_field)) == 0;
}

bool x86_widen_stack_check(const struct stack_check *check, uint8_t *code, size_t size, uint64_t margin)
{
    const uint8_t set_carry = 0xf9;
    size_t skipped = starts_with_instruction(code, size, "\xf3\x0f\x1e") ? X86_ENDBR_SIZE : 0;
    code += skipped;
    size -= skipped;
    if (starts_with_instruction(code, size, check->compare)) {
        /* There is no constant to change, so the check always fails, and __morestack decides. */
        memset(code, OPCODE_NOP, strlen(check->compare) + FIELD_SIZE);
        code[0] = set_carry;
        return true;
    }
    for (size_t i = 0; i < ARRAY_LENGTH(check->subtracts); i++) {
        if (!starts_with_instruction(code, size, check->subtracts[i]))
            continue;
        uint8_t *field = code + strlen(check->subtracts[i]);
        int64_t displacement = sign_extend(load(field, FIELD_SIZE, false), 32) - MIN(margin, UINT32_MAX);
        store(field, FIELD_SIZE, false, displacement);
        return displacement >= INT32_MIN;
    }
    return false;
}
