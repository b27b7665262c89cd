#include "targets/fields.h"

enum {
    ULEB128_BITS = 7,
    ULEB128_MORE = 0x80,
};

static uint64_t low_ones(uint64_t count)
{
    return count < 64 ? (1ULL << count) - 1 : UINT64_MAX;
}

uint64_t uleb128_field_size(const uint8_t *bytes, uint64_t offset, uint64_t limit)
{
    uint64_t last = offset;
    while (last < limit && (bytes[last] & ULEB128_MORE))
        last++;
    return last - offset + 1;
}

static uint64_t load_uleb128(const uint8_t *field, uint64_t size)
{
    uint64_t value = 0;
    for (uint64_t i = size; i > 0; i--)
        value = value << ULEB128_BITS | (field[i - 1] & ~ULEB128_MORE);
    return value;
}

static void store_uleb128(uint8_t *field, uint64_t size, uint64_t value)
{
    for (uint64_t i = 0; i < size; i++, value >>= ULEB128_BITS)
        field[i] = (value & (ULEB128_MORE - 1)) | (i + 1 < size ? ULEB128_MORE : 0);
}

static const struct encoding *encoding_of(const struct howto *howto)
{
    static const struct encoding none;
    return howto->encoding ? howto->encoding : &none;
}

static uint64_t scatter_bits(const struct encoding *encoding, uint64_t contents, uint64_t bits)
{
    for (size_t i = 0; i < ARRAY_LENGTH(encoding->runs) && encoding->runs[i].width; i++) {
        struct bit_run run = encoding->runs[i];
        uint64_t ones = low_ones(run.width);
        contents = (contents & ~(ones << run.to)) | (bits >> run.from & ones) << run.to;
    }
    return contents;
}

/* What a field holds of the shifted value. */
struct held_bits {
    uint64_t bits;
    unsigned width;
};

static struct held_bits gather_bits(const struct howto *howto, uint64_t contents)
{
    const struct encoding *encoding = encoding_of(howto);
    struct held_bits held = { 0, 0 };
    for (size_t i = 0; i < ARRAY_LENGTH(encoding->runs) && encoding->runs[i].width; i++) {
        struct bit_run run = encoding->runs[i];
        held.bits |= (contents >> run.to & low_ones(run.width)) << run.from;
        held.width = MAX(held.width, (unsigned)run.from + run.width);
    }
    for (uint64_t rest = howto->mask; rest; rest &= rest - 1)
        held.bits |= (contents >> __builtin_ctzll(rest) & 1) << held.width++;
    if (howto->rotation)
        held.bits = (held.bits << howto->rotation | held.bits >> (held.width - howto->rotation))
                    & low_ones(held.width);
    return held.width ? held : (struct held_bits){ contents, 8 * howto->size };
}

/* A target's encoder gets the whole value, and any other field its shifted bits. */
SPECIALIZED void encode_field(const struct howto *howto, const struct encoding *encoding, uint8_t *field,
                              int64_t value, uint64_t bits, bool big_endian)
{
    if (!encoding->encode && !encoding->runs[0].width) {
        store_masked(howto, field, bits, big_endian);
        return;
    }
    uint64_t contents = load(field, howto->size, big_endian);
    store(field, howto->size, big_endian,
          encoding->encode ? encoding->encode(contents, value) : scatter_bits(encoding, contents, bits));
}

int64_t decode_addend(const struct howto *howto, const uint8_t *field, bool big_endian)
{
    const struct encoding *encoding = encoding_of(howto);
    uint64_t contents = load(field, howto->size, big_endian);
    if (encoding->decode)
        return encoding->decode(contents);
    struct held_bits held = gather_bits(howto, contents);
    bool is_unsigned = !howto->bias && howto->span != UINT64_MAX;
    uint64_t addend = is_unsigned ? held.bits : (uint64_t)sign_extend(held.bits, held.width);
    return (int64_t)(encoding->addend_is_unshifted ? addend : addend << howto->shift);
}

bool write_addend(const struct howto *howto, uint8_t *field, int64_t addend, bool big_endian)
{
    if (is_whole_field(howto)) {
        store(field, howto->size, big_endian, addend);
        return howto->size >= 4 || is_in_range(howto, addend);
    }
    const struct encoding *encoding = encoding_of(howto);
    if (encoding->encode_addend)
        store(field, howto->size, big_endian,
              encoding->encode_addend(load(field, howto->size, big_endian), addend));
    else
        encode_field(howto, encoding, field, addend,
                     encoding->addend_is_unshifted ? addend : addend >> howto->shift, big_endian);
    return decode_addend(howto, field, big_endian) == addend;
}

enum field_outcome refuse_value(struct field_writer *writer, const struct howto *howto, int64_t value)
{
    uint64_t rounding = rounding_of(howto);
    writer->refused = value;
    writer->lowest = (int64_t)((-howto->bias << howto->shift) - rounding);
    writer->highest = (int64_t)(((howto->span - howto->bias + 1) << howto->shift) - 1 - rounding);
    if (!is_in_range(howto, (int64_t)(value + rounding)))
        return FIELD_OVERFLOWS;
    return value & howto->zero_bits ? FIELD_MISALIGNED : FIELD_UNFIT;
}

/* What an addition or a subtraction starts from. */
static uint64_t value_so_far(const struct field_writer *writer, const struct howto *howto,
                             const uint8_t *field, uint64_t size, bool big_endian)
{
    if (field == writer->partial_field)
        return writer->partial_value;
    return howto->encoding->is_uleb128 ? load_uleb128(field, size)
                                       : (uint64_t)decode_addend(howto, field, big_endian);
}

static enum field_outcome write_uleb128(struct field_writer *writer, uint8_t *field, uint64_t size,
                                        uint64_t value, bool must_fit)
{
    store_uleb128(field, size, value);
    uint64_t highest = low_ones(size * ULEB128_BITS);
    if (!must_fit || value <= highest)
        return FIELD_WRITTEN;
    writer->refused = (int64_t)value;
    writer->lowest = 0;
    writer->highest = (int64_t)highest;
    return FIELD_OVERFLOWS;
}

/* False if the value is out of range or misaligned. */
SPECIALIZED bool write_bits(struct field_writer *writer, const struct howto *howto, uint8_t *field,
                            int64_t value, bool big_endian)
{
    int64_t rounded =
        howto->encoding->rounds ? wrap_to_word(writer, howto, value + rounding_of(howto)) : value;
    encode_field(howto, howto->encoding, field, value, rounded >> howto->shift, big_endian);
    return is_in_range(howto, rounded) && !(value & howto->zero_bits)
           && (!howto->encoding->fits || howto->encoding->fits(value));
}

/* For the parts of a difference, and for ULEB128. */
static __attribute__((noinline)) enum field_outcome write_operation(struct field_writer *writer,
                                                                    const struct howto *howto, uint8_t *field,
                                                                    uint64_t room, uint64_t value,
                                                                    bool big_endian)
{
    uint64_t size = field_size(howto, field, 0, room);
    if (size > room)
        return FIELD_OUTSIDE;
    bool must_fit = true;
    switch (howto->encoding->operation) {
    case OPERATION_STORE:
        break;
    case OPERATION_ADD:
        value += value_so_far(writer, howto, field, size, big_endian);
        __attribute__((fallthrough));
    case OPERATION_SET:
        must_fit = false;
        break;
    case OPERATION_SUBTRACT:
        value = value_so_far(writer, howto, field, size, big_endian) - value;
        break;
    }
    writer->partial_field = must_fit ? NULL : field;
    writer->partial_value = value;
    if (howto->encoding->is_uleb128)
        return write_uleb128(writer, field, size, value, must_fit);
    bool fits = write_bits(writer, howto, field, (int64_t)value, big_endian);
    return fits || !must_fit ? FIELD_WRITTEN : refuse_value(writer, howto, (int64_t)value);
}

enum field_outcome write_encoded_field(struct field_writer *writer, const struct howto *howto, uint8_t *field,
                                       uint64_t room, uint64_t value, bool big_endian)
{
    const struct encoding *encoding = howto->encoding;
    int64_t wrapped = wrap_to_word(writer, howto, value);
    if (encoding->operation != OPERATION_STORE || encoding->is_uleb128)
        return write_operation(writer, howto, field, room, wrapped, big_endian);
    return write_bits(writer, howto, field, wrapped, big_endian) ? FIELD_WRITTEN
                                                                 : refuse_value(writer, howto, wrapped);
}
