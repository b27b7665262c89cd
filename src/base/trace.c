#include "base/trace.h"

#include "base/arena.h"
#include "base/clock.h"
#include "base/diagnostics.h"
#include "base/output_file.h"
#include "base/scheduler.h"
#include "base/vector.h"

#include <stdio.h>
#include <stdlib.h>

struct span {
    const char *name;
    uint64_t start;
    uint64_t end;
    uint64_t work; /* Zero except for a phase. */
    uint64_t path;
};

typedef VECTOR(struct span) span_vector;

static span_vector *spans; /* By thread. */
static uint64_t origin;
static atomic_uint_least64_t work_in_phase;
static uint64_t path_before_phase;
static _Thread_local uint64_t path_length;
static _Thread_local uint64_t counted_until;

void trace_start(void)
{
    spans = NEW_ARRAY(span_vector, MAX_THREADS);
    origin = trace_clock();
    trace_resume_path(0);
}

uint64_t trace_clock(void)
{
    return spans ? read_clock(CLOCK_MONOTONIC) : 0;
}

void trace_resume_path(uint64_t length)
{
    path_length = length;
    counted_until = spans ? read_clock(CLOCK_THREAD_CPUTIME_ID) : 0;
}

uint64_t trace_path(void)
{
    if (!spans)
        return 0;
    uint64_t now = read_clock(CLOCK_THREAD_CPUTIME_ID);
    work_in_phase += now - counted_until;
    path_length += now - counted_until;
    counted_until = now;
    return path_length;
}

void trace_phase(const char *name, uint64_t start)
{
    if (!start)
        return;
    uint64_t path = trace_path();
    PUSH(&spans[thread_number()],
         (struct span){ name, start, trace_clock(), atomic_exchange(&work_in_phase, 0),
                        path - path_before_phase });
    path_before_phase = path;
}

void trace_span(const char *name, uint64_t start)
{
    if (start)
        PUSH(&spans[thread_number()], (struct span){ .name = name, .start = start, .end = trace_clock() });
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
                ",\n{\"ph\": \"X\", \"pid\": 1, \"tid\": %u, \"name\": \"%s\", \"ts\": %.3f, \"dur\": %.3f",
                thread, span->name, (double)(span->start - origin) / 1e3,
                (double)(span->end - span->start) / 1e3);
            if (span->work)
                fprintf(stream, ", \"args\": {\"work\": %.3f, \"critical path\": %.3f}",
                        (double)span->work / 1e3, (double)span->path / 1e3);
            fputc('}', stream);
        }
    }
    fputs("\n]}\n", stream);
    if (fclose(stream) != 0)
        fatal("not enough memory");
    write_whole_file(path, text, size);
    free(text);
}
