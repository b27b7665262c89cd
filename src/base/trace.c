#include "base/trace.h"

#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/output_file.h"
#include "base/scheduler.h"
#include "base/vector.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

struct span {
    const char *name;
    uint64_t start;
    uint64_t end;
};

typedef VECTOR(struct span) span_vector;

static span_vector *spans; /* By thread. */
static uint64_t origin;

void trace_start(void)
{
    spans = NEW_ARRAY(span_vector, MAX_THREADS);
    origin = trace_clock();
}

uint64_t trace_clock(void)
{
    if (!spans)
        return 0;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

void trace_span(const char *name, uint64_t start)
{
    if (start)
        PUSH(&spans[thread_number()], (struct span){ name, start, trace_clock() });
}

void trace_write(const char *path)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        fatal("not enough memory");
    fputs("{\"traceEvents\": [\n", stream);
    for (unsigned thread = 0; thread < scheduler_thread_count(); thread++) {
        fprintf(stream,
                "%s{\"ph\": \"M\", \"pid\": 1, \"tid\": %u, \"name\": \"thread_name\", \"args\": {\"name\": "
                "\"thread %u\"}}",
                thread ? ",\n" : "", thread, thread);
        FOR_EACH(span, &spans[thread]) {
            fprintf(
                stream,
                ",\n{\"ph\": \"X\", \"pid\": 1, \"tid\": %u, \"name\": \"%s\", \"ts\": %.3f, \"dur\": %.3f}",
                thread, span->name, (double)(span->start - origin) / 1e3,
                (double)(span->end - span->start) / 1e3);
        }
    }
    fputs("\n]}\n", stream);
    if (fclose(stream) != 0)
        fatal("not enough memory");
    write_whole_file(path, text, size);
    free(text);
}
