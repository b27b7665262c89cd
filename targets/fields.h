/* Puts a relocation's value into its field, and reads an implicit addend from one, as the row says. */
#pragma once

#include "elf/bytes.h"
#include "targets/howto.h"

enum field_outcome {
    FIELD_WRITTEN,
    FIELD_OUTSIDE, /* It does not end within the section, and nothing has been written. */
    FIELD_OVERFLOWS,
    FIELD_MISALIGNED,
    FIELD_UNFIT, /* The value is in range, but the instruction has no way to say it. */
};

/* One thread's, for one section. */
struct field_writer {
    unsigned unused_bits; /* Those of 64 that the target's addresses lack. */
    /* The latest part of a difference, in full, since its field may hold only the low bits. */
    const uint8_t *partial_field;
    uint64_t partial_value;
    /* After a value that overflows or is misaligned, these tell what it was and what would have fitted. */
    int64_t refused;
    int64_t lowest;
    int64_t highest;
};

static inline struct field_writer make_field_writer(unsigned word_size)
{
    return (struct field_writer){ .unused_bits = 64 - 8 * word_size };
}

uint64_t uleb128_field_size(const uint8_t *bytes, uint64_t offset, uint64_t limit);

/* For the field at `offset` of `limit` bytes. One that is cut short gets a size that goes beyond the limit.
 */
static inline uint64_t field_size(const struct howto *howto, const uint8_t *bytes, uint64_t offset,
                                  uint64_t limit)
{
    return howto->encoding && howto->encoding->is_uleb128 ? uleb128_field_size(bytes, offset, limit)
                                                          : howto->size;
}

SPECIALIZED bool is_in_range(const struct howto *howto, int64_t value)
{
    return (uint64_t)(value >> howto->shift) + howto->bias <= howto->span;
}

/* Spreads the value's bits, lowest first, over the runs of ones in the mask. */
static inline uint64_t deposit_bits(uint64_t value, uint64_t mask)
{
    uint64_t result = 0;
    while (mask) {
        unsigned start = __builtin_ctzll(mask);
        uint64_t run = mask & ~(mask + (1ULL << start));
        result |= value << start & run;
        value >>= __builtin_ctzll(~(run >> start));
        mask &= ~run;
    }
    return result;
}

/* Addresses wrap at the target's word size. */
SPECIALIZED int64_t wrap_to_word(const struct field_writer *writer, const struct howto *howto, uint64_t value)
{
    value <<= writer->unused_bits;
    return howto->bias ? (int64_t)value >> writer->unused_bits : (int64_t)(value >> writer->unused_bits);
}

/* Whether write_field would accept the value. */
static inline bool value_fits(const struct howto *howto, uint64_t value, unsigned word_size)
{
    struct field_writer writer = make_field_writer(word_size);
    return is_in_range(howto, wrap_to_word(&writer, howto, value + rounding_of(howto)))
           && !(value & howto->zero_bits);
}

SPECIALIZED void store_masked(const struct howto *howto, uint8_t *field, uint64_t bits, bool big_endian)
{
    if (howto->mask) {
        uint64_t top = 0;
        uint64_t mask = howto->mask;
        if (howto->rotation) {
            unsigned start = 64 - __builtin_clzll(mask) - howto->rotation;
            top = bits << start & mask;
            mask &= (1ULL << start) - 1;
            bits >>= howto->rotation;
        }
        bits = (load(field, howto->size, big_endian) & ~howto->mask) | top | deposit_bits(bits, mask);
    }
    store(field, howto->size, big_endian, bits);
}

/* Parts of write_field. */
enum field_outcome write_encoded_field(struct field_writer *writer, const struct howto *howto, uint8_t *field,
                                       uint64_t room, uint64_t value, bool big_endian);
enum field_outcome refuse_value(struct field_writer *writer, const struct howto *howto, int64_t value) COLD;

/* `value` is TERM + addend - ORIGIN, and the field is at `offset` of `limit` bytes. */
SPECIALIZED enum field_outcome write_field(struct field_writer *writer, const struct howto *howto,
                                           uint64_t relocation_info, uint8_t *bytes, uint64_t offset,
                                           uint64_t limit, uint64_t value, bool big_endian)
{
    if (UNLIKELY(!range_fits(offset, howto->size, limit)))
        return FIELD_OUTSIDE;
    if (UNLIKELY(howto->encoding)) {
        if (!howto->encoding->adjust)
            return write_encoded_field(writer, howto, bytes + offset, limit - offset, value, big_endian);
        value = howto->encoding->adjust(value, relocation_info);
    }
    int64_t wrapped = wrap_to_word(writer, howto, value);
    if (UNLIKELY(!is_in_range(howto, wrapped) || (wrapped & howto->zero_bits))) {
        store_masked(howto, bytes + offset, wrapped >> howto->shift, big_endian);
        return refuse_value(writer, howto, wrapped);
    }
    store_masked(howto, bytes + offset, wrapped >> howto->shift, big_endian);
    return FIELD_WRITTEN;
}

/* The rest is for implicit addends. The caller has made sure that the row's bytes exist. */
int64_t decode_addend(const struct howto *howto, const uint8_t *field, bool big_endian);

static inline int64_t read_addend(const struct howto *howto, const uint8_t *field, bool big_endian)
{
    if (LIKELY(howto->size == 4 && is_whole_field(howto)))
        return (int32_t)load(field, 4, big_endian);
    if (howto->size == 0)
        return 0;
    return is_whole_field(howto) ? sign_extend(load(field, howto->size, big_endian), 8 * howto->size)
                                 : decode_addend(howto, field, big_endian);
}

/* False if the field cannot hold the addend. */
bool write_addend(const struct howto *howto, uint8_t *field, int64_t addend, bool big_endian);
