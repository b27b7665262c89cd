#include "debug/index/qualify.h"

#include "debug/index/spelling.h"

enum {
    TEXT_CHUNK_SIZE = 64 * KIB
};

struct text_range {
    size_t start; /* In the qualifier's `texts`. */
    size_t length;
};

/* "outer::inner::", in both spellings. They are one range if they are equal. */
struct prefix {
    struct text_range original;
    struct text_range respelled;
    bool may_defeat_gdb;
    bool is_made;
};

static const struct prefix no_prefix = { .is_made = true };

void start_qualifying(struct qualifier *qualifier, const struct walk *walk)
{
    qualifier->texts.count = qualifier->prefixes.count = 0;
    memset(EXTEND(&qualifier->prefixes, walk->scopes.count), 0, walk->scopes.count * sizeof(struct prefix));
}

static bool is_respelled(const struct prefix *prefix)
{
    return prefix->respelled.start != prefix->original.start;
}

static struct intern_key respell(struct qualifier *qualifier, struct intern_key name)
{
    return qualifier->respells ? spell_as_gdb(name, &qualifier->spelling) : name;
}

static struct text_range extend_prefix(struct qualifier *qualifier, struct text_range outer,
                                       struct intern_key name)
{
    struct text_range range = { qualifier->texts.count, outer.length + name.length + strlen("::") };
    char *to = EXTEND(&qualifier->texts, range.length);
    to = mempcpy(to, qualifier->texts.items + outer.start, outer.length);
    to = mempcpy(to, name.text, name.length);
    to[0] = to[1] = ':';
    return range;
}

static const struct prefix *prefix_of(struct qualifier *qualifier, struct walk *walk, uint32_t scope)
{
    if (scope == TOP_SCOPE)
        return &no_prefix;
    struct prefix *prefix = &qualifier->prefixes.items[scope];
    if (prefix->is_made)
        return prefix;
    const struct prefix *outer = prefix_of(qualifier, walk, walk->scopes.items[scope].owner);
    const char *text = nearest_copy(walk->unit->file, scope_name(walk, scope));
    *prefix = *outer;
    if (!text)
        return prefix;
    struct intern_key name = { text, strlen(text) };
    struct intern_key respelled = respell(qualifier, name);
    prefix->original = prefix->respelled = extend_prefix(qualifier, outer->original, name);
    if (respelled.text != text || is_respelled(outer))
        prefix->respelled = extend_prefix(qualifier, outer->respelled, respelled);
    prefix->may_defeat_gdb |= may_defeat_gdb(text);
    return prefix;
}

static struct intern_key join(struct qualifier *qualifier, struct text_range prefix, struct intern_key name)
{
    size_t size = prefix.length + name.length + 1;
    if (qualifier->room < size) {
        qualifier->room = MAX(size, TEXT_CHUNK_SIZE);
        qualifier->next_byte = allocate(qualifier->room);
    }
    char *text = qualifier->next_byte;
    if (prefix.length)
        memcpy(text, qualifier->texts.items + prefix.start, prefix.length);
    memcpy(text + prefix.length, name.text, name.length);
    qualifier->next_byte += size;
    qualifier->room -= size;
    return (struct intern_key){ text, size - 1 };
}

struct spellings qualify_name(struct qualifier *qualifier, struct walk *walk, uint32_t scope,
                              const char *name)
{
    const struct prefix *prefix = prefix_of(qualifier, walk, scope);
    struct intern_key original = { name, strlen(name) };
    struct intern_key respelled = respell(qualifier, original);
    bool differs = respelled.text != name || is_respelled(prefix);
    struct spellings spellings = { original, { 0 } };
    if (differs || prefix->original.length)
        spellings.respelled = join(qualifier, prefix->respelled, respelled);
    if (differs && (prefix->may_defeat_gdb || may_defeat_gdb(name)))
        spellings.original = prefix->original.length ? join(qualifier, prefix->original, original) : original;
    return spellings;
}
