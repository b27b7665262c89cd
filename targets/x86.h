/* What x86-64 and i386 share: GNU properties, the shape of the PLT, and some rewriting of code. */
#pragma once

#include "targets/target.h"

enum {
    X86_PLT_ENTRY_SIZE = 16,
    X86_RESERVED_GOT_SLOTS = 3,
    /* The last byte of the instruction that marks the target of an indirect branch. */
    X86_ENDBR64 = 0xfa,
    X86_ENDBR32 = 0xfb,
    X86_ENDBR_SIZE = 4,
    X86_CALL_SIZE = 5,
};

enum {
    OPCODE_ADD = 0x03,
    OPCODE_SUB = 0x2b,
    OPCODE_ADD_IMMEDIATE = 0x81, /* Or another operation, which the ModRM byte chooses. */
    OPCODE_MOV = 0x8b,
    OPCODE_LEA = 0x8d,
    OPCODE_NOP = 0x90,
    OPCODE_MOV_IMMEDIATE = 0xc7,
    OPCODE_CALL = 0xe8,
    OPCODE_JUMP = 0xe9,
    OPCODE_INDIRECT = 0xff, /* A call, a jump or a push. */
    /* The distance from a relative field to the end of its instruction, which the addend makes up for. */
    FIELD_SIZE = 4,
};

extern const struct property_keyword x86_property_keywords[];
enum property_rule x86_property_rule(uint32_t type);

/* With indirect branch tracking, calls go to .plt.sec, and .plt holds only the lazy binding stubs. */
static inline bool x86_tracks_branches(const struct plt *plt)
{
    return plt->features & GNU_PROPERTY_X86_FEATURE_1_IBT;
}

/* A static program binds nothing lazily, so its PLT has no header. */
static inline uint64_t x86_plt_stub_offset(const struct plt *plt, uint32_t index)
{
    return ((uint64_t)index + plt->is_dynamic) * X86_PLT_ENTRY_SIZE;
}

struct plt_sizes x86_plt_sizes(const struct plt *plt);

/* All but the relocation type. */
struct plt_entry x86_plt_entry(const struct plt *plt, uint32_t index, unsigned word_size);

/* These leave the operand of "jmp *slot" to the caller: at offset 2 in a stub (which has none under
 * branch tracking), and at offset 6 in the second PLT. `argument` tells the loader which symbol to bind. */
void x86_write_plt_stub(const struct plt *plt, uint8_t *code, uint64_t offset, uint8_t endbr,
                        uint32_t argument);
void x86_write_second_plt_entry(uint8_t *code, uint8_t endbr);

/* Replaces "call *(%rax)" by padding. False if it is not there. */
bool x86_remove_descriptor_call(const struct code_site *site);

/* Turns "call *slot" or "jmp *slot" into a direct one, whose field may start earlier. False if it is neither.
 */
bool x86_make_branch_direct(const struct code_site *site, struct fixup *fixup);

/* The instructions that pass a GOT entry to __tls_get_addr. */
struct tls_call {
    int start;
    int size; /* Zero if they are not there. */
};

extern const struct jump_shape x86_jumps;
bool x86_remove_landing_pad(uint8_t *code);
bool x86_is_branch(const struct code_site *site);
bool x86_is_indirect_branch(const struct code_site *site);

/* How a function compiled with -fsplit-stack starts. Each instruction is followed by its 32-bit field. */
struct stack_check {
    const char *compare;      /* For a small frame: the stack pointer against the limit. */
    const char *subtracts[2]; /* For a large one: its size from the stack pointer, into a scratch register. */
};

bool x86_widen_stack_check(const struct stack_check *check, uint8_t *code, size_t size, uint64_t margin);

#define X86_COMMON_PROPERTIES \
    .max_page_size = 0x1000, .common_page_size = 0x1000, .code_fill = { 0x90, 0x90, 0x90, 0x90 }, \
    .relocation_type_mask = UINT32_MAX, .distance_bias = FIELD_SIZE, \
    .tls = { .variant = TLS_VARIANT_II, .relaxes_dtpoff = true }, .has_got_plt = true, \
    .warns_of_text_relocations = true, .reserved_got_slots = X86_RESERVED_GOT_SLOTS, .jumps = &x86_jumps, \
    .remove_landing_pad = x86_remove_landing_pad, .is_branch = x86_is_branch, \
    .is_indirect_branch = x86_is_indirect_branch, .property_rule = x86_property_rule, \
    .property_keywords = x86_property_keywords, .feature_property = GNU_PROPERTY_X86_FEATURE_1_AND
