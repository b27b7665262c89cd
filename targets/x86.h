/* What x86-64 and i386 share: GNU properties and the shape of the PLT. */
#pragma once

#include "targets/target.h"

enum {
    X86_PLT_ENTRY_SIZE = 16,
    X86_RESERVED_GOT_SLOTS = 3,
    /* The last byte of the instruction that marks the target of an indirect branch. */
    X86_ENDBR64 = 0xfa,
    X86_ENDBR32 = 0xfb,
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
