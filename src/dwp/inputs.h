/* The inputs of dwp. A package is treated like a large .dwo file whose units each use only a part of its
 * sections. */
#pragma once

#include "debug/dwarf/package.h"

struct packed_unit {
    const struct dwp_input *input;
    uint64_t id;
    const uint8_t *bytes;
    uint64_t size;
    uint32_t row; /* In its input's index, or zero if the input is a .dwo file. */
    bool is_type;
    uint64_t offset; /* In the output's section, once that is laid out. */
};

struct dwp_input {
    const char *path;
    struct package package; /* For a .dwo file, only `file` and `version` are set. */
    unsigned offset_size;
    VECTOR(struct packed_unit) units; /* An input without any contributes nothing. */
    /* Where its sections of each kind go in the output's, once that is laid out. Units go there one by one.
     */
    struct contribution places[DWARF_KIND_COUNT];
    struct merged_section strings;
};

/* An index of the output. Its rows are the units in order. */
struct unit_table {
    VECTOR(struct packed_unit *) rows;
    uint32_t *slots; /* Each holds a row's number, counted from 1, or zero. */
    uint32_t slot_count;
};

struct packing {
    const char *output;
    const struct elf_file *model; /* The file whose class and machine the output gets, or NULL. */
    const char *model_path;
    unsigned version; /* Of the package. */
    VECTOR(struct dwp_input) inputs;
    struct unit_table compile_units;
    struct unit_table type_units;
};

/* Reports the inputs that are damaged, or that do not go with the others. */
void read_dwp_inputs(struct packing *packing, const string_vector *paths);

/* The section that holds the unit. */
static inline enum dwarf_kind unit_section_kind(unsigned package_version, bool is_type)
{
    return is_type && package_version == GNU_PACKAGE_VERSION ? DWARF_TYPES : DWARF_INFO;
}
