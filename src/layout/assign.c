/* The default rules: a family goes to its conventional output section, and any other section to one of
 * its own name. */
#include "base/scheduler.h"
#include "layout/layout.h"
#include "sections/relocations.h"

enum {
    NO_RULE = 0,
    RULE_BY_NAME = UINT32_MAX,
};

/* Sections of one name share an output only if these flags agree. */
static const uint64_t separating_flags = SHF_ALLOC | SHF_TLS;

struct assigner {
    struct layout *layout;
    struct program *program;
    uint32_t family_rules[FAMILY_COUNT];
    struct string_map outputs; /* By flags and name. */
};

struct output_section *find_output(const struct layout *layout, const char *name)
{
    return string_map_find(&layout->outputs_by_name, name, strlen(name));
}

static struct output_section *create_output(struct layout *layout, const char *name, uint64_t flags)
{
    struct output_section *output = NEW(struct output_section);
    *output = (struct output_section){
        .name = name, .number = layout->outputs.count, .flags = flags, .alignment = 1
    };
    PUSH(&layout->outputs, output);
    return output;
}

struct output_section *append_group_output(struct layout *layout, uint32_t number)
{
    struct output_section *output = create_output(layout, ".group", 0);
    output->type = SHT_GROUP;
    output->alignment = output->entry_size = 4;
    output->index = 1 + number;
    return output;
}

struct output_section *append_output(struct layout *layout, const char *name, uint32_t type,
                                     uint64_t alignment)
{
    struct output_section *output = create_output(layout, name, 0);
    output->type = type;
    output->alignment = alignment;
    output->index = layout->header_count++;
    *string_map_slot(&layout->outputs_by_name, name, strlen(name)) = output;
    return output;
}

static struct output_section *output_named(struct assigner *assigner, const char *name, uint64_t flags)
{
    size_t length = strlen(name);
    char *key = allocate(length + 1);
    key[length] = (char)((flags & SHF_ALLOC ? 1 : 0) | (flags & SHF_TLS ? 2 : 0));
    void **known = string_map_slot(&assigner->outputs, memcpy(key, name, length), length + 1);
    if (!*known)
        *known = create_output(assigner->layout, name, flags & separating_flags);
    return *known;
}

static uint32_t add_rule(struct layout *layout, struct output_section *output, enum sort_key sort)
{
    PUSH(&output->rules, layout->rules.count);
    PUSH(&layout->rules, (struct rule){ .output = output, .sort = sort });
    return layout->rules.count - 1;
}

static uint64_t flags_of_family(enum family family)
{
    if (family == FAMILY_TDATA || family == FAMILY_TBSS || family == FAMILY_TLS_COMMON)
        return SHF_ALLOC | SHF_TLS;
    return family < FAMILY_COMMENT ? SHF_ALLOC : 0;
}

static enum sort_key sort_of_family(enum family family)
{
    if (family >= FAMILY_INIT_ARRAY && family <= FAMILY_DTORS)
        return SORT_BY_INIT_PRIORITY;
    if (family == FAMILY_INIT || family == FAMILY_FINI || family == FAMILY_EH_FRAME
        || family >= FAMILY_COMMENT)
        return SORT_NEVER;
    return family == FAMILY_TEXT_SORTED ? SORT_BY_NAME : SORT_UNSPECIFIED;
}

static void add_family_rules(struct assigner *assigner)
{
    for (enum family family = FAMILY_NONE + 1; family < FAMILY_COUNT; family++) {
        struct output_section *output =
            output_named(assigner, families[family].output_name, flags_of_family(family));
        assigner->family_rules[family] = add_rule(assigner->layout, output, sort_of_family(family));
    }
    for (enum family family = FAMILY_TEXT_UNLIKELY; family <= FAMILY_TEXT_HOT; family++) {
        if (!assigner->program->options->reorder_text)
            assigner->family_rules[family] = assigner->family_rules[FAMILY_TEXT];
    }
}

/* The lists in crtbegin.o and crtend.o hold end marks, not functions. */
static bool belongs_to_runtime(const struct linked_object *object)
{
    const char *name =
        file_name_of(object->source->member_name ? object->source->member_name : object->source->path);
    return glob_matches("*crtbegin.o", name, strlen(name)) || glob_matches("*crtbegin?.o", name, strlen(name))
           || glob_matches("*crtend.o", name, strlen(name)) || glob_matches("*crtend?.o", name, strlen(name));
}

/* .ctors runs backwards and .init_array forwards, so entries that move over have to be turned round. */
static void reverse_entries(const struct program *program, struct input_section *section)
{
    size_t word = program->target->format->word_size;
    if (section->size <= word || section->size % word || !section->contents)
        return;
    struct elf_relocation *relocations = own_relocations(section, program->target);
    for (size_t i = 0; i < section->relocation_count; i++)
        relocations[i].offset = section->size - word - relocations[i].offset;
    uint8_t *reversed = allocate(section->size);
    for (size_t offset = 0; offset < section->size; offset += word)
        memcpy(reversed + section->size - word - offset, section->contents + offset, word);
    section->contents = reversed;
}

static uint32_t default_rule(const struct assigner *assigner, const struct linked_object *object,
                             struct input_section *section)
{
    enum family family = section->family;
    if (assigner->program->options->kind == OUTPUT_RELOCATABLE && !is_common_family(family))
        return RULE_BY_NAME;
    if (family == FAMILY_NONE || (section->flags & separating_flags) != flags_of_family(family))
        return RULE_BY_NAME;
    if ((family == FAMILY_CTORS || family == FAMILY_DTORS) && assigner->program->options->ctors_in_init_array
        && !belongs_to_runtime(object)) {
        reverse_entries(assigner->program, section);
        family = family == FAMILY_CTORS ? FAMILY_INIT_ARRAY : FAMILY_FINI_ARRAY;
    }
    return assigner->family_rules[family];
}

static void assign_object(void *context, size_t rank)
{
    const struct assigner *assigner = context;
    const struct linked_object *object = &assigner->program->objects.items[rank];
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        struct input_section *section = &assigner->program->sections[id];
        if (section->kind != SECTION_UNUSED)
            assigner->layout->section_rules[id] = default_rule(assigner, object, section);
    }
}

static uint32_t rule_for_named(struct layout *layout, struct output_section *output)
{
    if (!output->rule_by_name)
        output->rule_by_name = add_rule(layout, output, SORT_NEVER);
    return output->rule_by_name;
}

static void assign_by_name(struct assigner *assigner, uint32_t id)
{
    const struct input_section *section = &assigner->program->sections[id];
    const char *name = section_name(object_of(assigner->program, section), section);
    /* In a relocatable output these keep their identity, so that the next link can still drop them. */
    bool stays_apart =
        surviving_group(assigner->program, section)
        || (assigner->program->options->kind == OUTPUT_RELOCATABLE && (section->flags & SHF_LINK_ORDER));
    struct output_section *output =
        stays_apart ? create_output(assigner->layout, name, section->flags & separating_flags)
                    : output_named(assigner, name, section->flags);
    assigner->layout->section_rules[id] = rule_for_named(assigner->layout, output);
}

void assign_sections(struct layout *layout, struct program *program)
{
    const struct options *options = program->options;
    const struct target *target = program->target;
    if (program->inputs->script.has_sections)
        fatal("SECTIONS in a linker script is not supported");
    layout->program = program;
    layout->max_page_size = options->max_page_size ? options->max_page_size
                                                   : MAX(target->max_page_size, options->common_page_size);
    layout->common_page_size =
        MIN(options->common_page_size ? options->common_page_size : target->common_page_size,
            layout->max_page_size);
    layout->image_base = options->image_base.given          ? options->image_base.value
                         : is_position_independent(options) ? 0
                                                            : target->image_base;
    layout->section_rules = NEW_ARRAY(uint32_t, program->section_count);
    PUSH(&layout->rules, (struct rule){ 0 }); /* NO_RULE */

    struct assigner assigner = { .layout = layout, .program = program };
    add_family_rules(&assigner);
    parallel_for(program->objects.count, assign_object, &assigner);
    for (uint32_t id = 1; id < program->section_count; id++) {
        if (layout->section_rules[id] == RULE_BY_NAME)
            assign_by_name(&assigner, id);
    }
}
