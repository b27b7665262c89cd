#include "options/table.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *set_slack(struct options *options, const char *percent)
{
    const double most = 1000;
    char *end;
    double value = strtod(percent, &end);
    if (end == percent || *end || !(value >= 0 && value <= most))
        return "it takes a number from 0 to 1000";
    options->incremental.slack_percent = value;
    return NULL;
}

static const char *set_folder(struct options *options, const char *folder)
{
    options->incremental.folder = *folder ? folder : NULL;
    return NULL;
}

static const char *set_folder_limit(struct options *options, const char *size)
{
    static const char units[] = "KMGT";
    char *end;
    double value = strtod(size, &end);
    const char *unit = *end && !end[1] ? strchr(units, toupper((unsigned char)*end)) : NULL;
    if (unit)
        value *= (double)((uint64_t)KIB << 10 * (unit - units));
    if (end == size || (*end && !unit) || !(value >= 1 && value < (double)INT64_MAX))
        return "it takes a size such as 500M or 10G";
    options->incremental.folder_limit = (uint64_t)value;
    return NULL;
}

static const struct option_row rows[] = {
    MODE("incremental incremental-update", incremental.mode, INCREMENTAL_ON,
         "Patch the old output if that is possible, and otherwise link in full", NOT_IN_OUTPUT),
    MODE("incremental-full", incremental.mode, INCREMENTAL_FULL,
         "Link in full, so that the next link can patch the output", NOT_IN_OUTPUT),
    MODE("no-incremental", incremental.mode, INCREMENTAL_OFF, "Link in full and keep no state (default)",
         NOT_IN_OUTPUT),
    TEXT("incremental-base", "FILE", incremental.base, "Patch a copy of FILE instead of the old output",
         NOT_IN_OUTPUT),
    HANDLER("incremental-dir", "DIR", set_folder,
            "Keep the state in DIR, which links may share, instead of in .gild beside the output",
            NOT_IN_OUTPUT),
    HANDLER("incremental-dir-limit", "SIZE", set_folder_limit,
            "Remove the oldest states from that directory once they take more than SIZE (default: 10G)",
            NOT_IN_OUTPUT),
    SWITCH("incremental-report", incremental.reports,
           "Print one line that says whether the link was an update, why not, and how long it took",
           NOT_IN_OUTPUT),
    HANDLER("incremental-patch", "PERCENT", set_slack,
            "Leave so much more room in each section (default: 10); 0 for none at all", UPDATABLE),
    IGNORED("incremental-changed incremental-unchanged incremental-unknown incremental-startup-unchanged",
            NULL, "gild finds out for itself whether each file has changed"),
    END_OF_ROWS,
};

const struct option_topic incremental_options = { "Incremental linking", rows, NULL };
