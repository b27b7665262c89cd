/* Reads the words of a script. What counts as a word depends on where it stands: "a-b" is one file name, but
 * in an expression it is a subtraction. So there is no stream of tokens, and the parser asks for what it
 * expects.
 *
 * After the first error the lexer acts as if the text had ended, and reports nothing more. So parsers need
 * not check each step: their loops end by themselves, and `failed` tells the outcome. */
#pragma once

#include "script/location.h"

/* Text in double quotes is a name of any kind. */
enum name_kind {
    NAME_SYMBOL,  /* Ends at any operator. */
    NAME_SECTION, /* Also for regions, segments and formats. It may hold "-", "+" and "/". */
    NAME_FILE,
    NAME_GLOB,    /* Like a file name, but no comment can start within it. */
    NAME_VERSION, /* Any word of a version script. May hold "::". */
};

/* A copy of a lexer is a bookmark: assigning it back returns to the same place. */
struct lexer {
    struct script_source *source;
    const char *next; /* Past any blanks and closed comments. */
    unsigned nesting;
    bool failed;
};

struct named_constant {
    const char *name;
    uint64_t value;
};

#define NAMED(constant) \
    { \
#constant, constant \
    }

struct lexer start_lexer(const char *path, const char *text);

static inline struct script_location here(const struct lexer *lexer)
{
    return (struct script_location){ lexer->source, lexer->next };
}

static inline bool at_end(const struct lexer *lexer)
{
    return *lexer->next == '\0';
}

void skip_bytes(struct lexer *lexer, size_t count);

/* Each `accept_` function moves past what it names and returns true, or stays and returns false. */
bool accept_text(struct lexer *lexer, const char *punctuation);
bool accept_keyword(struct lexer *lexer, const char *keyword);
/* Accepts a keyword only if this punctuation follows it. Elsewhere the same word can be a name. */
bool accept_keyword_before(struct lexer *lexer, const char *keyword, const char *punctuation);
bool accept_call(struct lexer *lexer, const char *keyword); /* Accepts the keyword and a "(". */
/* The table ends with a NULL name. */
bool accept_constant(struct lexer *lexer, const struct named_constant *table, uint64_t *value);

/* The length of the unquoted name that comes next; zero if none does. */
size_t name_length(const struct lexer *lexer, enum name_kind kind);

/* NULL if no name comes next. */
const char *accept_name(struct lexer *lexer, enum name_kind kind);

/* `what` describes the name in an error, as in "a file name". After an error the result is "". */
const char *expect_name(struct lexer *lexer, enum name_kind kind, const char *what);
void expect_text(struct lexer *lexer, const char *punctuation);

/* For loops over a list: moves past `closer` if it comes next, and says whether items remain. */
bool list_continues(struct lexer *lexer, const char *closer);

/* Call these around each recursive step, to limit the depth. */
void enter_nesting(struct lexer *lexer);
void leave_nesting(struct lexer *lexer);

void fail_at(struct lexer *lexer, struct script_location location, const char *format, ...) PRINTF_LIKE(3);
void fail_expecting(struct lexer *lexer, const char *what);
/* Stops after an error that has been reported already. */
void stop_lexer(struct lexer *lexer);
