/* SPARC's PLT is writable code. The loader fills in the first four entries, and binds another by rewriting
 * it. Until then an entry tells its offset in %g1, from which the loader finds the relocation. */
#include "targets/sparc_plt.h"

#include "targets/sparc.h"

enum {
    RESERVED_ENTRIES = 4,
    SETHI_G1 = 0x03000000,
    SETHI_LIMIT = 1 << 22,
    ANNUL = 0x20000000, /* The branch skips its delay slot. */

    ENTRY_SIZE_32 = 12,
    ENTRY_SIZE_64 = 32,
    /* A 64-bit entry past these cannot branch back to the start, so it jumps through a pointer. Such entries
     * come in blocks, the code of all and then their pointers, so that 13 bits reach from one to the other.
     */
    NEAR_ENTRIES = 32768,
    FAR_ENTRIES_PER_BLOCK = 160,
    FAR_CODE_SIZE = 24,
    POINTER_SIZE = 8,
};

static struct plt_entry rewritten_entry(const struct plt *plt, uint32_t index, uint64_t entry_size)
{
    uint64_t address = plt->address + ((uint64_t)index + RESERVED_ENTRIES) * entry_size;
    return (struct plt_entry){
        .address = address,
        .slot = address,
        .relocation_type = index < plt->import_count ? R_SPARC_JMP_SLOT : R_SPARC_JMP_IREL,
    };
}

struct plt_sizes sparc32_plt_sizes(const struct plt *plt)
{
    /* A bound entry ends with a jump, so the last needs a delay slot after it. */
    return (struct plt_sizes){
        .first = ((uint64_t)plt->count + RESERVED_ENTRIES) * ENTRY_SIZE_32 + INSTRUCTION_SIZE,
        .alignment = INSTRUCTION_SIZE,
    };
}

struct plt_entry sparc32_plt_entry(const struct plt *plt, uint32_t index)
{
    return rewritten_entry(plt, index, ENTRY_SIZE_32);
}

bool sparc32_write_plt(const struct plt *plt, uint8_t *code)
{
    int64_t offset = (int64_t)RESERVED_ENTRIES * ENTRY_SIZE_32;
    for (uint32_t i = 0; i < plt->count; i++, offset += ENTRY_SIZE_32) {
        if (offset >= SETHI_LIMIT)
            return false;
        uint8_t *next = write_instruction(code + offset, SETHI_G1 | offset);
        next = write_instruction(next, BRANCH | ANNUL | branch_field(-(offset + INSTRUCTION_SIZE), 22));
        write_instruction(next, NOP);
    }
    write_instruction(code + offset, NOP);
    return true;
}

struct plt_sizes sparc64_plt_sizes(const struct plt *plt)
{
    return (struct plt_sizes){
        .first = ((uint64_t)plt->count + RESERVED_ENTRIES) * ENTRY_SIZE_64,
        .alignment = 256,
        .entry = ENTRY_SIZE_64,
    };
}

static bool is_far(uint32_t index)
{
    return index >= NEAR_ENTRIES - RESERVED_ENTRIES;
}

struct plt_entry sparc64_plt_entry(const struct plt *plt, uint32_t index)
{
    if (!is_far(index))
        return rewritten_entry(plt, index, ENTRY_SIZE_64);
    uint64_t place = (index + RESERVED_ENTRIES - NEAR_ENTRIES) % FAR_ENTRIES_PER_BLOCK;
    uint32_t first = index - place;
    uint64_t block = rewritten_entry(plt, first, ENTRY_SIZE_64).address;
    uint64_t block_count = MIN(plt->count - first, FAR_ENTRIES_PER_BLOCK);
    uint64_t address = block + place * FAR_CODE_SIZE;
    return (struct plt_entry){
        .address = address,
        .slot = block + block_count * FAR_CODE_SIZE + place * POINTER_SIZE,
        .addend = -(int64_t)(address + INSTRUCTION_SIZE),
        .relocation_type = index < plt->import_count ? R_SPARC_JMP_SLOT : R_SPARC_IRELATIVE,
    };
}

static void write_near_entry(uint8_t *code, int64_t offset)
{
    uint8_t *next = write_instruction(code + offset, SETHI_G1 | offset);
    int64_t to_second_entry = ENTRY_SIZE_64 - (offset + INSTRUCTION_SIZE);
    next = write_instruction(next, PREDICTED_BRANCH | ANNUL | branch_field(to_second_entry, 19));
    while (next < code + offset + ENTRY_SIZE_64)
        next = write_instruction(next, NOP);
}

/* An import's pointer is a distance from the call below, at first to the PLT's start. An IFUNC's is an
 * address. */
static void write_far_entry(const struct plt *plt, uint8_t *code, struct plt_entry entry)
{
    bool is_import = entry.relocation_type == R_SPARC_JMP_SLOT;
    uint64_t call = entry.address + INSTRUCTION_SIZE;
    const uint32_t instructions[] = {
        0x8a10000f,                          /* mov %o7, %g5 */
        0x40000002,                          /* call .+8 */
        NOP,                                 /* Its delay slot. */
        0xc25be000 | (entry.slot - call),    /* ldx [%o7 + distance], %g1 */
        is_import ? 0x83c3c001 : 0x81c04000, /* jmpl %o7 + %g1, %g1; or jmp %g1 */
        0x9e100005,                          /* mov %g5, %o7 */
    };
    uint8_t *next = code + (entry.address - plt->address);
    for (size_t i = 0; i < ARRAY_LENGTH(instructions); i++)
        next = write_instruction(next, instructions[i]);
    store(code + (entry.slot - plt->address), POINTER_SIZE, true, is_import ? plt->address - call : 0);
}

bool sparc64_write_plt(const struct plt *plt, uint8_t *code)
{
    for (uint32_t i = 0; i < plt->count; i++) {
        struct plt_entry entry = sparc64_plt_entry(plt, i);
        if (is_far(i))
            write_far_entry(plt, code, entry);
        else
            write_near_entry(code, (int64_t)(entry.address - plt->address));
    }
    return true;
}
