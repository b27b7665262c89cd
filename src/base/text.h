/* Strings. Results live in the arena. */
#pragma once

#include "base/numbers.h"

#include <stdarg.h>
#include <string.h>

char *format_text(const char *format, ...) PRINTF_LIKE(1);
char *format_text_from_list(const char *format, va_list arguments);

/* Copies `length` bytes and adds a terminator. */
char *copy_text(const char *text, size_t length);
char *copy_or_null(const char *text);

char *join_texts(const char *first, const char *second);

/* The part of a path after its last slash, and the part before ("." if there is none). */
const char *file_name_of(const char *path);
const char *directory_of(const char *path);

static inline bool text_equals(const char *left, const char *right)
{
    return strcmp(left, right) == 0;
}

static inline bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static inline bool ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && text_equals(text + length - suffix_length, suffix);
}
