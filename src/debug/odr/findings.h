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

/* `name` is that of a symbol or class. Returns how to spell it in a warning, or NULL if the user has listed
 * it as known or has been warned about it already. */
const char *admit_finding(struct findings *findings, const char *name);
