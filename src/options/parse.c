#include "options/parse.h"

#include "base/diagnostics.h"
#include "base/text.h"
#include "options/added_options.h"
#include "options/environment.h"
#include "options/input_options.h"
#include "options/response_file.h"
#include "options/spelling.h"
#include "options/symbol_options.h"
#include "options/table.h"
#include "targets/target.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

const struct option_topic *const option_topics[] = {
    &input_options,   &symbol_options,
    &export_options,  &output_options,
    &dynamic_options, &layout_options,
    &arm_options,     &debug_options,
    &report_options,  &incremental_options,
    &llvm_options,    &general_options,
    &ignored_options, NULL,
};

static const struct options defaults = {
    .warn_search_mismatch = true,
    .init = "_init",
    .fini = "_fini",
    .gnu_unique = true,
    .start_stop_visibility = STV_PROTECTED,
    .allow_undefined_version = true,
    .relax = true,
    .section_headers = true,
    .plt_unwind_information = true,
    .new_dynamic_tags = true,
    .copy_relocations = true,
    .allow_text_relocations = true,
    .spare_dynamic_tags = 5,
    .relro = true,
    .ctors_in_init_array = true,
    .reorder_text = true,
    .split_stack_margin = MIB,
    .incremental = { .slack_percent = 10 },
    .threads = true,
    .demangle = true,
    .error_limit = 20,
};

struct match {
    const struct option_row *row;
    bool negated;
    bool is_keyword;
};

static int find_word(const char *list, char separator, const char *word, size_t length)
{
    for (int place = 0;; place++) {
        const char *end = strchrnul(list, separator);
        if ((size_t)(end - list) == length && memcmp(list, word, length) == 0)
            return place;
        if (!*end)
            return -1;
        list = end + 1;
    }
}

int find_choice(const char *choices, const char *word)
{
    return find_word(choices, '|', word, strlen(word));
}

static const struct option_row *find_row(const char *name, size_t length, bool keyword)
{
    for (const struct option_topic *const *topic = option_topics; *topic; topic++) {
        const struct option_row *row = keyword ? (*topic)->keywords : (*topic)->rows;
        for (; row && row->names; row++) {
            if (find_word(row->names, ' ', name, length) >= 0)
                return row;
        }
    }
    return NULL;
}

static struct match find_option(const char *name, size_t length, bool keyword)
{
    const struct option_row *row = find_row(name, length, keyword);
    const char *negation = keyword ? "no" : "no-";
    if (row || !starts_with(name, negation))
        return (struct match){ row, false, keyword };
    row = find_row(name + strlen(negation), length - strlen(negation), keyword);
    return (struct match){ row && row->action == SET_SWITCH ? row : NULL, true, keyword };
}

const char *parse_number(const char *text, int base, uint64_t *value)
{
    char *end;
    errno = 0;
    *value = strtoull(text, &end, base);
    if (isxdigit((unsigned char)*text) && !*end && !errno)
        return NULL;
    return format_text("'%s' is not a %snumber", text, base == 16 ? "hexadecimal " : "");
}

void add_input_argument(struct options *options, enum argument_kind kind, const char *text)
{
    bool names_file = text && kind != ARGUMENT_DEFSYM;
    PUSH(&options->arguments,
         (struct input_argument){ kind, text, options->input_state, options->inputs_are_pending && names_file,
                                  options->library_directories.count });
}

static const char *set_choice(unsigned *field, const char *choices, const char *word)
{
    int choice = find_choice(choices, word);
    if (choice < 0)
        return format_text("'%s' is not one of %s", word, choices);
    *field = choice;
    return NULL;
}

static bool needs_argument(const struct option_row *row)
{
    return row->argument && row->argument[0] != '[';
}

static const char *apply_option(struct options *options, struct match match, const char *argument)
{
    const struct option_row *row = match.row;
    void *field = (char *)options + row->field;
    PUSH(&options->given, (struct given_option){ row->names, argument, options->arguments.count, &row->update,
                                                 match.negated, match.is_keyword });
    if (argument && !row->argument)
        return "it takes no argument";
    bool is_parsed = row->action == SET_NUMBER || row->action == SET_ADDRESS || row->action == SET_CHOICE;
    if (!argument && (is_parsed || needs_argument(row)))
        return format_text("it needs an argument, %s", row->argument);
    switch (row->action) {
    case SET_SWITCH:
        if (row->value == CHOICE_YES)
            *(enum choice *)field = match.negated ? CHOICE_NO : CHOICE_YES;
        else
            *(bool *)field = !match.negated;
        break;
    case SET_BOOL:
        *(bool *)field = row->value;
        break;
    case SET_ENUM:
        *(unsigned *)field = row->value;
        break;
    case SET_BITS:
        *(uint32_t *)field |= row->value;
        break;
    case SET_TEXT:
        *(const char **)field = argument;
        break;
    case SET_NUMBER:
        return parse_number(argument, 0, field);
    case SET_ADDRESS:
        ((struct optional_number *)field)->given = true;
        return parse_number(argument, 16, &((struct optional_number *)field)->value);
    case SET_CHOICE:
        return set_choice(field, row->argument, argument);
    case APPEND_TEXT:
        PUSH((string_vector *)field, argument);
        break;
    case APPEND_INPUT:
        add_input_argument(options, row->value, argument);
        break;
    case CALL_HANDLER:
        return row->handler(options, argument);
    case DO_NOTHING:
        break;
    }
    return NULL;
}

static bool is_processor_keyword(const char *keyword)
{
    for (const struct target *const *target = all_targets; *target; target++) {
        if (find_property_keyword(*target, keyword))
            return true;
    }
    return false;
}

const char *parse_keyword(struct options *options, const char *keyword)
{
    size_t length = strcspn(keyword, "=");
    struct match match = find_option(keyword, length, true);
    const char *problem = NULL;
    if (match.row)
        problem = apply_option(options, match, keyword[length] ? keyword + length + 1 : NULL);
    else if (is_processor_keyword(keyword))
        PUSH(&options->processor_keywords, keyword);
    else if (follows_gold(options, GOLD_NEEDS_EXACT_OPTIONS))
        report_error("unknown option: -z %s%s", keyword, suggest_spelling(copy_text(keyword, length), true));
    else
        PUSH(&options->unknown_keywords, keyword);
    return problem ? format_text("%s: %s", keyword, problem) : NULL;
}

/* CMake and others look for these words of GNU ld's to tell that a keyword is unknown. */
void warn_of_unknown_keywords(const struct options *options)
{
    FOR_EACH(keyword, &options->unknown_keywords)
        report_warning("-z %s ignored%s", *keyword,
                       suggest_spelling(copy_text(*keyword, strcspn(*keyword, "=")), true));
}

struct words {
    const char *const *next;
    const char *const *end;
};

static void take_option(struct options *options, struct words *rest, const char *spelling, struct match match,
                        const char *argument)
{
    if (!argument && needs_argument(match.row) && rest->next < rest->end)
        argument = *rest->next++;
    const char *problem = apply_option(options, match, argument);
    if (problem)
        report_error("option %s: %s", spelling, problem);
}

static bool take_long_option(struct options *options, struct words *rest, const char *spelling)
{
    bool two_dashes = spelling[1] == '-';
    const char *name = spelling + 1 + two_dashes;
    size_t length = strcspn(name, "=");
    /* -omagic is -o magic. */
    bool names_output = !two_dashes && find_word("omagic oformat", ' ', name, length) >= 0;
    if (length < 2 || names_output)
        return false;
    struct match match = find_option(name, length, false);
    if (match.row)
        take_option(options, rest, spelling, match, name[length] ? name + length + 1 : NULL);
    return match.row != NULL;
}

static bool take_short_option(struct options *options, struct words *rest, const char *spelling)
{
    const struct option_row *row = find_row(spelling + 1, 1, false);
    if (row && row->argument) {
        take_option(options, rest, spelling, (struct match){ .row = row }, spelling[2] ? spelling + 2 : NULL);
        return true;
    }
    /* One-letter options may be run together, and the last may take the next word as its argument. It may not
     * have a joined argument, or a stray "-rdynamic" would pass for "-r -d -y namic". */
    for (const char *letter = spelling + 1; *letter; letter++) {
        row = find_row(letter, 1, false);
        if (!row || (row->argument && letter[1]))
            return false;
    }
    for (const char *letter = spelling + 1; *letter && (row = find_row(letter, 1, false)); letter++)
        take_option(options, rest, spelling, (struct match){ .row = row }, NULL);
    return true;
}

/* The part of a long option between its dashes and any "=". */
static const char *name_in(const char *spelling)
{
    const char *name = spelling + 1 + (spelling[1] == '-');
    return copy_text(name, strcspn(name, "="));
}

static bool take_abbreviation(struct options *options, struct words *rest, const char *spelling)
{
    const char *name = name_in(spelling);
    if (follows_gold(options, GOLD_NEEDS_EXACT_OPTIONS) || strlen(name) < 2)
        return false;
    const char *whole = expand_abbreviation(name);
    return whole && take_long_option(options, rest, format_text("--%s%s", whole, strchrnul(spelling, '=')));
}

/* "-export-dyn" could also be "-e xport-dyn", but symbols have no dashes. Files and libraries do. */
static bool looks_like_long_option(const char *spelling)
{
    return !strchr("lLo", spelling[1]) && strchr(name_in(spelling), '-');
}

static bool take_any_option(struct options *options, struct words *rest, const char *spelling)
{
    if (take_long_option(options, rest, spelling))
        return true;
    if (looks_like_long_option(spelling) && take_abbreviation(options, rest, spelling))
        return true;
    return take_short_option(options, rest, spelling) || take_abbreviation(options, rest, spelling);
}

static void take_words(struct options *options, struct words rest)
{
    bool options_have_ended = false;
    while (rest.next < rest.end) {
        const char *word = *rest.next++;
        if (options_have_ended || word[0] != '-' || !word[1])
            add_input_argument(options, ARGUMENT_FILE, word);
        else if (text_equals(word, "--"))
            options_have_ended = true;
        else if (!take_any_option(options, &rest, word))
            report_error("unknown option: %s%s", word, suggest_spelling(name_in(word), false));
    }
}

static void check_page_size(const char *name, uint64_t size)
{
    const uint64_t largest = 1 << 30;
    if (size && (!is_power_of_two(size) || size > largest))
        report_error("-z %s must be a power of two, up to 1 GiB", name);
}

static void check_pending_inputs(const struct options *options)
{
    bool any_pending = false;
    FOR_EACH(argument, &options->arguments)
        any_pending |= argument->is_pending;
    if (options->inputs_are_pending)
        report_error("--start-pending without --end-pending");
    else if (any_pending && !options->ready_list)
        report_error("pending inputs need --ready-list, to tell when they exist");
}

static void check_headers(struct options *options)
{
    const uint64_t most_spare_segments = 1000;
    if (options->placement.spare_segments > most_spare_segments)
        report_error("--spare-program-headers allows at most 1000");
    if (options->section_headers)
        return;
    if (options->kind == OUTPUT_RELOCATABLE || options->debug_file)
        report_error("-z nosectionheader cannot be used with -r or --separate-debug-file");
    options->strip = STRIP_ALL;
}

static void check_compaction(const struct options *options)
{
    if (options->debug.compacts && options->emit_relocations && options->kind != OUTPUT_RELOCATABLE
        && options->strip == STRIP_NOTHING)
        report_error(
            "--compact-debug-info cannot be used with --emit-relocs, whose relocations it would outdate");
}

static void name_time_trace(struct options *options)
{
    if (options->time_trace && !*options->time_trace)
        options->time_trace = format_text("%s.time-trace", options->output ? options->output : "a.out");
}

bool parse_options(struct options *options, int argument_count, char **arguments)
{
    *options = defaults;
    options->gold_rules = rules_of_own_name();
    string_vector words = { 0 };
    if (!expand_response_files(&words, argument_count - 1, arguments + 1) || words.count == 0)
        return !errors_reported();
    take_words(options, (struct words){ words.items, words.items + words.count });
    string_vector added = options_added_to(options);
    if (added.count > 0)
        take_words(options, (struct words){ added.items, added.items + added.count });
    add_default_script(options);
    settle_undefined_symbols(options);
    keep_program_static(options);
    read_environment(options);
    if (options->kind != OUTPUT_SHARED && options->filters.count + options->auxiliary_filters.count)
        report_error("-f and -F need -shared; is '%s' a misplaced compiler option?",
                     options->filters.count ? options->filters.items[0]
                                            : options->auxiliary_filters.items[0]);
    name_time_trace(options);
    if (follows_gold(options, GOLD_WRITES_DASH_TO_STDOUT) && options->output
        && text_equals(options->output, "-"))
        options->output = "/dev/stdout";
    if (options->indirect_extern_access == CHOICE_YES)
        options->copy_relocations = false;
    check_pending_inputs(options);
    if (options->placement.startup_sorting && !options->placement.temporal_profile)
        report_error("--bp-startup-sort needs --irpgo-profile");
    check_headers(options);
    check_compaction(options);
    check_page_size("max-page-size", options->max_page_size);
    check_page_size("common-page-size", options->common_page_size);
    return !errors_reported();
}
