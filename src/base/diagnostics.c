#include "base/diagnostics.h"

#include "base/cleanup.h"
#include "base/scheduler.h"
#include "base/text.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The queue uses malloc, so that it still works when the arena has run out. */
struct message {
    uint64_t order;
    enum severity severity;
    char *text;
};

static pthread_mutex_t queue_lock = PTHREAD_MUTEX_INITIALIZER;
static struct message *queue;
static size_t queued;
static struct diagnostic_settings settings;
static atomic_bool failed;
static uint64_t errors_printed;

void diagnostics_configure(struct diagnostic_settings new_settings)
{
    settings = new_settings;
}

/* Names and lines from inputs must not be able to send commands to the terminal. */
static char *disarm(char *text)
{
    for (unsigned char *next = (unsigned char *)text; *next; next++) {
        if ((*next < ' ' && *next != '\n' && *next != '\t') || *next == 0x7f)
            *next = '?';
        else if (next[0] == 0xc2 && next[1] >= 0x80 && next[1] < 0xa0)
            next[1] = 0xbf; /* The C1 control characters become an inverted question mark. */
    }
    return text;
}

static void print_message(enum severity severity, const char *text)
{
    static const char *const labels[] = { "", "warning: ", "error: " };
    static const char *const colours[] = { "", "\033[1;35m", "\033[1;31m" };
    if (!settings.colour) {
        fprintf(stderr, "gild: %s%s\n", labels[severity], text);
        return;
    }
    const char *end = strchrnul(text, '\n');
    fprintf(stderr, "gild: %s%s\033[0m%.*s\n", colours[severity], labels[severity], (int)(end - text), text);
    while (*end) {
        const char *line = end + 1;
        end = strchrnul(line, '\n');
        bool has_label = starts_with(line, "  hint:") || starts_with(line, "  note:");
        int label = has_label ? strlen("  hint:") : 0;
        fprintf(stderr, "%s%.*s%s%.*s\n", has_label ? "\033[1;36m" : "", label, line,
                has_label ? "\033[0m" : "", (int)(end - line) - label, line + label);
    }
}

static int compare_messages(const void *left_pointer, const void *right_pointer)
{
    const struct message *left = left_pointer;
    const struct message *right = right_pointer;
    int by_order = compare_numbers(left->order, right->order);
    return by_order ? by_order : strverscmp(left->text, right->text);
}

static void print_queue(void)
{
    if (queued > 1)
        qsort(queue, queued, sizeof *queue, compare_messages);
    uint64_t hidden = 0;
    for (size_t i = 0; i < queued; i++) {
        if (i > 0 && strcmp(queue[i].text, queue[i - 1].text) == 0)
            continue;
        if (queue[i].severity == SEVERITY_ERROR && settings.error_limit
            && errors_printed++ >= settings.error_limit)
            hidden++;
        else
            print_message(queue[i].severity, queue[i].text);
    }
    if (hidden)
        fprintf(stderr, "gild: %llu more not shown; --error-limit=0 shows all\n", (unsigned long long)hidden);
    while (queued)
        free(queue[--queued].text);
}

static void enqueue(enum severity severity, char *text)
{
    pthread_mutex_lock(&queue_lock);
    struct message *grown = queue;
    if (queued == 0 || is_power_of_two(queued))
        grown = reallocarray(queue, 2 * queued + 1, sizeof *queue);
    if (grown) {
        queue = grown;
        queue[queued] = (struct message){ inside_task() ? UINT64_MAX : queued, severity, text };
        queued++;
    } else {
        print_message(severity, text);
        free(text);
    }
    pthread_mutex_unlock(&queue_lock);
}

void report(enum severity severity, const char *format, ...)
{
    if (severity == SEVERITY_WARNING && settings.hide_warnings)
        return;
    if (severity == SEVERITY_WARNING && settings.fatal_warnings)
        severity = SEVERITY_ERROR;
    if (severity == SEVERITY_ERROR)
        failed = true;
    va_list arguments;
    va_start(arguments, format);
    char *text;
    if (vasprintf(&text, format, arguments) >= 0)
        enqueue(severity, disarm(text));
    else
        print_message(severity, "not enough memory for this message");
    va_end(arguments);
}

void fatal(const char *format, ...)
{
    pthread_mutex_lock(&queue_lock); /* Never released: only one thread gets to end the link. */
    print_queue();
    va_list arguments;
    va_start(arguments, format);
    char *text;
    print_message(SEVERITY_ERROR,
                  vasprintf(&text, format, arguments) >= 0 ? disarm(text) : "not enough memory");
    va_end(arguments);
    fflush(stdout);
    abandon_link();
}

bool diagnostics_flush(void)
{
    pthread_mutex_lock(&queue_lock);
    print_queue();
    pthread_mutex_unlock(&queue_lock);
    return !failed;
}

bool errors_reported(void)
{
    return failed;
}
