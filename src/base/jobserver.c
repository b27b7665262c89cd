#include "base/jobserver.h"

#include "base/cleanup.h"
#include "base/scheduler.h"
#include "base/text.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static int pipe_descriptor = -1;
static char tokens[MAX_THREADS];
static atomic_size_t token_count;

/* Copies one word of the flags. make puts a backslash before a blank or backslash within a word. */
static const char *copy_word(const char *text)
{
    char *word = copy_text(text, strlen(text));
    char *end = word;
    for (; *text && *text != ' '; text++) {
        text += text[0] == '\\' && text[1];
        *end++ = *text;
    }
    *end = '\0';
    return word;
}

/* The last mention counts. */
static const char *find_option(const char *flags, const char *option)
{
    const char *value = NULL;
    for (const char *rest = flags; rest && (rest = strstr(rest, option)); rest++)
        value = rest + strlen(option);
    return value ? copy_word(value) : NULL;
}

/* The variable names a FIFO, or the two ends of an inherited pipe. make before 4.2 says --jobserver-fds. */
static const char *pipe_named_in(const char *variable)
{
    const char *value = find_option(getenv(variable), "--jobserver-auth=");
    value = value ? value : find_option(getenv(variable), "--jobserver-fds=");
    if (!value)
        return NULL;
    if (starts_with(value, "fifo:"))
        return value + strlen("fifo:");
    /* We open the pipe again, because making the inherited descriptor non-blocking would affect make too. */
    char *rest;
    long reading_end = strtol(value, &rest, 10);
    const char *path = format_text("/proc/self/fd/%ld", reading_end);
    /* make closes the pipe for commands that it does not know to use it, so the numbers may be other
     * files. */
    struct stat ends[2];
    bool is_open = *rest == ',' && fstat((int)reading_end, &ends[0]) == 0
                   && fstat((int)strtol(rest + 1, NULL, 10), &ends[1]) == 0;
    return is_open && S_ISFIFO(ends[0].st_mode) && ends[0].st_ino == ends[1].st_ino ? path : NULL;
}

static const char *find_pipe(void)
{
    const char *path = pipe_named_in("CARGO_MAKEFLAGS");
    return path ? path : pipe_named_in("MAKEFLAGS");
}

static void give_back(const void *unused)
{
    (void)unused;
    size_t count = atomic_exchange(&token_count, 0);
    if (count && write(pipe_descriptor, tokens, count) < 0)
        return; /* make has exited, so nobody needs the tokens. */
}

unsigned take_job_tokens(unsigned wanted)
{
    const char *path = wanted > 1 && pipe_descriptor < 0 ? find_pipe() : NULL;
    struct stat status;
    if (path && stat(path, &status) == 0 && S_ISFIFO(status.st_mode)) {
        pipe_descriptor = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
        on_abandon(give_back, NULL);
    }
    if (pipe_descriptor < 0 || wanted <= 1)
        return wanted;
    size_t needed = MIN(wanted - 1, sizeof tokens);
    size_t held = token_count;
    ssize_t count = held < needed ? read(pipe_descriptor, tokens + held, needed - held) : 0;
    token_count += MAX(count, 0);
    return 1 + MIN(token_count, needed);
}

void return_job_tokens(void)
{
    give_back(NULL);
}
