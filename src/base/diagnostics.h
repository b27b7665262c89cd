/* Errors and warnings. Any thread may report; messages wait in a queue and are printed in an order
 * that does not depend on timing. A message reads "where: what", with "\n  hint: ..." lines after it. */
#pragma once

#include "base/numbers.h"

enum severity {
    SEVERITY_NOTE,
    SEVERITY_WARNING,
    SEVERITY_ERROR,
};

struct diagnostic_settings {
    bool fatal_warnings;
    bool hide_warnings;
    bool colour;
    uint64_t error_limit; /* Zero for none. */
};

void diagnostics_configure(struct diagnostic_settings settings);

/* Messages from serial code are printed first, in the order of reporting. Those from tasks follow, sorted. */
void report(enum severity severity, const char *format, ...) PRINTF_LIKE(2) COLD;
#define report_error(...) report(SEVERITY_ERROR, __VA_ARGS__)
#define report_warning(...) report(SEVERITY_WARNING, __VA_ARGS__)

/* Prints the queue and this error, and exits with status 1. */
_Noreturn void fatal(const char *format, ...) PRINTF_LIKE(1) COLD;

/* Prints the queued messages. Returns false if any error has been reported. */
bool diagnostics_flush(void);
bool errors_reported(void);
