/* The decisions that scanning and applying a relocation must agree on. Both ask here. */
#pragma once

#include "layout/addresses.h"
#include "synthetic/requests.h"

enum action {
    ACTION_NONE,     /* The linker computes the value. */
    ACTION_RELATIVE, /* And the loader adds the load address. */
    ACTION_INDIRECT, /* The loader calls the resolver, unless the IFUNC turns out to be pinned. */
    ACTION_LOADER,   /* The loader computes it. */
    ACTION_PIN,      /* The symbol needs a fixed address in this module: a PLT entry or a copy. */
    ACTION_CONSTANT, /* The linker computes it, from the number that a library gives the symbol. */
    ACTION_IMPOSSIBLE,
    ACTION_UNKNOWN, /* Only from usual_action. */
};

struct relocation_rules {
    const struct program *program;
    const struct target *target;
    bool position_independent;
    bool is_executable;
    unsigned kept_in_got; /* Symbol flags that rule out replacing a load from the GOT. */
    bool may_relax;       /* Code may change in ways that no relocation describes. */
    bool data_is_far;     /* The output is so large that only code is sure to be within reach of code. */
    uint8_t usual_actions[UINT8_MAX + 1]; /* enum action, by type */
};

struct relocation_rules make_relocation_rules(const struct program *program);

/* A symbol with none of these has one address, known at link time up to the load address. */
enum {
    UNUSUAL_SYMBOL = SYMBOL_PREEMPTIBLE | SYMBOL_ABSOLUTE | SYMBOL_IFUNC | SYMBOL_TLS | SYMBOL_MISSING
                     | SYMBOL_DISCARDED | SYMBOL_WARNS
};

/* The great majority: the loader has no part in it, whatever the kind of output. */
static inline bool is_plain_distance(const struct howto *howto, const struct symbol *symbol)
{
    return (howto->term == TERM_SYMBOL || howto->term == TERM_PLT) && howto->origin == FROM_PLACE
           && !(symbol->flags & UNUSUAL_SYMBOL);
}

/* What choose_action has said beforehand about plain distances and addresses, which need no slot and no
 * rewrite. */
static inline enum action usual_action(const struct relocation_rules *rules, const struct howto *howto,
                                       const struct symbol *symbol)
{
    return symbol->flags & UNUSUAL_SYMBOL ? ACTION_UNKNOWN : rules->usual_actions[howto->type];
}

/* If not, relax_fixup has nothing to do. */
static inline bool may_be_rewritten(const struct howto *howto, const struct symbol *symbol)
{
    return howto->sequence || symbol->strength == STRENGTH_UNDEFINED;
}

/* Lets the target shorten the code as far as the symbol allows. False if the code is not as it must be. */
bool relax_fixup(const struct relocation_rules *rules, const struct code_site *site,
                 const struct symbol *symbol, struct fixup *fixup);

enum action choose_action(const struct relocation_rules *rules, const struct howto *howto,
                          const struct symbol *symbol, bool is_writable);

/* For ACTION_LOADER: what to tell it. */
void describe_for_loader(struct dynamic_relocation *relocation, const struct relocation_rules *rules,
                         const struct fixup *fixup, uint32_t symbol, uint64_t original_info);

/* As compute_address, for a relocation in `referrer`. Assemblers turn a label among unwind records into an
 * offset in the section, and in code that may fall short of the record that is meant. */
static inline enum reach referenced_address(const struct layout *layout, const struct input_section *referrer,
                                            const struct howto *howto, const struct symbol *symbol,
                                            int64_t addend, uint64_t *address)
{
    if (!(symbol->flags & SYMBOL_IN_FRAMES) || howto->origin != FROM_PLACE
        || !(referrer->flags & SHF_EXECINSTR))
        return compute_address(layout, symbol, addend, address);
    uint64_t bias = layout->program->target->distance_bias;
    enum reach reach = compute_address(layout, symbol, (int64_t)(addend + bias), address);
    *address -= bias;
    return reach;
}

/* The caller adds the relocations, and the output if there is one. */
static inline struct code_site make_code_site(const struct relocation_rules *rules,
                                              const struct input_section *section)
{
    return (struct code_site){
        .input = section->contents,
        .size = section->kind == SECTION_FRAMES ? 0 : section->size,
        .alignment = section->kind == SECTION_FRAMES ? 1 : section_alignment(section),
        .word_size = rules->target->format->word_size,
        .may_relax = rules->may_relax,
        .is_code = section->flags & SHF_EXECINSTR,
        .position_independent = rules->position_independent,
    };
}
