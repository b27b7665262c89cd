/* Places in scripts, and messages that point at them. */
#pragma once

#include "base/diagnostics.h"

struct script_source {
    const char *path;
    const char *text;
    /* Line and column at regular offsets; made when first needed. */
    const struct text_position *_Atomic milestones;
};

/* Lines and columns are counted only when a message needs them. */
struct script_location {
    struct script_source *source;
    const char *position;
};

/* "path:line:column" */
const char *describe_location(struct script_location location);

/* Shows the line, with a caret, below the message's first line and above its hints. */
void report_in_script(enum severity severity, struct script_location location, const char *format, ...)
    PRINTF_LIKE(3) COLD;
#define report_script_error(...) report_in_script(SEVERITY_ERROR, __VA_ARGS__)
