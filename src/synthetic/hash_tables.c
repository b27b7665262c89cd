/* .gnu.hash and .hash, through which the loader finds a name in .dynsym. */
#include "synthetic/hash_tables.h"

enum {
    GNU_HEADER_SIZE = 16,
    FILTER_BITS_PER_SYMBOL = 12,
    FILTER_SHIFT = 26,
};

uint32_t gnu_hash(const char *name, size_t length)
{
    /* hash = hash * 33 + byte. Four steps at once keep the multiplications off the critical path. */
    const uint8_t *bytes = (const uint8_t *)name;
    uint32_t hash = 5381;
    for (; length >= 4; length -= 4, bytes += 4)
        hash = hash * (33 * 33 * 33 * 33)
               + (bytes[0] * (33 * 33 * 33) + bytes[1] * (33 * 33) + bytes[2] * 33 + bytes[3]);
    for (; length > 0; length--)
        hash = hash * 33 + *bytes++;
    return hash;
}

uint32_t sysv_hash(const char *name, size_t length)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < length; i++) {
        hash = (hash << 4) + (uint8_t)name[i];
        hash ^= hash >> 24 & 0xf0;
    }
    return hash & 0x0fffffff;
}

static const struct elf_format *format_of(const struct dynamic_symbols *table)
{
    return table->slots->layout->program->target->format;
}

static uint32_t filter_word_count(const struct dynamic_symbols *table)
{
    uint64_t bits = (uint64_t)(table->count - table->first_hashed) * FILTER_BITS_PER_SYMBOL;
    return 1U << log2_ceiling(bits / 8 / format_of(table)->word_size);
}

static void write_gnu_table(const void *context, size_t part, uint8_t *to)
{
    (void)part;
    const struct dynamic_symbols *table = context;
    const struct elf_format *format = format_of(table);
    unsigned word = format->word_size;
    unsigned bits = 8 * word;
    uint32_t filter_words = filter_word_count(table);
    to = write_number(format, to, 4, table->bucket_count);
    to = write_number(format, to, 4, table->first_hashed);
    to = write_number(format, to, 4, filter_words);
    uint8_t *filter = write_number(format, to, 4, FILTER_SHIFT);
    uint8_t *buckets = filter + (size_t)filter_words * word;
    uint8_t *chain = buckets + (size_t)table->bucket_count * 4;

    /* Going backwards leaves each bucket pointing at its first symbol, and meets the last symbol of each
     * chain first. */
    uint32_t later_bucket = UINT32_MAX;
    for (size_t i = table->count; i-- > table->first_hashed;) {
        uint32_t hash = table->by_index[i]->hash;
        uint32_t bucket = hash % table->bucket_count;
        uint8_t *filter_word = filter + (size_t)((hash >> __builtin_ctz(bits)) & (filter_words - 1)) * word;
        uint64_t marks = 1ULL << (hash & (bits - 1)) | 1ULL << ((hash >> FILTER_SHIFT) & (bits - 1));
        write_number(format, filter_word, word, read_number(format, filter_word, word) | marks);
        write_number(format, buckets + (size_t)bucket * 4, 4, i);
        write_number(format, chain + (i - table->first_hashed) * 4, 4,
                     (hash & ~1U) | (bucket != later_bucket));
        later_bucket = bucket;
    }
}

static uint32_t sysv_bucket_count(const struct dynamic_symbols *table)
{
    return table->count / 2 | 1;
}

struct sysv_table {
    const struct dynamic_symbols *symbols;
    uint32_t *buckets; /* The bucket of each symbol, parallel to `by_name`. */
};

static void hash_sysv_range(void *context, size_t begin, size_t end)
{
    const struct sysv_table *table = context;
    for (size_t i = begin; i < end; i++) {
        const struct dynamic_symbol *symbol = &table->symbols->by_name[i];
        table->buckets[i] = sysv_hash(symbol->name, symbol->length) % sysv_bucket_count(table->symbols);
    }
}

static void write_sysv_table(const void *context, size_t part, uint8_t *to)
{
    (void)part;
    const struct sysv_table *table = context;
    const struct dynamic_symbols *symbols = table->symbols;
    const struct elf_format *format = format_of(symbols);
    to = write_number(format, to, 4, sysv_bucket_count(symbols));
    uint8_t *buckets = write_number(format, to, 4, symbols->count);
    uint8_t *chain = buckets + (size_t)sysv_bucket_count(symbols) * 4;
    for (size_t i = symbols->first_named; i < symbols->count; i++) {
        uint8_t *bucket = buckets + (size_t)table->buckets[symbols->by_index[i] - symbols->by_name] * 4;
        memcpy(chain + i * 4, bucket, 4);
        write_number(format, bucket, 4, i);
    }
}

void size_hash_tables(const struct dynamic_symbols *table, struct program *program)
{
    const struct layout *layout = table->slots->layout;
    enum hash_style style = layout->program->options->hash_style;
    if (style != HASH_SYSV) {
        uint64_t size = GNU_HEADER_SIZE + (uint64_t)filter_word_count(table) * format_of(table)->word_size
                        + 4 * ((uint64_t)table->bucket_count + table->count - table->first_hashed);
        fill_with_generator(program, SYNTHETIC_GNU_HASH, generate_whole(write_gnu_table, table, size));
    }
    if (style != HASH_GNU) {
        struct sysv_table *sysv = NEW(struct sysv_table);
        *sysv = (struct sysv_table){ table, NEW_ARRAY(uint32_t, table->named_count) };
        parallel_for_ranges(table->named_count, RECORDS_PER_PART, hash_sysv_range, sysv);
        uint64_t size = 4 * (2 + (uint64_t)sysv_bucket_count(table) + table->count);
        fill_with_generator(program, SYNTHETIC_SYSV_HASH, generate_whole(write_sysv_table, sysv, size));
    }
}
