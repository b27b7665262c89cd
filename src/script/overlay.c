#include "script/overlay.h"

#include "base/text.h"
#include "script/parse_expression.h"

#include <ctype.h>

static const struct expression *ask(struct parser *parser, enum expression_kind question,
                                    const struct section_description *section)
{
    struct expression node = { .kind = question, .location = section->location, .name = section->name };
    return new_expression(&parser->lexer, node);
}

static const struct expression *combine(struct parser *parser, enum expression_kind kind,
                                        const struct expression *left, const struct expression *right)
{
    struct expression node = { .kind = kind, .location = right->location, .operands = { left, right } };
    return new_expression(&parser->lexer, node);
}

static const struct expression *load_end_of(struct parser *parser, const struct section_description *section)
{
    return combine(parser, EXPRESSION_ADD, ask(parser, EXPRESSION_LOADADDR, section),
                   ask(parser, EXPRESSION_SIZEOF, section));
}

/* The symbol's name leaves out what C does not allow in an identifier. */
static void provide_symbol(struct parser *parser, const char *prefix,
                           const struct section_description *section, const struct expression *value)
{
    char *symbol = join_texts(prefix, section->name);
    char *end = symbol;
    for (const char *next = symbol; *next; next++) {
        if (isalnum((unsigned char)*next) || *next == '_')
            *end++ = *next;
    }
    *end = '\0';
    struct assignment assignment = { .symbol = symbol, .value = value, .provide = true };
    PUSH(&parser->script->statements,
         (struct statement){ STATEMENT_ASSIGNMENT, section->location, .assignment = assignment });
}

/* All sections get the first one's VMA (run address). Each one's LMA (load address) follows the one
 * before. */
static void place_section(struct parser *parser, const struct overlay *overlay, size_t index)
{
    const struct section_description *common = &overlay->common;
    struct section_description *section = overlay->sections.items[index];
    section->in_overlay = true;
    section->input_alignment = common->input_alignment;
    section->region = common->region;
    section->load_region = common->load_region;
    if (!section->fill)
        section->fill = common->fill;
    if (section->segments.count == 0)
        section->segments = common->segments;
    if (index == 0) {
        section->address = common->address;
        section->load_address = common->load_address;
        return;
    }
    section->address = ask(parser, EXPRESSION_ADDR, overlay->sections.items[0]);
    if (!common->load_region)
        section->load_address = load_end_of(parser, overlay->sections.items[index - 1]);
}

void spell_out_overlay(struct parser *parser, const struct overlay *overlay)
{
    struct cross_reference_rule rule = { .location = overlay->common.location };
    const struct expression *largest_size = NULL;
    for (size_t i = 0; i < overlay->sections.count; i++) {
        struct section_description *section = overlay->sections.items[i];
        place_section(parser, overlay, i);
        const struct expression *size = ask(parser, EXPRESSION_SIZEOF, section);
        largest_size = largest_size ? combine(parser, EXPRESSION_MAX, largest_size, size) : size;
        if (i + 1 == overlay->sections.count) {
            const struct expression *start = ask(parser, EXPRESSION_ADDR, overlay->sections.items[0]);
            section->overlay_end = combine(parser, EXPRESSION_ADD, start, largest_size);
        }
        PUSH(&parser->script->statements,
             (struct statement){ STATEMENT_OUTPUT_SECTION, section->location, .output_section = section });
        provide_symbol(parser, "__load_start_", section, ask(parser, EXPRESSION_LOADADDR, section));
        provide_symbol(parser, "__load_stop_", section, load_end_of(parser, section));
        PUSH(&rule.sections, section->name);
    }
    if (overlay->no_cross_references && rule.sections.count > 1)
        PUSH(&parser->script->cross_reference_rules, rule);
}
