/* A blind insertion moves every section, so the file would be refused before any of them is parsed. */
#include "mutate_elf.h"

#include "elf/bytes.h"

#include <elf.h>
#include <fnmatch.h>
#include <stdlib.h>

enum {
    TRIES = 100,
    ALIGNMENT = 8,
    MOST_GROWTH = 64,
};

struct file {
    uint8_t *bytes;
    size_t size;
    bool wide;
    bool big_endian;
    uint64_t table;
    uint64_t count;
};

#define BY_CLASS(file, operator, record, ...) \
    ((file)->wide ? operator(Elf64_##record, __VA_ARGS__) : operator(Elf32_##record, __VA_ARGS__))
#define WIDTH(type, name) sizeof((type *)NULL)->name
#define FIELD(file, start, record, name) \
    (file)->bytes + (start) + BY_CLASS(file, offsetof, record, name), BY_CLASS(file, WIDTH, record, name), \
        (file)->big_endian
#define HEADER(file, name) FIELD(file, 0, Ehdr, name)
#define SECTION(file, index, name) FIELD(file, section_header(file, index), Shdr, name)

static uint64_t section_header(const struct file *file, uint64_t index)
{
    return file->table + index * (file->wide ? sizeof(Elf64_Shdr) : sizeof(Elf32_Shdr));
}

static bool has_contents(const struct file *file, uint64_t index)
{
    uint64_t offset = load(SECTION(file, index, sh_offset));
    uint64_t size = load(SECTION(file, index, sh_size));
    bool is_clear_of_table = offset + size <= file->table || offset >= section_header(file, file->count);
    return size && range_fits(offset, size, file->size) && offset >= sizeof(Elf32_Ehdr) && is_clear_of_table;
}

static bool name_matches(const struct file *file, uint64_t index, const char *pattern)
{
    uint64_t names = load(HEADER(file, e_shstrndx));
    if (names >= file->count)
        return false;
    uint64_t offset = load(SECTION(file, names, sh_offset)) + load(SECTION(file, index, sh_name));
    return offset < file->size && memchr(file->bytes + offset, 0, file->size - offset)
           && fnmatch(pattern, (const char *)file->bytes + offset, FNM_EXTMATCH) == 0;
}

static void mutate_in_place(uint8_t *bytes, size_t size)
{
    uint8_t copy[size];
    memcpy(copy, bytes, size);
    if (LLVMFuzzerMutate(copy, size, size) == size || random() % 4 == 0)
        memcpy(bytes, copy, size);
    else
        bytes[random() % size] = random();
}

/* Sets a field of 2, 4 or 8 bytes to a value near a limit, or near what it was. */
static void mutate_number(const struct file *file, uint8_t *bytes, size_t size)
{
    unsigned width = 2 << random() % 3;
    if (size < width)
        return;
    uint8_t *field = bytes + random() % (size / width) * width;
    uint64_t power = UINT64_C(1) << random() % (8 * width);
    uint64_t bases[] = { 0, random() % 64, power, -power, load(field, width, file->big_endian) };
    store(field, width, file->big_endian, bases[random() % ARRAY_LENGTH(bases)] + random() % 3 - 1);
}

/* The section ends up last in the file, where ASan sees a read past its end. */
static void resize_section(struct file *file, uint64_t index, size_t capacity)
{
    uint64_t offset = load(SECTION(file, index, sh_offset));
    uint64_t size = load(SECTION(file, index, sh_size));
    uint64_t removed = offset + size == file->size ? size : size / ALIGNMENT * ALIGNMENT;
    uint64_t new_offset = align_up(file->size - removed, ALIGNMENT);
    uint8_t contents[size + MOST_GROWTH];
    if (new_offset + sizeof contents > capacity)
        return;
    memcpy(contents, file->bytes + offset, size);
    for (uint64_t other = 0; other < file->count; other++) {
        if (load(SECTION(file, other, sh_offset)) >= offset + size)
            store(SECTION(file, other, sh_offset), load(SECTION(file, other, sh_offset)) - removed);
    }
    memmove(file->bytes + offset, file->bytes + offset + removed, file->size - offset - removed);
    if (file->table > offset)
        file->table -= removed;
    size = LLVMFuzzerMutate(contents, size, sizeof contents);
    memcpy(file->bytes + new_offset, contents, size);
    store(HEADER(file, e_shoff), file->table);
    store(SECTION(file, index, sh_offset), new_offset);
    store(SECTION(file, index, sh_size), size);
    file->size = new_offset + size;
}

static void mutate_section(struct file *file, uint64_t index, size_t capacity)
{
    uint8_t *contents = file->bytes + load(SECTION(file, index, sh_offset));
    uint64_t size = load(SECTION(file, index, sh_size));
    int choice = random() % 4;
    if (choice == 0)
        resize_section(file, index, capacity);
    else if (choice == 1)
        mutate_number(file, contents, size);
    else
        mutate_in_place(contents, size);
}

size_t mutate_elf(uint8_t *bytes, size_t size, size_t capacity, const char *pattern)
{
    if (size < sizeof(Elf64_Ehdr) || memcmp(bytes, ELFMAG, SELFMAG) != 0)
        return 0;
    struct file file = { bytes, size, bytes[EI_CLASS] == ELFCLASS64, bytes[EI_DATA] == ELFDATA2MSB, 0, 0 };
    file.table = load(HEADER(&file, e_shoff));
    file.count = load(HEADER(&file, e_shnum));
    if (file.count == 0 || file.table > size || section_header(&file, file.count) > size)
        return 0;
    for (int try = 0; try < TRIES; try++) {
        uint64_t index = random() % file.count;
        if (*pattern && !name_matches(&file, index, pattern))
            continue;
        size_t header_size = section_header(&file, 1) - file.table;
        if (has_contents(&file, index) && random() % (*pattern ? 16 : 3))
            mutate_section(&file, index, capacity);
        else if (random() % 2)
            mutate_number(&file, bytes + section_header(&file, index), header_size);
        else
            mutate_in_place(bytes + section_header(&file, index), header_size);
        return file.size;
    }
    return 0;
}
