/* Each block of the output is relocated and deflated by itself while it is in the cache, so the uncompressed
 * section never exists as a whole. libdeflate makes a whole stream of each, and these are joined into one.
 *
 * A stream is a row of chunks ("blocks" in RFC 1951) that may start at any bit. The first bit of each says
 * whether it is the last. So we clear that bit, and add an empty chunk that pads the stream to a whole byte:
 *
 *     as deflated    0 chunk  1 chunk
 *     as joined      0 chunk  0 chunk  0 empty, padded | the next stream ...
 *
 * Only zlib's inflater can tell where the chunks are. Even with that pass, this is faster than zlib's
 * deflater. ISA-L's would be faster still, but its output depends on the processor. */
#include "output/zlib_stream.h"

#include "output/render.h"

#include <libdeflate.h>
#include <zlib.h>

enum {
    DEFAULT_LEVEL = 1,
    CHUNK_HEADER_BITS = 3,
    EMPTY_FIXED_CHUNK_BITS = 10,
    ROOM_FOR_PADDING = 8,
    /* The parts of z_stream's data_type. */
    UNUSED_BITS = 63,
    IN_LAST_CHUNK = 64,
    AT_END_OF_CHUNK = 128,
};

struct thread_state {
    struct scratch plain;
    struct scratch packed;
    struct libdeflate_compressor *deflater;
    z_stream inflater;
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

static bool prepare_thread(struct thread_state *thread, int level)
{
    if (thread->deflater)
        return inflateReset(&thread->inflater) == Z_OK;
    thread->deflater = libdeflate_alloc_compressor(level);
    return thread->deflater && inflateInit2(&thread->inflater, -MAX_WBITS) == Z_OK;
}

/* In bits from the start of the stream. */
struct chunk {
    size_t start;
    size_t end;
};

static bool find_last_chunk(z_stream *inflater, struct chunk *chunk)
{
    *chunk = (struct chunk){ 0 };
    while (inflate(inflater, Z_BLOCK) == Z_OK && (inflater->data_type & AT_END_OF_CHUNK)) {
        *chunk = (struct chunk){ chunk->end, 8 * inflater->total_in - (inflater->data_type & UNUSED_BITS) };
        if (inflater->data_type & IN_LAST_CHUNK)
            return true;
    }
    return false;
}

/* Lets another stream follow this one, and returns its new size. */
static size_t reopen_stream(uint8_t *stream, struct chunk last)
{
    stream[last.start / 8] &= ~(1U << last.start % 8);
    size_t end = last.end;
    stream[end / 8] &= (1U << end % 8) - 1;
    memset(stream + end / 8 + 1, 0, ROOM_FOR_PADDING - 1);
    /* The libbacktrace of GCC 11 and older misreads a stored chunk whose header ends exactly on a boundary.
     * So first comes an empty chunk with fixed codes, of whose bits only the second is set. */
    if ((end + CHUNK_HEADER_BITS) % 8 == 0) {
        stream[(end + 1) / 8] |= 1U << (end + 1) % 8;
        end += EMPTY_FIXED_CHUNK_BITS;
    }
    const uint8_t no_length[] = { 0x00, 0x00, 0xff, 0xff };
    size_t size = divide_rounding_up(end + CHUNK_HEADER_BITS, 8);
    memcpy(stream + size, no_length, sizeof no_length);
    return size + sizeof no_length;
}

static void deflate_block(void *context, size_t index)
{
    const struct section_job *job = context;
    const struct block *block = &job->plan->blocks.items[index];
    struct thread_state *thread = &job->compressor->threads[thread_number()];
    uint8_t *plain = scratch_reserve(&thread->plain, block->size);
    render_block(job->compressor->relocator, block, plain);
    job->checksums[index] = libdeflate_adler32(1, plain, block->size);

    if (!prepare_thread(thread, job->compressor->level))
        return;
    size_t room = libdeflate_deflate_compress_bound(thread->deflater, block->size);
    uint8_t *packed = scratch_reserve(&thread->packed, room + ROOM_FOR_PADDING);
    z_stream *inflater = &thread->inflater;
    inflater->next_in = packed;
    inflater->avail_in = libdeflate_deflate_compress(thread->deflater, plain, block->size, packed, room);
    inflater->next_out = plain;
    inflater->avail_out = block->size;
    struct chunk last;
    if (!find_last_chunk(inflater, &last) || inflater->total_out != block->size)
        return;
    size_t size = reopen_stream(packed, last);
    job->shards[index] = (struct shard){ copy_of(packed, size), size };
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
