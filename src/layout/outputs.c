/* Creates output sections, rules and steps. */
#include "layout/outputs.h"

#include "base/range_sums.h"

static struct hashed_key key_for_name(const char *name, bool is_omitted)
{
    return hash_key(name, strlen(name), is_omitted);
}

const struct output_section *find_output(const struct layout *layout, const char *name)
{
    const struct output_names *names = &layout->output_names;
    const struct output_section *added = string_map_find(&names->added, name, strlen(name));
    if (added)
        return added;
    uint32_t first = find_first_key(&names->planned, key_for_name(name, false));
    if (first == NO_KEY)
        first = find_first_key(&names->planned, key_for_name(name, true));
    return first == NO_KEY ? NULL : names->outputs[first];
}

struct namer {
    const struct layout *layout;
    struct hashed_key *keys;
    const struct output_section **outputs;
};

static void hash_names(void *context, size_t begin, size_t end)
{
    const struct namer *namer = context;
    for (size_t i = begin; i < end; i++) {
        const struct output_section *output = namer->outputs[i] = namer->layout->outputs.items[i];
        if (!(output->flags & SHF_GROUP))
            namer->keys[i] = key_for_name(output->name, output->omitted);
    }
}

void index_output_names(struct layout *layout)
{
    size_t count = layout->outputs.count;
    struct namer namer = { layout, NEW_ARRAY(struct hashed_key, count),
                           NEW_ARRAY(const struct output_section *, count) };
    parallel_for_ranges(count, OUTPUTS_PER_TASK, hash_names, &namer);
    layout->output_names.planned = index_keys(namer.keys, count);
    layout->output_names.outputs = namer.outputs;
}

uint32_t reserve_outputs(struct layout *layout, size_t count)
{
    EXTEND(&layout->outputs, count);
    return layout->outputs.count - count;
}

struct output_section *create_table_at(struct layout *layout, uint32_t number, const char *name,
                                       uint32_t type, uint64_t alignment)
{
    struct output_section *output = NEW(struct output_section);
    *output = (struct output_section){ .name = name,
                                       .known = &known_sections[FAMILY_NONE],
                                       .number = number,
                                       .type = type,
                                       .alignment = alignment };
    WRITABLE_AT(layout->outputs.items, number) = output;
    return output;
}

struct output_section *create_output_at(struct layout *layout, uint32_t number, const char *name,
                                        uint64_t flags)
{
    struct output_section *output = create_table_at(layout, number, name, SHT_NULL, 1);
    output->known = row_named(layout->program->target, name);
    output->flags = flags;
    return output;
}

struct output_section *create_output(struct layout *layout, const char *name, uint64_t flags)
{
    return create_output_at(layout, reserve_outputs(layout, 1), name, flags);
}

struct output_section *append_output(struct layout *layout, const char *name, uint32_t type,
                                     uint64_t alignment)
{
    struct output_section *output =
        create_table_at(layout, reserve_outputs(layout, 1), name, type, alignment);
    output->index = layout->header_count++;
    *string_map_slot(&layout->output_names.added, name, strlen(name)) = output;
    return output;
}

uint32_t reserve_rules(struct layout *layout, size_t count)
{
    EXTEND(&layout->rules, count);
    return layout->rules.count - count;
}

static void set_rule(struct layout *layout, uint32_t index, struct rule rule)
{
    PUSH(&writable_output(layout, rule.output)->rules, index);
    WRITABLE_AT(layout->rules.items, index) = rule;
}

uint32_t add_rule(struct layout *layout, struct rule rule)
{
    uint32_t index = reserve_rules(layout, 1);
    set_rule(layout, index, rule);
    return index;
}

void set_rule_by_name(struct layout *layout, struct output_section *output, uint32_t index)
{
    output->rule_by_name = index;
    set_rule(layout, index, (struct rule){ .output = output, .sorting.first = SORT_NEVER });
}

uint32_t rule_for_named(struct layout *layout, struct output_section *output)
{
    if (!output->rule_by_name)
        set_rule_by_name(layout, output, reserve_rules(layout, 1));
    return output->rule_by_name;
}

void share_outputs_named(const struct layout *layout, const char *name, task_function *function,
                         void *context)
{
    if (layout->outputs.count >= OUTPUTS_PER_TASK) {
        parallel_for_named(layout->outputs.count, name, function, context);
        return;
    }
    for (size_t index = 0; index < layout->outputs.count; index++)
        function(context, index);
}

struct selection {
    const struct layout *layout;
    output_test *test;
    const void *context;
    bool *passes;
    const struct output_section **chosen;
};

static uint64_t test_outputs(void *context, size_t begin, size_t end)
{
    const struct selection *selection = context;
    uint64_t count = 0;
    for (size_t i = begin; i < end; i++) {
        selection->passes[i] = selection->test(selection->context, selection->layout->outputs.items[i]);
        count += selection->passes[i];
    }
    return count;
}

static void list_chosen(void *context, size_t begin, size_t end, uint64_t next)
{
    const struct selection *selection = context;
    for (size_t i = begin; i < end; i++) {
        if (selection->passes[i])
            selection->chosen[next++] = selection->layout->outputs.items[i];
    }
}

output_vector select_outputs(const struct layout *layout, output_test *test, const void *context)
{
    struct selection selection = { layout, test, context, NEW_ARRAY(bool, layout->outputs.count), NULL };
    struct range_sums sums = sum_ranges(layout->outputs.count, OUTPUTS_PER_TASK, test_outputs, &selection);
    selection.chosen = NEW_ARRAY(const struct output_section *, sums.total);
    fill_ranges(sums, list_chosen, &selection);
    return (output_vector){ selection.chosen, sums.total, sums.total };
}

struct step *add_step_after(struct step *previous, const struct output_section *output,
                            const struct statement *statement)
{
    struct step *step = NEW(struct step);
    *step = (struct step){ previous->next, output, statement };
    previous->next = step;
    return step;
}

const struct section_description *description_of(const struct output_section *output)
{
    static const struct section_description silent;
    return output->description ? output->description : &silent;
}

void report_about_output(enum severity severity, const struct output_section *output, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = format_text_from_list(format, arguments);
    va_end(arguments);
    if (output->description)
        report_in_script(severity, output->description->location, "%s", message);
    else
        report(severity, "%s", message);
}
