#include "debug/index/spelling.h"

#include "base/text.h"

#include <ctype.h>

enum {
    /* Arguments that are nested more deeply keep their qualifiers in front. */
    MAX_NESTING = 64
};

static const struct {
    const char *from;
    const char *to;
} integers[] = {
    { "long int", "long" },           { "long unsigned int", "unsigned long" },
    { "long long int", "long long" }, { "long long unsigned int", "unsigned long long" },
    { "short int", "short" },         { "short unsigned int", "unsigned short" },
};

/* Compilers put these before a type's name. gdb puts them after it, in this order. */
static const char *const qualifiers[] = { "const", "volatile" };

struct speller {
    const char *from;
    char *start;
    char *to;
    unsigned depth;            /* How many angle brackets are open. */
    uint8_t owed[MAX_NESTING]; /* By depth: a bit for each qualifier that was removed and must be put back. */
};

static void take_qualifiers(struct speller *speller)
{
    for (size_t i = 0; i < ARRAY_LENGTH(qualifiers) && speller->depth < MAX_NESTING; i++) {
        if (*speller->from != *qualifiers[i] || speller->from[1] != qualifiers[i][1]
            || !starts_with(speller->from, qualifiers[i]))
            continue;
        const char *after = speller->from + strlen(qualifiers[i]);
        if (*after == ' ') {
            speller->from = after + 1;
            speller->owed[speller->depth] |= 1 << i;
        }
    }
}

static void put_qualifiers(struct speller *speller)
{
    if (speller->depth >= MAX_NESTING || !speller->owed[speller->depth])
        return;
    for (size_t i = 0; i < ARRAY_LENGTH(qualifiers); i++) {
        if (speller->owed[speller->depth] >> i & 1)
            speller->to = stpcpy(stpcpy(speller->to, " "), qualifiers[i]);
    }
    speller->owed[speller->depth] = 0;
}

static void respell_integer_type(struct speller *speller)
{
    for (size_t i = 0; i < ARRAY_LENGTH(integers); i++) {
        if (speller->from[1] == integers[i].from[1] && starts_with(speller->from, integers[i].from)) {
            speller->from += strlen(integers[i].from);
            speller->to = stpcpy(speller->to, integers[i].to);
            return;
        }
    }
}

/* clang writes the suffix in capitals. */
static void respell_number(struct speller *speller)
{
    do
        *speller->to++ = tolower((unsigned char)*speller->from++);
    while (isalnum((unsigned char)*speller->from));
}

static void start_argument(struct speller *speller)
{
    while (*speller->from == ' ')
        *speller->to++ = *speller->from++;
    take_qualifiers(speller);
    if (*speller->from == 'l' || *speller->from == 's')
        respell_integer_type(speller);
    else if (*speller->from == '-' || isdigit((unsigned char)*speller->from))
        respell_number(speller);
}

/* Whether gdb puts a space before the punctuation that `mark` points at. */
static bool wants_space_before(const char *mark, char previous, bool had_space)
{
    switch (*mark) {
    case '*':
    case '&':
        return previous == ',';
    case '>':
        return previous == '>';
    case '[':
        return previous != ']';
    case '(':
        return had_space || mark[1] == '*' || mark[1] == '&';
    default:
        return had_space;
    }
}

/* Ends a type's name or a part of its declarator, within angle brackets. */
static void end_word(struct speller *speller)
{
    const char *end = speller->to;
    while (speller->to > speller->start && speller->to[-1] == ' ')
        speller->to--;
    bool had_space = speller->to != end;
    put_qualifiers(speller);
    if (wants_space_before(speller->from, speller->to[-1], had_space))
        *speller->to++ = ' ';
}

/* Copies up to the next punctuation that matters, or the end. The words are too short for strcspn to pay. */
static void copy_words(struct speller *speller)
{
    static const bool is_mark[256] = {
        ['\0'] = true, ['<'] = true, ['>'] = true, ['('] = true, [')'] = true,
        [','] = true,  ['*'] = true, ['&'] = true, ['['] = true,
    };
    const char *from = speller->from;
    char *to = speller->to;
    while (!is_mark[(unsigned char)*from])
        *to++ = *from++;
    speller->from = from;
    speller->to = to;
}

static void respell(struct speller *speller)
{
    for (;;) {
        copy_words(speller);
        char mark = *speller->from;
        if (mark == '(' && starts_with(speller->from, "(anonymous namespace)")) {
            size_t length = strcspn(speller->from, ":");
            speller->to = mempcpy(speller->to, speller->from, length);
            speller->from += length;
            continue;
        }
        /* Outside all brackets, punctuation is part of an operator's name. */
        if (mark != '<' && speller->depth)
            end_word(speller);
        *speller->to++ = *speller->from++;
        if (!mark)
            return;
        speller->depth += mark == '<';
        speller->depth -= mark == '>' && speller->depth;
        if (speller->depth && (mark == '<' || mark == '(' || mark == ','))
            start_argument(speller);
        else if (speller->depth && mark == '*' && isalpha((unsigned char)*speller->from))
            *speller->to++ = ' ';
    }
}

struct intern_key spell_as_gdb(struct intern_key name, struct scratch *scratch)
{
    const char *arguments = memchr(name.text, '<', name.length);
    if (!arguments)
        return name;
    /* A character gains at most a space on either side. */
    char *text = scratch_reserve(scratch, 3 * (size_t)name.length + 1);
    struct speller speller = { .from = arguments,
                               .start = text,
                               .to = mempcpy(text, name.text, arguments - name.text) };
    respell(&speller);
    struct intern_key respelled = { text, speller.to - text - 1 };
    return respelled.length == name.length && memcmp(text, name.text, name.length) == 0 ? name : respelled;
}

/* gdb has trouble with function types, lambdas and 128-bit integers. */
bool may_defeat_gdb(const char *name)
{
    return strchr(name, '(') || strstr(name, "__int128");
}
