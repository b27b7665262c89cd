#include "base/pattern_set.h"
#include "base/text.h"

#include <criterion/criterion.h>
#include <fnmatch.h>
#include <stdlib.h>

static unsigned find(const struct pattern_set *set, const char *name)
{
    return pattern_set_find(set, name, strlen(name));
}

static const char *random_text(unsigned *seed, const char *const *pieces, size_t piece_count, unsigned limit)
{
    const char *text = "";
    for (unsigned count = rand_r(seed) % (limit + 1); count > 0; count--)
        text = format_text("%s%s", text, pieces[rand_r(seed) % piece_count]);
    return text;
}

static void compare_with_fnmatch(const struct pattern_set *set, const char *const *globs, const char *name)
{
    unsigned found = find(set, name);
    for (unsigned i = 0; i < set->patterns.count; i++) {
        bool expected = fnmatch(globs[i], name, 0) == 0;
        if (expected != (found == i))
            cr_assert_fail("'%s' against '%s'", globs[i], name);
        if (expected)
            found = pattern_set_find_from(set, name, strlen(name), i + 1);
    }
}

Test(pattern_set, agrees_with_fnmatch)
{
    static const char *const glob_pieces[] = { "a",   "b",    "ab",   ".",           "*",    "*",
                                               "?",   "[ab]", "[!a]", "[a-c]",       "[]a]", "[a-]",
                                               "\\*", "\\a",  "]",    "[[:digit:]b]" };
    static const char *const name_pieces[] = { "a", "a", "b", "b", "c", ".", "*", "]", "-", "1", "\xc3" };
    unsigned seed = 1;
    for (int round = 0; round < 40; round++) {
        const char *globs[100];
        struct pattern_set set = { 0 };
        for (size_t i = 0; i < ARRAY_LENGTH(globs); i++) {
            globs[i] = random_text(&seed, glob_pieces, ARRAY_LENGTH(glob_pieces), 5);
            pattern_set_add(&set, globs[i]);
        }
        for (int i = 0; i < 200; i++)
            compare_with_fnmatch(&set, globs, random_text(&seed, name_pieces, ARRAY_LENGTH(name_pieces), 6));
    }
}

Test(pattern_set, literals_have_no_wildcards)
{
    struct pattern_set set = { 0 };
    cr_assert_eq(find(&set, "a"), NO_PATTERN);
    pattern_set_add_literal(&set, "a*");
    pattern_set_add(&set, "a[");
    cr_assert_eq(find(&set, "ab"), NO_PATTERN);
    cr_assert_eq(find(&set, "a*"), 0);
    cr_assert_eq(pattern_set_find(&set, "a[b", 2), 1);
}

Test(pattern_set, many_stars_take_no_time, .timeout = 10)
{
    const char *zeros = format_text("%0500d", 0);
    cr_assert_not(glob_matches("*0*0*0*0*0*0*0*0*0*0*0*0*0*0*1", zeros, strlen(zeros)));
}

Test(pattern_set, large_families_stay_fast, .timeout = 10)
{
    static const char *const affixes[][2] = { { ".a.", "*" }, { ".b.*", "" }, { "*", ".c*" } };
    static const char *const names[][2] = { { ".a.", "x" }, { ".b.x", "" }, { "x", ".cx" } };
    const unsigned count = 60000;
    struct pattern_set set = { 0 };
    for (unsigned i = 0; i < count; i++)
        pattern_set_add(&set, format_text("%s%06u%s", affixes[i % 3][0], i, affixes[i % 3][1]));
    unsigned correct = 0;
    for (unsigned i = 0; i < count; i++)
        correct += find(&set, format_text("%s%06u%s", names[i % 3][0], i, names[i % 3][1])) == i;
    cr_assert_eq(correct, count);
}
