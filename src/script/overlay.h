/* OVERLAY is shorthand. Expanding it here means that layout sees only ordinary sections. */
#pragma once

#include "script/parser.h"

struct overlay {
    struct section_description common; /* What is said outside the braces. */
    bool no_cross_references;
    VECTOR(struct section_description *) sections;
};

/* Completes the sections, and appends them and their symbols to the script. */
void spell_out_overlay(struct parser *parser, const struct overlay *overlay);
