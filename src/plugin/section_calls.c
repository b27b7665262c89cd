/* The plugin calls that inspect an ELF object's sections, and that set their order or segment. */

#include "plugin/section_calls.h"

#include <stdlib.h>

static struct object *object_behind(const void *handle)
{
    const struct plugin_file *file = handle;
    return file && !file->claimer && !file->object->damage ? file->object : NULL;
}

/* NULL if there is no such section. */
static const struct elf_section *header_of(struct ld_plugin_section section)
{
    const struct object *object = object_behind(section.handle);
    return object && section.shndx < object->file.section_count ? &object->file.sections[section.shndx]
                                                                : NULL;
}

static enum ld_plugin_status get_count(const void *handle, unsigned *count)
{
    const struct object *object = object_behind(handle);
    *count = object ? object->file.section_count : 0;
    return object ? LDPS_OK : LDPS_BAD_HANDLE;
}

#define DEFINE_FIELD_CALL(field, type) \
    static enum ld_plugin_status get_##field(struct ld_plugin_section section, __typeof__(type) *value) \
    { \
        const struct elf_section *header = header_of(section); \
        *value = header ? header->field : 0; \
        return header ? LDPS_OK : LDPS_BAD_HANDLE; \
    }

DEFINE_FIELD_CALL(type, unsigned)
DEFINE_FIELD_CALL(alignment, unsigned)
DEFINE_FIELD_CALL(size, uint64_t)

/* The plugin frees the name. */
static enum ld_plugin_status get_name(struct ld_plugin_section section, char **name)
{
    if (!header_of(section))
        return LDPS_BAD_HANDLE;
    *name = strdup(elf_section_name(&object_behind(section.handle)->file, section.shndx));
    return *name ? LDPS_OK : LDPS_ERR;
}

static enum ld_plugin_status get_contents(struct ld_plugin_section section, const unsigned char **contents,
                                          size_t *size)
{
    const struct elf_section *header = header_of(section);
    if (!header)
        return LDPS_BAD_HANDLE;
    bool is_stored = section.shndx != 0 && header->type != SHT_NOBITS;
    *contents = is_stored ? elf_section_contents(&object_behind(section.handle)->file, section.shndx) : NULL;
    *size = is_stored ? header->size : 0;
    return LDPS_OK;
}

static struct plugin_placement *plugin_placement_of(struct ld_plugin_section section)
{
    if (!header_of(section))
        return NULL;
    struct object *object = object_behind(section.handle);
    if (!object->plugin_placements)
        object->plugin_placements = NEW_ARRAY(struct plugin_placement, object->file.section_count);
    return &object->plugin_placements[section.shndx];
}

/* Nothing is laid out before all symbols are read, so these permissions need no action. */
static enum ld_plugin_status allow(void)
{
    return LDPS_OK;
}

static enum ld_plugin_status update_order(const struct ld_plugin_section *sections, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        struct plugin_placement *placement = plugin_placement_of(sections[i]);
        if (!placement)
            return LDPS_BAD_HANDLE;
        placement->order = i + 1;
    }
    return LDPS_OK;
}

static enum ld_plugin_status give_own_segment(const char *name, uint64_t flags, uint64_t alignment,
                                              const struct ld_plugin_section *sections, unsigned count)
{
    if (alignment > 1U << MAX_ALIGNMENT_LOG2 || (alignment && !is_power_of_two(alignment)))
        return LDPS_ERR;
    struct unique_segment *segment = NEW(struct unique_segment);
    *segment = (struct unique_segment){ copy_text(name, strlen(name)), flags, alignment };
    for (unsigned i = 0; i < count; i++) {
        struct plugin_placement *placement = plugin_placement_of(sections[i]);
        if (!placement)
            return LDPS_BAD_HANDLE;
        placement->segment = segment;
    }
    return LDPS_OK;
}

void offer_section_calls(transfer_vector *calls)
{
    OFFER_CALL(calls, LDPT_GET_INPUT_SECTION_COUNT, tv_get_input_section_count, get_count);
    OFFER_CALL(calls, LDPT_GET_INPUT_SECTION_TYPE, tv_get_input_section_type, get_type);
    OFFER_CALL(calls, LDPT_GET_INPUT_SECTION_NAME, tv_get_input_section_name, get_name);
    OFFER_CALL(calls, LDPT_GET_INPUT_SECTION_CONTENTS, tv_get_input_section_contents, get_contents);
    OFFER_CALL(calls, LDPT_GET_INPUT_SECTION_ALIGNMENT, tv_get_input_section_alignment, get_alignment);
    OFFER_CALL(calls, LDPT_GET_INPUT_SECTION_SIZE, tv_get_input_section_size, get_size);
    OFFER_CALL(calls, LDPT_ALLOW_SECTION_ORDERING, tv_allow_section_ordering, allow);
    OFFER_CALL(calls, LDPT_UPDATE_SECTION_ORDER, tv_update_section_order, update_order);
    OFFER_CALL(calls, LDPT_ALLOW_UNIQUE_SEGMENT_FOR_SECTIONS, tv_allow_unique_segment_for_sections, allow);
    OFFER_CALL(calls, LDPT_UNIQUE_SEGMENT_FOR_SECTIONS, tv_unique_segment_for_sections, give_own_segment);
}
