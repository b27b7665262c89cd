/* A generator produces the contents of a synthetic section. It runs while the output is written, part by part
 * and on any thread, so that no large table has to be built in memory first. */
#pragma once

#include "base/arena.h"
#include "base/numbers.h"
#include "sections/section.h"

/* `to` is where the part goes, and starts out zeroed. */
typedef void part_writer(const void *context, size_t part, uint8_t *to);

struct generator {
    part_writer *write;
    const void *context;
    size_t part_count;
    const uint64_t *part_offsets; /* There are `part_count` + 1 of these. The last is the total size. */
};

enum {
    RECORDS_PER_PART = 2048
};

static inline const struct generator *generate_parts(part_writer *write, const void *context,
                                                     size_t part_count, const uint64_t *part_offsets)
{
    return copy_of(&(struct generator){ write, context, part_count, part_offsets }, sizeof(struct generator));
}

/* Part N starts with record N * RECORDS_PER_PART. */
static inline const struct generator *generate_records(part_writer *write, const void *context, size_t count,
                                                       uint64_t record_size)
{
    size_t part_count = divide_rounding_up(count, RECORDS_PER_PART);
    uint64_t *offsets = NEW_ARRAY(uint64_t, part_count + 1);
    for (size_t i = 0; i <= part_count; i++)
        offsets[i] = MIN(i * RECORDS_PER_PART, count) * record_size;
    return generate_parts(write, context, part_count, offsets);
}

static inline const struct generator *generate_whole(part_writer *write, const void *context, uint64_t size)
{
    return generate_records(write, context, size > 0, size);
}

#define FOR_EACH_RECORD(index, part, count) \
    for (size_t index = (part)*RECORDS_PER_PART; (index) < MIN(((part) + 1) * RECORDS_PER_PART, (count)); \
         (index)++)

static inline uint64_t generated_size(const struct generator *generator)
{
    return generator->part_offsets[generator->part_count];
}

static inline void give_generator(struct input_section *section, const struct generator *generator)
{
    section->kind = SECTION_GENERATED;
    section->generator = generator;
    section->size = generated_size(generator);
}
