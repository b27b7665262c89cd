/* Compilation units (CUs) and type units, and the tree of debugging information entries (DIEs) in each. */
#pragma once

#include "debug/dwarf/abbreviations.h"

struct die {
    const struct abbreviation *abbreviation;
    const uint8_t *start;
    const uint8_t *values;
    const uint8_t *end; /* Where its children start, if it has any. */
};

/* Starts zeroed. Reading further units into the same struct reuses its memory. */
struct unit {
    struct dwarf_file *file;
    struct dwarf_section *section;
    /* For a unit in a .dwo file, its skeleton in the object. Otherwise the unit itself. */
    struct unit *skeleton;
    const uint8_t *start;
    const uint8_t *end;
    struct dwarf_format format;
    enum dwarf_unit_type type;
    uint64_t signature;   /* A type unit's signature, or the id that a skeleton shares with its split unit. */
    uint64_t type_offset; /* In a type unit, the offset of the type's DIE. */
    struct dwarf_pointer abbreviations_pointer;
    struct abbreviation_table abbreviations;
    struct die root;
    struct dwarf_pointer string_offsets;
    struct dwarf_pointer addresses;
};

/* Rewinds, so that next_unit gives the file's first unit. */
void start_units(struct unit *unit, struct dwarf_file *file);

/* The same, for the units between two offsets of .debug_info. The file must have been opened in memory. */
void confine_units(struct unit *unit, struct dwarf_file *file, uint64_t start, uint64_t end);

/* Returns false after the last unit, or once the file is found to be damaged. */
bool next_unit(struct unit *unit);

/* Moves on to the unit that holds this offset of the section, without reading the units in between. It is
 * quickest if the offsets rise from call to call. Returns false if there is no such unit. */
bool seek_unit(struct unit *unit, struct dwarf_section *section, uint64_t offset);

static inline bool is_type_unit(const struct unit *unit)
{
    return unit->type == DW_UT_type || unit->type == DW_UT_split_type;
}

static inline bool has_code(const struct unit *unit)
{
    return unit->skeleton->root.abbreviation->attributes
           & (ATTRIBUTE_BIT(AT_LOW_PC) | ATTRIBUTE_BIT(AT_RANGES));
}

static inline uint64_t unit_offset(const struct unit *unit)
{
    return unit->start - unit->section->bytes;
}

static inline bool has_attribute(const struct die *die, enum attribute attribute)
{
    return die->abbreviation->attributes & ATTRIBUTE_BIT(attribute);
}

static inline struct cursor unit_cursor(const struct unit *unit, const uint8_t *from)
{
    return cursor_over(from, unit->end - from, unit->file->big_endian);
}

/* Notes damage, makes `die` an empty one at the unit's end, and returns false. */
bool note_bad_die(const struct unit *unit, const uint8_t *at, struct die *die) COLD;

/* Returns the end of the DIE's first `count` values of varying size, or NULL if that is outside the unit. */
const uint8_t *skip_varying_values(const struct unit *unit, const struct die *die, unsigned count);

const uint8_t *read_long_code(const struct unit *unit, const uint8_t *at, uint64_t *code);

/* Reads the DIE at `at`, which lies within the unit or at its end. Returns false at the end of a list of
 * children, and on damage. Even then, `die->end` tells where to continue. */
SPECIALIZED bool read_die(const struct unit *unit, const uint8_t *at, struct die *die)
{
    die->end = at;
    if (UNLIKELY(at == unit->end))
        return false;
    uint64_t code = *at;
    die->start = at;
    die->values = die->end = LIKELY(code < 0x80) ? at + 1 : read_long_code(unit, at, &code);
    if (code == 0)
        return false;
    if (UNLIKELY(code >= unit->abbreviations.by_code.count))
        return note_bad_die(unit, at, die);
    const struct abbreviation *abbreviation = die->abbreviation = &unit->abbreviations.by_code.items[code];
    const uint8_t *rest = abbreviation->varying_count
                              ? skip_varying_values(unit, die, abbreviation->varying_count)
                              : die->values;
    if (UNLIKELY(!rest || !abbreviation->tag || abbreviation->last_distance > unit->end - rest))
        return note_bad_die(unit, at, die);
    die->end = rest + abbreviation->last_distance;
    return true;
}

const uint8_t *skip_children(const struct unit *unit, const struct die *die);

SPECIALIZED const uint8_t *next_sibling(const struct unit *unit, const struct die *die)
{
    const struct abbreviation *abbreviation = die->abbreviation;
    if (!abbreviation->has_children)
        return die->end;
    if (abbreviation->sibling_from_end) {
        uint64_t offset = load(die->end - abbreviation->sibling_from_end, 4, unit->file->big_endian);
        if (LIKELY(offset < (uint64_t)(unit->end - unit->start) && unit->start + offset >= die->end))
            return unit->start + offset;
    }
    return skip_children(unit, die);
}

static inline bool first_child(const struct unit *unit, const struct die *parent, struct die *child)
{
    return parent->abbreviation->has_children && read_die(unit, parent->end, child);
}

static inline bool next_child(const struct unit *unit, struct die *child)
{
    return read_die(unit, next_sibling(unit, child), child);
}
