#include "report/reports.h"

void write_reports(const struct link_results *results)
{
    (void)results;
}
