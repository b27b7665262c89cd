/* Making output sections, their rules and the plan. */
#pragma once

#include "layout/layout.h"

/* NULL if there is none with that name. The many members of groups and kept relocations are not listed. */
struct output_section *find_output(const struct layout *layout, const char *name);

/* For the tables that follow all else. Its size is its generator's, which may be set later. */
struct output_section *append_output(struct layout *layout, const char *name, uint32_t type,
                                     uint64_t alignment);

/* The same for the group with this number, from 0. */
struct output_section *append_group_output(struct layout *layout, uint32_t number);

enum {
    NO_RULE = 0
};

struct output_section *create_output(struct layout *layout, const char *name, uint64_t flags);

/* Appends it to its output's rules, and returns its number. */
uint32_t add_rule(struct layout *layout, struct rule rule);

/* The output's `rule_by_name`, which is made if need be. */
uint32_t rule_for_named(struct layout *layout, struct output_section *output);

/* Returns the new step. */
struct step *add_step_after(struct step *previous, struct output_section *output,
                            const struct statement *statement);

/* For an output that no script describes, one that says nothing. */
const struct section_description *description_of(const struct output_section *output);

/* Points into the script if the output is described there. */
void report_about_output(enum severity severity, const struct output_section *output, const char *format, ...)
    PRINTF_LIKE(3) COLD;

static inline bool is_named_for(const struct output_section *output, enum family family)
{
    return output->known == &known_sections[family];
}

static inline bool is_relocatable(const struct layout *layout)
{
    return layout->program->options->kind == OUTPUT_RELOCATABLE;
}

/* A script's section that holds nothing, and at most moves the location counter. */
static inline bool is_only_padding(const struct output_section *output)
{
    return output->description && output->type == SHT_NOBITS && !output->description->not_allocated
           && !output->leading_member;
}

static inline bool moves_dot(const struct statement *statement)
{
    return statement && statement->kind == STATEMENT_ASSIGNMENT && !statement->assignment.symbol;
}

static inline bool is_datum(const struct statement *statement)
{
    return statement->kind == STATEMENT_DATA || statement->kind == STATEMENT_STRING;
}
