/* Places the members, data and padding inside one output section. */
#include "layout/place/contents.h"

#include "layout/outputs.h"
#include "layout/place/assignments.h"
#include "layout/place/placer.h"

#include <inttypes.h>

static void add_literal(struct placer *placer, struct output_section *output, uint64_t address,
                        struct literal literal)
{
    literal.offset = address - output->address;
    if (placer->evaluation.final_pass && literal.size && output->type != SHT_NOBITS)
        PUSH(&output->literals, literal);
}

static void pad(struct placer *placer, struct output_section *output, uint64_t from, uint64_t to)
{
    if (placer->fill.size)
        add_literal(placer, output, from,
                    (struct literal){ 0, to - from, placer->fill.bytes, placer->fill.size, true });
}

static void pad_between_members(struct placer *placer, struct output_section *output, const struct rule *rule,
                                uint64_t address)
{
    struct layout *layout = placer->layout;
    move_members(layout, &placer->moved_runs);
    for (uint32_t i = 0; i < rule->member_count; i++) {
        uint32_t id = output->members[rule->first_member + i];
        pad(placer, output, address, layout->section_addresses[id]);
        address = layout->section_addresses[id] + layout->program->sections[id].size;
    }
}

/* If the address wraps around, the size becomes one that cannot fit anywhere, so that a later check reports
 * it. */
static void advance(struct placer *placer, uint64_t address)
{
    if (__builtin_add_overflow(placer->size_so_far, address - placer->evaluation.dot, &placer->size_so_far))
        placer->size_so_far = UINT64_MAX;
    placer->evaluation.dot = address;
}

static void place_rule(struct placer *placer, struct output_section *output, const struct rule *rule)
{
    uint64_t start = placer->evaluation.dot;
    for (uint32_t i = 0; i < rule->run_count; i++)
        advance(placer,
                place_run(placer->layout, rule->first_run + i, placer->evaluation.dot, &placer->moved_runs));
    if (placer->fill.size && placer->evaluation.final_pass)
        pad_between_members(placer, output, rule, start);
}

static void place_bytes(struct placer *placer, struct output_section *output, const void *bytes, size_t size)
{
    add_literal(placer, output, placer->evaluation.dot, (struct literal){ 0, size, bytes, size, false });
    advance(placer, placer->evaluation.dot + size);
}

/* The expression of BYTE, LONG and the like is evaluated as if it stood outside the section. */
static void place_datum(struct placer *placer, struct output_section *output,
                        const struct data_statement *data)
{
    placer->evaluation.section = NULL;
    uint64_t value = evaluate_to_integer(&placer->evaluation, data->value);
    placer->evaluation.section = output;
    uint8_t *bytes = placer->evaluation.final_pass ? allocate(data->size) : NULL;
    if (bytes)
        write_number(placer->layout->program->target->format, bytes, data->size, value);
    place_bytes(placer, output, bytes, data->size);
}

static void move_within(struct placer *placer, struct output_section *output,
                        const struct statement *statement)
{
    uint64_t from = placer->evaluation.dot;
    carry_out(placer, statement);
    uint64_t to = placer->evaluation.dot;
    placer->evaluation.dot = from;
    if (to - from > LARGEST_ZEROS_IN_FILE && output->type != SHT_NOBITS && placer->evaluation.final_pass)
        report_script_error(statement->location,
                            "%" PRIu64
                            " bytes of padding would have to be stored in the file; the limit is 512 MiB",
                            to - from);
    pad(placer, output, from, to);
    advance(placer, to);
}

static void place_statement(struct placer *placer, struct output_section *output,
                            const struct statement *statement)
{
    if (statement->kind == STATEMENT_DATA)
        place_datum(placer, output, &statement->data);
    else if (statement->kind == STATEMENT_STRING)
        place_bytes(placer, output, statement->string, strlen(statement->string) + 1);
    else if (statement->kind == STATEMENT_FILL)
        placer->fill = evaluate_fill(&placer->evaluation, statement->fill);
    else if (!moves_dot(statement))
        carry_out(placer, statement);
    else if (!output->omitted)
        move_within(placer, output, statement);
}

/* A section that only moves the location counter is allocated if, and only if, its size is not zero. */
static void allocate_if_padded(struct output_section *output)
{
    if (is_only_padding(output))
        output->flags = (output->flags & ~(uint64_t)SHF_ALLOC) | (output->size ? SHF_ALLOC : 0);
}

void place_contents(struct placer *placer, struct output_section *output)
{
    const struct section_description *description = description_of(output);
    const struct rule *rules = placer->layout->rules.items;
    size_t next = 0;
    placer->fill = description->fill ? evaluate_fill(&placer->evaluation, description->fill)
                                     : (struct fill_pattern){ 0 };
    placer->evaluation.dot = output->address;
    placer->evaluation.section = output;
    placer->size_so_far = 0;
    FOR_EACH(statement, &description->statements) {
        if (statement->kind != STATEMENT_INPUT_SECTIONS)
            place_statement(placer, output, statement);
        for (; next < output->rules.count && rules[output->rules.items[next]].statement == statement; next++)
            place_rule(placer, output, &rules[output->rules.items[next]]);
    }
    for (; next < output->rules.count; next++)
        place_rule(placer, output, &rules[output->rules.items[next]]);
    placer->evaluation.section = NULL;
    if (survives_reset(placer->layout, output))
        advance(placer, align_up(placer->evaluation.dot, placer->layout->program->target->format->word_size));
    output->size = placer->size_so_far + output->slack;
    allocate_if_padded(output);
}
