#include "script/parse_sections.h"

#include "base/arena.h"
#include "base/text.h"
#include "elf/constants.h"
#include "script/overlay.h"
#include "script/parse_assignment.h"
#include "script/parse_commands.h"
#include "script/parse_contents.h"
#include "script/parse_expression.h"
#include "script/parse_include.h"

static const struct named_constant section_types[] = {
    NAMED(SHT_PROGBITS),   NAMED(SHT_STRTAB),     NAMED(SHT_NOTE),          NAMED(SHT_NOBITS),
    NAMED(SHT_INIT_ARRAY), NAMED(SHT_FINI_ARRAY), NAMED(SHT_PREINIT_ARRAY), { NULL, 0 },
};

static const struct named_constant constraints[] = {
    { "ONLY_IF_RO", CONSTRAINT_ONLY_IF_READ_ONLY },
    { "ONLY_IF_RW", CONSTRAINT_ONLY_IF_WRITABLE },
    { "SPECIAL", CONSTRAINT_SPECIAL },
    { NULL, 0 },
};

static bool accept_elf_type(struct lexer *lexer, struct section_description *section)
{
    if (!accept_keyword_before(lexer, "TYPE", "="))
        return false;
    section->type = parse_constant_or_expression(lexer, section_types, "SHT_");
    return true;
}

/* An address may start with a bracket too, so this reads ahead and may go back. */
static bool accept_type(struct lexer *lexer, struct section_description *section)
{
    struct lexer start = *lexer;
    if (!accept_text(lexer, "("))
        return false;
    if (accept_keyword(lexer, "NOLOAD")) {
        section->no_load = true;
    } else if (accept_keyword(lexer, "COPY") || accept_keyword(lexer, "DSECT")
               || accept_keyword(lexer, "INFO") || accept_keyword(lexer, "OVERLAY")) {
        section->not_allocated = true;
    } else if (accept_keyword(lexer, "READONLY")) {
        section->read_only = true;
        if (accept_text(lexer, "(")) {
            if (!accept_elf_type(lexer, section))
                fail_expecting(lexer, "'TYPE ='");
            expect_text(lexer, ")");
        }
    } else if (!accept_elf_type(lexer, section) && *lexer->next != ')' && !lexer->failed) {
        *lexer = start;
        return false;
    }
    expect_text(lexer, ")");
    return true;
}

static void parse_up_to_colon(struct lexer *lexer, struct section_description *section)
{
    if (!accept_type(lexer, section) && !strchr(":{};", *lexer->next)) {
        section->address = parse_expression(lexer);
        accept_type(lexer, section);
    }
    expect_text(lexer, ":");
}

static void parse_up_to_brace(struct lexer *lexer, struct section_description *section)
{
    while (list_continues(lexer, "{")) {
        uint64_t constraint;
        if (accept_call(lexer, "AT"))
            section->load_address = parse_last_argument(lexer);
        else if (accept_call(lexer, "ALIGN"))
            section->alignment = parse_last_argument(lexer);
        else if (accept_keyword(lexer, "ALIGN_WITH_INPUT"))
            section->align_with_input = true;
        else if (accept_call(lexer, "SUBALIGN"))
            section->input_alignment = parse_last_argument(lexer);
        else if (accept_constant(lexer, constraints, &constraint))
            section->constraint = constraint;
        else
            fail_expecting(lexer, "'{', or an attribute such as AT(...) or ALIGN(...)");
    }
    if (section->alignment && section->align_with_input)
        fail_at(lexer, section->location, "a section cannot have both ALIGN and ALIGN_WITH_INPUT");
}

static void parse_regions(struct lexer *lexer, struct section_description *section)
{
    if (accept_text(lexer, ">"))
        section->region = expect_name(lexer, NAME_SECTION, "a region name");
    struct script_location location = here(lexer);
    if (!accept_keyword_before(lexer, "AT", ">"))
        return;
    section->load_region = expect_name(lexer, NAME_SECTION, "a region name");
    if (section->load_address)
        fail_at(lexer, location, "a section cannot have both a load address and a load region");
    /* With no other address or region, a section's VMA is in the same region as its LMA. */
    if (!section->region && !section->address)
        section->region = section->load_region;
}

static void parse_segments_and_fill(struct lexer *lexer, struct section_description *section)
{
    while (accept_text(lexer, ":"))
        PUSH(&section->segments, expect_name(lexer, NAME_SECTION, "a segment name"));
    if (accept_text(lexer, "="))
        section->fill = parse_expression(lexer);
    accept_text(lexer, ",");
}

static struct section_description *parse_section_name(struct lexer *lexer, const char *what)
{
    struct section_description *section = NEW(struct section_description);
    section->location = here(lexer);
    section->name = expect_name(lexer, NAME_SECTION, what);
    section->discard = text_equals(section->name, "/DISCARD/");
    return section;
}

static void parse_output_section(struct parser *parser, statement_vector *statements)
{
    struct lexer *lexer = &parser->lexer;
    struct section_description *section =
        parse_section_name(lexer, "an output section, an assignment or '}'");
    parse_up_to_colon(lexer, section);
    parse_up_to_brace(lexer, section);
    parse_section_contents(parser, &section->statements);
    parse_regions(lexer, section);
    parse_segments_and_fill(lexer, section);
    PUSH(statements,
         (struct statement){ STATEMENT_OUTPUT_SECTION, section->location, .output_section = section });
}

static void parse_overlay(struct parser *parser)
{
    struct lexer *lexer = &parser->lexer;
    struct overlay overlay = { .common.location = here(lexer) };
    if (*lexer->next != ':')
        overlay.common.address = parse_expression(lexer);
    expect_text(lexer, ":");
    overlay.no_cross_references = accept_keyword(lexer, "NOCROSSREFS");
    if (accept_call(lexer, "AT"))
        overlay.common.load_address = parse_last_argument(lexer);
    if (accept_call(lexer, "SUBALIGN"))
        overlay.common.input_alignment = parse_last_argument(lexer);
    expect_text(lexer, "{");
    while (list_continues(lexer, "}")) {
        struct section_description *section = parse_section_name(lexer, "a section name or '}'");
        expect_text(lexer, "{");
        parse_section_contents(parser, &section->statements);
        parse_segments_and_fill(lexer, section);
        PUSH(&overlay.sections, section);
    }
    parse_regions(lexer, &overlay.common);
    parse_segments_and_fill(lexer, &overlay.common);
    spell_out_overlay(parser, &overlay);
}

static void parse_sections_item(struct parser *parser, void *statements)
{
    struct lexer *lexer = &parser->lexer;
    if (accept_text(lexer, ";") || accept_assignment_or_assertion(lexer, statements) || accept_entry(parser)
        || accept_include(parser, parse_sections_item, statements))
        return;
    if (accept_keyword(lexer, "OVERLAY"))
        parse_overlay(parser);
    else
        parse_output_section(parser, statements);
}

void parse_sections(struct parser *parser)
{
    parser->has_sections = parser->script->has_sections = true;
    while (list_continues(&parser->lexer, "}"))
        parse_sections_item(parser, &parser->script->statements);
}
