/* What is being linked: the chosen objects and libraries, their sections, and every symbol's meaning. */
#pragma once

#include "base/arena.h"
#include "read/inputs.h"
#include "sections/load.h"
#include "sections/shrunk.h"
#include "symbols/symbol.h"

enum {
    /* The first object holds the synthetic sections and the linker's symbols. Its sections have the lowest
     * ids. */
    INTERNAL_OBJECT = 0,
    MAX_INTERNAL_SECTIONS = 48,
};

/* An anchor says where a symbol that the linker defines will point. Layout works out the address. */
enum anchor_kind {
    ANCHOR_NONE, /* The symbol is undefined, or has a section or an absolute value like any other. */
    ANCHOR_IMAGE_START,
    ANCHOR_TEXT_END,
    ANCHOR_DATA_END,
    ANCHOR_BSS_START,
    ANCHOR_BSS_END,
    ANCHOR_IMAGE_END,
    ANCHOR_SECTION_START,
    ANCHOR_SECTION_END,
    ANCHOR_TLS_BASE,
    ANCHOR_GLOBAL_POINTER,
    ANCHOR_ASSIGNMENT,
};

struct anchor {
    enum anchor_kind kind;
    const char *section_name;
    id_vector enclosed;         /* For __start_ and __stop_: the input sections of that name. */
    struct symbol overridden;   /* The symbol as it was before the linker defined it. */
    const char *versioned_name; /* For an assignment: "name@VERSION" or "name@@VERSION", if it has one. */
    const struct assignment *provider; /* The PROVIDE that defines the symbol, or NULL. */
};

/* A second strong definition of a symbol. The symbol itself records the first. */
struct duplicate {
    uint32_t symbol;
    uint32_t object;
    uint32_t index;
};

/* A shared library refers to a name that no library defines. */
struct library_need {
    uint32_t symbol; /* "name@VERSION", if it asks for a version. */
    uint32_t plain_name;
    uint32_t library; /* An index into `inputs->libraries`. */
};

/* A DT_NEEDED entry whose library is nowhere to be found. */
struct missing_library {
    const char *name;
    const struct library *user;
};

struct common_shape {
    uint64_t size;
    uint64_t alignment;
    /* Some object needs it within reach of a 32-bit offset, so it cannot be a large common symbol. */
    bool is_near;
};

struct version_definition {
    const char *name;
    const string_vector *parents; /* May be NULL. */
};

/* The tables point to const. Only code that has a non-const program can change them, through WRITABLE. */
struct program {
    const struct options *options;
    const struct target *target;
    const struct inputs *inputs;
    const struct processor_needs *processor; /* NULL until the objects' needs are merged. */
    /* With LTO, resolution runs twice. This is the first result, or NULL. */
    const struct program *before_plugins;

    /* An object's index is its rank. The order is that in which GNU ld would load them. */
    VECTOR(const struct linked_object) objects;
    VECTOR(struct library *) libraries;
    /* See late_members.h. If set, a weak definition may have lost to an object of higher rank. */
    bool has_late_members;
    bool is_dynamic; /* The output has a .dynamic section. */
    bool has_loader; /* A dynamic loader will bind symbols at run time, which is not so in a static PIE. */

    const struct symbol *symbols;
    uint32_t global_count;
    uint32_t symbol_count;
    id_vector share_owners; /* For each share of symbols, the rank of its object. See shares.h. */
    VECTOR(const struct anchor) anchors; /* By index in the internal object's symbol table. */
    VECTOR(const struct elf_symbol) internal_symbols;
    id_vector internal_ids;
    /* By name: the merged size and alignment, where common symbols disagree. */
    struct string_map common_shapes;
    VECTOR(struct duplicate) duplicates; /* They are reported in this order once sections are loaded. */
    struct string_map warnings;          /* By name, the texts of .gnu.warning sections. */

    VECTOR(struct missing_library) missing_libraries;
    VECTOR(struct library_need) open_needs; /* No library defines these, but the output still may. */
    /* Nothing defines these. They are reported with the objects' undefined symbols. */
    VECTOR(struct library_need) unmet_needs;

    struct export_rules *export_rules;
    /* By name: the version that a plain definition takes over from a name@@VERSION that it beat. */
    struct string_map inherited_versions;
    /* The versions that the output defines. The first has version index 2. */
    VECTOR(struct version_definition) versions;
    const uint16_t *symbol_versions; /* By symbol id: the version index of a definition, or 0. */

    const struct input_section *sections;
    uint32_t section_count;
    const struct shrunk_section **shrunk_sections; /* By id. NULL unless this link may shorten code. */
};

static inline const struct symbol_table *owner_table(const struct program *program,
                                                     const struct symbol *symbol)
{
    if (symbol->strength == STRENGTH_SHARED)
        return &program->libraries.items[symbol->file]->table;
    return &program->objects.items[symbol->file].source->table;
}

static inline const struct elf_symbol *symbol_record(const struct program *program,
                                                     const struct symbol *symbol)
{
    return &owner_table(program, symbol)->symbols[symbol->index];
}

/* The symbol's offset in its section, or its value if it is absolute. */
static inline uint64_t symbol_offset(const struct program *program, const struct symbol *symbol)
{
    return symbol->strength == STRENGTH_COMMON ? 0 : symbol_record(program, symbol)->value;
}

/* Symbol + addend in a section whose parts move separately: the offset that chooses a part, and a distance
 * from wherever that offset ends up. */
struct chosen_offset {
    uint64_t offset;
    int64_t distance;
};

/* A section symbol's addend helps to choose. A label's does not, and nor does what leads to before the
 * section's start, which counts from its first part. */
static inline struct chosen_offset choose_offset(const struct program *program, const struct symbol *symbol,
                                                 int64_t addend)
{
    uint64_t value = symbol_offset(program, symbol);
    uint64_t offset = MAX((int64_t)(value + (symbol->type == STT_SECTION ? addend : 0)), 0);
    return (struct chosen_offset){ offset, (int64_t)(value + addend - offset) };
}

/* NULL unless the target has shortened the section's code. */
static inline const struct shrunk_section *shrunk_of(const struct program *program, uint32_t section)
{
    return UNLIKELY(program->shrunk_sections) ? program->shrunk_sections[section] : NULL;
}

static inline uint64_t offset_after_shrinking(const struct program *program, uint32_t section,
                                              uint64_t offset)
{
    const struct shrunk_section *shrunk = shrunk_of(program, section);
    return shrunk ? offset_in_shrunk(shrunk, offset) : offset;
}

/* What remains of the `size` bytes at an offset of the input. */
static inline uint64_t size_after_shrinking(const struct program *program, uint32_t section, uint64_t offset,
                                            uint64_t size)
{
    const struct shrunk_section *shrunk = shrunk_of(program, section);
    return shrunk ? offset_in_shrunk(shrunk, offset + size) - offset_in_shrunk(shrunk, offset) : size;
}

/* The size of its `contents`, to which its symbols and relocations refer. */
static inline uint64_t input_size(const struct program *program, const struct input_section *section)
{
    if (section->kind == SECTION_MERGED)
        return section->merged->input_size;
    if (section->kind == SECTION_FRAMES)
        return section->frames->input_size;
    return section->is_shrunk ? program->shrunk_sections[section - program->sections]->input_size
                              : section->size;
}

/* A sort key that orders by section id, and then by offset. Offsets beyond 4 GiB compare equal. */
static inline uint64_t place_key(uint32_t section, uint64_t offset)
{
    return (uint64_t)section << 32 | MIN(offset, UINT32_MAX);
}

/* Each symbol is owned by exactly one entry in one file's symbol table. Listing symbols by owner gives an
 * order that does not depend on thread timing. */
static inline bool object_owns(const struct symbol *symbol, uint32_t rank, uint32_t index)
{
    return symbol->file == rank && symbol->index == index && symbol->strength != STRENGTH_SHARED;
}

static inline bool library_owns(const struct symbol *symbol, uint32_t rank, uint32_t index)
{
    return symbol->file == rank && symbol->index == index && symbol->strength == STRENGTH_SHARED;
}

static inline const struct linked_object *object_of(const struct program *program,
                                                    const struct input_section *section)
{
    return &program->objects.items[section->object];
}

static inline const struct interned *global_name(const struct program *program, uint32_t id)
{
    return interned_at(program->inputs->names.table, id);
}

/* Returns the id of a global symbol, or zero if no linked file mentions the name. Symbol 0 always exists, and
 * is undefined and without flags. */
static inline uint32_t find_symbol(const struct program *program, const char *name)
{
    uint32_t id = find_name(&program->inputs->names, name);
    if (id == 0 || id >= program->global_count)
        return 0;
    return program->symbols[id].flags & (SYMBOL_IN_OBJECT | SYMBOL_IN_LIBRARY) ? id : 0;
}

static inline struct common_shape shape_of_common(const struct program *program, uint32_t id)
{
    const struct interned *name = global_name(program, id);
    const struct common_shape *others = string_map_find(&program->common_shapes, name->text, name->length);
    const struct elf_symbol *own = symbol_record(program, &program->symbols[id]);
    return (struct common_shape){ MAX(others ? others->size : 0, own->size),
                                  MAX(others ? others->alignment : 0, own->value),
                                  others && others->is_near };
}

/* The record that results from merging all common symbols of this name. */
static inline struct elf_symbol merged_common(const struct program *program, uint32_t id)
{
    struct elf_symbol merged = *symbol_record(program, &program->symbols[id]);
    struct common_shape shape = shape_of_common(program, id);
    merged.size = shape.size;
    merged.value = shape.alignment;
    merged.section = shape.is_near ? SHN_COMMON : merged.section;
    return merged;
}

static inline bool allocates_commons(const struct program *program)
{
    return program->options->kind != OUTPUT_RELOCATABLE || program->options->define_common
           || program->inputs->script.force_common_allocation;
}

static inline uint64_t size_of_symbol(const struct program *program, const struct symbol *symbol)
{
    /* Assemblers may name a section in place of the one symbol that fills it. */
    if (symbol->type == STT_SECTION)
        return program->sections[symbol->section].size;
    const struct elf_symbol *record = symbol_record(program, symbol);
    return size_after_shrinking(program, symbol->section, record->value, record->size);
}

/* Whether the object holds real code, so that its properties and attributes count. The internal object,
 * --just-symbols files and binary files do not. */
static inline bool is_compiled_object(const struct linked_object *object)
{
    return object->rank != INTERNAL_OBJECT && !object->source->only_symbols && !object->source->only_data;
}

/* In a relocatable output, the number of the section's group if the group is kept as a group; otherwise
 * zero. */
static inline uint32_t surviving_group(const struct program *program, const struct input_section *section)
{
    const struct object *source = object_of(program, section)->source;
    if (program->options->kind != OUTPUT_RELOCATABLE || !source->section_groups
        || !(section->flags & SHF_GROUP))
        return 0;
    if (program->options->force_group_allocation || program->inputs->script.force_group_allocation)
        return 0;
    uint32_t group = source->section_groups[section->index];
    return group && source->file.sections[source->groups.items[group - 1].section].type == SHT_GROUP ? group
                                                                                                     : 0;
}
