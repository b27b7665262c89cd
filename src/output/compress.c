/* Each block is relocated and compressed on its own while it is in the cache, so the uncompressed section
 * never exists as a whole. Deflate shards end on a byte boundary and join into one stream; zstd shards
 * are frames, which a reader takes one after another. */
#include "output/compress.h"

#include "output/render.h"

#include <isa-l/igzip_lib.h>
#include <zlib.h>
#include <zstd.h>

enum {
    DEFAULT_DEFLATE_LEVEL = 2,
    /* By default zstd runs at level 1 with these. DWARF has short matches, and they bring it within 1% of
     * level 2 in less time. */
    DEFAULT_ZSTD_HASH_LOG = 14,
    DEFAULT_ZSTD_SHORTEST_MATCH = 5,
    ZLIB_MEMORY_LEVEL = 8,
    LARGEST_HEADER = sizeof(Elf64_Chdr) + 2,
};

struct shard {
    const uint8_t *bytes;
    size_t size;
    uint32_t checksum; /* Adler-32 of the uncompressed bytes. */
};

struct compressed_section {
    struct output_section *output;
    struct block_plan plan;
    struct shard *shards; /* A header, one for each block, and a trailer. */
};

struct job {
    struct compressed_section *section;
    size_t block;
};

/* One thread's. */
struct press {
    struct scratch input;
    struct scratch output;
    struct scratch deflate_state;
    ZSTD_CCtx *zstd;
    char separation[CACHE_LINE];
};

struct compressor {
    const struct relocator *relocator;
    enum compression format;
    int level; /* For zstd, zero stands for the default. */
    VECTOR(struct job) jobs;
    struct press *presses;
};

/* These return the compressed size, or zero on failure. */
static size_t deflate_quickly(struct press *press, int level, uint8_t *to, size_t room, uint8_t *from,
                              size_t size)
{
    static const uint32_t state_sizes[] = { 0, ISAL_DEF_LVL1_DEFAULT, ISAL_DEF_LVL2_DEFAULT,
                                            ISAL_DEF_LVL3_DEFAULT };
    struct isal_zstream stream;
    isal_deflate_stateless_init(&stream);
    stream.level = level;
    stream.level_buf_size = state_sizes[level];
    stream.level_buf = scratch_reserve(&press->deflate_state, state_sizes[level]);
    stream.flush = FULL_FLUSH;
    stream.next_in = from;
    stream.avail_in = size;
    stream.next_out = to;
    stream.avail_out = room;
    return isal_deflate_stateless(&stream) == COMP_OK ? stream.total_out : 0;
}

static size_t deflate_thoroughly(int level, uint8_t *to, size_t room, uint8_t *from, size_t size)
{
    z_stream stream = { .avail_in = size, .avail_out = room };
    stream.next_in = from;
    stream.next_out = to;
    if (deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, ZLIB_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        return 0;
    bool done = deflate(&stream, Z_SYNC_FLUSH) == Z_OK && stream.avail_out > 0;
    deflateEnd(&stream);
    return done ? stream.total_out : 0;
}

static ZSTD_CCtx *create_zstd_context(int level)
{
    ZSTD_CCtx *context = ZSTD_createCCtx();
    if (context)
        ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, level ? level : 1);
    if (context && !level) {
        ZSTD_CCtx_setParameter(context, ZSTD_c_hashLog, DEFAULT_ZSTD_HASH_LOG);
        ZSTD_CCtx_setParameter(context, ZSTD_c_minMatch, DEFAULT_ZSTD_SHORTEST_MATCH);
    }
    return context;
}

static size_t compress_with_zstd(struct press *press, int level, uint8_t *to, size_t room,
                                 const uint8_t *from, size_t size)
{
    press->zstd = press->zstd ? press->zstd : create_zstd_context(level);
    size_t result = press->zstd ? ZSTD_compress2(press->zstd, to, room, from, size) : 0;
    return ZSTD_isError(result) ? 0 : result;
}

static void compress_block(void *context, size_t index)
{
    const struct compressor *compressor = context;
    const struct job *job = &compressor->jobs.items[index];
    const struct block *block = &job->section->plan.blocks.items[job->block];
    struct press *press = &compressor->presses[thread_number()];
    if (block->size > INT32_MAX)
        fatal("cannot compress %s: one input's share is over 2 GiB", job->section->output->name);
    uint8_t *plain = scratch_reserve(&press->input, block->size);
    render_block(compressor->relocator, &job->section->plan, block, plain);

    size_t room = block->size + block->size / 8 + KIB;
    uint8_t *packed = scratch_reserve(&press->output, room);
    struct shard *shard = &job->section->shards[1 + job->block];
    if (compressor->format == COMPRESSION_ZSTD) {
        shard->size = compress_with_zstd(press, compressor->level, packed, room, plain, block->size);
    } else {
        shard->checksum = isal_adler32(1, plain, block->size);
        shard->size = compressor->level <= ISAL_DEF_MAX_LEVEL
                          ? deflate_quickly(press, compressor->level, packed, room, plain, block->size)
                          : deflate_thoroughly(compressor->level, packed, room, plain, block->size);
    }
    if (shard->size == 0)
        fatal("cannot compress %s: not enough memory", job->section->output->name);
    shard->bytes = copy_of(packed, shard->size);
}

static struct shard make_header(const struct compressor *compressor, const struct output_section *output)
{
    const struct elf_format *format = compressor->relocator->rules->target->format;
    bool is_zstd = compressor->format == COMPRESSION_ZSTD;
    uint8_t *bytes = allocate(LARGEST_HEADER);
    uint8_t *end;
    if (compressor->format == COMPRESSION_ZLIB_GNU) {
        end = write_number(&elf64_big, mempcpy(bytes, "ZLIB", 4), 8, output->size);
    } else {
        struct elf_compression header = { is_zstd ? ELF_COMPRESS_ZSTD : ELFCOMPRESS_ZLIB, 0, output->size,
                                          output->alignment };
        end = write_record(&format->compression, bytes, &header);
    }
    if (!is_zstd)
        end = mempcpy(end, "\x78\x01", 2); /* RFC 1950: deflate, with a 32 KiB window. */
    return (struct shard){ .bytes = bytes, .size = end - bytes };
}

static struct shard make_zlib_trailer(const struct compressed_section *section)
{
    uLong checksum = 1;
    for (size_t i = 0; i < section->plan.blocks.count; i++)
        checksum = adler32_combine(checksum, section->shards[1 + i].checksum,
                                   (z_off_t)section->plan.blocks.items[i].size);
    uint8_t *bytes = allocate(6);
    write_number(&elf64_big, mempcpy(bytes, "\x03\x00", 2), 4, checksum); /* An empty final block. */
    return (struct shard){ .bytes = bytes, .size = 6 };
}

static void write_shard(const void *context, size_t part, uint8_t *to)
{
    const struct shard *shard = (const struct shard *)context + part;
    memcpy(to, shard->bytes, shard->size);
}

static void adopt_shards(const struct compressor *compressor, const struct compressed_section *section)
{
    struct output_section *output = section->output;
    size_t count = section->plan.blocks.count + 2;
    section->shards[0] = make_header(compressor, output);
    if (compressor->format != COMPRESSION_ZSTD)
        section->shards[count - 1] = make_zlib_trailer(section);
    uint64_t *offsets = NEW_ARRAY(uint64_t, count + 1);
    for (size_t i = 0; i < count; i++)
        offsets[i + 1] = offsets[i] + section->shards[i].size;
    if (offsets[count] >= output->size)
        return;
    output->generator = generate_parts(write_shard, section->shards, count, offsets);
    output->size = offsets[count];
    if (compressor->format == COMPRESSION_ZLIB_GNU) {
        output->name = format_text(".z%s", output->name + 1);
        output->alignment = 1;
    } else {
        output->flags |= SHF_COMPRESSED;
        output->alignment = compressor->relocator->rules->target->format->word_size;
    }
}

void compress_debug_sections(const struct relocator *relocator, struct layout *layout,
                             struct headers *headers)
{
    const struct options *options = layout->program->options;
    if (options->compression == COMPRESSION_NONE || layout->raw_image)
        return;
    int default_level = options->compression == COMPRESSION_ZSTD ? 0 : DEFAULT_DEFLATE_LEVEL;
    struct compressor compressor = {
        .relocator = relocator,
        .format = options->compression,
        .level = options->compression_level ? (int)options->compression_level : default_level,
        .presses = NEW_ARRAY(struct press, scheduler_thread_count()),
    };
    VECTOR(struct compressed_section *) sections = { 0 };
    FOR_EACH(place, &layout->outputs) {
        struct output_section *output = *place;
        if ((output->flags & SHF_ALLOC) || output->type == SHT_NOBITS || !output->size
            || !starts_with(output->name, ".debug"))
            continue;
        struct compressed_section *section = NEW(struct compressed_section);
        section->output = output;
        plan_section_blocks(&section->plan, layout, output);
        section->shards = NEW_ARRAY(struct shard, section->plan.blocks.count + 2);
        PUSH(&sections, section);
        for (size_t i = 0; i < section->plan.blocks.count; i++)
            PUSH(&compressor.jobs, (struct job){ section, i });
    }
    parallel_for(compressor.jobs.count, compress_block, &compressor);
    FOR_EACH(section, &sections)
        adopt_shards(&compressor, *section);
    replan_headers(headers, layout);
}
