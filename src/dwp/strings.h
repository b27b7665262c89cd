/* A package has one copy of each string, so the inputs' tables of string offsets have to be rewritten. */
#pragma once

#include "dwp/inputs.h"
#include "sections/pieces.h"

struct package_strings {
    struct string_pool *pool;
    VECTOR(struct piece_stretch *)
    stretches;           /* Of all inputs, in order. Each keeps the strings it has first. */
    atomic_uint *owners; /* By id: the complement of the first stretch's number. */
    uint32_t *offsets;   /* By id. */
    uint64_t size;
};

/* The offsets are meaningless if `size` comes out over 4 GiB. */
void merge_package_strings(struct package_strings *strings, struct packing *packing);

void write_kept_strings(const struct package_strings *strings, const struct piece_stretch *stretch,
                        uint8_t *to);

/* Copies the input's .debug_str_offsets.dwo with the new offsets, or reports that it is damaged. */
void write_string_offsets(const struct package_strings *strings, const struct dwp_input *input, uint8_t *to);
