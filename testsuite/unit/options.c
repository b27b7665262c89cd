#include "base/string_map.h"
#include "base/text.h"
#include "options/parse.h"
#include "options/table.h"

#include <criterion/criterion.h>
#include <libiberty/libiberty.h>

static bool parse(struct options *options, const char *line)
{
    char **arguments = buildargv(format_text("gild %s", line));
    return parse_options(options, countargv(arguments), arguments);
}

Test(options, every_spelling_means_the_same)
{
    static const char *const lines[] = { "-hname",       "-h name",       "-soname name",
                                         "-soname=name", "--soname name", "--soname=name" };
    for (size_t i = 0; i < ARRAY_LENGTH(lines); i++) {
        struct options options;
        cr_assert(parse(&options, lines[i]));
        cr_assert_str_eq(options.soname, "name", "%s", lines[i]);
    }
}

Test(options, the_last_word_on_a_switch_counts)
{
    struct options options;
    cr_assert(parse(&options, "--gc-sections --no-gc-sections -z norelro -zrelro -sx"));
    cr_assert_not(options.gc_sections);
    cr_assert(options.relro);
    cr_assert_eq(options.strip, STRIP_ALL);
    cr_assert_eq(options.discard, DISCARD_LOCALS);
}

Test(options, inputs_remember_the_state_at_their_place)
{
    struct options options;
    cr_assert(parse(&options, "a.o --push-state --as-needed -Bstatic -lm --pop-state -lc"));
    cr_assert_eq(options.arguments.count, 3);
    cr_assert(options.arguments.items[1].state.as_needed && options.arguments.items[1].state.static_only);
    cr_assert_not(options.arguments.items[2].state.as_needed || options.arguments.items[2].state.static_only);
}

Test(options, no_name_has_two_rows)
{
    struct string_map seen = { 0 };
    for (const struct option_topic *const *topic = option_topics; *topic; topic++) {
        for (int is_keyword = 0; is_keyword < 2; is_keyword++) {
            for (const struct option_row *row = is_keyword ? (*topic)->keywords : (*topic)->rows;
                 row && row->names; row++) {
                char *rest = copy_text(row->names, strlen(row->names));
                for (const char *name; (name = strsep(&rest, " "));) {
                    char *key = format_text("%d %s", is_keyword, name);
                    void **slot = string_map_slot(&seen, key, strlen(key));
                    cr_assert_null(*slot, "%s", name);
                    *slot = key;
                }
            }
        }
    }
}

static void assert_rows_declare_update_support(const struct option_row *row)
{
    for (; row && row->names; row++)
        cr_expect_neq(row->update.support, UPDATE_UNDECLARED,
                      "the row of '%s' must end with UPDATABLE, FULL_LINK or the like", row->names);
}

Test(options, every_option_says_what_an_update_does_about_it)
{
    for (const struct option_topic *const *topic = option_topics; *topic; topic++) {
        assert_rows_declare_update_support((*topic)->rows);
        assert_rows_declare_update_support((*topic)->keywords);
    }
}
