#include "options/help.h"

#include "base/standard_streams.h"
#include "base/text.h"
#include "options/table.h"
#include "targets/target.h"

#include <errno.h>
#include <stdio.h>

enum {
    HELP_COLUMN = 32
};

static void print_targets(const char *prefix)
{
    printf("%ssupported targets:", prefix);
    for (const struct target *const *target = all_targets; *target; target++) {
        if (find_target((*target)->format_name) == *target)
            printf(" %s", (*target)->format_name);
    }
    printf("\n%ssupported emulations:", prefix);
    for (const struct target *const *target = all_targets; *target; target++)
        printf(" %s", (*target)->emulation);
    printf("\n");
}

/* Meson, CMake, GHC and glibc want "GNU gold" first and gold's version last, while Linux refuses that name
 * and wants "GNU ld". No banner suits both, so it depends on the name by which gild was run.
 *
 * Builds take any number in the banner for the version of binutils, so gild's own version is on a separate
 * line. libtool takes a blank before "0." or "1." to mean a GNU ld too old for export lists. CMake needs the
 * parenthesis, and 2.41 or later to use --dependency-file. */
void print_version(enum version_detail detail)
{
    bool is_gold = rules_of_own_name() != 0;
    puts(is_gold ? "GNU gold-compatible linker gild, replaces GNU gold (GNU Binutils 2.40) 1.16"
                 : "GNU ld (gild) 2.44");
    if (is_gold || detail == VERSION_WITH_RELEASE)
        puts(PACKAGE_STRING);
    if (detail == VERSION_WITH_TARGETS)
        print_targets("  ");
    flush_standard_output();
}

static const char *spell_name(const struct option_row *row, const char *name, bool keyword)
{
    bool one_dash = !name[1] || strchr("BMQT", name[0]) || starts_with(name, "EB") || starts_with(name, "EL");
    const char *dashes = keyword ? "-z " : one_dash ? "-" : "--";
    if (!row->argument)
        return join_texts(dashes, name);
    if (row->argument[0] == '[')
        return format_text("%s%s[=%s", dashes, name, row->argument + 1);
    return format_text("%s%s%c%s", dashes, name, name[1] ? '=' : ' ', row->argument);
}

/* Lists every spelling in full, because build systems search the help for them. */
static const char *spell_row(const struct option_row *row, bool keyword)
{
    const char *spelling = "";
    char *rest = copy_text(row->names, strlen(row->names));
    for (const char *name; (name = strsep(&rest, " "));) {
        spelling = format_text("%s%s%s", spelling, *spelling ? ", " : "", spell_name(row, name, keyword));
        if (row->action == SET_SWITCH && name[1])
            spelling = format_text("%s, %s%s", spelling, keyword ? "-z no" : "--no-", name);
    }
    return spelling;
}

struct list_style {
    void (*title)(const char *title);
    void (*option)(const char *spelling, const char *help);
};

static void list_options(const struct list_style *style)
{
    for (const struct option_topic *const *topic = option_topics; *topic; topic++) {
        style->title((*topic)->title);
        for (const struct option_row *row = (*topic)->rows; row->names; row++)
            style->option(spell_row(row, false), row->help);
        for (const struct option_row *row = (*topic)->keywords; row && row->names; row++)
            style->option(spell_row(row, true), row->help);
    }
    style->title("Processor features");
    const struct property_keyword *listed = NULL;
    for (const struct target *const *target = all_targets; *target; target++) {
        if ((*target)->property_keywords == listed)
            continue;
        listed = (*target)->property_keywords;
        for (const struct property_keyword *row = listed; row && row->keyword; row++)
            style->option(
                format_text("-z %s%s", row->keyword, takes_severity(row) ? "[=none|warning|error]" : ""),
                row->help);
    }
}

static void print_help_title(const char *title)
{
    printf("\n%s:\n", title);
}

static void print_help_option(const char *spelling, const char *help)
{
    int width = printf("  %s", spelling);
    if (width >= HELP_COLUMN) {
        printf("\n");
        width = 0;
    }
    printf("%*s%s\n", HELP_COLUMN - width, "", help);
}

void print_help(void)
{
    printf("Usage: %s [options] file...\n", program_invocation_short_name);
    printf("A long option takes one dash or two, and its argument follows \"=\" or a space.\n");
    printf("@FILE stands for the words in FILE.\n");
    list_options(&(struct list_style){ print_help_title, print_help_option });
    printf("\n");
    print_targets(format_text("%s: ", program_invocation_short_name));
}

static void print_roff_line(const char *prefix, const char *text, const char *suffix)
{
    fputs(prefix, stdout);
    for (; *text; text++) {
        if (*text == '-')
            putchar('\\');
        putchar(*text);
    }
    puts(suffix);
}

static void print_manual_title(const char *title)
{
    print_roff_line(".SS ", title, "");
}

static void print_manual_option(const char *spelling, const char *help)
{
    print_roff_line(".TP\n\\fB", spelling, "\\fR");
    print_roff_line("\\&", help, ".");
}

void print_manual_options(void)
{
    list_options(&(struct list_style){ print_manual_title, print_manual_option });
}

static void print_page_title(const char *title)
{
    printf("\n## %s\n\n", title);
}

static void print_page_option(const char *spelling, const char *help)
{
    printf("- `%s`: ", spelling);
    for (; *help; help++)
        printf("%s%c", strchr("_*<[", *help) ? "\\" : "", *help);
    printf(".\n");
}

void print_options_page(void)
{
    printf("# Options\n\nThis page is the output of `gild --help=markdown`.\n\n");
    printf("A long option takes one dash or two, and its argument follows `=` or a space. `@FILE` stands for "
           "the\n");
    printf("words in FILE. An unknown option is an error, but see the [last "
           "table](#rules-that-depend-on-the-name).\n");
    list_options(&(struct list_style){ print_page_title, print_page_option });
    print_page_title("Rules that depend on the name");
    printf("| Case | Under a name that ends in `gold` | Under any other name |\n| --- | --- | --- |\n");
    for (const struct gold_rule_row *row = gold_rule_table; row->rule; row++)
        printf("| %s | %s | %s |\n", row->subject, row->as_gold, row->as_gnu_ld);
}
