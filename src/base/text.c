#include "base/text.h"

#include "base/arena.h"

#include <stdio.h>

char *format_text_from_list(const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = allocate(size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *format_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = format_text_from_list(format, arguments);
    va_end(arguments);
    return text;
}

char *join_texts(const char *first, const char *second)
{
    char *joined = allocate(strlen(first) + strlen(second) + 1);
    stpcpy(stpcpy(joined, first), second);
    return joined;
}

char *copy_text(const char *text, size_t length)
{
    return memcpy(allocate(length + 1), text, length);
}

char *copy_or_null(const char *text)
{
    return text ? copy_text(text, strlen(text)) : NULL;
}

const char *file_name_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *directory_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? copy_text(path, MAX(slash - path, 1)) : ".";
}
