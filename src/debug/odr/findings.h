/* Decides which violations of the one-definition rule get a warning. For one thread. */
#pragma once

#include "script/symbol_list.h"
#include "symbols/program.h"

struct findings {
    const struct program *program;
    struct symbol_list known;
    struct string_map reported;
    struct string_map file_digests; /* By path. */
};

/* Reads the lists of known violations. */
void start_findings(struct findings *findings, const struct program *program);

/* `name` is a symbol's or a class's. Returns how to spell it in a warning; or NULL if the user knows of
 * this violation, or has had a warning about the name already. */
const char *admit_finding(struct findings *findings, const char *name);
