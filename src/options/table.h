/* The option table: it drives parsing, --help and the manual's list. Each topic has a file of rows. */
#pragma once

#include "options/options.h"

enum option_action {
    SET_SWITCH, /* Sets a bool. The name with "no-" in front (or "no", for -z) clears it. */
    SET_BOOL,
    SET_ENUM,
    SET_BITS,
    SET_TEXT,
    SET_NUMBER,
    SET_ADDRESS, /* A struct optional_number, in hexadecimal. */
    SET_CHOICE,  /* An enumeration, from the '|'-separated words of `argument`. */
    APPEND_TEXT,
    APPEND_INPUT,
    CALL_HANDLER,
    DO_NOTHING,
};

struct option_row {
    const char *names;    /* Separated by spaces, without dashes. */
    const char *argument; /* NULL for none. In brackets if it is optional and needs "=". */
    const char *help;
    enum option_action action;
    size_t field;
    unsigned value;
    /* `argument` is NULL if an optional one is absent. Returns what is wrong with it, or NULL. */
    const char *(*handler)(struct options *options, const char *argument);
    struct update_rule update;
};

struct option_topic {
    const char *title;
    const struct option_row *rows;     /* Each list ends with a row without names. */
    const struct option_row *keywords; /* For -z; may be NULL. */
};

#define FIELD(name) offsetof(struct options, name)
/* clang-format off */
/* Each row ends with one of these, to say what an --incremental update does about the option. */
#define UPDATABLE .support = UPDATE_SUPPORTED
#define SELECTS_INPUTS .support = UPDATE_SELECTS_INPUTS
#define NOT_IN_OUTPUT .support = UPDATE_UNAFFECTED
#define FULL_LINK .support = UPDATE_UNSUPPORTED
#define FULL_LINK_IF(field) \
    FULL_LINK, .condition = FIELD(field), .condition_size = sizeof((struct options *)0)->field

#define ROW(names, argument, help, action, field, value, handler, ...) \
    { names, argument, help, action, field, value, handler, { __VA_ARGS__ } }
#define SWITCH(names, field, help, ...) ROW(names, NULL, help, SET_SWITCH, FIELD(field), 0, NULL, __VA_ARGS__)
/* A switch whose field is an enum choice, because its default depends on the link. */
#define PREFERENCE(names, field, help, ...) \
    ROW(names, NULL, help, SET_SWITCH, FIELD(field), CHOICE_YES, NULL, __VA_ARGS__)
#define FLAG(names, field, value, help, ...) \
    ROW(names, NULL, help, SET_BOOL, FIELD(field), value, NULL, __VA_ARGS__)
#define MODE(names, field, value, help, ...) \
    ROW(names, NULL, help, SET_ENUM, FIELD(field), value, NULL, __VA_ARGS__)
#define BITS(names, field, value, help, ...) \
    ROW(names, NULL, help, SET_BITS, FIELD(field), value, NULL, __VA_ARGS__)
#define TEXT(names, argument, field, help, ...) \
    ROW(names, argument, help, SET_TEXT, FIELD(field), 0, NULL, __VA_ARGS__)
#define NUMBER(names, argument, field, help, ...) \
    ROW(names, argument, help, SET_NUMBER, FIELD(field), 0, NULL, __VA_ARGS__)
#define ADDRESS(names, field, help, ...) \
    ROW(names, "ADDRESS", help, SET_ADDRESS, FIELD(field), 0, NULL, __VA_ARGS__)
#define CHOICE(names, choices, field, help, ...) \
    ROW(names, choices, help, SET_CHOICE, FIELD(field), 0, NULL, __VA_ARGS__)
#define LIST(names, argument, field, help, ...) \
    ROW(names, argument, help, APPEND_TEXT, FIELD(field), 0, NULL, __VA_ARGS__)
#define INPUT(names, argument, kind, help, ...) \
    ROW(names, argument, help, APPEND_INPUT, 0, kind, NULL, __VA_ARGS__)
#define HANDLER(names, argument, handler, help, ...) \
    ROW(names, argument, help, CALL_HANDLER, 0, 0, handler, __VA_ARGS__)
#define IGNORED(names, argument, reason) \
    ROW(names, argument, "Ignored: " reason, DO_NOTHING, 0, 0, NULL, NOT_IN_OUTPUT)
#define END_OF_ROWS { 0 }
/* clang-format on */

extern const struct option_topic input_options, symbol_options, export_options, output_options,
    dynamic_options, layout_options, debug_options, report_options, incremental_options, general_options,
    arm_options, llvm_options, ignored_options;

/* Ends with NULL. */
extern const struct option_topic *const option_topics[];
