/* ELF records as the linker sees them, and the four file formats that they are converted from and to.
 * The records have the layout of ELF64 in host order, so a file in that format is used in place.
 * They are packed because archive members are only 2-byte aligned. */
#pragma once

#include "elf/bytes.h"
#include "elf/constants.h"

/* Values that even a recent <elf.h> may lack. */
enum {
    ELF_COMPRESS_ZSTD = 2,
    SHT_COMPACT_RELOCATIONS = 0x40000014, /* CREL */
    SHT_ANDROID_REL = 0x60000001,
    SHT_ANDROID_RELA = 0x60000002,
    DT_ANDROID_REL = 0x6000000f,
    DT_ANDROID_RELSZ = 0x60000010,
    DT_ANDROID_RELA = 0x60000011,
    DT_ANDROID_RELASZ = 0x60000012,
    SHT_ANDROID_RELR = 0x6fffff00,
    DT_ANDROID_RELR = 0x6fffe000,
    DT_ANDROID_RELRSZ = 0x6fffe001,
    DT_ANDROID_RELRENT = 0x6fffe003,
    SHT_LLVM_ADDRESS_SIGNIFICANCE = 0x6fff4c03,
    SHT_LLVM_CALL_GRAPH = 0x6fff4c09,
    SHT_STACK_FRAMES = 0x6ffffff4, /* SHT_GNU_SFRAME */
    DYNAMIC_GNU_FLAGS_1 = 0x6ffffdf4,
    GNU_FLAG_UNIQUE = 1,
    VERSION_HIDDEN = 0x8000,
};

struct __attribute__((packed)) elf_header {
    uint8_t identity[EI_NIDENT];
    uint16_t type;
    uint16_t machine;
    uint32_t version;
    uint64_t entry;
    uint64_t segments_offset;
    uint64_t sections_offset;
    uint32_t flags;
    uint16_t header_size;
    uint16_t segment_size;
    uint16_t segment_count;
    uint16_t section_size;
    uint16_t section_count;
    uint16_t names_section;
};

struct __attribute__((packed)) elf_section {
    uint32_t name;
    uint32_t type;
    uint64_t flags;
    uint64_t address;
    uint64_t offset;
    uint64_t size;
    uint32_t link;
    uint32_t info;
    uint64_t alignment;
    uint64_t entry_size;
};

struct __attribute__((packed)) elf_segment {
    uint32_t type;
    uint32_t flags;
    uint64_t offset;
    uint64_t address;
    uint64_t load_address;
    uint64_t file_size;
    uint64_t memory_size;
    uint64_t alignment;
};

struct __attribute__((packed)) elf_symbol {
    uint32_t name;
    uint8_t info;
    uint8_t other;
    uint16_t section;
    uint64_t value;
    uint64_t size;
};

/* `info` is split as in ELF64, whatever the file's class. */
struct __attribute__((packed)) elf_relocation {
    uint64_t offset;
    uint64_t info;
    int64_t addend;
};

struct __attribute__((packed)) elf_compression {
    uint32_t type;
    uint32_t reserved;
    uint64_t size;
    uint64_t alignment;
};

/* Converts `count` records, from the file's form to the host's or back. */
typedef void record_converter(void *to, const void *from, size_t count);

struct record_form {
    size_t size;      /* In the file. */
    size_t host_size; /* In memory: the size of the struct above. */
    bool is_host_form;
    record_converter *read;
    record_converter *write;
};

struct elf_format {
    uint8_t word_size;
    bool big_endian;
    struct record_form header;
    struct record_form section;
    struct record_form segment;
    struct record_form symbol;
    struct record_form rel; /* Reading one sets the addend to zero. */
    struct record_form rela;
    struct record_form compression;
};

extern const struct elf_format elf32_little, elf32_big, elf64_little, elf64_big;

/* NULL unless the bytes start with a whole ELF header of a known class and byte order. */
const struct elf_format *elf_format_of(const uint8_t *bytes, size_t size);

/* Fills in the fields that follow from the arguments, and leaves the rest zero. */
struct elf_header elf_header_for(const struct elf_format *format, uint16_t type, uint16_t machine);

/* Returns the records in host form: `from` itself if they have that form already, else a converted copy. */
const void *read_records(const struct record_form *form, const void *from, size_t count);

/* write_record and write_number return the end of what they wrote. write_record is a macro so that a record
 * in host form can go straight from registers to the output. Copying it from a struct that was just stored
 * would stall the processor. */
#define write_record(form, to, record) \
    __extension__({ \
        const struct record_form *written_form = (form); \
        uint8_t *written_to = (to); \
        __auto_type converted = *(record); \
        if (written_form->is_host_form) \
            *(__typeof__(converted) *)written_to = converted; \
        else \
            written_form->write(written_to, (__typeof__(converted)[]){ converted }, 1); \
        written_to + written_form->size; \
    })

static inline uint8_t *write_number(const struct elf_format *format, uint8_t *to, unsigned size,
                                    uint64_t value)
{
    store(to, size, format->big_endian, value);
    return to + size;
}

static inline uint64_t read_number(const struct elf_format *format, const uint8_t *from, unsigned size)
{
    return load(from, size, format->big_endian);
}

/* The highest address that the ELF class can express. */
static inline uint64_t address_mask(const struct elf_format *format)
{
    return format->word_size == 8 ? UINT64_MAX : UINT32_MAX;
}

static inline unsigned symbol_binding(const struct elf_symbol *symbol)
{
    return ELF64_ST_BIND(symbol->info);
}

static inline unsigned symbol_type(const struct elf_symbol *symbol)
{
    return ELF64_ST_TYPE(symbol->info);
}

static inline uint32_t relocation_symbol(const struct elf_relocation *relocation)
{
    return ELF64_R_SYM(relocation->info);
}
