/* Decides who computes a relocation's value: the linker, the loader or both. The scan and the final pass both
 * ask here, so they agree. */
#pragma once

#include "layout/addresses.h"
#include "synthetic/requests.h"

enum action {
    ACTION_NONE,        /* The linker computes the value. */
    ACTION_RELATIVE,    /* And the loader adds the load address. */
    ACTION_INDIRECT,    /* The loader calls the resolver, unless the IFUNC gets a canonical PLT entry. */
    ACTION_LOADER,      /* The loader computes it. */
    ACTION_FIX_ADDRESS, /* The symbol needs a canonical PLT entry or a copy relocation. */
    ACTION_CONSTANT,    /* The linker computes it, from the number that a library gives the symbol. */
    ACTION_IMPOSSIBLE,
    ACTION_UNKNOWN, /* Only from usual_action. */
};

struct relocation_rules {
    const struct program *program;
    const struct target *target;
    bool position_independent;
    bool is_executable;
    bool is_relocatable;
    unsigned kept_in_got; /* Symbol flags that rule out replacing a load from the GOT. */
    bool may_relax;       /* Code may change in ways that no relocation describes. */
    bool may_shorten;     /* Code may get short forms. Surplus padding goes in any case. */
    bool data_is_far;     /* The output is so large that only code is sure to be within reach of code. */
    const struct requests *requests; /* The scan sets this. */
    const uint8_t *usual_actions;    /* enum action, by type */
};

struct relocation_rules make_relocation_rules(const struct program *program);

/* A symbol with none of these has one address, known at link time up to the load address. */
enum {
    UNUSUAL_SYMBOL = SYMBOL_LOOKED_UP | SYMBOL_ABSOLUTE | SYMBOL_IFUNC | SYMBOL_TLS | SYMBOL_MISSING
                     | SYMBOL_DISCARDED | SYMBOL_WARNS
};

/* What choose_action has said beforehand about plain distances and addresses, which need no slot and no
 * relaxation. */
static inline enum action usual_action(const struct relocation_rules *rules, const struct howto *howto,
                                       const struct symbol *symbol)
{
    return symbol->flags & UNUSUAL_SYMBOL ? ACTION_UNKNOWN : rules->usual_actions[howto->type];
}

/* Null stays where it is when the output moves, so no fixed distance leads to it. */
static inline bool is_distance_to_null(const struct relocation_rules *rules, const struct howto *howto,
                                       const struct symbol *symbol)
{
    return is_undefined_weak(symbol) && rules->position_independent && howto->term == TERM_SYMBOL
           && howto->origin != FROM_ZERO;
}

enum action choose_action(const struct relocation_rules *rules, const struct howto *howto,
                          const struct symbol *symbol, bool is_writable);

/* For ACTION_LOADER: what to tell it. */
void describe_for_loader(struct dynamic_relocation *relocation, const struct relocation_rules *rules,
                         const struct fixup *fixup, uint32_t symbol, uint64_t original_info);
