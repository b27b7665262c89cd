/* How the name of a definition resembles one that is missing. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The most telling comes last. */
enum likeness {
    LIKE_NOT_AT_ALL,
    LIKE_IN_SPELLING,
    LIKE_BUT_FOR_SCOPE,
    LIKE_BUT_FOR_SIGNATURE,
    LIKE_BUT_FOR_STRING_ABI,
    LIKE_BUT_FOR_LANGUAGE,
    LIKE_IN_ALL, /* In the source, that is: linkage or version may differ. */
};

struct parsed_name {
    const char *text; /* Without a version. */
    bool is_mangled;
    /* Where in `text` the name's last identifier is, as far as that shows without demangling. */
    size_t prefix_length; /* Up to the identifier's length, in a mangled name. */
    const char *identifier;
    size_t identifier_length;
    /* Filled in when first needed, without ABI tags. */
    const char *declaration; /* "space::function(int)" */
    const char *qualified;   /* "space::function" */
};

struct parsed_name parse_name(const char *name);
void complete_name(struct parsed_name *name);

/* `missing` is complete. Nearly all pairs are told apart without demangling `defined`. */
enum likeness compare_names(const struct parsed_name *missing, struct parsed_name *defined);
