/* Each sequence is broken up by moving its last instruction to a patch, "instruction; b back".
 *
 * 843419: the last instruction may use a wrong address.
 *
 *     adrp xN, ...         in one of the last two words of a 4 KiB page
 *     a load or store
 *     one more instruction, or none
 *     a load or store at [xN, #unsigned offset]
 *
 * Arm's notice exempts some second and third instructions. Relaxation may yet replace those, so like GNU ld
 * we take no notice of that. It never makes an ADRP, nor a load that could complete the sequence.
 *
 * 835769: a 64-bit multiply-accumulate may give a wrong result if it directly follows a load, store or
 * prefetch. */
#include "targets/aarch64_errata.h"

#include "targets/aarch64_instructions.h"
#include "targets/aarch64_relocations.h"
#include "targets/aarch64_thunks.h"

enum {
    FIRST_RISKY_PLACE = RELOCATION_PAGE_SIZE - 2 * A64_SIZE,
};

static bool accesses_memory(uint32_t instruction)
{
    return (instruction & 0x0a000000) == 0x08000000;
}

/* The class "load/store register (unsigned immediate)". */
static bool has_unsigned_offset(uint32_t instruction)
{
    return (instruction & 0x3b000000) == 0x39000000;
}

/* Both candidates are listed, since the third instruction may be relaxed into one that is left in place. */
static void check_page_end(const uint8_t *code, uint64_t size, uint64_t offset, offset_vector *found)
{
    if (!range_fits(offset, 3ULL * A64_SIZE, size))
        return;
    uint32_t first = a64_load(code + offset);
    if (!a64_matches(first, A64_ADRP, A64_IMM21 | A64_RD)
        || !accesses_memory(a64_load(code + offset + A64_SIZE)))
        return;
    for (uint64_t last = offset + 2ULL * A64_SIZE; last <= MIN(offset + 3ULL * A64_SIZE, size - A64_SIZE);
         last += A64_SIZE) {
        uint32_t instruction = a64_load(code + last);
        if (has_unsigned_offset(instruction) && a64_rn(instruction) == a64_rd(first))
            PUSH(found, last);
    }
}

/* Only two words of each page are read. An offset before the section wraps round, and so does not fit. */
static void find_843419(const uint8_t *code, uint64_t size, uint64_t address, offset_vector *found)
{
    for (uint64_t place = address - address % RELOCATION_PAGE_SIZE + FIRST_RISKY_PLACE;
         (int64_t)(place - address) < (int64_t)size; place += RELOCATION_PAGE_SIZE) {
        check_page_end(code, size, place - address, found);
        check_page_end(code, size, place + A64_SIZE - address, found);
    }
}

static uint32_t accumulator_of(uint32_t instruction)
{
    return instruction >> 10 & A64_RD;
}

/* MADD, MSUB and their signed and unsigned long forms. With the zero register they only multiply. */
static bool is_multiply_accumulate(uint32_t instruction)
{
    uint32_t opcode = instruction & 0xffe00000;
    return (opcode == 0x9b000000 || opcode == 0x9b200000 || opcode == 0x9ba00000)
           && accumulator_of(instruction) != A64_ZERO_REGISTER;
}

/* A multiplication that has to wait for the loaded value is safe. Only the commonest form of load is
 * recognised. */
static bool loads_operand_of(uint32_t access, uint32_t multiply)
{
    bool is_vector = access & 1U << 26;
    bool is_store = (access & 0x00c00000) == 0;
    bool is_prefetch = (access & 0xc0c00000) == 0xc0800000;
    uint32_t loaded = a64_rd(access);
    return has_unsigned_offset(access) && !is_vector && !is_store && !is_prefetch
           && loaded != A64_ZERO_REGISTER
           && (loaded == a64_rn(multiply) || loaded == a64_rm(multiply)
               || loaded == accumulator_of(multiply));
}

static void find_835769(const uint8_t *code, uint64_t size, uint64_t address, offset_vector *found)
{
    for (uint64_t offset = -address % A64_SIZE + A64_SIZE; offset + A64_SIZE <= size; offset += A64_SIZE) {
        uint32_t instruction = a64_load(code + offset);
        if (LIKELY(!is_multiply_accumulate(instruction)))
            continue;
        uint32_t previous = a64_load(code + offset - A64_SIZE);
        if (accesses_memory(previous) && !loads_operand_of(previous, instruction))
            PUSH(found, offset);
    }
}

static bool write_patch(const struct stub_site *site)
{
    return aarch64_write_jump(a64_store(site->code, site->instruction), site->address + A64_SIZE,
                              site->destination);
}

static bool divert(const struct stub_site *site)
{
    return aarch64_write_jump(site->code, site->address, site->destination);
}

#define PATCH(name) \
    (&(const struct stub_kind){ A64_STUB(name, 2), .jump = &aarch64_howtos[R_AARCH64_JUMP26], \
                                .write = write_patch })

const struct erratum aarch64_errata[] = {
    { ERRATUM_CORTEX_A53_843419, RELOCATION_PAGE_SIZE, find_843419, has_unsigned_offset, divert,
      PATCH("erratum_843419"), NULL },
    { ERRATUM_CORTEX_A53_835769, 1, find_835769, is_multiply_accumulate, divert, PATCH("erratum_835769"),
      NULL },
    { 0 },
};
