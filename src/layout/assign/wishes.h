/* Finds or creates the output sections of the input sections that no rule takes. */
#pragma once

#include "layout/layout.h"

enum {
    /* In `section_rules`, these stand for a rule that has yet to be made. */
    RULE_BY_NAME = UINT32_MAX,
    RULE_OF_ITS_OWN = UINT32_MAX - 1,
};

/* The output section that an input section wants. */
struct wish {
    struct output_section *existing; /* If this is NULL, the next three describe a new one. */
    const char *name;
    uint32_t flags;
    /* Wishes with the same name and class share an output section. Class zero is never shared. */
    uint8_t content_class;
    bool is_reported; /* --orphan-handling applies to the input section. */
};

/* Called on any thread, with the id of a section. */
typedef struct wish wish_maker(const void *context, uint32_t id);

/* Gives a rule to each section that has one of the two stand-ins above. New output sections are numbered in
 * the order of their first input sections. */
void grant_wishes(struct layout *layout, wish_maker *make_wish, const void *context);
