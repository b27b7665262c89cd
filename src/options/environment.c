#include "options/environment.h"

#include "base/substitutes.h"

#include <stdlib.h>

static const char *nonempty_variable(const char *name)
{
    const char *value = inputs_are_substituted() ? NULL : getenv(name);
    return value && *value ? value : NULL;
}

/* glibc's static PIE crashes at its start if it has a run path. */
static bool relocates_itself(const struct options *options)
{
    return is_executable(options)
           && (options->no_dynamic_linker || (options->input_state.static_only && !options->dynamic_linker));
}

void read_environment(struct options *options)
{
    /* A trap for a missing function would hide the real one, which may be in a library that only the loader
     * finds. */
    if (options->trap_unresolved)
        options->gold_rules |= GOLD_TRUSTS_LIBRARIES;
    options->loader_library_path = nonempty_variable("LD_LIBRARY_PATH");
    const char *run_path = nonempty_variable("LD_RUN_PATH");
    if (run_path && options->run_paths.count == 0 && !relocates_itself(options))
        PUSH(&options->run_paths, run_path);
}
