/* A compiler does not know where a thread-local variable will be defined, so for -fPIC it emits code that
 * works anywhere. The linker knows more, and relaxes that code to a cheaper model.
 *
 *     general dynamic (TLSGD, TLSDESC)  asks the loader for the variable's address
 *     local dynamic (TLSLD)             asks for the module's TLS block, and adds the variable's DTPOFF
 *     initial exec (GOTTPOFF)           adds a TPOFF, which the loader puts in the GOT, to the thread pointer
 *     local exec (TPOFF)                adds a constant to the thread pointer
 *
 * The blocks of a program and of the libraries that it starts with lie at fixed distances from the thread
 * pointer. So a program can reach a library's variable by initial exec, and its own by local exec. A library
 * may be loaded later, so its code stays as it is. On x86-64, for a variable x that is 8 bytes below the
 * thread pointer:
 *
 *     as compiled                    if a library defines x        if the program defines x
 *     lea  x@tlsgd(%rip), %rdi       mov %fs:0, %rax               mov %fs:0, %rax
 *     call __tls_get_addr@plt        add x@gottpoff(%rip), %rax    lea -8(%rax), %rax
 *
 * This file chooses the model from the symbol alone, so all the relocations of a sequence agree. The target
 * replaces the instructions, and swaps the TLSGD row for a GOTTPOFF or TPOFF row, which here consumes the
 * call's relocation too. From then on the relocation is treated as if the compiler had written it so. */
#include "relocate/relax.h"

#include "synthetic/synthetic_sections.h"

/* If a load from the GOT is split, an instruction that cannot be relaxed asks for the slot during the scan.
 * Those that were relaxed before it asked for nothing, and no code has been written yet, so afterwards all
 * agree. A load with an addend is not of that slot. */
static bool must_use_slot(const struct relocation_rules *rules, const struct symbol *symbol, int64_t addend,
                          enum need slot)
{
    return rules->target->splits_got_loads && addend == 0
           && (needs_of(rules->requests, symbol - rules->program->symbols) & slot);
}

/* HWASan puts a tag into the upper bits of a variable's address, and has code load that from the GOT. */
static bool has_tagged_address(const struct program *program, const struct symbol *symbol)
{
    return symbol->strength != STRENGTH_LINKER && symbol_offset(program, symbol) > UINT32_MAX;
}

static enum relaxation relaxation_of_got_load(const struct relocation_rules *rules,
                                              const struct symbol *symbol, int64_t addend)
{
    /* A loader may find its own load address by reading _DYNAMIC's slot before it is relocated. */
    if (!rules->kept_in_got
        || (symbol->section == synthetic_id(SYNTHETIC_DYNAMIC) && !rules->target->loader_adds_to_field))
        return RELAX_NOTHING;
    unsigned obstacles = symbol->flags & rules->kept_in_got;
    if (!obstacles && rules->target->splits_got_loads
        && (must_use_slot(rules, symbol, addend, NEED_GOT_SLOT)
            || has_tagged_address(rules->program, symbol)))
        return RELAX_NOTHING;
    if (!obstacles
        && (!rules->data_is_far || (rules->program->sections[symbol->section].flags & SHF_EXECINSTR)))
        return RELAX_TO_DIRECT;
    bool is_constant = !rules->position_independent && !(obstacles & ~(SYMBOL_ABSOLUTE | SYMBOL_FAR));
    return is_constant && rules->target->has_address_immediates ? RELAX_TO_CONSTANT : RELAX_NOTHING;
}

static enum relaxation relaxation_for(const struct relocation_rules *rules, enum sequence sequence,
                                      const struct symbol *symbol, int64_t addend)
{
    bool preemptible = symbol->flags & SYMBOL_PREEMPTIBLE;
    switch (sequence) {
    case SEQUENCE_NONE:
    case SEQUENCE_POINTER:
    case SEQUENCE_CONFIGURED:
        return RELAX_NOTHING;
    case SEQUENCE_BRANCH:
        return is_undefined_weak(symbol) && !preemptible ? RELAX_BRANCH_TO_NULL : RELAX_NOTHING;
    case SEQUENCE_GOT_LOAD:
        return relaxation_of_got_load(rules, symbol, addend);
    case SEQUENCE_TLSGD:
        if (!rules->is_executable)
            return RELAX_NOTHING;
        return preemptible ? RELAX_TO_INITIAL_EXEC : RELAX_TO_LOCAL_EXEC;
    case SEQUENCE_TLSLD:
        return rules->is_executable ? RELAX_TO_LOCAL_EXEC : RELAX_NOTHING;
    case SEQUENCE_TLSIE:
        return rules->is_executable && !preemptible && !must_use_slot(rules, symbol, addend, NEED_GOTTPOFF)
                   ? RELAX_TO_LOCAL_EXEC
                   : RELAX_NOTHING;
    }
    __builtin_unreachable();
}

/* NASM and old assemblers write a call with the relocation that also takes an address. A library's protected
 * function cannot be given an address in the program, but it can be called through the PLT. */
static void call_protected_through_plt(const struct relocation_rules *rules, const struct code_site *site,
                                       const struct symbol *symbol, struct fixup *fixup)
{
    const struct target *target = rules->target;
    if (ELF64_ST_VISIBILITY(symbol_record(rules->program, symbol)->other) != STV_PROTECTED
        || !target->is_branch || !target->is_branch(site))
        return;
    for (uint32_t type = 0; type < target->howto_count; type++) {
        const struct howto *row = howto_of(target, type);
        if (row->term == TERM_PLT && row->origin == fixup->howto->origin && row->size == fixup->howto->size) {
            fixup->howto = row;
            return;
        }
    }
}

/* A fixed program's own code does not see a definition that the loader finds. */
static bool is_distance_to_certain_null(const struct relocation_rules *rules, const struct howto *howto,
                                        const struct symbol *symbol)
{
    return is_undefined_weak(symbol) && howto->term == TERM_SYMBOL && howto->origin != FROM_ZERO
           && !(rules->position_independent && (symbol->flags & SYMBOL_PREEMPTIBLE));
}

bool relax_fixup(const struct relocation_rules *rules, const struct code_site *site,
                 const struct symbol *symbol, struct fixup *fixup)
{
    const struct target *target = rules->target;
    if (UNLIKELY(is_distance_to_certain_null(rules, fixup->howto, symbol)) && target->resolve_to_null) {
        target->resolve_to_null(site, fixup);
        return true;
    }
    if (UNLIKELY(is_distance_to_null(rules, fixup->howto, symbol))) {
        if (site->is_code && target->allow_for_null)
            target->allow_for_null(site, fixup);
        return true;
    }
    enum sequence sequence = fixup->howto->sequence;
    if (!sequence && symbol->strength == STRENGTH_SHARED)
        call_protected_through_plt(rules, site, symbol, fixup);
    return !sequence || target->relax(site, relaxation_for(rules, sequence, symbol, fixup->addend), fixup);
}
