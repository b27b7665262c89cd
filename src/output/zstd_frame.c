/* Each section is a single zstd frame, because libbacktrace reads only the first. With more, sanitizer
 * reports and std::stacktrace would lose their source lines. Only libzstd itself can split one frame among
 * threads, so it runs as many threads as we have, while ours render the next blocks. Its output does not
 * depend on their number. */
#include "output/zstd_frame.h"

#include "output/render.h"

#include <zstd.h>

enum {
    /* The default is level 1 with these two changes. They suit DWARF's short matches, and give a size within
     * 1% of level 2 in less time. */
    DEFAULT_HASH_LOG = 14,
    DEFAULT_SHORTEST_MATCH = 5,
    JOB_SIZE = 4 * BLOCK_SIZE,
    NO_OVERLAP_BETWEEN_JOBS = 1,
    BLOCKS_PER_BATCH = 32,

    /* The frame header of RFC 8878: a magic number, a descriptor, and either a window size or the content
     * size. */
    DESCRIPTOR_OFFSET = 4,
    HEADER_SIZE_WITH_WINDOW = 6,
    HEADER_SIZE_WITH_CONTENT_SIZE = 13,
    SINGLE_SEGMENT_WITH_64_BIT_SIZE = 0xe0,
};

struct zstd_compressor {
    const struct relocator *relocator;
    ZSTD_CCtx *context;
    struct scratch plain;
    struct scratch packed;
};

/* Consecutive blocks of a section. */
struct batch {
    const struct relocator *relocator;
    const struct block_plan *plan;
    const struct block *blocks;
    uint8_t *bytes;
};

struct zstd_compressor *create_zstd_compressor(const struct relocator *relocator, int level)
{
    ZSTD_CCtx *context = ZSTD_createCCtx();
    if (!context)
        fatal("cannot compress the debug sections: not enough memory");
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, level ? level : 1);
    ZSTD_CCtx_setParameter(context, ZSTD_c_contentSizeFlag, false);
    ZSTD_CCtx_setParameter(context, ZSTD_c_nbWorkers, (int)scheduler_thread_count());
    ZSTD_CCtx_setParameter(context, ZSTD_c_jobSize, JOB_SIZE);
    if (!level) {
        ZSTD_CCtx_setParameter(context, ZSTD_c_hashLog, DEFAULT_HASH_LOG);
        ZSTD_CCtx_setParameter(context, ZSTD_c_minMatch, DEFAULT_SHORTEST_MATCH);
        ZSTD_CCtx_setParameter(context, ZSTD_c_overlapLog, NO_OVERLAP_BETWEEN_JOBS);
    }
    struct zstd_compressor compressor = { .relocator = relocator, .context = context };
    return copy_of(&compressor, sizeof compressor);
}

void close_zstd_compressor(struct zstd_compressor *compressor)
{
    ZSTD_freeCCtx(compressor->context);
}

static void render_block_of_batch(void *context, size_t index)
{
    const struct batch *batch = context;
    const struct block *block = &batch->blocks[index];
    render_block(batch->relocator, block, batch->bytes + (block->file_offset - batch->blocks[0].file_offset));
}

static ZSTD_inBuffer render_batch(struct zstd_compressor *compressor, const struct block_plan *plan,
                                  size_t first, size_t count)
{
    const struct block *blocks = &plan->blocks.items[first];
    size_t size = blocks[count - 1].file_offset + blocks[count - 1].size - blocks[0].file_offset;
    struct batch batch = { compressor->relocator, plan, blocks, scratch_reserve(&compressor->plain, size) };
    parallel_for(count, render_block_of_batch, &batch);
    return (ZSTD_inBuffer){ batch.bytes, size, 0 };
}

static bool compress_batch(shard_vector *shards, struct zstd_compressor *compressor, ZSTD_inBuffer input,
                           ZSTD_EndDirective directive)
{
    size_t unflushed;
    do {
        ZSTD_outBuffer output = { scratch_reserve(&compressor->packed, JOB_SIZE), JOB_SIZE, 0 };
        unflushed = ZSTD_compressStream2(compressor->context, &output, &input, directive);
        if (ZSTD_isError(unflushed))
            return false;
        if (output.pos > 0)
            add_shard(shards, output.dst, output.pos);
    } while (input.pos < input.size || (directive == ZSTD_e_end && unflushed > 0));
    return true;
}

/* libbacktrace also needs a header that gives the content size instead of a window size. That declares the
 * whole content to be the window, which is valid for any blocks. We write it ourselves, because libzstd would
 * do so only if it really kept so large a window in memory. */
static void add_single_segment_header(shard_vector *shards, uint64_t size)
{
    uint8_t header[HEADER_SIZE_WITH_CONTENT_SIZE];
    write_number(&elf64_little, header, 4, ZSTD_MAGICNUMBER);
    header[DESCRIPTOR_OFFSET] = SINGLE_SEGMENT_WITH_64_BIT_SIZE;
    write_number(&elf64_little, header + DESCRIPTOR_OFFSET + 1, 8, size);
    add_shard(shards, header, sizeof header);
}

bool append_zstd_frame(shard_vector *shards, struct zstd_compressor *compressor,
                       const struct block_plan *plan, uint64_t size)
{
    add_single_segment_header(shards, size);
    size_t first_shard = shards->count;
    ZSTD_CCtx_setPledgedSrcSize(compressor->context, size);
    for (size_t first = 0; first < plan->blocks.count; first += BLOCKS_PER_BATCH) {
        size_t count = MIN(BLOCKS_PER_BATCH, plan->blocks.count - first);
        ZSTD_EndDirective directive = first + count == plan->blocks.count ? ZSTD_e_end : ZSTD_e_continue;
        if (!compress_batch(shards, compressor, render_batch(compressor, plan, first, count), directive))
            return false;
    }
    /* Skip libzstd's own header. It has no content size, dictionary or checksum, as none was asked for. */
    shards->items[first_shard].bytes += HEADER_SIZE_WITH_WINDOW;
    shards->items[first_shard].size -= HEADER_SIZE_WITH_WINDOW;
    return true;
}
