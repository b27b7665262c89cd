/* The state that the parts of the linker script parser share. Private to this folder. */
#pragma once

#include "script/lexer.h"
#include "script/script.h"

struct parser {
    struct lexer lexer;
    struct script *script;
    const string_vector *include_directories;
    const struct open_include *innermost_include;
    unsigned include_count;
    const char *input_format; /* As set by TARGET. */
    bool has_sections;
};
