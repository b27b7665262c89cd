/* Shared by the tests of scripts. Each test runs in a process of its own. */
#pragma once

#include "base/arena.h"
#include "base/text.h"
#include "script/parse_commands.h"
#include "script/script.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <unistd.h>

/* What has been reported since the last call. */
static inline const char *take_messages(void)
{
    FILE *capture = tmpfile();
    int original = dup(STDERR_FILENO);
    dup2(fileno(capture), STDERR_FILENO);
    diagnostics_flush();
    dup2(original, STDERR_FILENO);
    close(original);
    size_t size = lseek(fileno(capture), 0, SEEK_END);
    char *text = allocate(size + 1);
    cr_assert_eq(pread(fileno(capture), text, size, 0), (ssize_t)size);
    fclose(capture);
    return text;
}

static inline void expect_message(const char *part)
{
    const char *messages = take_messages();
    cr_expect(strstr(messages, part), "wanted \"%s\" in \"%s\"", part, messages);
}

static inline struct script *parsed(const char *text)
{
    struct script *script = NEW(struct script);
    if (!parse_script(script, "test.ld", text, NULL))
        cr_assert_fail("%s", take_messages());
    return script;
}

static inline void expect_refusal(const char *text, const char *message)
{
    cr_expect_not(parse_script(NEW(struct script), "test.ld", text, NULL), "accepted %.200s", text);
    expect_message(message);
}

static inline const char *repeated(const char *text, size_t count)
{
    size_t length = strlen(text);
    char *result = allocate(length * count + 1);
    for (size_t i = 0; i < count; i++)
        memcpy(result + i * length, text, length);
    return result;
}
