/* Expands $ORIGIN and the loader's other dynamic string tokens. */
#include "read/loader_tokens.h"

#include "base/text.h"
#include "base/vector.h"

#include <ctype.h>

/* The length of $TOKEN or ${TOKEN} if the text starts with it; otherwise zero. */
static size_t token_length(const char *text, const char *token)
{
    size_t length = strlen(token);
    if (starts_with(text, "${") && starts_with(text + 2, token))
        return text[2 + length] == '}' ? length + strlen("${}") : 0;
    if (text[0] != '$' || !starts_with(text + 1, token))
        return 0;
    char next = text[1 + length];
    return isalnum((unsigned char)next) || next == '_' ? 0 : 1 + length;
}

const char *replace_loader_token(const char *path, const char *token, const char *value)
{
    char_vector result = { 0 };
    bool has_token = false;
    for (const char *next = path; *next;) {
        size_t length = token_length(next, token);
        for (size_t i = 0; length && value[i]; i++)
            PUSH(&result, value[i]);
        if (!length)
            PUSH(&result, *next);
        has_token |= length > 0;
        next += length ? length : 1;
    }
    PUSH(&result, '\0');
    return has_token ? result.items : path;
}
