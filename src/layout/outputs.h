/* Functions for making and finding output sections, their rules and the plan. */
#pragma once

#include "base/scheduler.h"
#include "layout/layout.h"

/* If several share the name, returns the first that is not empty; and NULL if none has it. Group members and
 * kept relocation sections, which can be many, are not found this way. */
const struct output_section *find_output(const struct layout *layout, const char *name);

/* Lets find_output find the output sections, once they are in order. */
void index_output_names(struct layout *layout);

/* Adds a table such as .symtab after all other sections. Its size is that of its generator, which may be set
 * later. */
struct output_section *append_output(struct layout *layout, const char *name, uint32_t type,
                                     uint64_t alignment);

enum {
    NO_RULE = 0,
    OUTPUTS_PER_TASK = 1024,
};

struct output_section *create_output(struct layout *layout, const char *name, uint64_t flags);

/* Appends the rule to its output section's rules, and returns its index. */
uint32_t add_rule(struct layout *layout, struct rule rule);

/* Returns the output's `rule_by_name`, creating it if need be. */
uint32_t rule_for_named(struct layout *layout, struct output_section *output);

/* With -r there can be hundreds of thousands of output sections. So one thread only reserves their numbers
 * and rules, and any thread may then create them. These two return the first that they reserve. */
uint32_t reserve_outputs(struct layout *layout, size_t count);
uint32_t reserve_rules(struct layout *layout, size_t count);
struct output_section *create_output_at(struct layout *layout, uint32_t number, const char *name,
                                        uint64_t flags);
void set_rule_by_name(struct layout *layout, struct output_section *output, uint32_t index);

/* For a table that find_output need not find. The caller gives it its header's index. */
struct output_section *create_table_at(struct layout *layout, uint32_t number, const char *name,
                                       uint32_t type, uint64_t alignment);

/* Calls `function` with the index of each output section, in parallel only if there are many. */
void share_outputs_named(const struct layout *layout, const char *name, task_function *function,
                         void *context);
#define share_outputs(layout, function, ...) share_outputs_named(layout, #function, function, __VA_ARGS__)

/* Returns those that pass the test, in order. It is called on any thread. */
typedef bool output_test(const void *context, const struct output_section *output);
output_vector select_outputs(const struct layout *layout, output_test *test, const void *context);

/* Returns the new step. */
struct step *add_step_after(struct step *previous, const struct output_section *output,
                            const struct statement *statement);

/* Never NULL: an output that no script describes gets an empty description. */
const struct section_description *description_of(const struct output_section *output);

/* The message gives a place in the script, if the output is described there. */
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

/* Whether a script's section holds nothing, and at most moves the location counter. */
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

/* Whether the default layout treats the section as NAME_SURVIVES_RESET says. */
static inline bool survives_reset(const struct layout *layout, const struct output_section *output)
{
    return (output->known->traits & NAME_SURVIVES_RESET) && !layout->follows_script && !output->description
           && !is_relocatable(layout);
}
