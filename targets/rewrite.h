/* Helpers for targets that recognise and replace instructions. Places are relative to the relocation. */
#pragma once

#include "targets/target.h"

/* Machine code as a string literal, and its length. */
#define CODE(literal) (const uint8_t *)(literal), sizeof(literal) - 1

static inline bool code_exists(const struct code_site *site, int64_t place, size_t size)
{
    return range_fits(site->relocation->offset + place, size, site->size);
}

/* -1 outside the section. */
static inline int code_byte(const struct code_site *site, int64_t place)
{
    return code_exists(site, place, 1) ? site->input[site->relocation->offset + place] : -1;
}

static inline bool code_matches(const struct code_site *site, int64_t place, const uint8_t *code, size_t size)
{
    return code_exists(site, place, size)
           && memcmp(site->input + (site->relocation->offset + place), code, size) == 0;
}

/* The caller has made sure that the bytes exist. */
static inline void replace_code(const struct code_site *site, int64_t place, const uint8_t *code, size_t size)
{
    if (site->output)
        memcpy(site->output + (site->relocation->offset + place), code, size);
}

static inline void replace_byte(const struct code_site *site, int64_t place, uint8_t byte)
{
    replace_code(site, place, &byte, 1);
}

static inline bool next_relocation_is_at(const struct code_site *site, int64_t place)
{
    const struct elf_relocation *next = site->relocation + 1;
    return next < site->relocations_end && next->offset == site->relocation->offset + place;
}
