/* A list of symbol names and globs, mangled or demangled, such as a dynamic list. A zeroed list is empty. One
 * thread adds, and afterwards any number may look up. Patterns are not copied, and names that are looked up
 * need no terminator. */
#pragma once

#include "base/pattern_set.h"

enum symbol_language {
    LANGUAGE_C,
    LANGUAGE_CXX,
    LANGUAGE_JAVA,
    LANGUAGE_COUNT,
};

struct symbol_pattern {
    const char *text;
    enum symbol_language language;
    bool exact; /* Not a glob. */
};

static inline bool matches_every_symbol(const struct symbol_pattern *pattern)
{
    return !pattern->exact && pattern->text[0] == '*' && pattern->text[1] == '\0';
}

struct symbol_list {
    unsigned count; /* Patterns are numbered from zero as they are added. */
    struct {
        struct pattern_set patterns;
        id_vector numbers; /* From the set's numbering to the list's. */
    } languages[LANGUAGE_COUNT];
    string_vector exact_names; /* The C patterns that are not globs. */
};

void symbol_list_add(struct symbol_list *list, struct symbol_pattern pattern);
void symbol_list_add_glob(struct symbol_list *list, const char *glob);

/* Adds each of the text's list_lines as a name or glob. */
void parse_symbol_lines(struct symbol_list *list, const char *text);

bool symbol_list_contains(const struct symbol_list *list, const char *name, size_t length);

/* Passes the number of each matching pattern, in no particular order. */
typedef void symbol_match_function(void *context, unsigned number);
void symbol_list_visit_matches(const struct symbol_list *list, const char *name, size_t length,
                               symbol_match_function *function, void *context);
