/* Each record's fields are listed once. Macros turn each list into a reader and a writer for each of the four
 * formats: ELF32 and ELF64, in either byte order. */
#include "elf/format.h"

#include "base/arena.h"

/* clang-format off */
#define HEADER_FIELDS(FIELD, BYTES, INFO, SIGNED) \
    BYTES(identity, e_ident) FIELD(type, e_type) FIELD(machine, e_machine) FIELD(version, e_version) \
    FIELD(entry, e_entry) FIELD(segments_offset, e_phoff) FIELD(sections_offset, e_shoff) \
    FIELD(flags, e_flags) FIELD(header_size, e_ehsize) FIELD(segment_size, e_phentsize) \
    FIELD(segment_count, e_phnum) FIELD(section_size, e_shentsize) FIELD(section_count, e_shnum) \
    FIELD(names_section, e_shstrndx)
#define SECTION_FIELDS(FIELD, BYTES, INFO, SIGNED) \
    FIELD(name, sh_name) FIELD(type, sh_type) FIELD(flags, sh_flags) FIELD(address, sh_addr) \
    FIELD(offset, sh_offset) FIELD(size, sh_size) FIELD(link, sh_link) FIELD(info, sh_info) \
    FIELD(alignment, sh_addralign) FIELD(entry_size, sh_entsize)
#define SEGMENT_FIELDS(FIELD, BYTES, INFO, SIGNED) \
    FIELD(type, p_type) FIELD(flags, p_flags) FIELD(offset, p_offset) FIELD(address, p_vaddr) \
    FIELD(load_address, p_paddr) FIELD(file_size, p_filesz) FIELD(memory_size, p_memsz) \
    FIELD(alignment, p_align)
#define SYMBOL_FIELDS(FIELD, BYTES, INFO, SIGNED) \
    FIELD(name, st_name) FIELD(info, st_info) FIELD(other, st_other) FIELD(section, st_shndx) \
    FIELD(value, st_value) FIELD(size, st_size)
#define REL_FIELDS(FIELD, BYTES, INFO, SIGNED) \
    FIELD(offset, r_offset) INFO(info, r_info)
#define RELA_FIELDS(FIELD, BYTES, INFO, SIGNED) \
    FIELD(offset, r_offset) INFO(info, r_info) SIGNED(addend, r_addend)
#define COMPRESSION_FIELDS(FIELD, BYTES, INFO, SIGNED) \
    FIELD(type, ch_type) FIELD(size, ch_size) FIELD(alignment, ch_addralign)

#define LOADED(theirs) load_fixed(&raw.theirs, sizeof raw.theirs, big_endian)
#define READ_FIELD(ours, theirs) host.ours = LOADED(theirs);
#define READ_BYTES(ours, theirs) memcpy(host.ours, raw.theirs, sizeof raw.theirs);
#define READ_INFO(ours, theirs) host.ours = widen_info(LOADED(theirs), sizeof raw.theirs);
#define READ_SIGNED(ours, theirs) host.ours = sign_extend(LOADED(theirs), 8 * sizeof raw.theirs);

#define STORE(theirs, value) store_fixed(&raw.theirs, sizeof raw.theirs, big_endian, value);
#define WRITE_FIELD(ours, theirs) STORE(theirs, host.ours)
#define WRITE_BYTES(ours, theirs) memcpy(raw.theirs, host.ours, sizeof raw.theirs);
#define WRITE_INFO(ours, theirs) STORE(theirs, narrow_info(host.ours, sizeof raw.theirs))

#define DEFINE_CONVERTER(name, is_big_endian, target_type, target, source_type, source, assignments) \
    static void name(void *to, const void *from, size_t count) \
    { \
        const bool big_endian = is_big_endian; \
        for (size_t i = 0; i < count; i++) { \
            source_type source; \
            target_type target = { 0 }; \
            memcpy(&(source), (const char *)from + i * sizeof(source), sizeof(source)); \
            assignments \
            memcpy((char *)to + i * sizeof(target), &(target), sizeof(target)); \
        } \
    }

#define DEFINE_CONVERTERS(format, bits, is_big_endian, form, host_type, raw_type, FIELDS) \
    DEFINE_CONVERTER(format##_read_##form, is_big_endian, struct host_type, host, Elf##bits##_##raw_type, raw, \
                     FIELDS(READ_FIELD, READ_BYTES, READ_INFO, READ_SIGNED)) \
    DEFINE_CONVERTER(format##_write_##form, is_big_endian, Elf##bits##_##raw_type, raw, struct host_type, host, \
                     FIELDS(WRITE_FIELD, WRITE_BYTES, WRITE_INFO, WRITE_FIELD))

#define DESCRIBE_FORM(format, bits, is_big_endian, form, host_type, raw_type, FIELDS) \
    .form = { \
        .size = sizeof(Elf##bits##_##raw_type), \
        .host_size = sizeof(struct host_type), \
        .is_host_form = sizeof(Elf##bits##_##raw_type) == sizeof(struct host_type) \
                        && (is_big_endian) == (BYTE_ORDER == BIG_ENDIAN), \
        .read = format##_read_##form, \
        .write = format##_write_##form, \
    },

#define EACH_FORM(DO, ...) \
    DO(__VA_ARGS__, header, elf_header, Ehdr, HEADER_FIELDS) \
    DO(__VA_ARGS__, section, elf_section, Shdr, SECTION_FIELDS) \
    DO(__VA_ARGS__, segment, elf_segment, Phdr, SEGMENT_FIELDS) \
    DO(__VA_ARGS__, symbol, elf_symbol, Sym, SYMBOL_FIELDS) \
    DO(__VA_ARGS__, rel, elf_relocation, Rel, REL_FIELDS) \
    DO(__VA_ARGS__, rela, elf_relocation, Rela, RELA_FIELDS) \
    DO(__VA_ARGS__, compression, elf_compression, Chdr, COMPRESSION_FIELDS)

#define DEFINE_FORMAT(format, bits, is_big_endian) \
    EACH_FORM(DEFINE_CONVERTERS, format, bits, is_big_endian) \
    const struct elf_format format = { \
        .word_size = (bits) / 8, \
        .big_endian = (is_big_endian), \
        EACH_FORM(DESCRIBE_FORM, format, bits, is_big_endian) \
    }
/* clang-format on */

SPECIALIZED uint64_t widen_info(uint64_t info, size_t size)
{
    return size == 8 ? info : ELF64_R_INFO(ELF32_R_SYM(info), ELF32_R_TYPE(info));
}

SPECIALIZED uint64_t narrow_info(uint64_t info, size_t size)
{
    return size == 8 ? info : ELF32_R_INFO(ELF64_R_SYM(info), ELF64_R_TYPE(info));
}

DEFINE_FORMAT(elf32_little, 32, false);
DEFINE_FORMAT(elf32_big, 32, true);
DEFINE_FORMAT(elf64_little, 64, false);
DEFINE_FORMAT(elf64_big, 64, true);

const struct elf_format *elf_format_of(const uint8_t *bytes, size_t size)
{
    static const struct elf_format *const formats[ELFCLASSNUM][ELFDATANUM] = {
        [ELFCLASS32] = { [ELFDATA2LSB] = &elf32_little, [ELFDATA2MSB] = &elf32_big },
        [ELFCLASS64] = { [ELFDATA2LSB] = &elf64_little, [ELFDATA2MSB] = &elf64_big },
    };
    if (size < EI_NIDENT || memcmp(bytes, ELFMAG, SELFMAG) != 0)
        return NULL;
    if (bytes[EI_CLASS] >= ELFCLASSNUM || bytes[EI_DATA] >= ELFDATANUM)
        return NULL;
    const struct elf_format *format = formats[bytes[EI_CLASS]][bytes[EI_DATA]];
    return format && size >= format->header.size ? format : NULL;
}

const void *read_records(const struct record_form *form, const void *from, size_t count)
{
    if (form->is_host_form)
        return from;
    void *records = allocate_array(count, form->host_size);
    form->read(records, from, count);
    return records;
}

struct elf_header elf_header_for(const struct elf_format *format, uint16_t type, uint16_t machine)
{
    return (struct elf_header){
        .identity = { ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, format->word_size == 8 ? ELFCLASS64 : ELFCLASS32,
                      format->big_endian ? ELFDATA2MSB : ELFDATA2LSB, EV_CURRENT },
        .type = type,
        .machine = machine,
        .version = EV_CURRENT,
        .header_size = format->header.size,
        .section_size = format->section.size,
    };
}
