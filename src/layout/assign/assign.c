/* Chooses the rule of each input section, and creates output sections for the orphans. */
#include "layout/assign/assign.h"

#include "base/scheduler.h"
#include "layout/assign/boundaries.h"
#include "layout/assign/discard.h"
#include "layout/assign/format.h"
#include "layout/assign/implicit_scripts.h"
#include "layout/assign/script_rules.h"
#include "layout/assign/wishes.h"
#include "layout/order/requested_order.h"
#include "layout/outputs.h"
#include "sections/load.h"
#include "sections/relocations.h"

/* Sections with the same name share an output section only if they agree in these bits, their content
 * class. */
enum content_class {
    CONTENT_KNOWN = 1 << 0,
    CONTENT_ALLOCATED = 1 << 1,
    CONTENT_LOADED = 1 << 2, /* It is not SHT_NOBITS. This counts only if a script gives the layout. */
    CONTENT_THREAD_LOCAL = 1 << 3,
    CONTENT_NOTE = 1 << 4, /* This counts only under -r. */
    CONTENT_CLASS_COUNT = 1 << 5,
};

static const uint64_t separating_flags = SHF_ALLOC | SHF_TLS;

struct assigner {
    struct layout *layout;
    struct program *program;
    struct matcher matcher;
    struct pattern_set unique_names;
    uint32_t family_rules[FAMILY_COUNT];
    id_vector target_rules; /* By the target's row, if the default layout gathers under it; or zero. */
    struct string_map outputs[CONTENT_CLASS_COUNT]; /* The default layout's, by class and name. */
    struct string_map described;                    /* The script's outputs, by name. */
    atomic_uchar *content_classes; /* By output number: the union of its members' content classes. */
    struct implicit_scripts implicit;
};

static unsigned content_class_of(uint64_t flags, bool has_contents)
{
    return CONTENT_KNOWN | (flags & SHF_ALLOC ? CONTENT_ALLOCATED | (has_contents ? CONTENT_LOADED : 0) : 0)
           | (flags & SHF_TLS ? CONTENT_THREAD_LOCAL : 0);
}

static struct output_section *output_named(struct assigner *assigner, const char *name, uint64_t flags)
{
    void **known = string_map_slot(&assigner->outputs[content_class_of(flags, false)], name, strlen(name));
    if (!*known)
        *known = create_output(assigner->layout, name, flags & separating_flags);
    return *known;
}

static uint64_t flags_of_family(enum family family)
{
    if (family_has(family, NAME_THREAD_LOCAL))
        return SHF_ALLOC | SHF_TLS;
    return is_unallocated_family(family) ? 0 : SHF_ALLOC;
}

static enum sort_key sort_of_family(enum family family)
{
    if (family_has(family, NAME_SORTED_BY_PRIORITY))
        return SORT_BY_INIT_PRIORITY;
    if (family_has(family, NAME_NEVER_SORTED | NAME_ONE_FUNCTION) || !flags_of_family(family))
        return SORT_NEVER;
    return family_has(family, NAME_SORTED_BY_NAME) ? SORT_BY_NAME : SORT_UNSPECIFIED;
}

static struct output_section *output_of_family(struct assigner *assigner, enum family family)
{
    static const struct unique_segment unlikely_segment = { 0 };
    const struct placement_options *options = &assigner->program->options->placement;
    bool has_unique_segment = family == FAMILY_TEXT_UNLIKELY && options->unlikely_text_segment;
    bool keeps_name = has_unique_segment || (is_text_prefix_family(family) && options->keep_text_prefixes);
    struct output_section *output = output_named(
        assigner, keeps_name ? known_sections[family].name : output_name_of(&known_sections[family]),
        flags_of_family(family));
    output->unique_segment = has_unique_segment ? &unlikely_segment : NULL;
    return output;
}

static void add_family_rules(struct assigner *assigner)
{
    for (enum family family = FAMILY_NONE + 1; family < FAMILY_COUNT; family++) {
        struct output_section *output = output_of_family(assigner, family);
        assigner->family_rules[family] = add_rule(
            assigner->layout, (struct rule){ .output = output, .sorting.first = sort_of_family(family) });
    }
    for (enum family family = 0; family < FAMILY_COUNT; family++) {
        if (!is_text_prefix_family(family))
            continue;
        const struct output_section *output =
            assigner->layout->rules.items[assigner->family_rules[family]].output;
        if (!assigner->program->options->reorder_text && is_named_for(output, FAMILY_TEXT))
            assigner->family_rules[family] = assigner->family_rules[FAMILY_TEXT];
    }
}

/* There may be such a section for each function, and a rule takes them faster than their wishes would. */
static void add_target_rules(struct assigner *assigner)
{
    FOR_EACH_TARGET_ROW(row, assigner->program->target) {
        bool gathers = row->read_only.zone && row->match == MATCH_PREFIX && assigner->described.count == 0;
        PUSH(&assigner->target_rules,
             gathers
                 ? rule_for_named(assigner->layout, output_named(assigner, output_name_of(row), SHF_ALLOC))
                 : 0);
    }
}

static uint32_t rule_of_target_row(const struct assigner *assigner, const struct linked_object *object,
                                   const struct input_section *section)
{
    const struct target *target = assigner->program->target;
    if (!target->sections || (section->flags & separating_flags) != SHF_ALLOC)
        return RULE_BY_NAME;
    const struct known_section *row = section->is_exception_index
                                          ? exception_index_row(target)
                                          : target_row_matching(target, section_name(object, section));
    uint32_t rule = row ? assigner->target_rules.items[row - target->sections] : 0;
    return rule ? rule : RULE_BY_NAME;
}

/* The .ctors and .dtors of crtbegin.o and crtend.o hold end markers, not functions, so they must stay where
 * they are. */
static bool belongs_to_runtime(const struct linked_object *object)
{
    const char *name = file_name_of(name_for_patterns(object->source));
    return glob_matches("*crtbegin.o", name, strlen(name)) || glob_matches("*crtbegin?.o", name, strlen(name))
           || glob_matches("*crtend.o", name, strlen(name)) || glob_matches("*crtend?.o", name, strlen(name));
}

/* .ctors runs backwards and .init_array forwards, so the entries of a section that moves from one to the
 * other are reversed. */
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
    if (assigner->layout->follows_script || (is_relocatable(assigner->layout) && !is_common_family(family)))
        return RULE_BY_NAME;
    if (family == FAMILY_NONE)
        return rule_of_target_row(assigner, object, section);
    if ((section->flags & separating_flags) != flags_of_family(family))
        return RULE_BY_NAME;
    if ((family == FAMILY_CTORS || family == FAMILY_DTORS) && assigner->program->options->ctors_in_init_array
        && !belongs_to_runtime(object)) {
        reverse_entries(assigner->program, section);
        family = family == FAMILY_CTORS ? FAMILY_INIT_ARRAY : FAMILY_FINI_ARRAY;
    }
    return assigner->family_rules[family];
}

static bool is_unique(const struct assigner *assigner, const struct input_section *section)
{
    if (LIKELY(assigner->unique_names.patterns.count == 0))
        return false;
    const char *name = section_name(object_of(assigner->program, section), section);
    return pattern_set_find(&assigner->unique_names, name, strlen(name)) != NO_PATTERN;
}

static const struct unique_segment *unique_segment_of(const struct linked_object *object,
                                                      const struct input_section *section)
{
    const struct plugin_placement *placement = plugin_placement_of(object, section);
    return placement ? placement->segment : NULL;
}

/* KEEP counts even if an earlier statement has taken the section. */
static void keep_if_asked(const struct object_matcher *matcher, struct input_section *section,
                          const struct selector *selector)
{
    while (selector && !selector->statement->input_sections->keep)
        selector = next_selector(matcher, section, selector);
    if (selector)
        section->flags |= SHF_GNU_RETAIN;
}

static uint32_t script_rule(const struct assigner *assigner, const struct selector *selector,
                            struct input_section *section)
{
    if ((section->family == FAMILY_CTORS && is_named_for(selector->output, FAMILY_INIT_ARRAY))
        || (section->family == FAMILY_DTORS && is_named_for(selector->output, FAMILY_FINI_ARRAY)))
        reverse_entries(assigner->program, section);
    /* The output is READONLY. The relocation scan has to know that the loader cannot simply write there. */
    if (selector->section->read_only && section->object != INTERNAL_OBJECT)
        section->flags &= ~(uint32_t)SHF_WRITE;
    atomic_uchar *held = &assigner->content_classes[selector->output->number];
    unsigned content_class = content_class_of(section->flags, section->contents);
    if (section->object != INTERNAL_OBJECT && (content_class & ~*held))
        *held |= content_class;
    return selector->rule;
}

static bool is_orphan(const struct assigner *assigner, const struct input_section *section)
{
    if (is_common_family(section->family))
        return false;
    if (assigner->layout->follows_script)
        return true;
    const char *name = section_name(object_of(assigner->program, section), section);
    return !gathering_row(assigner->program->target, section->family, name)
           && section->object != INTERNAL_OBJECT && !is_debug_name(name);
}

/* NO_RULE if the section is to be discarded. */
static uint32_t choose_rule(const struct assigner *assigner, const struct object_matcher *matcher,
                            struct input_section *section)
{
    const struct options *options = assigner->program->options;
    const struct selector *selector = next_selector(matcher, section, NULL);
    /* Scripts that load "*(.*)" do not expect the linker's own .comment in the image. */
    while (UNLIKELY(is_linker_comment(section)) && selector && selector->output
           && !is_named_for(selector->output, FAMILY_COMMENT))
        selector = next_selector(matcher, section, selector);
    if (UNLIKELY(section->object == INTERNAL_OBJECT) && !selector)
        selector = selector_by_other_name(matcher, section);
    if (selector && (options->gc_sections || options->icf != ICF_NONE))
        keep_if_asked(matcher, section, selector);
    if (selector && yields_to_default_layout(&assigner->implicit, selector, section))
        selector = NULL;
    if (selector && !selector->output)
        return NO_RULE;
    if (unique_segment_of(matcher->object, section))
        return RULE_BY_NAME;
    if (is_unique(assigner, section) || surviving_group(assigner->program, section))
        return RULE_OF_ITS_OWN;
    if (selector)
        return script_rule(assigner, selector, section);
    if (UNLIKELY(options->placement.orphan_handling == ORPHANS_DISCARDED) && is_orphan(assigner, section))
        return NO_RULE;
    return default_rule(assigner, matcher->object, section);
}

static void assign_object(void *context, size_t rank)
{
    const struct assigner *assigner = context;
    struct program *program = assigner->program;
    struct linked_object *object = &WRITABLE(program->objects.items)[rank];
    struct object_matcher matcher = matcher_for_object(&assigner->matcher, object);
    uint32_t *rules = WRITABLE(assigner->layout->section_rules);
    if (object->source->plugin_placements)
        assigner->layout->has_plugin_placements = true;
    bool has_discarded = false;
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        if (program->sections[id].kind == SECTION_UNUSED)
            continue;
        rules[id] = choose_rule(assigner, &matcher, &WRITABLE(program->sections)[id]);
        if (rules[id] == NO_RULE) {
            discard_section(program, id);
            has_discarded = true;
        }
    }
    if (has_discarded)
        forget_discarded_sections(program, object);
}

/* An orphan joins the script's section of the same name, unless that holds another class of contents. */
static struct output_section *described_namesake(const struct assigner *assigner, const char *name,
                                                 const struct input_section *section)
{
    struct output_section *output = string_map_find(&assigner->described, name, strlen(name));
    if (output && output->is_appended && default_layout_takes(assigner->layout, section))
        return NULL;
    if (!output || section->object == INTERNAL_OBJECT || is_common_family(section->family))
        return output;
    unsigned held = assigner->content_classes[output->number];
    unsigned content_class = content_class_of(section->flags, section->contents);
    FOR_EACH(statement, &output->description->statements) {
        if (is_datum(statement) ? !held || !(content_class & CONTENT_LOADED)
                                : output->description->no_load && statement->kind != STATEMENT_INPUT_SECTIONS)
            return NULL;
    }
    return held == 0 || (held == content_class && !output->description->no_load) ? output : NULL;
}

/* Tools expect one exception index for a section of code, so its pieces are joined where the code's are. */
static bool stays_apart_for_its_order(const struct assigner *assigner, const struct input_section *section)
{
    if (!is_relocatable(assigner->layout) || !(section->flags & SHF_LINK_ORDER))
        return false;
    const struct linked_object *object = object_of(assigner->program, section);
    uint32_t code = object->section_ids[section_header(object, section)->link];
    return !section->is_exception_index || !code || is_unique(assigner, &assigner->program->sections[code]);
}

static const char *orphan_name(const struct program *program, const struct input_section *section)
{
    return is_common_family(section->family) ? output_name_of(&known_sections[section->family])
                                             : section_name(object_of(program, section), section);
}

static struct wish wish_to_share(const struct assigner *assigner, const char *name, uint64_t flags,
                                 unsigned content_class)
{
    return (struct wish){ .existing = string_map_find(&assigner->outputs[content_class], name, strlen(name)),
                          .name = name,
                          .flags = flags & separating_flags,
                          .content_class = content_class };
}

static struct wish choose_output(const struct assigner *assigner, uint32_t id)
{
    const struct program *program = assigner->program;
    const struct input_section *section = &program->sections[id];
    const struct linked_object *object = object_of(program, section);
    const struct unique_segment *segment = unique_segment_of(object, section);
    if (segment)
        return wish_to_share(assigner, segment->name, section->flags,
                             content_class_of(section->flags, false));
    const char *name = orphan_name(program, section);
    /* In a relocatable output these stay separate sections, so that the next link can still drop them. */
    if (assigner->layout->section_rules[id] == RULE_OF_ITS_OWN || stays_apart_for_its_order(assigner, section)
        || (program->options->placement.unique_orphans && is_orphan(assigner, section)))
        return (struct wish){ .name = name, .flags = section->flags & separating_flags };
    const struct known_section *row = target_row_matching(program->target, name);
    if (row && (!assigner->layout->follows_script || section->is_exception_index)
        && !is_relocatable(assigner->layout))
        name = output_name_of(row);
    struct output_section *namesake = described_namesake(assigner, name, section);
    if (namesake)
        return (struct wish){ .existing = namesake };
    bool is_note = section_header(object, section)->type == SHT_NOTE && is_relocatable(assigner->layout);
    unsigned content_class =
        content_class_of(section->flags, section->contents && assigner->layout->follows_script);
    return wish_to_share(assigner, name, section->flags, content_class | (is_note ? CONTENT_NOTE : 0));
}

static struct wish make_wish(const void *context, uint32_t id)
{
    const struct assigner *assigner = context;
    struct wish wish = choose_output(assigner, id);
    wish.is_reported = assigner->program->options->placement.orphan_handling != ORPHANS_PLACED
                       && is_orphan(assigner, &assigner->program->sections[id]);
    return wish;
}

static void give_unique_segments(struct layout *layout, const struct linked_object *object)
{
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        struct output_section *output = writable_output(layout, output_of(layout, id));
        const struct input_section *section = &layout->program->sections[id];
        if (output && unique_segment_of(object, section))
            output->unique_segment = unique_segment_of(object, section);
    }
}

static bool is_loaded_by_script(const struct assigner *assigner, uint32_t id)
{
    const struct output_section *output = output_of(assigner->layout, id);
    return output && output->description && !output->description->not_allocated
           && (assigner->content_classes[output->number] & CONTENT_ALLOCATED);
}

/* Startup code often has a section without SHF_ALLOC, which a script loads along with others. It is then part
 * of the program: it keeps what it refers to alive, and its symbols are addresses. */
static void adopt_flagless_sections(void *context, size_t rank)
{
    const struct assigner *assigner = context;
    struct program *program = assigner->program;
    const struct linked_object *object = &program->objects.items[rank];
    bool has_adopted = false;
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        if (is_unloaded_payload(object, &program->sections[id]) && is_loaded_by_script(assigner, id)) {
            WRITABLE_AT(program->sections, id).flags |= SHF_GNU_RETAIN;
            has_adopted = true;
        }
    }
    for (uint32_t i = 1; has_adopted && i < object->source->table.count; i++) {
        struct symbol *symbol = &WRITABLE(program->symbols)[object->source->symbol_ids[i]];
        if (object_owns(symbol, rank, i) && is_loaded_by_script(assigner, symbol->section))
            symbol->flags &= ~SYMBOL_ABSOLUTE;
    }
}

static void list_described_outputs(struct assigner *assigner)
{
    assigner->content_classes = NEW_ARRAY(atomic_uchar, assigner->layout->outputs.count);
    FOR_EACH_STEP(step, assigner->layout)
    {
        if (!step->output)
            continue;
        void **named = string_map_slot(&assigner->described, step->output->name, strlen(step->output->name));
        *named = *named ? *named : writable_output(assigner->layout, step->output);
    }
}

static void choose_pages(struct layout *layout)
{
    const struct options *options = layout->program->options;
    const struct target *target = layout->program->target;
    layout->max_page_size = options->max_page_size ? options->max_page_size
                                                   : MAX(target->max_page_size, options->common_page_size);
    layout->common_page_size =
        MIN(options->common_page_size ? options->common_page_size : target->common_page_size,
            layout->max_page_size);
    layout->image_base = options->image_base.given          ? options->image_base.value
                         : is_position_independent(options) ? 0
                                                            : target->image_base;
    /* glibc's static start-up code reads the headers, and its link may not have named an emulation. */
    const struct program *program = layout->program;
    layout->is_flat_image = has_flat_image(options, target) && !layout->follows_script && !program->is_dynamic
                            && !find_symbol(program, "__ehdr_start");
    layout->separates_code = wants_separate_code(options, layout->is_flat_image);
}

void assign_sections(struct layout *layout, struct program *program)
{
    const struct script *script = &program->inputs->script;
    layout->program = program;
    layout->follows_script = replaces_default_layout(script);
    layout->raw_image = choose_format(program);
    choose_pages(layout);
    layout->section_rules = NEW_ARRAY(uint32_t, program->section_count);
    PUSH(&layout->rules, (struct rule){ 0 }); /* NO_RULE */

    struct assigner assigner = { .layout = layout, .program = program };
    FOR_EACH(pattern, &program->options->placement.unique_sections)
        pattern_set_add(&assigner.unique_names, *pattern);
    add_script_rules(layout, program, &assigner.matcher);
    layout->matcher = copy_of(&assigner.matcher, sizeof assigner.matcher);
    list_described_outputs(&assigner);
    assigner.implicit = watch_implicit_scripts(layout, &assigner.matcher);
    if (!layout->follows_script) {
        add_family_rules(&assigner);
        add_target_rules(&assigner);
    }
    parallel_for(program->objects.count, assign_object, &assigner);
    report_yielded_sections(&assigner.implicit);
    grant_wishes(layout, make_wish, &assigner);
    for (size_t rank = 0; layout->has_plugin_placements && rank < program->objects.count; rank++)
        give_unique_segments(layout, &program->objects.items[rank]);
    if (assigner.matcher.selectors.count)
        parallel_for(program->objects.count, adopt_flagless_sections, &assigner);
    withdraw_false_boundaries(layout, program, &assigner.described);
    if (is_relocatable(layout) && program->options->gc_sections && !program->options->start_stop_gc)
        retain_enclosed_sections(program);
}
