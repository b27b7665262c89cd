#include "options/spelling.h"

#include "base/arena.h"
#include "base/text.h"
#include "options/parse.h"
#include "options/table.h"
#include "targets/target.h"

enum {
    LONGEST_COMPARED_NAME = 64,
    MOST_SUGGESTIONS = 4,
};

/* GNU ld lacks these, so they must not make its --start and --end ambiguous. */
static const char never_abbreviated[] = "start-lib|end-lib|start-pending|end-pending";

static void add_names_of_row(string_vector *names, const struct option_row *row, const char *negation)
{
    char *rest = copy_text(row->names, strlen(row->names));
    for (const char *name; (name = strsep(&rest, " "));) {
        if (!name[1])
            continue;
        PUSH(names, name);
        if (row->action == SET_SWITCH)
            PUSH(names, join_texts(negation, name));
    }
}

static string_vector list_names(bool is_keyword)
{
    string_vector names = { 0 };
    for (const struct option_topic *const *topic = option_topics; *topic; topic++) {
        const struct option_row *row = is_keyword ? (*topic)->keywords : (*topic)->rows;
        for (; row && row->names; row++)
            add_names_of_row(&names, row, is_keyword ? "no" : "no-");
    }
    for (const struct target *const *target = all_targets; is_keyword && *target; target++) {
        for (const struct property_keyword *row = (*target)->property_keywords; row && row->keyword; row++)
            PUSH(&names, row->keyword);
    }
    return names;
}

static string_vector list_completions(const char *start)
{
    string_vector names = list_names(false);
    string_vector completions = { 0 };
    FOR_EACH(name, &names) {
        if (starts_with(*name, start) && find_choice(never_abbreviated, *name) < 0)
            PUSH(&completions, *name);
    }
    return completions;
}

/* Of several completions, one that starts all the others wins: --export-dyn is --export-dynamic, although
 * there is also --export-dynamic-symbol. */
const char *expand_abbreviation(const char *name)
{
    string_vector completions = list_completions(name);
    if (completions.count == 0)
        return NULL;
    const char *shortest = completions.items[0];
    FOR_EACH(completion, &completions) {
        if (strlen(*completion) < strlen(shortest))
            shortest = *completion;
    }
    FOR_EACH(completion, &completions) {
        if (!starts_with(*completion, shortest))
            return NULL;
    }
    return shortest;
}

/* How many letters must be added, dropped, changed or swapped with the next to turn one text into the other.
 * cost[i][j] is that number for the first i letters of `from` and the first j of `to`. */
static size_t edit_distance(const char *from, const char *to)
{
    size_t from_length = strlen(from);
    size_t to_length = strlen(to);
    if (MAX(from_length, to_length) > LONGEST_COMPARED_NAME)
        return SIZE_MAX;
    uint8_t cost[LONGEST_COMPARED_NAME + 1][LONGEST_COMPARED_NAME + 1] = { 0 };
    for (size_t i = 0; i <= LONGEST_COMPARED_NAME; i++)
        cost[i][0] = cost[0][i] = i;
    for (size_t i = 1; i <= from_length; i++) {
        for (size_t j = 1; j <= to_length; j++) {
            int by_gap = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            int best = MIN(by_gap, cost[i - 1][j - 1] + (from[i - 1] != to[j - 1]));
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[from_length][to_length];
}

static const char *find_nearest(const char *name, bool is_keyword)
{
    string_vector names = list_names(is_keyword);
    const char *nearest = NULL;
    size_t limit = strlen(name) < 4 ? 1 : strlen(name) < 9 ? 2 : 3;
    FOR_EACH(candidate, &names) {
        size_t distance = edit_distance(name, *candidate);
        if (distance < limit) {
            nearest = *candidate;
            limit = distance;
        }
    }
    return nearest;
}

const char *suggest_spelling(const char *name, bool is_keyword)
{
    const char *dashes = is_keyword ? "-z " : "--";
    const char *nearest = find_nearest(name, is_keyword);
    if (nearest)
        return format_text("\n  hint: did you mean %s%s?", dashes, nearest);
    string_vector completions = is_keyword ? (string_vector){ 0 } : list_completions(name);
    if (completions.count == 0 || completions.count > MOST_SUGGESTIONS)
        return "";
    const char *list = completions.items[0];
    for (size_t i = 1; i < completions.count; i++)
        list = format_text("%s or --%s", list, completions.items[i]);
    return format_text("\n  hint: did you mean --%s?", list);
}
