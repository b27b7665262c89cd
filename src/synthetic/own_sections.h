/* The sections that the linker makes. They are input sections of the internal object, so that rules and
 * scripts place them like any other; one that stays empty leaves no trace. */
#pragma once

#include "layout/layout.h"

enum own_section {
    OWN_INTERPRETER,
    OWN_PROPERTIES,
    OWN_BUILD_ID,
    OWN_PACKAGE,
    OWN_SYSV_HASH,
    OWN_GNU_HASH,
    OWN_DYNAMIC_SYMBOLS,
    OWN_DYNAMIC_STRINGS,
    OWN_SYMBOL_VERSIONS,
    OWN_VERSION_DEFINITIONS,
    OWN_VERSION_NEEDS,
    OWN_RELOCATIONS,
    OWN_PLT_RELOCATIONS,
    OWN_PACKED_RELOCATIONS,
    OWN_PLT,
    OWN_SECOND_PLT,
    OWN_FRAME_INDEX,
    OWN_SFRAME,
    OWN_PLT_FRAMES,
    OWN_READ_ONLY_COPIES,
    OWN_DYNAMIC,
    OWN_GOT,
    OWN_GOT_PLT,
    OWN_COPIES,
    OWN_COMMENT,
    OWN_ATTRIBUTES,
    OWN_SECTION_COUNT,
};

/* Also defines the symbols that point at them, such as _DYNAMIC. */
void create_own_sections(struct program *program);

/* They are the first to be made, in the order above. */
static inline uint32_t own_id(enum own_section which)
{
    return 1 + which;
}

static inline struct input_section *own_section(const struct layout *layout, enum own_section which)
{
    return &layout->program->sections[own_id(which)];
}

static inline uint64_t own_size(const struct layout *layout, enum own_section which)
{
    return is_live(layout->liveness, own_id(which)) ? own_section(layout, which)->size : 0;
}

static inline uint64_t own_address(const struct layout *layout, enum own_section which)
{
    return layout->section_addresses[own_id(which)];
}

void fill_with_bytes(const struct layout *layout, enum own_section which, const void *bytes, uint64_t size);
void fill_with_generator(const struct layout *layout, enum own_section which,
                         const struct generator *generator);

/* Moves a symbol that create_own_sections defined, if it did. */
void set_own_symbol_offset(const struct program *program, const char *name, uint64_t offset);

/* Sets sh_link and sh_info of the output sections that hold them. */
void link_own_sections(const struct layout *layout, uint32_t version_definition_count,
                       uint32_t version_need_count);
