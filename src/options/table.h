/* The option table: it drives parsing, --help and the manual's list. Each topic has a file of rows. */
#pragma once

#include "options/options.h"

enum option_action {
    SET_SWITCH, /* A bool; the name with "no-" (or for -z, "no") in front clears it. */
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
};

struct option_topic {
    const char *title;
    const struct option_row *rows;     /* Each list ends with a row without names. */
    const struct option_row *keywords; /* For -z; may be NULL. */
};

#define FIELD(name) offsetof(struct options, name)
/* clang-format off */
#define SWITCH(names, field, help) { names, NULL, help, SET_SWITCH, FIELD(field), 0, NULL }
#define FLAG(names, field, value, help) { names, NULL, help, SET_BOOL, FIELD(field), value, NULL }
#define MODE(names, field, value, help) { names, NULL, help, SET_ENUM, FIELD(field), value, NULL }
#define BITS(names, field, value, help) { names, NULL, help, SET_BITS, FIELD(field), value, NULL }
#define TEXT(names, argument, field, help) { names, argument, help, SET_TEXT, FIELD(field), 0, NULL }
#define NUMBER(names, argument, field, help) { names, argument, help, SET_NUMBER, FIELD(field), 0, NULL }
#define ADDRESS(names, field, help) { names, "ADDRESS", help, SET_ADDRESS, FIELD(field), 0, NULL }
#define CHOICE(names, choices, field, help) { names, choices, help, SET_CHOICE, FIELD(field), 0, NULL }
#define LIST(names, argument, field, help) { names, argument, help, APPEND_TEXT, FIELD(field), 0, NULL }
#define INPUT(names, argument, kind, help) { names, argument, help, APPEND_INPUT, 0, kind, NULL }
#define HANDLER(names, argument, handler, help) { names, argument, help, CALL_HANDLER, 0, 0, handler }
#define IGNORED(names, argument, reason) { names, argument, "Ignored: " reason, DO_NOTHING, 0, 0, NULL }
#define END_OF_ROWS { NULL, NULL, NULL, DO_NOTHING, 0, 0, NULL }
/* clang-format on */

extern const struct option_topic input_options, symbol_options, export_options, output_options,
    dynamic_options, layout_options, debug_options, report_options, incremental_options, general_options,
    ignored_options;

/* Ends with NULL. */
extern const struct option_topic *const option_topics[];

/* For handlers. The parsers return what is wrong, or NULL. */
void add_input_argument(struct options *options, enum argument_kind kind, const char *text);
const char *parse_number(const char *text, int base, uint64_t *value);
const char *parse_keyword(struct options *options, const char *keyword);

/* Once all options are read. Builds write "-Bstatic -lname -Bdynamic" whatever the kind of link, and that
 * must not give a shared C library to the start files of a static program. */
void keep_program_static(struct options *options);

/* Once all options are read: the script of -dT, unless -T names one. */
void add_default_script(struct options *options);

/* Once all options are read: which undefined symbols are reported, and how gravely. */
void settle_undefined_symbols(struct options *options);

/* The place of `word` among the '|'-separated choices, or -1. */
int find_choice(const char *choices, const char *word);
