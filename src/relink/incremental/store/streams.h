/* The records that a full link makes for each object go to the state's file through one small buffer for each
 * thread, which stays in the cache. */
#pragma once

#include "relink/incremental/store/store.h"

struct streams;

/* The store must come from create_store. */
struct streams *open_streams(struct store *store);

/* Like store_append, for any thread. The bytes must be filled in before that thread's next call. */
void *stream_append(struct streams *streams, size_t size, handle *place);

/* After this, the store can read what has been appended. */
void flush_streams(struct streams *streams);
