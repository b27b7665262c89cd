#include "relink/incremental/store/streams.h"

#include "base/scheduler.h"
#include "relink/incremental/store/pages.h"

#include <string.h>

enum {
    LARGEST_BUFFER = 256 * KIB
};

/* The buffer stands for pages that are reserved in the store. Those that stay unused are a hole in the file.
 */
struct stream {
    struct scratch buffer;
    handle start;
    size_t size;
    size_t used;
    size_t total; /* The buffer grows with this, so a small link reserves little. */
    char separation[CACHE_LINE];
};

struct streams {
    struct store *store;
    struct stream *by_thread;
};

struct streams *open_streams(struct store *store)
{
    struct streams *streams = NEW(struct streams);
    *streams = (struct streams){ store, NEW_ARRAY(struct stream, MAX_THREADS) };
    return streams;
}

static void flush(struct store *store, struct stream *stream)
{
    if (stream->used)
        store_fill(store, stream->start, stream->buffer.bytes, stream->used);
    stream->total += stream->used;
    stream->size = stream->used = 0;
}

void *stream_append(struct streams *streams, size_t size, handle *place)
{
    struct stream *stream = &streams->by_thread[thread_number()];
    size = align_up(MAX(size, 1), HANDLE_UNIT);
    if (size > stream->size - stream->used) {
        flush(streams->store, stream);
        stream->size = align_up(MAX(size, MIN(stream->total, LARGEST_BUFFER)), PAGE);
        stream->start = store_reserve(streams->store, stream->size);
        scratch_reserve(&stream->buffer, stream->size);
    }
    uint8_t *bytes = (uint8_t *)stream->buffer.bytes + stream->used;
    *place = stream->start + stream->used / HANDLE_UNIT;
    stream->used += size;
    return memset(bytes, 0, size);
}

void flush_streams(struct streams *streams)
{
    for (unsigned thread = 0; thread < scheduler_thread_count(); thread++)
        flush(streams->store, &streams->by_thread[thread]);
}
