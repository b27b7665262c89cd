/* Sorts the members of each rule by name, alignment, priority or file. */
#include "layout/order/sort_members.h"

#include "base/scheduler.h"
#include "layout/assign/match.h"
#include "layout/outputs.h"
#include "sections/load.h"

#include <stdlib.h>

enum {
    DEFAULT_PRIORITY = 65536,
};

struct sort_value {
    int64_t number;
    const char *name;
};

struct sort_entry {
    const struct sorting *sorting;
    const struct object *file;
    struct sort_value first;
    struct sort_value second;
    uint32_t section;
};

static int compare_values(struct sort_value left, struct sort_value right)
{
    if (left.number != right.number)
        return left.number < right.number ? -1 : 1;
    return strcmp(left.name, right.name);
}

static int compare_files(const struct object *left, const struct object *right)
{
    int by_path = strcmp(left->path, right->path);
    return by_path ? by_path : strcmp(name_for_patterns(left), name_for_patterns(right));
}

static int compare_entries(const void *left_pointer, const void *right_pointer)
{
    const struct sort_entry *left = left_pointer;
    const struct sort_entry *right = right_pointer;
    int order = left->sorting->by_file ? compare_files(left->file, right->file) : 0;
    if (order)
        return left->sorting->reverse_files ? -order : order;
    order = compare_values(left->first, right->first);
    order = order ? order : compare_values(left->second, right->second);
    if (order)
        return left->sorting->reverse ? -order : order;
    return compare_numbers(left->section, right->section);
}

int64_t init_priority(const struct input_section *section, const char *name)
{
    const char *dot = strrchr(name, '.');
    char *end = NULL;
    int64_t number = dot && dot != name ? (int32_t)strtol(dot + 1, &end, 10) : 0;
    if (!end || *end || end == dot + 1)
        return DEFAULT_PRIORITY;
    return section->family == FAMILY_CTORS || section->family == FAMILY_DTORS ? DEFAULT_PRIORITY - 1 - number
                                                                              : number;
}

/* If .ctors is not converted to .init_array, crtbegin.o's marker comes first and crtend.o's last. */
static int64_t legacy_list_position(const struct linked_object *object, int64_t priority)
{
    const char *file = file_name_of(object->source->path);
    return strstr(file, "crtbegin") ? INT64_MIN : strstr(file, "crtend") ? INT64_MAX : -priority;
}

static struct sort_value priority_value(const struct layout *layout, const struct rule *rule,
                                        const struct input_section *section)
{
    const struct linked_object *object = object_of(layout->program, section);
    const char *name = section_name(object, section);
    int64_t priority = init_priority(section, name);
    if (rule->statement)
        return (struct sort_value){ priority == DEFAULT_PRIORITY ? -1 : priority, name };
    bool is_legacy = is_named_for(rule->output, FAMILY_CTORS) || is_named_for(rule->output, FAMILY_DTORS);
    return (struct sort_value){ is_legacy ? legacy_list_position(object, priority) : priority, "" };
}

/* Common symbols that nothing else sorts go largest first, as in gold. */
static struct sort_value value_for(const struct layout *layout, const struct rule *rule,
                                   const struct input_section *section, enum sort_key key)
{
    const struct program *program = layout->program;
    const struct linked_object *object = object_of(program, section);
    if (key == SORT_BY_NAME)
        return (struct sort_value){ 0, section_name(object, section) };
    if (key == SORT_UNSPECIFIED && is_common_family(section->family))
        return (struct sort_value){ -(int64_t)section->size, "" };
    if (key == SORT_BY_INIT_PRIORITY)
        return priority_value(layout, rule, section);
    if (key != SORT_BY_ALIGNMENT)
        return (struct sort_value){ 0, "" };
    bool ascending = is_common_family(section->family) && program->options->common_order == COMMON_ASCENDING;
    return (struct sort_value){ ascending ? section->alignment_log2 : -section->alignment_log2, "" };
}

static enum sort_key effective_sort(const struct layout *layout, const struct rule *rule,
                                    const struct input_section *first)
{
    const struct options *options = layout->program->options;
    if (is_common_family(first->family) && options->common_order != COMMON_UNSORTED)
        return SORT_BY_ALIGNMENT;
    if (rule->sorting.first != SORT_UNSPECIFIED || is_common_family(first->family))
        return rule->sorting.first;
    if (options->section_sorting == SECTIONS_UNSORTED)
        return SORT_NEVER;
    return options->section_sorting == SECTIONS_BY_NAME ? SORT_BY_NAME : SORT_BY_ALIGNMENT;
}

static uint32_t skip_object(const struct program *program, const uint32_t *members, uint32_t count,
                            uint32_t from, uint32_t object)
{
    while (from < count && program->sections[members[from]].object == object)
        from++;
    return from;
}

/* Moves the first input's sections ahead of the synthetic ones. GNU ld attaches its synthetic sections to the
 * first input, so an image that a script gathers with one statement starts with that input's code. .eh_frame
 * sections are not moved, as later records point back to earlier ones. */
static void let_first_input_lead(const struct program *program, uint32_t *members, uint32_t count)
{
    uint32_t synthetic_count = skip_object(program, members, count, 0, INTERNAL_OBJECT);
    if (synthetic_count == 0)
        return;
    uint32_t end = skip_object(program, members, count, synthetic_count, INTERNAL_OBJECT + 1);
    for (uint32_t i = synthetic_count; i < end && program->sections[members[i]].kind != SECTION_FRAMES; i++) {
        uint32_t member = members[i];
        memmove(members + i - synthetic_count + 1, members + i - synthetic_count,
                synthetic_count * sizeof *members);
        members[i - synthetic_count] = member;
    }
}

static void sort_rule(void *context, size_t number)
{
    const struct layout *layout = context;
    const struct program *program = layout->program;
    const struct rule *rule = &layout->rules.items[number];
    if (rule->member_count < 2)
        return;
    uint32_t *members = (uint32_t *)rule->output->members + rule->first_member;
    const struct input_section *first = &program->sections[members[0]];
    enum sort_key key = effective_sort(layout, rule, first);
    if (key == SORT_NEVER && !rule->sorting.by_file) {
        if (rule->statement && !(rule->output->known->traits & NAME_READ_FROM_START))
            let_first_input_lead(program, members, rule->member_count);
        return;
    }
    enum sort_key second = key == SORT_UNSPECIFIED ? SORT_BY_ALIGNMENT : rule->sorting.second;
    struct sort_entry *entries = NEW_ARRAY(struct sort_entry, rule->member_count);
    for (uint32_t i = 0; i < rule->member_count; i++) {
        const struct input_section *section = &program->sections[members[i]];
        entries[i] = (struct sort_entry){
            &rule->sorting, object_of(program, section)->source, value_for(layout, rule, section, key),
            second ? value_for(layout, rule, section, second) : (struct sort_value){ 0, "" }, members[i]
        };
    }
    qsort(entries, rule->member_count, sizeof *entries, compare_entries);
    for (uint32_t i = 0; i < rule->member_count; i++)
        members[i] = entries[i].section;
}

void sort_members(struct layout *layout)
{
    parallel_for(layout->rules.count, sort_rule, layout);
}
