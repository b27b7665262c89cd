/* Synthetic sections are those that the linker makes, such as the GOT. They are input sections of the
 * internal object, so rules and scripts place them like any other. One that stays empty is left out of the
 * output. */
#pragma once

#include "layout/layout.h"

enum synthetic_section {
    SYNTHETIC_INTERPRETER,
    SYNTHETIC_PROPERTIES,
    SYNTHETIC_BUILD_ID,
    SYNTHETIC_PACKAGE,
    SYNTHETIC_MEMORY_TAGGING,
    SYNTHETIC_SYSV_HASH,
    SYNTHETIC_GNU_HASH,
    SYNTHETIC_DYNAMIC_SYMBOLS,
    SYNTHETIC_DYNAMIC_STRINGS,
    SYNTHETIC_SYMBOL_VERSIONS,
    SYNTHETIC_VERSION_DEFINITIONS,
    SYNTHETIC_VERSION_NEEDS,
    SYNTHETIC_RELOCATIONS,
    SYNTHETIC_PLT_RELOCATIONS,
    SYNTHETIC_RELR,
    SYNTHETIC_PLT,
    SYNTHETIC_SECOND_PLT,
    SYNTHETIC_EH_FRAME_HDR,
    SYNTHETIC_SFRAME,
    SYNTHETIC_EXCEPTION_INDEX,
    SYNTHETIC_PLT_FRAMES,
    SYNTHETIC_READ_ONLY_COPIES,
    SYNTHETIC_DYNAMIC,
    SYNTHETIC_GOT,
    SYNTHETIC_GOT_PLT,
    SYNTHETIC_COPIES,
    SYNTHETIC_COMMENT,
    SYNTHETIC_ATTRIBUTES,
    SYNTHETIC_SECTION_COUNT,
};

/* Creates them all, empty, and defines the symbols that point at them, such as _DYNAMIC. */
void create_synthetic_sections(struct program *program);

/* The synthetic sections have the first section ids, in the order of the enum. */
static inline uint32_t synthetic_id(enum synthetic_section which)
{
    return 1 + which;
}

static inline struct input_section *writable_synthetic_section(struct program *program,
                                                               enum synthetic_section which)
{
    return &WRITABLE(program->sections)[synthetic_id(which)];
}

static inline const struct input_section *synthetic_section(const struct layout *layout,
                                                            enum synthetic_section which)
{
    return &layout->program->sections[synthetic_id(which)];
}

static inline uint64_t synthetic_size(const struct layout *layout, enum synthetic_section which)
{
    return is_live(layout->liveness, synthetic_id(which)) ? synthetic_section(layout, which)->size : 0;
}

static inline uint64_t synthetic_address(const struct layout *layout, enum synthetic_section which)
{
    return layout->section_addresses[synthetic_id(which)];
}

void fill_with_bytes(struct program *program, enum synthetic_section which, const void *bytes, uint64_t size);
void fill_with_generator(struct program *program, enum synthetic_section which,
                         const struct generator *generator);

/* Moves a symbol that create_synthetic_sections defined, if it did. */
void set_synthetic_symbol_offset(struct program *program, const char *name, uint64_t offset);

/* Sets sh_link and sh_info of the output sections that hold synthetic sections. */
void link_synthetic_sections(struct layout *layout, uint32_t version_definition_count,
                             uint32_t version_need_count);

/* The one that _GLOBAL_OFFSET_TABLE_ is in. */
static inline enum synthetic_section section_of_got_base(const struct target *target)
{
    return target->base_is_in_got ? SYNTHETIC_GOT : SYNTHETIC_GOT_PLT;
}
