/* The format is LLVM's indexed one, from InstrProf.h. All numbers are little-endian. A trace names functions
 * by hashes, and the profile's hash table leads from those to names. */
#include "layout/order/temporal_profile.h"

#include "base/diagnostics.h"
#include "base/mapped_file.h"
#include "base/string_map.h"
#include "base/text.h"
#include "elf/cursor.h"

#include <errno.h>

enum {
    WORD = 8,
    VERSION_AT = 1 * WORD,
    TABLE_OFFSET_AT = 4 * WORD,
    TRACES_OFFSET_AT = 7 * WORD,
    FIRST_VERSION_WITH_TRACES = 10,
};

static const uint64_t has_traces_flag = 1ULL << 63;

static struct cursor cursor_at(const struct mapped_file *file, uint64_t offset)
{
    struct cursor cursor = cursor_over(file->bytes, file->size, false);
    cursor_skip(&cursor, offset);
    return cursor;
}

static uint64_t word_at(const struct mapped_file *file, uint64_t offset)
{
    struct cursor cursor = cursor_at(file, offset);
    return cursor_number(&cursor, WORD);
}

/* Returns the offset after the bucket, or zero if it is cut short. A static function's name starts with that
 * of its source file. */
static uint64_t read_bucket(struct string_map *names, const struct mapped_file *file, uint64_t offset)
{
    struct cursor bucket = cursor_at(file, offset);
    for (unsigned left = cursor_number(&bucket, 2); left > 0; left--) {
        const uint8_t *hash = cursor_skip(&bucket, WORD);
        uint64_t name_size = cursor_number(&bucket, WORD);
        uint64_t data_size = cursor_number(&bucket, WORD);
        const char *text = (const char *)cursor_skip(&bucket, name_size);
        cursor_skip(&bucket, data_size);
        if (bucket.overrun)
            return 0;
        const char *name = copy_text(text, name_size);
        const char *separator = strrchr(name, ';');
        *string_map_slot(names, hash, WORD) = (void *)(separator ? separator + 1 : name);
    }
    return bucket.overrun ? 0 : bucket.next - file->bytes;
}

/* The buckets lie in the order in which the table lists them. */
static bool read_names(struct string_map *names, const struct mapped_file *file)
{
    struct cursor table = cursor_at(file, word_at(file, TABLE_OFFSET_AT));
    uint64_t bucket_count = cursor_number(&table, WORD);
    cursor_skip(&table, WORD); /* The number of entries. */
    uint64_t end_of_last = 0;
    for (uint64_t i = 0; i < bucket_count && !table.overrun; i++) {
        uint64_t offset = cursor_number(&table, WORD);
        if (offset && (offset < end_of_last || !(end_of_last = read_bucket(names, file, offset))))
            return false;
    }
    return !table.overrun;
}

static bool read_traces(trace_vector *traces, const struct mapped_file *file)
{
    struct string_map names = { 0 };
    if (!read_names(&names, file))
        return false;
    struct cursor cursor = cursor_at(file, word_at(file, TRACES_OFFSET_AT));
    uint64_t trace_count = cursor_number(&cursor, WORD);
    cursor_skip(&cursor, WORD); /* The number of runs from which the traces were sampled. */
    for (uint64_t i = 0; i < trace_count && !cursor.overrun; i++) {
        string_vector trace = { 0 };
        cursor_skip(&cursor, WORD); /* The weight. */
        const uint8_t *hash;
        for (uint64_t left = cursor_number(&cursor, WORD); left > 0 && (hash = cursor_skip(&cursor, WORD));
             left--) {
            const char *name = string_map_find(&names, hash, WORD);
            if (name)
                PUSH(&trace, name);
        }
        PUSH(traces, trace);
    }
    return !cursor.overrun;
}

trace_vector read_temporal_profile(const char *path)
{
    trace_vector traces = { 0 };
    const struct mapped_file *file = map_file(path);
    if (!file)
        report_error("cannot open the profile %s: %s", path, strerror(errno));
    else if (file->size < WORD || memcmp(file->bytes, "\xfflprofi\x81", WORD) != 0)
        report_error("%s is not an indexed profile\n  hint: convert it with llvm-profdata merge", path);
    else if ((uint32_t)word_at(file, VERSION_AT) < FIRST_VERSION_WITH_TRACES
             || !(word_at(file, VERSION_AT) & has_traces_flag))
        report_warning("%s has no traces of start-up\n  hint: instrument the program with -mllvm "
                       "-pgo-temporal-instrumentation",
                       path);
    else if (!read_traces(&traces, file))
        report_error("%s: the profile is damaged", path);
    return traces;
}
