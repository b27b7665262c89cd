/* The table is "APS2" and then signed LEB128 numbers: the count, a first offset, and groups of relocations.
 * Each offset and addend is stored as the difference from the one before. A group starts with its size, its
 * flags and the fields that its members share; each member then has the other fields. So a hundred adjacent
 * pointers, to functions of 16 bytes each, take a byte apiece:
 *
 *     100, SHARES_INFO | SHARES_STEP | HAS_ADDENDS, 8, RELATIVE,   16, 16, 16, ...
 *
 * Without HAS_ADDENDS, every addend in the group is zero. */
#include "synthetic/android_relocations.h"

enum group_flag {
    SHARES_INFO = 1,
    SHARES_STEP = 2,
    HAS_ADDENDS = 8,
};

/* A shorter group saves less than it costs to start it, and then the next one. */
enum {
    FEWEST_SHARING_INFO = 3,
    FEWEST_SHARING_STEP = 8,
};

struct packer {
    byte_vector *table;
    const struct elf_relocation *records;
    size_t count;
    unsigned word_size;
    uint64_t addend; /* The last one that the loader will have decoded. */
};

/* The loader computes with words, so a number may wrap around. */
static void add_number(const struct packer *packer, uint64_t number)
{
    int64_t rest = packer->word_size == 4 ? (int32_t)number : (int64_t)number;
    for (; rest < -64 || rest >= 64; rest >>= 7)
        PUSH(packer->table, 0x80 | (rest & 0x7f));
    PUSH(packer->table, rest & 0x7f);
}

static uint64_t step_to(const struct packer *packer, size_t index)
{
    return packer->records[index].offset - (index ? packer->records[index - 1].offset : 0);
}

static uint64_t info_of(const struct packer *packer, size_t index)
{
    uint64_t info = packer->records[index].info;
    return packer->word_size == 4 ? ELF32_R_INFO(ELF64_R_SYM(info), ELF64_R_TYPE(info)) : info;
}

static bool shares(const struct packer *packer, size_t first, size_t other, unsigned fields)
{
    return other < packer->count
           && (!(fields & SHARES_INFO) || info_of(packer, first) == info_of(packer, other))
           && (!(fields & SHARES_STEP) || step_to(packer, first) == step_to(packer, other));
}

/* The fields that are worth sharing in a group that starts here. */
static unsigned fields_to_share(const struct packer *packer, size_t first)
{
    size_t length = 1;
    while (length < FEWEST_SHARING_STEP && shares(packer, first, first + length, SHARES_INFO | SHARES_STEP))
        length++;
    if (length == FEWEST_SHARING_STEP)
        return SHARES_INFO | SHARES_STEP;
    while (length < FEWEST_SHARING_INFO && shares(packer, first, first + length, SHARES_INFO))
        length++;
    return length >= FEWEST_SHARING_INFO ? SHARES_INFO : 0;
}

static void add_group(struct packer *packer, size_t first, size_t end, unsigned flags)
{
    add_number(packer, end - first);
    add_number(packer, flags);
    if (flags & SHARES_STEP)
        add_number(packer, step_to(packer, first));
    if (flags & SHARES_INFO)
        add_number(packer, info_of(packer, first));
    for (size_t i = first; i < end; i++) {
        if (!(flags & SHARES_STEP))
            add_number(packer, step_to(packer, i));
        if (!(flags & SHARES_INFO))
            add_number(packer, info_of(packer, i));
        if (flags & HAS_ADDENDS)
            add_number(packer, packer->records[i].addend - packer->addend);
        packer->addend = packer->records[i].addend;
    }
}

void pack_for_android(byte_vector *table, const struct target *target, const struct elf_relocation *records,
                      size_t count)
{
    struct packer packer = { table, records, count, target->format->word_size, 0 };
    table->count = 0;
    memcpy(EXTEND(table, 4), "APS2", 4);
    add_number(&packer, count);
    add_number(&packer, 0);
    for (size_t first = 0, end; first < count; first = end) {
        unsigned shared = fields_to_share(&packer, first);
        bool has_addends = records[first].addend;
        /* A group ends where one that shares more can start. */
        for (end = first + 1; shares(&packer, first, end, shared) && fields_to_share(&packer, end) <= shared;
             end++)
            has_addends |= records[end].addend != 0;
        add_group(&packer, first, end,
                  shared | (has_addends && !target->has_implicit_addends ? HAS_ADDENDS : 0));
    }
}
