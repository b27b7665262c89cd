/* Literal names are hashed. Each glob is filed in a trie under one run of its plain characters, called its
 * key, so a lookup tries only the globs whose key is in the name. There is a trie for each place where a key
 * can be:
 *
 *     .text.*     key ".text." at the start
 *     *.cold      key ".cold" at the end
 *     *unlikely*  key "unlikely" anywhere
 *
 * Looking up ".text.main" walks the three tries, reaches only the first key, and so tries only that glob. */
#include "base/pattern_set.h"

#include "base/arena.h"
#include "base/search.h"

#include <ctype.h>
#include <string.h>

enum {
    LONGEST_KEY = 256,
    /* A key that may be anywhere needs a walk from every byte of the name, which costs about as much as
     * trying this many globs. */
    ANYWHERE_COST = 8,
};

struct pattern_trie {
    struct pattern_trie *first_child;
    struct pattern_trie *next_sibling;
    id_vector *numbers; /* The globs with this key, in rising order; NULL if no key ends here. */
    char byte;
};

/* A key that is anchored at the end is read backwards. */
struct key {
    enum pattern_anchor anchor;
    const char *bytes;
    size_t length;
};

/* Reads one character, which may be escaped. */
static unsigned char take_character(const char **glob)
{
    if ((*glob)[0] == '\\' && (*glob)[1])
        ++*glob;
    return *(*glob)++;
}

/* Reads "[:digit:]" or its like, if that comes next. */
static bool take_class(const char **glob, unsigned char byte, bool *found)
{
    static const struct {
        const char *name;
        int (*contains)(int);
    } classes[] = {
        { "[:alnum:]", isalnum }, { "[:alpha:]", isalpha }, { "[:blank:]", isblank },
        { "[:cntrl:]", iscntrl }, { "[:digit:]", isdigit }, { "[:graph:]", isgraph },
        { "[:lower:]", islower }, { "[:print:]", isprint }, { "[:punct:]", ispunct },
        { "[:space:]", isspace }, { "[:upper:]", isupper }, { "[:xdigit:]", isxdigit },
    };
    for (size_t i = 0; **glob == '[' && i < ARRAY_LENGTH(classes); i++) {
        size_t length = strlen(classes[i].name);
        if (strncmp(*glob, classes[i].name, length) == 0) {
            *found |= classes[i].contains(byte) != 0;
            *glob += length;
            return true;
        }
    }
    return false;
}

/* Tests `byte` against the "[...]" at `glob`, and returns its end. NULL if no closed bracket starts here. */
static const char *test_bracket(const char *glob, unsigned char byte, bool *matches)
{
    if (*glob != '[' || !strchr(glob, ']'))
        return NULL;
    bool negated = glob[1] == '!' || glob[1] == '^';
    bool found = false;
    glob += 1 + negated;
    do {
        if (!*glob)
            return NULL;
        if (take_class(&glob, byte, &found))
            continue;
        unsigned char low = take_character(&glob);
        unsigned char high = low;
        if (glob[0] == '-' && glob[1] && glob[1] != ']') {
            glob++;
            high = take_character(&glob);
        }
        found |= low <= byte && byte <= high;
    } while (*glob != ']');
    *matches = found != negated;
    return glob + 1;
}

/* Reads one element of a glob, and says whether it stands for `byte`. */
static bool take_element(const char **glob, unsigned char byte)
{
    if (**glob == '?') {
        ++*glob;
        return true;
    }
    bool matches;
    const char *bracket_end = test_bracket(*glob, byte, &matches);
    if (!bracket_end)
        return take_character(glob) == byte;
    *glob = bracket_end;
    return matches;
}

/* On a mismatch, only the latest star needs to match more. That bounds the time by the product of the
 * lengths. */
bool glob_matches(const char *glob, const char *name, size_t length)
{
    const char *after_star = NULL;
    size_t star_end = 0;
    size_t position = 0;
    while (position < length) {
        if (*glob == '*') {
            after_star = ++glob;
            star_end = position;
            if (!*glob)
                return true;
        } else if (*glob && take_element(&glob, name[position])) {
            position++;
        } else if (after_star) {
            glob = after_star;
            position = ++star_end;
        } else {
            return false;
        }
    }
    return glob[strspn(glob, "*")] == '\0';
}

static size_t plain_length(const char *glob)
{
    return strcspn(glob, "*?[\\");
}

const char *literal_of_glob(const char *glob)
{
    char first_special = glob[plain_length(glob)];
    if (!first_special)
        return glob;
    if (first_special == '*')
        return NULL;
    char *literal = allocate(strlen(glob) + 1);
    for (char *next = literal; *glob; next++) {
        bool unused;
        if (*glob == '*' || *glob == '?' || test_bracket(glob, 0, &unused))
            return NULL;
        *next = take_character(&glob);
    }
    return literal;
}

static char byte_of_key(struct key key, size_t index)
{
    return key.bytes[key.anchor == ANCHOR_END ? key.length - 1 - index : index];
}

static struct pattern_trie *find_child(const struct pattern_trie *node, char byte)
{
    struct pattern_trie *child = node->first_child;
    while (child && child->byte != byte)
        child = child->next_sibling;
    return child;
}

/* Estimates what one more glob under this key would cost the lookups that reach it. */
static size_t cost_of_key(const struct pattern_set *set, struct key key)
{
    const struct pattern_trie *node = set->tries[key.anchor];
    for (size_t i = 0; node && i < MIN(key.length, LONGEST_KEY); i++)
        node = find_child(node, byte_of_key(key, i));
    size_t crowd = node && node->numbers ? node->numbers->count : 0;
    return crowd + (key.anchor == ANCHOR_ANYWHERE ? ANYWHERE_COST : 0);
}

/* Preferring the least crowded key spreads out a family such as ".text.*_1", ".text.*_2" and so on.
 * The key is empty if the glob has no plain character. */
static struct key choose_key(const struct pattern_set *set, const char *glob)
{
    struct key best = { .length = 0 };
    size_t best_cost = SIZE_MAX;
    for (const char *next = glob; *next;) {
        struct key key = { ANCHOR_ANYWHERE, next, plain_length(next) };
        if (key.length == 0) {
            take_element(&next, 0);
            continue;
        }
        next += key.length;
        if (key.bytes == glob)
            key.anchor = ANCHOR_START;
        else if (!*next)
            key.anchor = ANCHOR_END;
        size_t cost = cost_of_key(set, key);
        if (cost < best_cost || (cost == best_cost && key.length > best.length)) {
            best = key;
            best_cost = cost;
        }
    }
    return best;
}

static id_vector *numbers_for_key(struct pattern_set *set, struct key key)
{
    if (key.length == 0)
        return &set->unanchored;
    if (!set->tries[key.anchor])
        set->tries[key.anchor] = NEW(struct pattern_trie);
    struct pattern_trie *node = set->tries[key.anchor];
    for (size_t i = 0; i < MIN(key.length, LONGEST_KEY); i++) {
        struct pattern_trie *child = find_child(node, byte_of_key(key, i));
        if (!child) {
            child = NEW(struct pattern_trie);
            child->byte = byte_of_key(key, i);
            child->next_sibling = node->first_child;
            node->first_child = child;
        }
        node = child;
    }
    if (!node->numbers)
        node->numbers = NEW(id_vector);
    return node->numbers;
}

static unsigned number_pattern(struct pattern_set *set, const char *pattern, id_vector *numbers)
{
    unsigned number = set->patterns.count;
    PUSH(&set->patterns, pattern);
    PUSH(numbers, number);
    return number;
}

unsigned pattern_set_add_literal(struct pattern_set *set, const char *name)
{
    void **numbers = string_map_slot(&set->literals, name, strlen(name));
    if (!*numbers)
        *numbers = NEW(id_vector);
    return number_pattern(set, name, *numbers);
}

unsigned pattern_set_add(struct pattern_set *set, const char *glob)
{
    const char *literal = literal_of_glob(glob);
    if (literal)
        return pattern_set_add_literal(set, literal);
    return number_pattern(set, glob, numbers_for_key(set, choose_key(set, glob)));
}

struct search {
    const struct pattern_set *set;
    const char *name;
    size_t length;
    unsigned lowest;
    unsigned best;
};

static size_t first_index_from(const id_vector *numbers, unsigned lowest)
{
    return FIRST_NOT_BEFORE(i, 0, numbers->count, numbers->items[i] < lowest);
}

static void try_literals(struct search *search)
{
    const id_vector *numbers = string_map_find(&search->set->literals, search->name, search->length);
    if (!numbers)
        return;
    size_t index = first_index_from(numbers, search->lowest);
    if (index < numbers->count)
        search->best = MIN(search->best, numbers->items[index]);
}

static void try_globs(struct search *search, const id_vector *numbers)
{
    for (size_t i = first_index_from(numbers, search->lowest);
         i < numbers->count && numbers->items[i] < search->best; i++) {
        if (glob_matches(search->set->patterns.items[numbers->items[i]], search->name, search->length))
            search->best = numbers->items[i];
    }
}

/* Tries the globs whose keys `text` starts with. */
static void try_trie(struct search *search, struct key text)
{
    const struct pattern_trie *node = search->set->tries[text.anchor];
    for (size_t i = 0; node && i < text.length; i++) {
        node = find_child(node, byte_of_key(text, i));
        if (node && node->numbers)
            try_globs(search, node->numbers);
    }
}

unsigned pattern_set_find_from(const struct pattern_set *set, const char *name, size_t length,
                               unsigned lowest)
{
    if (lowest >= set->patterns.count)
        return NO_PATTERN;
    struct search search = { set, name, length, lowest, NO_PATTERN };
    try_literals(&search);
    try_globs(&search, &set->unanchored);
    try_trie(&search, (struct key){ ANCHOR_START, name, length });
    try_trie(&search, (struct key){ ANCHOR_END, name, length });
    for (size_t i = 0; set->tries[ANCHOR_ANYWHERE] && i < length; i++)
        try_trie(&search, (struct key){ ANCHOR_ANYWHERE, name + i, length - i });
    return search.best;
}
