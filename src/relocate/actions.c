#include "relocate/actions.h"

/* Whether the value follows from the addresses of the symbol and of the place, and the code stays as it is.
 */
static bool is_plain_row(const struct howto *howto)
{
    if (howto->sequence != SEQUENCE_NONE && howto->sequence != SEQUENCE_BRANCH)
        return false;
    switch ((enum origin)howto->origin) {
    case FROM_ZERO:
        return howto->term == TERM_SYMBOL;
    case FROM_PLACE:
    case FROM_ALIGNED_PLACE:
    case FROM_PAGE:
        return howto->term == TERM_SYMBOL || howto->term == TERM_PLT;
    case FROM_GOT:
    case FROM_GOT_PAGE:
    case FROM_GLOBAL_POINTER:
        return false;
    }
    __builtin_unreachable();
}

static const uint8_t *list_usual_actions(const struct relocation_rules *rules)
{
    const struct symbol usual = { .strength = STRENGTH_STRONG };
    uint8_t *actions = NEW_ARRAY(uint8_t, rules->target->howto_count);
    for (uint32_t type = 0; type < rules->target->howto_count; type++) {
        const struct howto *howto = howto_of(rules->target, type);
        actions[type] = is_plain_row(howto) ? choose_action(rules, howto, &usual, false) : ACTION_UNKNOWN;
    }
    return actions;
}

static bool has_default_layout(const struct program *program)
{
    const struct script *script = &program->inputs->script;
    const struct options *options = program->options;
    return !script->has_sections && !script->has_explicit_regions && !options->section_starts.count
           && !options->placement.rodata_segment.given && !options->placement.large_data_segment.given;
}

struct relocation_rules make_relocation_rules(const struct program *program)
{
    /* Leaves room for the linker's own tables and for padding. */
    const uint64_t safe_span = (1U << 31) - (1U << 28);
    uint64_t span = 0;
    FOR_EACH(object, &program->objects)
        span += MIN(object->allocated_bytes, safe_span);
    bool position_independent = is_position_independent(program->options);
    bool is_allowed = !program->target->relaxes_only_default_layout || has_default_layout(program);
    /* A program that relocates itself starts with code that counts on this relaxation. */
    bool relaxes = is_allowed && (program->options->relax || (program->is_dynamic && !program->has_loader));
    struct relocation_rules rules = {
        .program = program,
        .target = program->target,
        .position_independent = position_independent,
        .is_executable = is_executable(program->options),
        .is_relocatable = program->options->kind == OUTPUT_RELOCATABLE,
        .kept_in_got = relaxes ? SYMBOL_LOOKED_UP | SYMBOL_ABSOLUTE | SYMBOL_IFUNC | SYMBOL_FAR : 0,
        .may_relax = is_allowed && program->options->relax && !program->options->emit_relocations,
        .may_shorten = program->options->relax,
        .data_is_far = span >= safe_span,
    };
    rules.usual_actions = list_usual_actions(&rules);
    return rules;
}

static bool loader_applies(const struct relocation_rules *rules, const struct howto *howto)
{
    return howto->loaders & rules->target->format->word_size;
}

static bool is_whole_word(const struct relocation_rules *rules, const struct howto *howto)
{
    return howto->size == rules->target->format->word_size && is_whole_field(howto) && !howto->unaligned;
}

/* Whether the field changes when the symbol and the place move together, by whole pages. */
static bool holds_address(const struct howto *howto)
{
    return howto->origin == FROM_ZERO && !howto->is_low_bits;
}

/* Boot loaders are PIEs with 16-bit code, which stays at the low address that their script gives it. */
static bool is_real_mode_address(const struct relocation_rules *rules, const struct howto *howto)
{
    return howto->size <= 2 && rules->target->format->word_size == 4 && rules->is_executable
           && replaces_default_layout(&rules->program->inputs->script);
}

/* For a value that moves with the load address and nothing else. */
static enum action action_for_own_address(const struct relocation_rules *rules, const struct howto *howto)
{
    if (!holds_address(howto) || !rules->position_independent)
        return ACTION_NONE;
    if (is_whole_word(rules, howto))
        return ACTION_RELATIVE;
    if (loader_applies(rules, howto))
        return ACTION_LOADER;
    return is_real_mode_address(rules, howto) ? ACTION_NONE : ACTION_IMPOSSIBLE;
}

/* It is only a number: there is nothing to copy, and the address of a copy would be another. */
static bool is_library_constant(const struct program *program, const struct symbol *symbol)
{
    return (symbol->flags & SYMBOL_ABSOLUTE) && symbol->type != STT_FUNC
           && symbol_record(program, symbol)->size == 0;
}

static enum action action_for_preemptible(const struct relocation_rules *rules, const struct howto *howto,
                                          const struct symbol *symbol, bool is_writable)
{
    bool is_absolute = holds_address(howto);
    if (!rules->is_executable || (is_absolute && rules->position_independent))
        return loader_applies(rules, howto) ? ACTION_LOADER : ACTION_IMPOSSIBLE;
    /* A library that is loaded only for another's sake may yet define a weak name. */
    bool is_weak = is_undefined_weak(symbol) && !(symbol->flags & SYMBOL_IN_LIBRARY);
    if (is_absolute && is_writable && !is_weak && loader_applies(rules, howto))
        return ACTION_LOADER;
    if (symbol->strength == STRENGTH_UNDEFINED)
        return ACTION_NONE;
    if (is_library_constant(rules->program, symbol)) {
        if (!rules->position_independent)
            return ACTION_CONSTANT;
        return loader_applies(rules, howto) ? ACTION_LOADER : ACTION_IMPOSSIBLE;
    }
    bool is_function = symbol->type == STT_FUNC;
    if (is_function ? rules->position_independent && rules->target->plt_needs_got_register
                    : !rules->program->options->copy_relocations)
        return loader_applies(rules, howto) ? ACTION_LOADER : ACTION_IMPOSSIBLE;
    return ACTION_FIX_ADDRESS;
}

/* Code tests a weak symbol before it goes there, so if that stays null any distance will do. */
static enum action action_for_distance_to_null(const struct relocation_rules *rules,
                                               const struct howto *howto, const struct symbol *symbol)
{
    if (!(symbol->flags & SYMBOL_PREEMPTIBLE))
        return howto->is_dereferenced ? ACTION_NONE : ACTION_IMPOSSIBLE;
    if (loader_applies(rules, howto))
        return ACTION_LOADER;
    /* The compiler could not know that the symbol would be weak, and the user wants the link regardless. */
    bool is_weakened = rules->is_executable && rules->program->options->weaken_unresolved;
    return is_weakened ? ACTION_NONE : ACTION_IMPOSSIBLE;
}

/* The address of a preemptible IFUNC here is only that of its resolver. */
static bool means_own_definition(const struct howto *howto, const struct symbol *symbol)
{
    return howto->binds_locally && is_defined_here(symbol) && symbol->type != STT_GNU_IFUNC;
}

/* A difference between labels is one within this module, whatever the loader makes of their names. */
static enum action action_for_difference(const struct symbol *symbol)
{
    return is_defined_here(symbol) || !(symbol->flags & SYMBOL_PREEMPTIBLE) ? ACTION_NONE : ACTION_IMPOSSIBLE;
}

static enum action action_for_symbol(const struct relocation_rules *rules, const struct howto *howto,
                                     const struct symbol *symbol, bool is_writable)
{
    if (UNLIKELY(operation_of_row(howto) != OPERATION_STORE))
        return action_for_difference(symbol);
    if (is_distance_to_null(rules, howto, symbol))
        return action_for_distance_to_null(rules, howto, symbol);
    if ((symbol->flags & SYMBOL_PREEMPTIBLE) && !means_own_definition(howto, symbol))
        return action_for_preemptible(rules, howto, symbol, is_writable);
    if (symbol->flags & SYMBOL_ABSOLUTE) {
        bool distance_varies =
            howto->origin != FROM_ZERO && rules->position_independent && is_defined_here(symbol);
        return distance_varies && symbol->index != 0 && symbol->strength != STRENGTH_LINKER
                   ? ACTION_IMPOSSIBLE
                   : ACTION_NONE;
    }
    enum action action = action_for_own_address(rules, howto);
    if (action == ACTION_RELATIVE && (symbol->flags & SYMBOL_ADDRESS_FROM_LOADER)
        && howto->term == TERM_SYMBOL && loader_applies(rules, howto))
        return ACTION_LOADER;
    if (!(symbol->flags & SYMBOL_IFUNC))
        return action;
    return action == ACTION_NONE       ? ACTION_FIX_ADDRESS
           : action == ACTION_RELATIVE ? ACTION_INDIRECT
                                       : ACTION_IMPOSSIBLE;
}

/* For a thread-local variable that the code takes to be in this module, and that is not. If it is weak, the
 * code has some other way to tell. */
static enum action action_for_fixed_offset(const struct symbol *symbol)
{
    return is_undefined_weak(symbol) ? ACTION_NONE : ACTION_IMPOSSIBLE;
}

/* For a preemptible symbol. A size that is known now spares the loader a write to read-only memory. */
static enum action action_for_size(const struct relocation_rules *rules, const struct howto *howto,
                                   const struct symbol *symbol, bool is_writable)
{
    bool is_unknown = symbol->strength == STRENGTH_UNDEFINED && !is_undefined_weak(symbol);
    if (!loader_applies(rules, howto))
        return is_unknown ? ACTION_IMPOSSIBLE : ACTION_NONE;
    return is_writable || is_unknown ? ACTION_LOADER : ACTION_NONE;
}

enum action choose_action(const struct relocation_rules *rules, const struct howto *howto,
                          const struct symbol *symbol, bool is_writable)
{
    bool preemptible = symbol->flags & SYMBOL_PREEMPTIBLE;
    switch ((enum term)howto->term) {
    case TERM_SYMBOL:
        return action_for_symbol(rules, howto, symbol, is_writable);
    case TERM_PLT:
        if (!(symbol->flags & (SYMBOL_PREEMPTIBLE | SYMBOL_IFUNC)))
            return action_for_symbol(rules, howto, symbol, is_writable);
        return action_for_own_address(rules, howto);
    case TERM_TPOFF:
    case TERM_NEGATED_TPOFF:
        if (rules->is_executable && !preemptible)
            return ACTION_NONE;
        if (loader_applies(rules, howto))
            return ACTION_LOADER;
        return rules->is_executable ? action_for_fixed_offset(symbol) : ACTION_IMPOSSIBLE;
    case TERM_SIZE:
        return preemptible ? action_for_size(rules, howto, symbol, is_writable) : ACTION_NONE;
    case TERM_DTPOFF:
        if (is_defined_here(symbol) || !preemptible)
            return ACTION_NONE;
        return is_whole_word(rules, howto) ? ACTION_LOADER : action_for_fixed_offset(symbol);
    case TERM_GOT_SLOT:
    case TERM_GOT_BASE:
    case TERM_TLS_GET_ADDR:
    case TERM_TLSLD:
    case TERM_TLSGD:
    case TERM_TLSDESC:
    case TERM_GOTTPOFF:
    case TERM_NEGATED_GOTTPOFF:
        return action_for_own_address(rules, howto);
    case TERM_BLOCK_OFFSET:
    case TERM_NEGATED_BLOCK_OFFSET:
        return is_defined_here(symbol) ? ACTION_NONE : action_for_fixed_offset(symbol);
    case TERM_BLOCK_TPOFF:
    case TERM_NONE:
    case TERM_PAIRED:
    case TERM_UNSUPPORTED:
        return ACTION_NONE;
    }
    __builtin_unreachable();
}

void describe_for_loader(struct dynamic_relocation *relocation, const struct relocation_rules *rules,
                         const struct fixup *fixup, uint32_t symbol, uint64_t original_info)
{
    const struct dynamic_relocation_types *types = &rules->target->dynamic;
    const struct howto *howto = fixup->howto;
    *relocation = (struct dynamic_relocation){
        .offset = fixup->offset,
        .addend = fixup->addend,
        .symbol = symbol,
        .type = (ELF64_R_TYPE(original_info) & ~rules->target->relocation_type_mask) | howto->type,
        .class = CLASS_SYMBOLIC,
        .term = howto->term,
    };
    /* The loader knows where this module's TLS block is, and is told the offset within it. */
    if (howto->term == TERM_TPOFF) {
        relocation->term = TERM_BLOCK_OFFSET;
        relocation->type = is_whole_word(rules, howto) ? types->tpoff : relocation->type;
    } else if (howto->term == TERM_NEGATED_TPOFF) {
        relocation->term = TERM_NEGATED_BLOCK_OFFSET;
        relocation->type = types->negated_tpoff;
    } else if (howto->term == TERM_DTPOFF) {
        relocation->term = TERM_BLOCK_OFFSET;
        relocation->type = types->dtpoff;
    }
}
