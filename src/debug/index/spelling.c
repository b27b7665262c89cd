#include "debug/index/spelling.h"

#include "base/arena.h"
#include "base/text.h"

enum {
    /* Arguments that are nested more deeply keep their "const" in front. */
    MAX_NESTING = 64
};

/* None grows. */
static const struct {
    const char *from;
    const char *to;
} integers[] = {
    { "long int", "long" },           { "long unsigned int", "unsigned long" },
    { "long long int", "long long" }, { "long long unsigned int", "unsigned long long" },
    { "short int", "short" },         { "short unsigned int", "unsigned short" },
};

struct speller {
    const char *from;
    char *to;
    unsigned depth;       /* Of angle brackets. */
    uint64_t owed_consts; /* A bit for each depth at which a "const" has been taken from the front. */
};

static void start_argument(struct speller *speller)
{
    while (*speller->from == ' ')
        *speller->to++ = *speller->from++;
    if (speller->depth < MAX_NESTING && starts_with(speller->from, "const ")) {
        speller->from += strlen("const ");
        speller->owed_consts |= 1ULL << speller->depth;
    }
    for (size_t i = 0; i < ARRAY_LENGTH(integers) && (*speller->from == 'l' || *speller->from == 's'); i++) {
        if (speller->from[1] == integers[i].from[1] && starts_with(speller->from, integers[i].from)) {
            speller->from += strlen(integers[i].from);
            speller->to = stpcpy(speller->to, integers[i].to);
            return;
        }
    }
}

static void end_type_name(struct speller *speller)
{
    if (speller->depth >= MAX_NESTING || !(speller->owed_consts >> speller->depth & 1))
        return;
    speller->owed_consts &= ~(1ULL << speller->depth);
    speller->to = stpcpy(speller->to, " const");
}

const char *spell_as_gdb(const char *name)
{
    if (!strchr(name, '<') || (!strstr(name, "const ") && !strstr(name, " int")))
        return name;
    char *result = allocate(strlen(name) + 1);
    struct speller speller = { .from = name, .to = result };
    for (;;) {
        size_t plain = strcspn(speller.from, "<>(),*&[");
        if (starts_with(speller.from + plain, "(anonymous namespace)"))
            plain += strcspn(speller.from + plain, ":");
        speller.to = mempcpy(speller.to, speller.from, plain);
        speller.from += plain;
        char mark = *speller.from;
        if (mark == ':')
            continue;
        if (mark != '<')
            end_type_name(&speller);
        *speller.to++ = *speller.from++;
        if (!mark)
            return result;
        speller.depth += mark == '<';
        speller.depth -= mark == '>' && speller.depth;
        if (mark == '<' || mark == '(' || mark == ',')
            start_argument(&speller);
    }
}
