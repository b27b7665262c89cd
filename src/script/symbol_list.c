#include "script/symbol_list.h"

#include "base/demangle.h"
#include "base/diagnostics.h"
#include "base/text.h"
#include "base/text_file.h"

#include <libiberty/demangle.h>
#include <stdlib.h>

void symbol_list_add(struct symbol_list *list, struct symbol_pattern pattern)
{
    /* "*" matches in any spelling, so it need not cost a demangling. */
    enum symbol_language language = matches_every_symbol(&pattern) ? LANGUAGE_C : pattern.language;
    struct pattern_set *patterns = &list->languages[language].patterns;
    if (pattern.exact)
        pattern_set_add_literal(patterns, pattern.text);
    else
        pattern_set_add(patterns, pattern.text);
    PUSH(&list->languages[language].numbers, list->count++);
    if (pattern.exact && language == LANGUAGE_C)
        PUSH(&list->exact_names, pattern.text);
}

void symbol_list_add_glob(struct symbol_list *list, const char *glob)
{
    const char *literal = literal_of_glob(glob);
    symbol_list_add(list, (struct symbol_pattern){ literal ? literal : glob, LANGUAGE_C, literal != NULL });
}

void parse_symbol_lines(struct symbol_list *list, const char *text)
{
    string_vector lines = list_lines(text);
    FOR_EACH(line, &lines)
        symbol_list_add_glob(list, *line);
}

/* Returns NULL if the name is not mangled. It uses malloc, as the arena would keep a copy of every symbol. */
static const char *demangle_for(enum symbol_language language, const char *name, size_t length)
{
    char *terminated = strndup(name, length);
    if (!terminated)
        fatal("not enough memory to demangle a symbol");
    const char *readable =
        demangle_briefly(terminated, language == LANGUAGE_JAVA ? DMGL_JAVA : DMGL_PARAMS | DMGL_ANSI);
    free(terminated);
    return readable;
}

void symbol_list_visit_matches(const struct symbol_list *list, const char *name, size_t length,
                               symbol_match_function *function, void *context)
{
    for (enum symbol_language language = 0; language < LANGUAGE_COUNT; language++) {
        const id_vector *numbers = &list->languages[language].numbers;
        if (numbers->count == 0)
            continue;
        const char *readable = language == LANGUAGE_C ? NULL : demangle_for(language, name, length);
        const char *spelling = readable ? readable : name;
        size_t spelling_length = readable ? strlen(readable) : length;
        FOR_EACH_MATCH(number, &list->languages[language].patterns, spelling, spelling_length)
            function(context, numbers->items[number]);
    }
}

static void note_match(void *found, unsigned number)
{
    (void)number;
    *(bool *)found = true;
}

bool symbol_list_contains(const struct symbol_list *list, const char *name, size_t length)
{
    bool found = false;
    symbol_list_visit_matches(list, name, length, note_match, &found);
    return found;
}
