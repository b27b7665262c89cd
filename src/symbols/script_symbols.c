/* Defines the symbols that scripts assign, and works out their type and whether they are absolute. */
#include "symbols/script_symbols.h"

#include "script/visit_symbols.h"
#include "symbols/describe.h"
#include "symbols/internal.h"
#include "symbols/versions.h"

static bool mentions_symbol(const struct expression *expression, const char *name)
{
    if (expression->kind == EXPRESSION_SYMBOL || expression->kind == EXPRESSION_DEFINED)
        return text_equals(expression->name, name);
    for (size_t i = 0; i < MAX_OPERANDS && expression->operands[i]; i++) {
        if (mentions_symbol(expression->operands[i], name))
            return true;
    }
    return false;
}

static void announce_assignment(void *context, const struct assignment *assignment,
                                struct script_location location)
{
    (void)location;
    struct resolver *resolver = context;
    uint32_t id = name_id(&resolver->program->inputs->names, assignment->symbol);
    reserve_symbols(resolver, 0);
    if (assignment->provide || mentions_symbol(assignment->value, assignment->symbol))
        return;
    WRITABLE_AT(resolver->program->symbols, id).flags |= SYMBOL_ASSIGNED;
    announce_default_version(resolver->program, id, assignment->symbol);
}

static void announce_use(void *context, const struct symbol_use *use)
{
    struct resolver *resolver = context;
    if (!use->only_tested && !use->is_guarded && !(use->assignment && use->assignment->provide))
        refer_from_command_line(resolver, use->name);
}

/* --wrap redirects a script's references like an object's, unless the script is defining one of the two
 * names. */
static void wrap_use(void *context, const struct symbol_use *use)
{
    const struct program *program = context;
    const struct names *names = &program->inputs->names;
    uint32_t id = find_name(names, use->name);
    uint32_t meant = id < names->redirection_count ? names->redirections[id] : 0;
    uint32_t assigned =
        use->assignment && use->assignment->symbol ? find_name(names, use->assignment->symbol) : 0;
    if (meant && assigned != id && assigned != meant)
        ((struct expression *)use->expression)->name = symbol_name(program, meant);
}

void announce_script_symbols(struct resolver *resolver)
{
    /* The link after LTO reuses the script, which the first link has already wrapped. */
    struct program *program = resolver->program;
    if (!program->before_plugins)
        visit_script_symbols(&program->inputs->script,
                             &(struct script_symbol_visitor){ .used = wrap_use, .context = program });
    struct script_symbol_visitor visitor = { announce_assignment, announce_use, resolver };
    visit_script_symbols(&program->inputs->script, &visitor);
}

struct provide_seeker {
    struct resolver *resolver;
    bool found;
};

static bool provide_is_needed(const struct program *program, const char *name)
{
    const struct symbol *symbol = &program->symbols[find_name(&program->inputs->names, name)];
    if (symbol->flags & SYMBOL_ASSIGNED)
        return false;
    bool is_sought_in_vain = symbol->strength == STRENGTH_UNDEFINED && (symbol->flags & SYMBOL_SOUGHT);
    return is_sought_in_vain || find_lacking_symbol(program, name);
}

static void seek_use_of_provide(void *context, const struct symbol_use *use)
{
    struct provide_seeker *seeker = context;
    const struct program *program = seeker->resolver->program;
    if (!use->assignment || !use->assignment->provide || use->only_tested || use->is_guarded
        || !provide_is_needed(program, use->assignment->symbol))
        return;
    uint32_t id = find_name(&program->inputs->names, use->name);
    if (id && program->symbols[id].strength == STRENGTH_UNDEFINED
        && !(program->symbols[id].flags & SYMBOL_SOUGHT)) {
        seek_symbol(seeker->resolver, id);
        seeker->found = true;
    }
}

bool seek_uses_of_provides(struct resolver *resolver)
{
    reserve_symbols(resolver, 0);
    struct provide_seeker seeker = { resolver, false };
    visit_script_symbols(&resolver->program->inputs->script,
                         &(struct script_symbol_visitor){ .used = seek_use_of_provide, .context = &seeker });
    return seeker.found;
}

struct definer {
    struct program *program;
    VECTOR(const struct assignment *) assignments;
    struct string_map first_assignments; /* By symbol name; see note_first_assignment. */
    bool changed;
};

/* Records the assignment that defines each name: the first plain one, or else the first PROVIDE. */
static void note_first_assignment(struct string_map *firsts, const struct assignment *assignment)
{
    void **known = string_map_slot(firsts, assignment->symbol, strlen(assignment->symbol));
    if (!*known || (((const struct assignment *)*known)->provide && !assignment->provide))
        *known = (void *)assignment;
}

static void gather_assignment(void *context, const struct assignment *assignment,
                              struct script_location location)
{
    (void)location;
    struct definer *definer = context;
    PUSH(&definer->assignments, assignment);
    note_first_assignment(&definer->first_assignments, assignment);
}

/* Once a PROVIDE takes effect, the names in its value count as referenced. That may activate other
 * PROVIDEs. */
static void count_use(void *context, const struct symbol_use *use)
{
    struct definer *definer = context;
    struct program *program = definer->program;
    uint32_t id = find_name(&program->inputs->names, use->name);
    if (id && !use->only_tested && !use->is_guarded && program->symbols[id].strength == STRENGTH_UNDEFINED)
        WRITABLE_AT(program->symbols, id).flags |= SYMBOL_IN_OBJECT;
}

static bool is_assigned(const struct program *program, const struct symbol *symbol)
{
    return symbol->strength == STRENGTH_LINKER
           && program->anchors.items[symbol->index].kind == ANCHOR_ASSIGNMENT;
}

/* For "DEFINED(name) ? a : b", returns the branch that is taken. Returns any other expression unchanged. */
static const struct expression *chosen_branch(const struct program *program,
                                              const struct expression *expression)
{
    while (expression->kind == EXPRESSION_CONDITIONAL && expression->operands[0]->kind == EXPRESSION_DEFINED)
        expression =
            expression->operands[is_defined_by_input(program, expression->operands[0]->name) ? 1 : 2];
    return expression;
}

/* Returns how many times the expression reads a symbol, and sets `latest` to the last such operand. */
static unsigned count_symbols(const struct program *program, const struct expression *expression,
                              const struct expression **latest)
{
    expression = chosen_branch(program, expression);
    unsigned count = expression->kind == EXPRESSION_SYMBOL;
    *latest = count ? expression : *latest;
    for (size_t i = expression->kind == EXPRESSION_CONDITIONAL; i < MAX_OPERANDS && expression->operands[i];
         i++)
        count += count_symbols(program, expression->operands[i], latest);
    return count;
}

/* If the value is just another symbol's name, returns that symbol, following chains of such assignments.
 * Otherwise returns an undefined symbol. With `allows_arithmetic`, "f + 4" is as good as "f". */
static struct symbol find_original(const struct definer *definer, const struct expression *value,
                                   bool allows_arithmetic)
{
    const struct program *program = definer->program;
    for (unsigned steps = 0; steps < MAX_SCRIPT_PASSES; steps++) {
        value = chosen_branch(program, value);
        const struct expression *operand = NULL;
        if (allows_arithmetic && count_symbols(program, value, &operand) == 1)
            value = operand;
        if (value->kind != EXPRESSION_SYMBOL)
            break;
        const struct symbol *symbol = &program->symbols[find_symbol(program, value->name)];
        if (is_defined_here(symbol))
            return *symbol;
        const struct assignment *later =
            string_map_find(&definer->first_assignments, value->name, strlen(value->name));
        if (!later)
            break;
        value = later->value;
    }
    return (struct symbol){ .strength = STRENGTH_UNDEFINED };
}

/* An assignment that names no version keeps that of the definition which it replaces. */
static const char *versioned_name_of(const struct program *program, uint32_t id, const char *assigned)
{
    const char *name = strchr(assigned, '@') ? assigned : spelled_name(program, id);
    return strchr(name, '@') ? name : NULL;
}

static void define_assigned(struct definer *definer, const struct assignment *assignment)
{
    struct program *program = definer->program;
    uint32_t id = assignment->provide ? find_lacking_symbol(program, assignment->symbol)
                                      : find_name(&program->inputs->names, assignment->symbol);
    if (!id || is_assigned(program, &program->symbols[id]))
        return;
    struct linker_definition definition = {
        .anchor = { .kind = ANCHOR_ASSIGNMENT, .provider = assignment->provide ? assignment : NULL },
        .visibility = assignment->hidden ? STV_HIDDEN : STV_DEFAULT,
        .flags = SYMBOL_FAR,
    };
    definition.anchor.versioned_name = versioned_name_of(program, id, assignment->symbol);
    /* An alias has the type of the symbol that it names. */
    struct symbol original = find_original(definer, assignment->value, false);
    /* A place in a function is in that function's instruction set, which only the same type tells. */
    struct symbol base = find_original(definer, assignment->value, true);
    definition.type = has_mode_bit(program, &base) ? base.type : original.type;
    definition.flags |= original.flags & SYMBOL_TLS;
    define_linker_symbol(program, id, definition);
    if (original.visibility && !(program->symbols[id].flags & SYMBOL_EXPORTED))
        WRITABLE_AT(program->symbols, id).visibility = original.visibility;
    visit_assignment_uses(assignment,
                          &(struct script_symbol_visitor){ .used = count_use, .context = definer });
    definer->changed = true;
}

bool assignment_is_active(const struct program *program, const struct assignment *assignment)
{
    if (!assignment->provide)
        return true;
    const struct symbol *symbol = &program->symbols[find_symbol(program, assignment->symbol)];
    return is_assigned(program, symbol) && program->anchors.items[symbol->index].provider == assignment;
}

/* How many times the load address is added into the value: 1 for an address, 0 for a constant. Relocations
 * are scanned before layout, so this has to be worked out from the form of the expression. */
static int load_address_weight(const struct program *program, const struct expression *expression)
{
    const struct expression *const *operands = expression->operands;
    switch (expression->kind) {
    case EXPRESSION_DOT:
    case EXPRESSION_ADDR:
    case EXPRESSION_ALIGN_DOT:
    case EXPRESSION_NEXT:
    case EXPRESSION_SEGMENT_START:
    case EXPRESSION_DATA_SEGMENT_ALIGN:
    case EXPRESSION_DATA_SEGMENT_END:
    case EXPRESSION_DATA_SEGMENT_RELRO_END:
        return 1;
    case EXPRESSION_SYMBOL: {
        /* A name that is still undefined can only be one that the linker provides, such as _end. */
        const struct symbol *symbol = &program->symbols[find_symbol(program, expression->name)];
        return !is_defined_here(symbol) || !(symbol->flags & SYMBOL_ABSOLUTE);
    }
    case EXPRESSION_ADD:
        return load_address_weight(program, operands[0]) + load_address_weight(program, operands[1]);
    case EXPRESSION_SUBTRACT:
        return load_address_weight(program, operands[0]) - load_address_weight(program, operands[1]);
    case EXPRESSION_ALIGN:
        return load_address_weight(program, operands[0]);
    case EXPRESSION_BIT_AND:
    case EXPRESSION_BIT_OR:
    case EXPRESSION_MAX:
    case EXPRESSION_MIN:
        return load_address_weight(program, operands[0]) == 1
               || load_address_weight(program, operands[1]) == 1;
    case EXPRESSION_CONDITIONAL:
        if (operands[0]->kind == EXPRESSION_DEFINED)
            return load_address_weight(program, chosen_branch(program, expression));
        return load_address_weight(program, operands[1]) == 1
               || load_address_weight(program, operands[2]) == 1;
    default:
        return 0;
    }
}

bool is_defined_by_input(const struct program *program, const char *name)
{
    const struct symbol *symbol = &program->symbols[find_symbol(program, name)];
    if (is_assigned(program, symbol))
        symbol = &program->anchors.items[symbol->index].overridden;
    return symbol->strength != STRENGTH_UNDEFINED;
}

static bool asks_for_absolute(const struct expression *expression)
{
    bool found = expression->kind == EXPRESSION_ABSOLUTE || expression->kind == EXPRESSION_LOADADDR;
    for (size_t i = 0; i < MAX_OPERANDS && expression->operands[i] && !found; i++)
        found = asks_for_absolute(expression->operands[i]);
    return found;
}

/* Whether the symbol will be absolute. Inside an output section, even a plain number is an offset from the
 * section's start. */
static bool gives_constant(const struct program *program, const struct assignment *assignment)
{
    const struct expression *value = assignment->value;
    return load_address_weight(program, value) != 1 && (!assignment->in_section || asks_for_absolute(value));
}

static void set_constant(struct symbol *symbol, bool is_constant)
{
    symbol->flags = (symbol->flags & ~SYMBOL_ABSOLUTE) | (is_constant ? SYMBOL_ABSOLUTE : 0);
}

/* Marks the assigned symbols that are absolute, in the order in which layout will evaluate them. Returns
 * whether any result differs from the previous pass. */
static bool mark_constants(const struct definer *definer, bool *verdicts)
{
    struct program *program = definer->program;
    bool changed = false;
    FOR_EACH(assignment, &definer->assignments) {
        struct symbol *symbol = &WRITABLE(program->symbols)[find_symbol(program, (*assignment)->symbol)];
        const struct symbol *original =
            is_assigned(program, symbol) ? &program->anchors.items[symbol->index].overridden : NULL;
        /* A name that the script reassigns starts as the object defined it. One that the script replaces
         * outright keeps its value from the previous pass. */
        if (original && is_defined_here(original) && !(original->flags & SYMBOL_ASSIGNED))
            set_constant(symbol, original->flags & SYMBOL_ABSOLUTE);
    }
    for (size_t i = 0; i < definer->assignments.count; i++) {
        const struct assignment *assignment = definer->assignments.items[i];
        if (!assignment_is_active(program, assignment))
            continue;
        bool is_constant = gives_constant(program, assignment);
        set_constant(&WRITABLE(program->symbols)[find_symbol(program, assignment->symbol)], is_constant);
        changed |= verdicts[i] != is_constant;
        verdicts[i] = is_constant;
    }
    return changed;
}

void define_script_symbols(struct program *program)
{
    struct definer definer = { .program = program };
    visit_script_symbols(&program->inputs->script,
                         &(struct script_symbol_visitor){ gather_assignment, NULL, &definer });
    FOR_EACH(assignment, &definer.assignments) {
        if (!(*assignment)->provide)
            define_assigned(&definer, *assignment);
    }
    do {
        definer.changed = false;
        FOR_EACH(assignment, &definer.assignments)
            define_assigned(&definer, *assignment);
    } while (definer.changed);
    bool *verdicts = NEW_ARRAY(bool, definer.assignments.count);
    for (unsigned pass = 0; pass < MAX_SCRIPT_PASSES && mark_constants(&definer, verdicts); pass++)
        continue;
}

static void note_survivor(struct string_map *survivors, const struct statement *statement)
{
    if (statement->kind == STATEMENT_ASSIGNMENT && statement->assignment.symbol)
        note_first_assignment(survivors, &statement->assignment);
}

static void withdraw_assignment(struct program *program, const struct string_map *survivors, const char *name)
{
    uint32_t id = find_symbol(program, name);
    struct symbol *symbol = &WRITABLE(program->symbols)[id];
    if (!is_assigned(program, symbol))
        return;
    struct anchor *anchor = &WRITABLE(program->anchors.items)[symbol->index];
    const struct assignment *survivor = string_map_find(survivors, name, strlen(name));
    bool has_own_definition = is_defined_here(&anchor->overridden);
    if (survivor && !(survivor->provide && has_own_definition)) {
        anchor->provider = survivor->provide ? survivor : NULL;
    } else if (anchor->overridden.strength != STRENGTH_UNDEFINED || !(symbol->flags & SYMBOL_REQUIRED)) {
        /* A required name with no other definition is not withdrawn, so that layout's error can point at the
         * assignment. */
        withdraw_linker_symbol(program, id);
    }
}

void withdraw_script_symbols(struct program *program, const bool *left_out)
{
    struct string_map survivors = { 0 };
    string_vector withdrawn = { 0 };
    FOR_EACH(statement, &program->inputs->script.statements) {
        note_survivor(&survivors, statement);
        if (statement->kind != STATEMENT_OUTPUT_SECTION)
            continue;
        FOR_EACH(inner, &statement->output_section->statements) {
            if (!left_out[statement - program->inputs->script.statements.items])
                note_survivor(&survivors, inner);
            else if (inner->kind == STATEMENT_ASSIGNMENT && inner->assignment.symbol)
                PUSH(&withdrawn, inner->assignment.symbol);
        }
    }
    FOR_EACH(name, &withdrawn)
        withdraw_assignment(program, &survivors, *name);
}
