/* Decompresses input sections in the formats of zlib and zstd. */
#include "sections/compressed.h"

#include "base/arena.h"
#include "base/diagnostics.h"

#include <libdeflate.h>
#include <zstd.h>

/* The highest ratios that the formats allow. A header with a larger size is refused before any memory is
 * allocated. */
enum {
    MAX_ZLIB_RATIO = 1032,
    MAX_ZSTD_RATIO = 32768,
};

static bool inflate_all(uint8_t *to, size_t size, const uint8_t *from, size_t packed_size)
{
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater)
        fatal("not enough memory");
    enum libdeflate_result result = libdeflate_zlib_decompress(inflater, from, packed_size, to, size, NULL);
    libdeflate_free_decompressor(inflater);
    return result == LIBDEFLATE_SUCCESS;
}

const char *decompress_section(struct input_section *section, const struct elf_format *format, bool old_form,
                               uint64_t *alignment)
{
    const size_t old_header_size = 12;
    size_t header_size = old_form ? old_header_size : format->compression.size;
    if (section->size < header_size || (old_form && memcmp(section->contents, "ZLIB", 4) != 0))
        return "its compression header is damaged";
    struct elf_compression header = { .type = ELFCOMPRESS_ZLIB, .alignment = *alignment };
    if (old_form)
        header.size = load(section->contents + 4, 8, true);
    else
        format->compression.read(&header, section->contents, 1);
    if (header.type != ELFCOMPRESS_ZLIB && header.type != ELF_COMPRESS_ZSTD)
        return format_text("its compression type, %u, is unknown", header.type);

    bool is_zlib = header.type == ELFCOMPRESS_ZLIB;
    const uint8_t *packed = section->contents + header_size;
    size_t packed_size = section->size - header_size;
    if (header.size / (is_zlib ? MAX_ZLIB_RATIO : MAX_ZSTD_RATIO) > packed_size || header.size > SIZE_MAX)
        return "its compression header claims an impossible size";
    uint8_t *bytes = allocate(header.size);
    if (is_zlib ? !inflate_all(bytes, header.size, packed, packed_size)
                : ZSTD_decompress(bytes, header.size, packed, packed_size) != header.size)
        return "its compressed data is damaged";
    section->contents = bytes;
    section->size = header.size;
    *alignment = header.alignment;
    return NULL;
}
