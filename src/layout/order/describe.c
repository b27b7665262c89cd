/* Works out the type, flags, alignment and entry size of each output section. */
#include "layout/order/describe.h"

#include "base/scheduler.h"
#include "layout/outputs.h"

static bool is_array_type(uint32_t type)
{
    return type == SHT_INIT_ARRAY || type == SHT_FINI_ARRAY || type == SHT_PREINIT_ARRAY;
}

static uint32_t type_of_member(const struct program *program, const struct output_section *output,
                               const struct input_section *section)
{
    uint32_t type = section_header(object_of(program, section), section)->type;
    if (program->options->kind == OUTPUT_RELOCATABLE)
        return type;
    if (is_array_type(output->known->type))
        return output->known->type;
    /* Outside .sframe the type is dropped, or tools would read whatever the script has put beside the table
     * as part of it. */
    if (type == SHT_STACK_FRAMES && !text_equals(output->name, ".sframe"))
        return SHT_PROGBITS;
    return type == program->target->unwind_section_type ? SHT_PROGBITS : type;
}

static uint64_t common_entry_size(const struct program *program, const struct output_section *output)
{
    if (is_array_type(output->type))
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

/* The flags that a relocatable output passes on. SHF_GNU_RETAIN is read from the input's header, because KEEP
 * also sets it in our copy. */
static uint64_t flags_for_next_link(const struct program *program, const struct output_section *output,
                                    struct member_summary summary)
{
    uint64_t flags = ~summary.absent_flags & (SHF_EXCLUDE | program->target->pure_code_flag);
    for (uint32_t i = 0; (summary.any_flags & SHF_GNU_RETAIN) && i < output->member_count; i++) {
        const struct input_section *section = &program->sections[output->members[i]];
        flags |= section_header(object_of(program, section), section)->flags & SHF_GNU_RETAIN;
    }
    return flags | (surviving_group(program, &program->sections[summary.first]) ? SHF_GROUP : 0);
}

static void describe_by_members(const struct layout *layout, struct output_section *output,
                                struct member_summary summary)
{
    const struct program *program = layout->program;
    if (summary.first_with_contents)
        output->type = type_of_member(program, output, &program->sections[summary.first_with_contents]);
    for (uint32_t i = 0;
         is_relocatable(layout) && is_named_for(output, FAMILY_EH_FRAME) && i < output->member_count; i++) {
        uint32_t type = type_of_member(program, output, &program->sections[output->members[i]]);
        output->type = type == program->target->unwind_section_type ? type : output->type;
    }
    output->entry_size = common_entry_size(program, output);
    /* A mixture of strings and constants is not mergeable, since the next link would cut the strings into
     * constants. */
    bool merges_alike = output->entry_size && !(summary.any_flags & summary.absent_flags & SHF_STRINGS);
    uint64_t kept_if_all =
        (merges_alike ? SHF_MERGE | SHF_STRINGS : 0) | SHF_LINK_ORDER | program->target->large_section_flag;
    output->flags |= (summary.any_flags & (SHF_ALLOC | SHF_WRITE | SHF_EXECINSTR | SHF_TLS))
                     | (~summary.absent_flags & kept_if_all);
    if (is_relocatable(layout))
        output->flags |= flags_for_next_link(program, output, summary);
    if (output->flags & SHF_LINK_ORDER) {
        const struct input_section *first = &program->sections[summary.first];
        const struct linked_object *object = object_of(program, first);
        output->link = output_of(layout, object->section_ids[section_header(object, first)->link]);
    }
}

static bool is_number(const struct expression *expression, uint64_t number)
{
    return expression->kind == EXPRESSION_NUMBER && expression->number == number;
}

/* Whether the statement moves the location counter so as to keep an empty section. ". = 0", ". = . + 0" and
 * ". = ALIGN(. != 0 ? N : 1)" are the idioms that do not. */
static bool reserves_space(const struct statement *statement)
{
    if (!moves_dot(statement))
        return false;
    const struct expression *value = statement->assignment.value;
    const struct expression *const *operands = value->operands;
    if (value->kind == EXPRESSION_ADD)
        return operands[0]->kind != EXPRESSION_DOT || !is_number(operands[1], 0);
    if (value->kind != EXPRESSION_ALIGN_DOT || operands[0]->kind != EXPRESSION_CONDITIONAL)
        return !is_number(value, 0);
    const struct expression *test = operands[0]->operands[0];
    return test->kind != EXPRESSION_NOT_EQUAL || test->operands[0]->kind != EXPRESSION_DOT
           || !is_number(test->operands[1], 0) || !is_number(operands[0]->operands[2], 1);
}

/* A section that holds only a script's own data gets its type and flags from its name. */
static void describe_by_name(struct output_section *output)
{
    const struct known_section *row = shared_row_matching(output->name);
    /* A name such as ".init_array.5" is not that of the array. */
    if (row != output->known && is_array_type(row->type))
        return;
    output->type = row->type ? row->type : SHT_PROGBITS;
    output->flags |= row->flags;
}

/* As in GNU ld, a section without members is read-only only if a data statement comes before any other. */
static void describe_by_script(struct output_section *output, bool has_members)
{
    const struct section_description *description = output->description;
    bool settled = has_members;
    FOR_EACH(statement, &description->statements) {
        if (!settled && statement->kind != STATEMENT_INPUT_SECTIONS) {
            output->flags |= is_datum(statement) ? 0 : SHF_WRITE;
            settled = true;
        }
        if (is_datum(statement)) {
            output->flags |= SHF_ALLOC;
            output->type = output->type == SHT_NOBITS ? SHT_PROGBITS : output->type;
        }
        if (is_datum(statement) || reserves_space(statement)) {
            output->omitted = false;
            output->entry_size = 0;
            output->flags &= ~(uint64_t)(SHF_MERGE | SHF_STRINGS);
        }
    }
    if (!has_members && output->type == SHT_PROGBITS)
        describe_by_name(output);
    if (description->type && description->type->kind == EXPRESSION_NUMBER)
        output->type = description->type->number;
    else if (description->type)
        report_script_error(description->type->location, "expected a number or a name such as SHT_NOTE");
    output->type = description->no_load ? SHT_NOBITS : output->type;
    output->flags &= description->not_allocated ? ~(uint64_t)SHF_ALLOC : UINT64_MAX;
    output->flags &= description->read_only ? ~(uint64_t)SHF_WRITE : UINT64_MAX;
}

static void describe_output(void *context, size_t index)
{
    struct layout *layout = context;
    const struct options *options = layout->program->options;
    struct output_section *output = writable_output(layout, layout->outputs.items[index]);
    struct member_summary summary = summarize_members(layout, output);
    bool keeps_empty = is_relocatable(layout) || (options->emit_relocations && layout->follows_script);
    output->omitted = !summary.has_bytes && !(keeps_empty && summary.first);
    output->member_alignment =
        MAX(summary.alignment, output->unique_segment ? output->unique_segment->alignment : 0);
    if (survives_reset(layout, output))
        output->member_alignment = MAX(output->member_alignment, layout->program->target->format->word_size);
    output->alignment = output->member_alignment;
    output->leading_member = summary.first;
    output->type = SHT_NOBITS;
    if (summary.first)
        describe_by_members(layout, output, summary);
    if (survives_reset(layout, output) && output->known->type)
        output->type = output->known->type;
    if (output->description)
        describe_by_script(output, summary.first);
    /* As in gold, a section that the script names and an input has keeps its header even if it is empty, so
     * that tools can find it. */
    output->keeps_header = layout->follows_script && output->description && summary.first
                           && (output->flags & (SHF_ALLOC | SHF_TLS)) == SHF_ALLOC;
}

void describe_outputs(struct layout *layout)
{
    parallel_for(layout->outputs.count, describe_output, layout);
}
