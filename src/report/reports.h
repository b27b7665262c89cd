/* Reports on a link. They only read its tables, and each call writes those that the options ask for. */
#pragma once

#include "synthetic/dynamic_relocations.h"
#include "synthetic/unwind.h"

struct link_results {
    const struct program *program;
    const struct layout *layout;
    const struct slots *slots;
    const struct unwind *unwind;
    const struct dynamic_symbols *dynamic_symbols;
    const struct dynamic_relocations *dynamic_relocations;
};

/* For a command line without inputs. A link does this by itself. */
void report_output_format(const struct options *options, const struct target *target);

/* These two run as early as they can, so that they also explain a link that is going to fail. */
void report_on_resolution(const struct program *program);
void report_on_liveness(const struct program *program);

/* Call this once addresses are final. */
void write_reports(const struct link_results *results);
