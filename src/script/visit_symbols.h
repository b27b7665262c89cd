/* Finds the symbols that a script defines and uses. */
#pragma once

#include "script/script.h"

struct symbol_use {
    const char *name;
    struct script_location location;
    bool only_tested; /* It is the operand of DEFINED, which is not a reference. */
    bool is_guarded;  /* It is the second X of `DEFINED(X) ? X : ...`, which needs no definition. */
    /* The assignment whose value uses it, or NULL. A PROVIDE that is not needed refers to nothing. */
    const struct assignment *assignment;
    const struct expression *expression; /* The node that holds the name. */
};

/* Either function may be NULL. Assignments to the location counter are not passed to `assigned`. */
struct script_symbol_visitor {
    void (*assigned)(void *context, const struct assignment *assignment, struct script_location location);
    void (*used)(void *context, const struct symbol_use *use);
    void *context;
};

void visit_script_symbols(const struct script *script, const struct script_symbol_visitor *visitor);
void visit_assignment_uses(const struct assignment *assignment, const struct script_symbol_visitor *visitor);
