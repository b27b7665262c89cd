/* Compares the name of an undefined symbol with that of a definition, to see whether that one was meant. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* In order of increasing likeness. */
enum likeness {
    LIKE_NOT_AT_ALL,
    LIKE_IN_SPELLING,
    LIKE_BUT_FOR_SCOPE,
    LIKE_BUT_FOR_SIGNATURE,
    LIKE_BUT_FOR_STRING_ABI,
    LIKE_BUT_FOR_LANGUAGE,
    LIKE_IN_ALL, /* The names are the same in the source code, though linkage or version may differ. */
};

struct parsed_name {
    const char *text; /* Without a version. */
    bool is_mangled;
    /* The last identifier in `text`, as far as it can be found without demangling. */
    size_t prefix_length; /* In a mangled name, the number of bytes before that identifier's length. */
    const char *identifier;
    size_t identifier_length;
    /* complete_name fills these in. ABI tags are left out. */
    const char *declaration; /* "space::function(int)" */
    const char *qualified;   /* "space::function" */
};

struct parsed_name parse_name(const char *name);
void complete_name(struct parsed_name *name);

/* complete_name must have been called on `missing`. `defined` is demangled only in the rare case of need. */
enum likeness compare_names(const struct parsed_name *missing, struct parsed_name *defined);
