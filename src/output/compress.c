#include "output/compress.h"

#include "base/pattern_set.h"
#include "output/zlib_stream.h"
#include "output/zstd_frame.h"

struct compressor {
    const struct layout *layout;
    enum compression format;
    struct zlib_compressor *zlib; /* Either this or `zstd` is set. */
    struct zstd_compressor *zstd;
};

static void add_section_header(shard_vector *shards, const struct compressor *compressor,
                               const struct output_section *output)
{
    uint8_t bytes[sizeof(Elf64_Chdr)];
    uint8_t *end;
    if (compressor->format == COMPRESSION_ZLIB_GNU) {
        end = write_number(&elf64_big, mempcpy(bytes, "ZLIB", 4), 8, output->size);
    } else {
        struct elf_compression header = { compressor->zstd ? ELF_COMPRESS_ZSTD : ELFCOMPRESS_ZLIB, 0,
                                          output->size, output->alignment };
        end = write_record(&compressor->layout->program->target->format->compression, bytes, &header);
    }
    add_shard(shards, bytes, end - bytes);
}

static void write_shard(const void *context, size_t part, uint8_t *to)
{
    const struct shard *shard = (const struct shard *)context + part;
    memcpy(to, shard->bytes, shard->size);
}

static void adopt_shards(const struct compressor *compressor, struct output_section *output,
                         const shard_vector *shards)
{
    uint64_t *offsets = NEW_ARRAY(uint64_t, shards->count + 1);
    for (size_t i = 0; i < shards->count; i++)
        offsets[i + 1] = offsets[i] + shards->items[i].size;
    if (offsets[shards->count] >= output->size)
        return;
    output->generator = generate_parts(write_shard, shards->items, shards->count, offsets);
    output->size = offsets[shards->count];
    if (compressor->format == COMPRESSION_ZLIB_GNU) {
        output->name = format_text(".z%s", output->name + 1);
        output->alignment = 1;
    } else {
        output->flags |= SHF_COMPRESSED;
        output->alignment = compressor->layout->program->target->format->word_size;
    }
}

static void compress_section(const struct compressor *compressor, struct output_section *output)
{
    struct block_plan plan = { 0 };
    plan_section_blocks(&plan, compressor->layout, output);
    FOR_EACH(block, &plan.blocks) {
        if (block->size > INT32_MAX)
            fatal("cannot compress %s: one input's share is over 2 GiB", output->name);
    }
    shard_vector shards = { 0 };
    add_section_header(&shards, compressor, output);
    bool succeeded = compressor->zstd ? append_zstd_frame(&shards, compressor->zstd, &plan, output->size)
                                      : append_zlib_stream(&shards, compressor->zlib, &plan);
    if (!succeeded)
        fatal("cannot compress %s: not enough memory or threads", output->name);
    adopt_shards(compressor, output, &shards);
}

/* The last rule that matches counts. Any of --compress-sections overrides --compress-debug-sections. */
static const struct compression_rule *rule_for(const struct options *options,
                                               const struct output_section *output,
                                               const struct compression_rule *for_debug)
{
    for (size_t i = options->compression_rules.count; i-- > 0;) {
        if (glob_matches(options->compression_rules.items[i].glob, output->name, strlen(output->name)))
            return &options->compression_rules.items[i];
    }
    return starts_with(output->name, ".debug") && !(output->flags & SHF_ALLOC) ? for_debug : NULL;
}

/* The linker's own tables, such as .symtab, stay as they are, since few tools could read them otherwise. */
static bool is_compressible(const struct output_section *output)
{
    bool is_table = output->generator && !starts_with(output->name, ".debug");
    return !output->omitted && output->type != SHT_NOBITS && output->size > 0 && !is_table;
}

/* Returns whether any section follows the rule. */
static bool follow_rule(const struct relocator *relocator, struct layout *layout,
                        const struct compression_rule *rule, const struct compression_rule *for_debug)
{
    struct compressor compressor = { .layout = layout, .format = rule->format };
    for (size_t i = 0; rule->format != COMPRESSION_NONE && i < layout->outputs.count; i++) {
        struct output_section *output = writable_output(layout, layout->outputs.items[i]);
        if (!is_compressible(output) || rule_for(layout->program->options, output, for_debug) != rule)
            continue;
        if (output->flags & SHF_ALLOC) {
            report_error("--compress-sections: %s is loaded, so it cannot be compressed", output->name);
            continue;
        }
        if (rule->format == COMPRESSION_ZSTD && !compressor.zstd)
            compressor.zstd = create_zstd_compressor(relocator, (int)rule->level);
        if (rule->format != COMPRESSION_ZSTD && !compressor.zlib)
            compressor.zlib = create_zlib_compressor(relocator, (int)rule->level);
        compress_section(&compressor, output);
    }
    if (compressor.zstd)
        close_zstd_compressor(compressor.zstd);
    return compressor.zstd || compressor.zlib;
}

void compress_debug_sections(const struct relocator *relocator, struct layout *layout,
                             struct headers *headers)
{
    const struct options *options = layout->program->options;
    if (!has_section_table(layout))
        return;
    const struct compression_rule for_debug = { .format = options->compression,
                                                .level = options->compression_level };
    bool has_compressed = false;
    FOR_EACH(rule, &options->compression_rules)
        has_compressed |= follow_rule(relocator, layout, rule, &for_debug);
    /* This comes last, as zlib-gnu renames its sections. */
    has_compressed |= follow_rule(relocator, layout, &for_debug, &for_debug);
    if (has_compressed)
        replan_headers(headers, layout);
}
