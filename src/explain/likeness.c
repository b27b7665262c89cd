#include "explain/likeness.h"

#include "base/demangle.h"
#include "base/text.h"

#include <ctype.h>
#include <libiberty/demangle.h>
#include <stdlib.h>
#include <strings.h>

enum {
    /* Shorter names often differ by one letter by mere chance. */
    SHORTEST_MISSPELLING = 4,
};

/* The Itanium C++ ABI spells an identifier as its length and its letters, and puts those of a nested name
 * in a row after "_ZN" and any qualifiers. "L" marks a static name, and "St", "Sa" and the like stand for
 * parts of std. Template arguments, a constructor or an operator end the search at the class's name. */
static void find_last_identifier(struct parsed_name *name)
{
    const char *next = name->text + strlen("_Z");
    bool is_nested = *next == 'N';
    if (is_nested)
        next += 1 + strspn(next + 1, "rVKRO");
    if (next[0] == 'S' && islower((unsigned char)next[1]))
        next += 2;
    do {
        next += *next == 'L';
        char *letters;
        size_t length = isdigit((unsigned char)*next) ? strtoul(next, &letters, 10) : 0;
        if (length == 0 || strnlen(letters, length) < length)
            return;
        name->prefix_length = next - name->text;
        name->identifier = letters;
        name->identifier_length = length;
        next = letters + length;
    } while (is_nested);
}

struct parsed_name parse_name(const char *name)
{
    const char *end = strchrnul(name, '@');
    struct parsed_name parsed = { .text = *end ? copy_text(name, end - name) : name };
    parsed.identifier = parsed.text;
    parsed.identifier_length = end - name;
    parsed.is_mangled = starts_with(name, "_Z");
    if (parsed.is_mangled)
        find_last_identifier(&parsed);
    return parsed;
}

static const char *demangle_without_tags(const char *name, int style)
{
    char *readable = demangle_briefly(name, style | DMGL_GNU_V3);
    if (!readable)
        return name;
    char *to = readable;
    for (const char *from = readable; *from;) {
        const char *tag_end = *from == '[' && starts_with(from, "[abi:") ? strchr(from, ']') : NULL;
        if (tag_end)
            from = tag_end + 1;
        else
            *to++ = *from++;
    }
    return copy_text(readable, to - readable);
}

void complete_name(struct parsed_name *name)
{
    if (name->declaration)
        return;
    name->declaration = demangle_without_tags(name->text, DMGL_ANSI | DMGL_PARAMS);
    name->qualified = demangle_without_tags(name->text, DMGL_ANSI);
}

/* Whether the names differ only in case, or by one letter added, dropped, changed or swapped with the
 * next. */
static bool is_slip(const char *longer, size_t length, const char *shorter, size_t shorter_length)
{
    if (length > shorter_length + 1 || length < SHORTEST_MISSPELLING)
        return false;
    size_t same = 0;
    while (same < shorter_length && longer[same] == shorter[same])
        same++;
    longer += same;
    shorter += same;
    size_t rest = length - same;
    if (length > shorter_length)
        return memcmp(longer + 1, shorter, rest - 1) == 0;
    if (isdigit((unsigned char)*longer) && isdigit((unsigned char)*shorter))
        return false; /* Names such as step1 and step2 differ on purpose. */
    bool is_swap = rest >= 2 && longer[0] == shorter[1] && longer[1] == shorter[0];
    size_t wrong = is_swap ? 2 : 1;
    return memcmp(longer + wrong, shorter + wrong, rest - wrong) == 0
           || strncasecmp(longer, shorter, rest) == 0;
}

static bool is_misspelling(const struct parsed_name *one, const struct parsed_name *other)
{
    const struct parsed_name *longer = one->identifier_length > other->identifier_length ? one : other;
    const struct parsed_name *shorter = longer == one ? other : one;
    if ((one->is_mangled || other->is_mangled) && one->prefix_length == 0)
        return false; /* The programmer did not spell this name: it is an operator, a vtable or the like. */
    return one->prefix_length == other->prefix_length
           && is_slip(longer->identifier, longer->identifier_length, shorter->identifier,
                      shorter->identifier_length)
           && memcmp(one->text, other->text, one->prefix_length) == 0
           && text_equals(one->identifier + one->identifier_length,
                          other->identifier + other->identifier_length);
}

/* Whether the two are the same, except that `scoped` is in a class or namespace and `bare` is not. */
static bool is_scoped_form(const struct parsed_name *scoped, const struct parsed_name *bare)
{
    if (strstr(bare->qualified, "::") || !ends_with(scoped->declaration, bare->declaration))
        return false;
    size_t scope_length = strlen(scoped->declaration) - strlen(bare->declaration);
    return scope_length > 2 && starts_with(scoped->declaration + scope_length - 2, "::");
}

static bool uses_new_string_abi(const struct parsed_name *name)
{
    return strstr(name->text, "7__cxx11") || strstr(name->text, "B5cxx11");
}

/* libstdc++'s old ABI mangles std::string as "Ss". Return types are not mangled, so a function that only
 * returns a string differs just by the new ABI's tag. */
static bool differ_in_string_abi(const struct parsed_name *new, const struct parsed_name *old)
{
    return uses_new_string_abi(new) && !uses_new_string_abi(old)
           && (strstr(old->declaration, "std::string") || text_equals(new->declaration, old->declaration));
}

enum likeness compare_names(const struct parsed_name *missing, struct parsed_name *defined)
{
    if (missing->identifier_length != defined->identifier_length
        || memcmp(missing->identifier, defined->identifier, missing->identifier_length) != 0)
        return is_misspelling(missing, defined) ? LIKE_IN_SPELLING : LIKE_NOT_AT_ALL;
    complete_name(defined);
    if (!text_equals(missing->qualified, defined->qualified)) {
        bool differ_in_scope = is_scoped_form(missing, defined) || is_scoped_form(defined, missing);
        return differ_in_scope ? LIKE_BUT_FOR_SCOPE : LIKE_NOT_AT_ALL;
    }
    if (differ_in_string_abi(missing, defined) || differ_in_string_abi(defined, missing))
        return LIKE_BUT_FOR_STRING_ABI;
    if (text_equals(missing->declaration, defined->declaration))
        return LIKE_IN_ALL;
    return missing->is_mangled == defined->is_mangled ? LIKE_BUT_FOR_SIGNATURE : LIKE_BUT_FOR_LANGUAGE;
}
