/* Each block is relocated and deflated by itself while it is in the cache, so the uncompressed section never
 * exists as a whole. Each result ends on a byte boundary, so they can be joined into one stream.
 *
 * Faster deflaters exist, but ISA-L's output depends on the processor, and libdeflate's cannot be joined. */
#include "output/zlib_stream.h"

#include "output/render.h"

#include <zlib.h>

enum {
    DEFAULT_LEVEL = 1,
    MEMORY_LEVEL = 8,
    BLOCK_HEADER_BITS = 3,
};

struct thread_state {
    struct scratch plain;
    struct scratch packed;
    z_stream stream;
    char separation[CACHE_LINE];
};

struct zlib_compressor {
    const struct relocator *relocator;
    int level;
    struct thread_state *threads;
};

struct section_job {
    const struct zlib_compressor *compressor;
    const struct block_plan *plan;
    struct shard *shards; /* One for each block; empty if deflating it failed. */
    uint32_t *checksums;  /* Adler-32 of each block. */
};

struct zlib_compressor *create_zlib_compressor(const struct relocator *relocator, int level)
{
    struct zlib_compressor compressor = { relocator, level ? level : DEFAULT_LEVEL,
                                          NEW_ARRAY(struct thread_state, scheduler_thread_count()) };
    return copy_of(&compressor, sizeof compressor);
}

static bool restart_stream(z_stream *stream, int level)
{
    if (stream->state)
        return deflateReset(stream) == Z_OK;
    return deflateInit2(stream, level, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL, Z_DEFAULT_STRATEGY) == Z_OK;
}

/* An empty stored block pads the stream to a byte boundary. The libbacktrace of GCC 11 and older misreads one
 * whose header ends exactly on a boundary, so in that case we first add an empty block of ten bits. */
static bool deflate_to_byte_boundary(z_stream *stream)
{
    int pending_bits;
    if (deflate(stream, Z_BLOCK) != Z_OK || deflatePending(stream, Z_NULL, &pending_bits) != Z_OK)
        return false;
    if ((pending_bits + BLOCK_HEADER_BITS) % 8 == 0 && deflate(stream, Z_PARTIAL_FLUSH) != Z_OK)
        return false;
    return deflate(stream, Z_SYNC_FLUSH) == Z_OK && stream->avail_out > 0;
}

static void deflate_block(void *context, size_t index)
{
    const struct section_job *job = context;
    const struct block *block = &job->plan->blocks.items[index];
    struct thread_state *thread = &job->compressor->threads[thread_number()];
    uint8_t *plain = scratch_reserve(&thread->plain, block->size);
    render_block(job->compressor->relocator, job->plan, block, plain);
    job->checksums[index] = adler32(1, plain, block->size);

    z_stream *stream = &thread->stream;
    if (!restart_stream(stream, job->compressor->level))
        return;
    size_t room = block->size + block->size / 8 + KIB;
    uint8_t *packed = scratch_reserve(&thread->packed, room);
    stream->next_in = plain;
    stream->avail_in = block->size;
    stream->next_out = packed;
    stream->avail_out = room;
    if (deflate_to_byte_boundary(stream))
        job->shards[index] = (struct shard){ copy_of(packed, stream->total_out), stream->total_out };
}

bool append_zlib_stream(shard_vector *shards, struct zlib_compressor *compressor,
                        const struct block_plan *plan)
{
    size_t count = plan->blocks.count;
    struct section_job job = { compressor, plan, NEW_ARRAY(struct shard, count), NEW_ARRAY(uint32_t, count) };
    parallel_for(count, deflate_block, &job);

    add_shard(shards, "\x78\x01", 2); /* RFC 1950: deflate, with a 32 KiB window. */
    uLong checksum = 1;
    for (size_t i = 0; i < count; i++) {
        if (job.shards[i].size == 0)
            return false;
        PUSH(shards, job.shards[i]);
        checksum = adler32_combine(checksum, job.checksums[i], (z_off_t)plan->blocks.items[i].size);
    }
    uint8_t trailer[6] = { 0x03, 0x00 }; /* An empty final block, and then the checksum. */
    write_number(&elf64_big, trailer + 2, 4, checksum);
    add_shard(shards, trailer, sizeof trailer);
    return true;
}
