#include "debug/odr/findings.h"

#include "base/demangle.h"
#include "base/text_file.h"

void start_findings(struct findings *findings, const struct program *program)
{
    *findings = (struct findings){ .program = program };
    const struct debug_options *options = &program->options->debug;
    FOR_EACH(glob, &options->known_violations)
        symbol_list_add_glob(&findings->known, *glob);
    FOR_EACH(path, &options->known_violation_lists) {
        const char *text = read_text_file(*path, "list of known ODR violations");
        if (text)
            parse_symbol_lines(&findings->known, text);
    }
    /* A name that is copied from a warning must match itself, even if it has brackets. */
    const string_vector globs = findings->known.languages[LANGUAGE_C].patterns.patterns;
    FOR_EACH(glob, &globs)
        symbol_list_add(&findings->known, (struct symbol_pattern){ *glob, LANGUAGE_C, true });
}

static bool is_known(const struct findings *findings, const char *name)
{
    return name && symbol_list_contains(&findings->known, name, strlen(name));
}

const char *admit_finding(struct findings *findings, const char *name)
{
    void **reported = string_map_slot(&findings->reported, name, strlen(name));
    if (*reported)
        return NULL;
    *reported = findings;
    const char *demangled = demangle(name);
    if (is_known(findings, name) || is_known(findings, demangled))
        return NULL;
    return demangled && findings->program->options->demangle ? demangled : name;
}
