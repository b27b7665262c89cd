#include "layout/members.h"

#include "base/scheduler.h"

#include <stdlib.h>

enum {
    DEFAULT_PRIORITY = 65536,
};

/* A counting sort by rule, which keeps input order within each. */
static void list_members(struct layout *layout)
{
    const struct program *program = layout->program;
    uint32_t *positions = NEW_ARRAY(uint32_t, layout->rules.count);
    for (uint32_t id = 1; id < program->section_count; id++)
        positions[layout->section_rules[id]] += is_live(layout->liveness, id);
    uint32_t *members = NEW_ARRAY(uint32_t, program->section_count);
    uint32_t next = 0;
    FOR_EACH(place, &layout->outputs) {
        struct output_section *output = *place;
        output->members = members + next;
        FOR_EACH(number, &output->rules) {
            struct rule *rule = &layout->rules.items[*number];
            rule->first_member = output->member_count;
            rule->member_count = positions[*number];
            positions[*number] = next;
            output->member_count += rule->member_count;
            next += rule->member_count;
        }
    }
    for (uint32_t id = 1; id < program->section_count; id++) {
        if (is_live(layout->liveness, id))
            members[positions[layout->section_rules[id]]++] = id;
    }
}

struct sort_entry {
    int64_t number;
    const char *name;
    uint32_t section;
};

static int compare_entries(const void *left_pointer, const void *right_pointer)
{
    const struct sort_entry *left = left_pointer;
    const struct sort_entry *right = right_pointer;
    if (left->number != right->number)
        return left->number < right->number ? -1 : 1;
    int by_name = strcmp(left->name, right->name);
    return by_name ? by_name : compare_numbers(left->section, right->section);
}

/* ".init_array.N" has priority N, and ".ctors.N" has 65535 - N. */
static int64_t init_priority(const struct input_section *section, const char *name)
{
    const char *dot = strrchr(name, '.');
    char *end = NULL;
    int64_t number = dot && dot != name ? (int32_t)strtol(dot + 1, &end, 10) : 0;
    if (!end || *end || end == dot + 1)
        return DEFAULT_PRIORITY;
    return section->family == FAMILY_CTORS || section->family == FAMILY_DTORS ? DEFAULT_PRIORITY - 1 - number
                                                                              : number;
}

/* Where .ctors is kept as it is, crtbegin.o's mark comes first and crtend.o's last. */
static int64_t legacy_list_position(const struct linked_object *object, int64_t priority)
{
    const char *file = file_name_of(object->source->path);
    return strstr(file, "crtbegin") ? INT64_MIN : strstr(file, "crtend") ? INT64_MAX : -priority;
}

static struct sort_entry sort_entry_for(const struct layout *layout, uint32_t id, enum sort_key key)
{
    const struct program *program = layout->program;
    const struct input_section *section = &program->sections[id];
    const struct linked_object *object = object_of(program, section);
    struct sort_entry entry = { 0, "", id };
    if (section->flags & SHF_LINK_ORDER) {
        uint32_t described = object->section_ids[section_header(object, section)->link];
        entry.number = (int64_t)layout->section_rules[described] << 32 | described;
    } else if (key == SORT_BY_NAME) {
        entry.name = section_name(object, section);
    } else if (key == SORT_BY_ALIGNMENT) {
        bool ascending =
            is_common_family(section->family) && program->options->common_order == COMMON_ASCENDING;
        entry.number = ascending ? section->alignment_log2 : -section->alignment_log2;
    } else if (key == SORT_BY_INIT_PRIORITY) {
        entry.number = init_priority(section, section_name(object, section));
        const char *output_name = output_of(layout, id)->name;
        if (text_equals(output_name, ".ctors") || text_equals(output_name, ".dtors"))
            entry.number = legacy_list_position(object, entry.number);
    }
    return entry;
}

static enum sort_key effective_sort(const struct layout *layout, const struct rule *rule,
                                    const struct input_section *first)
{
    const struct options *options = layout->program->options;
    if (is_common_family(first->family) && options->common_order != COMMON_UNSORTED)
        return SORT_BY_ALIGNMENT;
    if (rule->sort != SORT_UNSPECIFIED)
        return rule->sort;
    if (options->section_sorting == SECTIONS_UNSORTED)
        return SORT_NEVER;
    return options->section_sorting == SECTIONS_BY_NAME ? SORT_BY_NAME : SORT_BY_ALIGNMENT;
}

static void sort_rule(void *context, size_t number)
{
    const struct layout *layout = context;
    const struct rule *rule = &layout->rules.items[number];
    if (rule->member_count < 2)
        return;
    uint32_t *members = (uint32_t *)rule->output->members + rule->first_member;
    const struct input_section *first = &layout->program->sections[members[0]];
    enum sort_key key = effective_sort(layout, rule, first);
    if (key == SORT_NEVER && !(first->flags & SHF_LINK_ORDER))
        return;
    struct sort_entry *entries = NEW_ARRAY(struct sort_entry, rule->member_count);
    for (uint32_t i = 0; i < rule->member_count; i++)
        entries[i] = sort_entry_for(layout, members[i], key);
    qsort(entries, rule->member_count, sizeof *entries, compare_entries);
    for (uint32_t i = 0; i < rule->member_count; i++)
        members[i] = entries[i].section;
}

static uint32_t type_of_member(const struct program *program, const struct output_section *output,
                               const struct input_section *section)
{
    uint32_t type = section_header(object_of(program, section), section)->type;
    if (program->options->kind == OUTPUT_RELOCATABLE)
        return type;
    if (text_equals(output->name, ".init_array"))
        return SHT_INIT_ARRAY;
    if (text_equals(output->name, ".fini_array"))
        return SHT_FINI_ARRAY;
    return type == program->target->unwind_section_type ? SHT_PROGBITS : type;
}

static uint64_t common_entry_size(const struct program *program, const struct output_section *output)
{
    if (output->type == SHT_INIT_ARRAY || output->type == SHT_FINI_ARRAY || output->type == SHT_PREINIT_ARRAY)
        return program->target->format->word_size;
    uint64_t size = 0;
    for (uint32_t i = 0; i < output->member_count; i++) {
        const struct input_section *section = &program->sections[output->members[i]];
        uint64_t own = section_header(object_of(program, section), section)->entry_size;
        if (section->size == 0 && section->kind != SECTION_MERGED)
            continue;
        if (own == 0 || (size && own != size))
            return 0;
        size = own;
    }
    return size;
}

static void describe_output(void *context, size_t index)
{
    const struct layout *layout = context;
    const struct program *program = layout->program;
    struct output_section *output = layout->outputs.items[index];
    const struct input_section *first_with_contents = NULL;
    uint64_t any_flags = 0;
    uint64_t all_flags = UINT64_MAX;
    unsigned alignment_log2 = 0;
    bool is_relocatable = program->options->kind == OUTPUT_RELOCATABLE;
    output->omitted = true;
    for (uint32_t i = 0; i < output->member_count; i++) {
        const struct input_section *section = &program->sections[output->members[i]];
        if (section->object == INTERNAL_OBJECT && section->size == 0 && section->kind != SECTION_MERGED)
            continue;
        any_flags |= section->flags;
        all_flags &= section->flags;
        alignment_log2 = MAX(alignment_log2, section->alignment_log2);
        output->omitted &= section->size == 0 && !is_relocatable;
        if (!first_with_contents && section->contents)
            first_with_contents = section;
    }
    output->alignment = MAX(output->alignment, 1ULL << alignment_log2);
    output->type = first_with_contents ? type_of_member(program, output, first_with_contents) : SHT_NOBITS;
    output->entry_size = common_entry_size(program, output);
    uint64_t kept_if_all = (output->entry_size ? SHF_MERGE | SHF_STRINGS : 0) | SHF_LINK_ORDER
                           | program->target->large_section_flag;
    output->flags |= (any_flags & (SHF_ALLOC | SHF_WRITE | SHF_EXECINSTR | SHF_TLS))
                     | (any_flags & all_flags & kept_if_all);
    if (is_relocatable && !output->omitted) {
        output->flags |= (any_flags & SHF_GNU_RETAIN) | (all_flags & SHF_EXCLUDE);
        output->flags |= surviving_group(program, &program->sections[output->members[0]]) ? SHF_GROUP : 0;
    }
    if (output->flags & SHF_LINK_ORDER) {
        const struct input_section *first = &program->sections[output->members[0]];
        const struct linked_object *object = object_of(program, first);
        output->link = output_of(layout, object->section_ids[section_header(object, first)->link]);
    }
}

void gather_members(struct layout *layout)
{
    list_members(layout);
    parallel_for(layout->rules.count, sort_rule, layout);
    parallel_for(layout->outputs.count, describe_output, layout);
}
